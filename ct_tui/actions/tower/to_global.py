"""Promotion to the global layer: the copy is written first and names its origin, so repeating it adds nothing."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import creation_notice, disputes
from ct_tui.actions.planning import also_confirmed, as_annotation, as_verdict, confirmed_too, counted, marked_as_shared
from ct_tui.actions.requiring import editable, require_lesson, require_rated
from ct_tui.actions.tower.new_entries import unused_ids
from ct_tui.actions.tower.share_playbook import SharePlaybook
from ct_tui.actions.tower.verify import Tick, Verify
from ct_tui.analysis.similarity import NEAR_DUPLICATE
from ct_tui.entries.approval import copy_digest, wording_of
from ct_tui.entries.editing import (
    add_field,
    as_seen_from,
    noted,
    set_field,
    style_of,
    with_new_tier,
    with_sharing,
    without_fields,
)
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import inline
from ct_tui.markdown.invisible import visible
from ct_tui.model.changes import Edit, ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine, Sharing, Tier, Zone
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.identity import project_key
from ct_tui.model.plans import Inquiry, Option, Plan, Target, unmet
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Document
from ct_tui.rules.origins import global_copy, is_shared_here, name_as_source, title_digest
from ct_tui.rules.pipeline import gate
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.house_style import heading_level, renamed
from ct_tui.stores.tower.grammar.learnings import UNMATCHED_SECTIONS

# For each kind, the prefix of its global ids and the name of its global file.
_HOMES = {
    Kind.PATTERN: ("GP", "patterns"),
    Kind.ANTI_PATTERN: ("GA", "anti-patterns"),
    Kind.SEQUENCE: ("GSEQ", "patterns"),
}
_SECTIONS = {Kind.PATTERN: "patterns", Kind.ANTI_PATTERN: "anti-patterns", Kind.SEQUENCE: "sequences"}


@dataclass(frozen=True)
class CopyToGlobal:
    entries: tuple[Entry, ...]
    into: Entry | None = None  # a global entry that gains this project, in place of a copy
    also_from: tuple[str, Entry] | None = None  # another project's name, and its entry that says the same

    def plan(self, context: Context) -> Plan | Inquiry:
        if [entry.kind for entry in self.entries] == [Kind.PLAYBOOK] and not self.into:
            return SharePlaybook(self.entries[0]).plan(context)
        entries = [_shareable(context, entry) for entry in context.allowing(Decision.PROMOTE, self.entries)]
        if self.into and len(entries) > 1:
            raise UsageError("merge-what")
        fresh_ids = {prefix: unused_ids(context, prefix, Layer.GLOBAL, 3) for prefix, _ in _HOMES.values()}
        plans = []
        for entry in entries:
            origin = ReviewLine(context.today, Event.COPIED_FROM, f"{context.roots.name} / {entry.ref}")
            if copy := _earlier_copy(context, entry):
                global_id = copy.id
                plan = Plan((because("shared", ref=entry.ref, into=copy.ref),))
            elif self.into:
                global_id = self.into.id
                into = context.allowing(Decision.PROMOTE, [self.into])[0]
                plan = _join(context, entry, into)
            else:
                prefix, _ = _HOMES[entry.kind]
                global_id = next(fresh_ids[prefix])
                plan = _copy(context, entry, global_id, origin, self.also_from)
                if len(entries) == 1:
                    plan = _with_offer_to_join(context, entry, plan)
            marked = marked_as_shared(context, entry, global_id)
            plans += [plan, as_verdict(context, entry, marked, *confirmed_too(entry, marked))]
        plan = Plan.of([*plans, Plan(tuple(disputes(entries)), needs_consent=True)]).about(*entries)
        if context.files.exists(context.roots.global_dir):
            return plan
        return plan._replace(if_declined=Option(because("option-nominate"), Nominate(self.entries)))


@dataclass(frozen=True)
class Nominate:
    """Mark lessons `candidate: global`. This is what happens when the person will not create the global folder."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        def nominate(entry: Entry) -> Plan:
            lesson = _shareable(context, entry)
            marked = lesson if lesson.sharing is Sharing.CANDIDATE else with_sharing(lesson, "candidate: global")
            return as_verdict(context, lesson, marked, because("nominated", ref=lesson.ref))

        return context.plan_each(context.allowing(Decision.PROMOTE, self.entries), nominate)


@dataclass(frozen=True)
class Keep:
    """Say no to a global candidate. That is no verdict on the lesson itself."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        def keep(entry: Entry) -> Plan:
            candidate = require_rated(entry)
            if entry.sharing is Sharing.PROJECT:
                return Plan((because("kept", ref=entry.ref),))
            if entry.sharing is not Sharing.CANDIDATE:
                raise Refused("not-a-candidate", ref=entry.ref)
            kept = with_sharing(candidate, style_of(candidate).language.pick("project only", "僅限專案內"))
            if kept.sharing is not Sharing.PROJECT:
                raise Refused("unsafe-edit", path=entry.path)
            recorded = noted(kept, ReviewLine(context.today, Event.KEPT_IN_PROJECT))
            return as_annotation(context, entry, recorded, because("kept", ref=entry.ref))

        return context.plan_each(context.allowing(Decision.PROMOTE, self.entries), keep)


def _shareable(context: Context, entry: Entry) -> MarkdownEntry:
    lesson = require_lesson(entry)
    is_shared = is_shared_here(entry, context.snapshot, context.roots.name)
    if missing := unmet(gate(entry, Target.GLOBAL, is_shared)):
        raise Refused(missing[0].code, **missing[0].values)
    return lesson


def _earlier_copy(context: Context, entry: Entry) -> Entry | None:
    """A copy that only lacks its mark here, as after a crash between the two files."""
    copy = global_copy(entry, context.snapshot, context.roots.name)
    return copy if copy and copy.title == entry.title else None


def _link(context: Context, project: str, entry: Entry) -> ReviewLine:
    """The line by which a further source is added to a global entry."""
    return ReviewLine(context.today, Event.COPIED_FROM, f"{project} / {entry.ref}", title_digest(entry))


def _with_project(shared: MarkdownEntry, origin: ReviewLine) -> MarkdownEntry:
    project = origin.subject.partition(" / ")[0]
    if project_key(project) in map(project_key, shared.source_projects):
        is_noted = any(review.subject == origin.subject for review in shared.reviews_of(Event.COPIED_FROM))
        return shared if is_noted else noted(shared, origin)
    comma = style_of(shared).language.pick(", ", "、")
    field = shared.field("projects")
    listed = field.first_line if field else comma.join(shared.source_projects)
    projects = comma.join(filter(None, [listed, project]))
    return counted(set_field(shared, "projects", projects), origin)


def _join(context: Context, entry: Entry, into: Entry) -> Plan:
    target = require_lesson(into)
    if not target.is_towers_global:
        raise Refused("into-global-only", ref=target.ref)
    project = name_as_source(target, context.snapshot, context.roots.name)
    joined = _with_project(target, _link(context, project, entry))
    outcome = because("joined", ref=entry.ref, into=target.ref, tier=joined.tier or "○")
    return as_verdict(context, target, joined, outcome)


def _copy(
    context: Context, entry: MarkdownEntry, global_id: str, origin: ReviewLine, also_from: tuple[str, Entry] | None
) -> Plan:
    """Write a copy of a lesson in the global file for its kind, with a new id, tier and count."""
    _, name = _HOMES[entry.kind]
    path = context.roots.global_learnings / f"{name}.md"
    document = context.files.document(path)
    section = _section_for(entry, document) if document else ""
    level = 3
    if document and document.entries and not section:
        level = heading_level(document.entries[-1])

    # Our review lines, the playbook link and the sharing note speak of the original, and stay with it.
    bare = without_fields(as_seen_from(editable(entry.whole), path), "review", "playbook", "sharing")
    copy = entry.rewritten(visible(renamed(bare, global_id, level)))
    copy = copy.at(copy.place._replace(layer=Layer.GLOBAL, headings=()))
    copy.id = global_id
    copy.eol = "\n"
    if headings := entry.place.headings:
        copy = add_field(copy, "headings", inline(visible(" › ".join(headings))))
    tier = Tier.OBSERVED if is_disputed(entry) else Tier.TENTATIVE
    copy = set_field(copy, "projects", context.roots.name)
    copy = set_field(copy, "count", "1")
    copy = with_new_tier(copy, tier)
    # Sharing confirms the original, and with it any wording. A disputed one stays as it is.
    if wording_of(also_confirmed(context, entry)):
        origin = origin._replace(detail=copy_digest(copy))
    copy = noted(copy, origin)
    if also_from:
        copy = _with_project(copy, _link(context, *also_from))
    edit = Edit(path, "block", None, copy.text, section=section, skeleton=f"# Global {name}\n")
    outcomes = (because("shared", ref=entry.ref, into=global_id), *creation_notice(context, path))
    reviewed = ReviewedTextChange(Layer.GLOBAL, f"{path.name}:{global_id}", None, ReviewedText(copy.text))
    return Plan(outcomes, edits=(edit,), remembered=(reviewed,))


def _section_for(entry: Entry, document: Document) -> str:
    """The section of a global file that the copy goes in. Empty means its end, if the tower matches against that."""
    present = [section.name for section in document.sections]
    zone = Zone.STRATEGIC if entry.zone is Zone.STRATEGIC else Zone.TACTICAL
    for name in (_SECTIONS[entry.kind], zone, "patterns"):
        if name in present:
            return name
    last = document.sections[-1] if present else None
    return zone if last and last.name in UNMATCHED_SECTIONS and last.end == len(document.text) else ""


def _with_offer_to_join(context: Context, entry: Entry, plan: Plan) -> Plan:
    alike = context.orders.similarity(context.snapshot).like(entry, NEAR_DUPLICATE)
    similar = next((e for e, _ in alike if e.is_towers_global and e.is_lesson and e.is_active), None)
    if similar is None:
        return plan
    note = because("similar-global", ref=similar.ref, title=similar.title)
    join = Option(because("option-join", ref=similar.ref), CopyToGlobal((entry,), into=similar), note=note)
    return plan._replace(similar=similar, options=(join,))


@dataclass(frozen=True)
class Share:
    """Make global a lesson that another project learned too, adding to any copy that either of them has there."""

    entry: Entry
    project: str
    theirs: Entry

    def plan(self, context: Context) -> Plan | Inquiry:
        entry = context.allowing(Decision.PROMOTE, [self.entry])[0]
        if copy := global_copy(entry, context.snapshot, context.roots.name):
            planned: Plan | Inquiry = Verify(copy, (Tick(project=self.project),)).plan(context)
        elif copy := global_copy(self.theirs, context.snapshot, self.project):
            planned = CopyToGlobal((entry,), into=copy).plan(context)
        else:
            planned = CopyToGlobal((entry,), also_from=(self.project, self.theirs)).plan(context)
        if isinstance(planned, Inquiry):
            return planned
        theirs = because("learned-there", project=self.project, ref=self.theirs.ref, title=self.theirs.title)
        return planned._replace(outcomes=(theirs, *planned.outcomes), needs_consent=True).about(entry)

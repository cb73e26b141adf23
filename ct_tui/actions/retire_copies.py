"""Take an entry's local rule, global copy and playbook out of force, where nothing else rests on them."""

from collections.abc import Sequence

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation, as_verdict
from ct_tui.actions.requiring import editable
from ct_tui.entries.editing import noted, retired, set_field, style_of, with_count, without_reviews
from ct_tui.markdown.locating import comparable
from ct_tui.model.entry import Entry, Event, Kind, ReviewLine, State
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import project_key
from ct_tui.model.plans import Plan
from ct_tui.rules import copies
from ct_tui.rules.confidence import is_unsupported, supported_tier
from ct_tui.rules.copies import LessonCopy
from ct_tui.rules.origins import name_as_source
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile


def copies_in_force(context: Context, entry: Entry) -> list[LessonCopy]:
    return copies.copies_of(entry, context.snapshot, context.roots.name, context.files.rules_files())


def still_in_force(origin: Entry, found: list[LessonCopy]) -> Reason:
    then = because("retire-too" if any(copy.is_in_reach for copy in found) else "out-of-reach")
    return because("still-in-force", ref=origin.ref, copies=[copy.name for copy in found], then=then)


def retire_copies(context: Context, origins: list[Entry], skip: Sequence[Entry] = ()) -> Plan:
    """Retire every copy of these entries that is in reach and has no other source, and name the rest.

    `skip` holds the entries that the same decision changes in their own right.
    """
    plans = []
    leaving = {entry.ref for entry in origins}
    done = {entry.ref for entry in skip}
    unpublished = []
    for origin in origins:
        for copy in copies_in_force(context, origin):
            if copy.file:
                plans.append(remove_rule(context, copy, copy.file))
                unpublished.append(copy.origin)
            elif copy.entry is None:
                plans.append(_left(origin, copy, because("out-of-reach")))
            elif others := [ref for ref in copy.other_sources if ref not in leaving]:
                plans.append(_left(origin, copy, because("copy-shared", refs=others)))
            elif copy.entry.ref not in done:
                done.add(copy.entry.ref)
                plans.append(_retire_entry(context, origin, copy.entry))
    for entry in dict.fromkeys(unpublished):
        if entry not in skip:
            saying_so = noting_removals(context, entry, context.files.rules_files())
            plans.append(as_annotation(context, entry, saying_so))
    plan = Plan.of(plans)
    return plan._replace(needs_consent=bool(plan.edits))


def noting_removals(context: Context, entry: Entry, files: Sequence[RulesFile]) -> Entry:
    """The entry with a line for each of these files that its published rule is leaving."""
    for file in files:
        if isinstance(file, PublishedRules) and file.find(entry):
            for line in file.removal_lines(entry, context.today):
                entry = noted(editable(entry), line)
    return entry


def _left(origin: Entry, copy: LessonCopy, why: Reason) -> Plan:
    return Plan((because("still-in-force", ref=origin.ref, copies=[copy.name], then=why),))


def still_matched(entry: Entry) -> list[Reason]:
    """The warning for a retired playbook: CT matches every file among its playbooks, whatever its status."""
    return [because("playbook-still-matched", ref=entry.ref)] if entry.kind is Kind.PLAYBOOK else []


def remove_rule(context: Context, copy: LessonCopy, file: RulesFile) -> Plan:
    """Take a lesson's rule out of a file, unless someone has edited it. A line that others share stays for them."""
    origin = copy.origin
    rule = copy.rule
    is_edited = isinstance(file, LocalRules) and not file.is_unedited(rule, origin)
    # It may be the lesson that has changed, so the journal has the last word on what we wrote.
    if is_edited and comparable(rule) not in map(comparable, context.blocks_written(file.path)):
        return _left(origin, copy, because("rule-edited"))
    others = file.sharing(rule) if isinstance(file, PublishedRules) else None
    if others:
        stays = _left(origin, copy, because("line-shared", labels=others))
        return stays._replace(edits=(file.edit(rule, None),))
    return Plan((because("rule-removed", ref=origin.ref, file=file.name),), (file.edit(rule, None),))


def _retire_entry(context: Context, origin: Entry, entry: Entry) -> Plan:
    """Retire a playbook or global copy with its origin. A copy that other projects hold loses only this project."""
    copy = editable(entry)
    project = context.roots.name
    if copy.is_lesson:
        project = name_as_source(copy, context.snapshot, project)
    others = [name for name in copy.source_projects if project_key(name) != project_key(project)]
    if copy.kind is Kind.PLAYBOOK or not others:
        review = ReviewLine(context.today, Event.RETIRED_WITH_ORIGIN, f"{project} / {origin.ref}")
        new = retired(copy, State.DEPRECATED, review)
        return as_verdict(context, copy, new, because("copy-retired", ref=copy.ref), *still_matched(copy))
    left = without_reviews(copy, lambda review: copies.counts_project(review, project))
    if len(others) < len(copy.source_projects):
        comma = "、" if style_of(copy).chinese else ", "
        left = set_field(left, "projects", comma.join(others))
        if copy.count:
            left = with_count(left, max(copy.count - 1, 1))
    left = noted(left, ReviewLine(context.today, Event.PROJECT_LEFT, project))
    outcomes = [because("project-left", ref=copy.ref, names=others)]
    if is_unsupported(left):
        why = because("supports-only", tier=left.tier, supported=supported_tier(left))
        outcomes.append(because("about-entry", ref=copy.ref, what=why))
    return as_verdict(context, copy, left, *outcomes)

"""Promotion to the global layer: the copy is written first and names its origin, so repeating it adds nothing."""

from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.rating import counted
from ct_tui.actions.revising import (
    editable,
    noted,
    replacing,
    require_lesson,
    unused_ids,
    with_new_tier,
)
from ct_tui.analysis.similarity import NEAR_DUPLICATE
from ct_tui.markdown.compose import heading_level, renamed
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.ids import split_id
from ct_tui.markdown.revise import set_field, style_of, without_fields
from ct_tui.model.changes import Edit, Mark, Remark
from ct_tui.model.entry import Entry, Kind, Layer, ReviewLine, Sharing, Tier
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Decision, Plan
from ct_tui.rules.checks import unmet
from ct_tui.rules.pipeline import gate

_HOMES = {
    Kind.PATTERN: ("GP", "patterns"),
    Kind.ANTI_PATTERN: ("GA", "anti-patterns"),
    Kind.SEQUENCE: ("GSEQ", "patterns"),
}
_SECTIONS = {Kind.PATTERN: "patterns", Kind.ANTI_PATTERN: "anti-patterns"}


def creation_notice(context: Context, path: Path) -> list[Reason]:
    folder = context.roots.global_dir
    creates = path.is_relative_to(folder) and not context.files.exists(folder)
    return [because("creates-global", path=folder)] if creates else []


def to_global(context: Context, decision: Decision) -> Plan:
    entries = [_shareable(entry) for entry in decision.entries]
    if decision.into and len(entries) > 1:
        raise UsageError("merge-what")
    fresh_ids = {prefix: unused_ids(context, prefix, Layer.GLOBAL, 3) for prefix, _ in _HOMES.values()}
    plans = []
    for entry in entries:
        origin = ReviewLine(context.today, "copied", f"{context.roots.name} / {entry.ref}")
        if copy := _earlier_copy(context, origin):
            global_id, plan = copy.id, Plan((because("shared", ref=entry.ref, into=copy.ref),))
        elif decision.into:
            global_id, plan = decision.into.id, _join(context, entry, decision.into, origin)
        else:
            global_id = next(fresh_ids[_HOMES[entry.kind][0]])
            plan = _copy(context, entry, global_id, origin, offer_similar=len(entries) == 1)
        chinese = style_of(entry).chinese
        marked = _with_sharing(entry, f"已晉升 Global {global_id}" if chinese else f"promoted to global {global_id}")
        plans += [plan, replacing(context, entry, noted(marked, ReviewLine(context.today, "shared", global_id)))]
    return Plan.of(plans)._replace(needs_consent=True)


def nominate(context: Context, entry: Entry, decision: Decision) -> Plan:
    """What a no to creating the global folder leaves behind."""
    entry = _shareable(entry)
    marked = entry if entry.sharing is Sharing.CANDIDATE else _with_sharing(entry, "candidate: global")
    return replacing(context, entry, marked, because("nominated", ref=entry.ref))


def _shareable(entry: Entry) -> MarkdownEntry:
    lesson = require_lesson(entry)
    for reason in unmet(gate(entry, "global")):
        raise Refused(reason.code, **reason.values)
    return lesson


def _with_sharing(entry: MarkdownEntry, value: str) -> MarkdownEntry:
    earlier = field.first_line if (field := entry.field("sharing")) else ""
    if earlier not in ("", "global", "candidate: global"):
        value += f"，原 {earlier}" if style_of(entry).chinese else f", was {earlier}"
    return set_field(entry, "sharing", value)


def _earlier_copy(context: Context, origin: ReviewLine) -> Entry | None:
    shared = (entry for entry in context.snapshot.entries if entry.layer is Layer.GLOBAL)
    return next((e for e in shared if any(review.subject == origin.subject for review in e.events("copied"))), None)


def _join(context: Context, entry: Entry, into: Entry, origin: ReviewLine) -> Plan:
    target, project = require_lesson(into), context.roots.name
    if target.layer is not Layer.GLOBAL:
        raise Refused("into-global-only", ref=target.ref)
    if project.casefold() in map(str.casefold, target.source_projects):
        joined = noted(target, origin)
    else:
        comma = "、" if style_of(target).chinese else ", "
        listed = field.first_line if (field := target.field("projects")) else comma.join(target.source_projects)
        joined = counted(set_field(target, "projects", comma.join(filter(None, [listed, project]))), origin)
    return replacing(
        context, target, joined, because("joined", ref=entry.ref, into=target.ref, tier=joined.tier or "○")
    )


def _copy(context: Context, entry: MarkdownEntry, global_id: str, origin: ReviewLine, offer_similar: bool) -> Plan:
    prefix, name = _HOMES[entry.kind]
    path = context.roots.shelf("learnings", Layer.GLOBAL) / f"{name}.md"
    kin = [e for e in context.snapshot.entries if e.layer is Layer.GLOBAL and split_id(e.id)[0] == prefix]
    path = kin[-1].path if kin and not any(e.path == path for e in kin) else path
    neighbours = document.entries if (document := context.files.document(path)) else ()
    level = heading_level(neighbours[-1]) if neighbours else 3

    # Our review lines, the playbook link and the sharing note speak of the original, and stay with it.
    copy = editable(entry.rewritten(renamed(without_fields(entry, "review", "playbook", "sharing"), global_id, level)))
    copy.eol = "\n"
    copy = with_new_tier(set_field(set_field(copy, "projects", context.roots.name), "count", "1"), Tier.TENTATIVE)
    text = noted(copy, origin).text
    edit = Edit(path, "block", None, text, section=_SECTIONS.get(entry.kind, ""), skeleton=f"# Global {name}\n")

    alike = context.orders.similarity(context.snapshot).like(entry, NEAR_DUPLICATE) if offer_similar else []
    similar = next((e for e, _ in alike if e.layer is Layer.GLOBAL and e.is_lesson and e.is_active), None)
    outcomes = (because("shared", ref=entry.ref, into=global_id), *creation_notice(context, path))
    remark = Remark(Layer.GLOBAL, f"{path.name}:{global_id}", None, Mark(text))
    return Plan(outcomes, (edit,), (remark,), similar=similar)

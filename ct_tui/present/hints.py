"""Which commands are worth offering for an entry."""

from collections.abc import Iterator

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.evidence import Evidence, of_kind
from ct_tui.model.entry import Entry, Kind, Sharing
from ct_tui.model.plans import unmet
from ct_tui.model.profile import Decision
from ct_tui.rules import confidence, pipeline
from ct_tui.rules.queue import QueueItem
from ct_tui.workspace.analysis import Analysis


def commands_for(
    entry: Entry, waiting: QueueItem | None, analysis: Analysis | None, evidence: list[Evidence] | None
) -> Iterator[str]:
    """The most useful first. The evidence is None until it has been looked for."""
    twin = ["twin"] if analysis and analysis.twins.of(entry) else []
    if not entry.is_active:
        yield from ("restore", *twin)
        return
    is_waiting = waiting is not None
    if waiting and waiting.news.orders:
        yield from ("helped", "again", "failed")
    if entry.kind is Kind.EPISODE:
        yield from ("distill", "reject")
    else:
        if is_waiting or not entry.confirmed or (entry.profile.heeds_tiers and confidence.is_due_rule(entry)):
            yield "confirm"
        yield "reject"
        if is_waiting:
            yield "skip"
        if entry.is_lesson:
            yield "word"
        if analysis and analysis.comparisons(entry):
            yield "merge"
        has_stages = entry.profile.allows(Decision.PROMOTE)
        can_step = not has_stages or not unmet(pipeline.gate(entry, pipeline.next_target(entry)))
        yield "promote" if can_step else "promote-to"
        if entry.profile.allows(Decision.VERIFY):
            yield "verify"
    yield from twin
    if evidence is None or any(item.can_be_opened for item in evidence):
        yield "evidence"
    if any(item.can_be_opened for item in of_kind(CodeEvidence, evidence)):
        yield "code"
    if entry.sharing is Sharing.CANDIDATE:
        yield "keep"

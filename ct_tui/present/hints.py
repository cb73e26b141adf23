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
    """The commands to offer for an entry, the most useful first. The evidence is None until it has been looked for."""
    has_twin = bool(analysis and analysis.twins.of(entry))
    if not entry.is_active:
        yield "restore"
        if has_twin:
            yield "twin"
        return
    if waiting and waiting.news.orders:
        yield from ("helped", "again", "failed")
    if entry.kind is Kind.EPISODE:
        yield from ("distill", "reject")
    else:
        yield from _verdicts(entry, waiting is not None, analysis)
    if has_twin:
        yield "twin"
    if evidence is None or any(item.can_be_opened for item in evidence):
        yield "evidence"
    if any(item.can_be_opened for item in of_kind(CodeEvidence, evidence)):
        yield "code"
    if entry.sharing is Sharing.CANDIDATE:
        yield "keep"


def _verdicts(entry: Entry, is_waiting: bool, analysis: Analysis | None) -> Iterator[str]:
    """The commands that decide about an active entry that is no episode."""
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

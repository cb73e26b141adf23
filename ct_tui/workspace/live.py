"""A project that stays open: each reading and analysis is the same object as the last until something has changed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.evidence import Evidence
from ct_tui.analysis.matching import Matches
from ct_tui.analysis.query import Query
from ct_tui.analysis.report import Report
from ct_tui.analysis.tower.orders import lead_of
from ct_tui.model.entry import Entry
from ct_tui.model.losses import Losses
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.rules.changed import ReviewedTexts
from ct_tui.rules.queue import QueueItem, Section
from ct_tui.rules.remembered import LastReview
from ct_tui.rules.returning import News
from ct_tui.rules.sprints import LAST, Sprint
from ct_tui.rules.standing import Standing, standing_of
from ct_tui.rules.tower.promoted import promoted_in
from ct_tui.stores.table import STORE_NAMES
from ct_tui.workspace.analysis import Analysis, Finding
from ct_tui.workspace.facade import Workspace

__all__ = [
    "LAST",
    "STORE_NAMES",
    "CodeEvidence",
    "Evidence",
    "LiveReader",
    "Matches",
    "News",
    "Query",
    "QueueItem",
    "Reading",
    "Report",
    "Sprint",
    "Standing",
    "lead_of",
    "standing_of",
]

_MATCHES = 12


class Reading(NamedTuple):
    snapshot: Snapshot
    queue: list[QueueItem] | None = None  # None until it is first needed
    sprint: Sprint | None = None
    findings: Sequence[Finding] = ()
    losses: Losses = Losses()
    erased: Sequence[Entry] = ()  # confirmed lessons that have gone from their files
    conflicts: Sequence[Notice] = ()
    needs_analysis: bool = False  # something else that the last one rests on has changed
    promoted: Sequence[Entry] = ()  # to global, by others, in the sprint


def _reason_to_wait(item: QueueItem) -> tuple[str, str, str | None]:
    return item.entry.ref, item.why, item.change


class LiveReader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.project_reader.is_steady = True
        self._last: tuple[tuple[object, ...], Reading] | None = None
        self._finished: tuple[LastReview | None, Sprint | None] = None, None
        self._analysis: Analysis | None = None
        self._order: dict[tuple[str, str, str | None], Section] = {}  # of the queue, when something last joined it

    def read(
        self, since: Sprint | None, is_widened: bool = False, with_losses: bool = True, written: Sequence[Path] = ()
    ) -> Reading:
        """Read the files and build the queue.

        With no start given, the sprint began where the last finished review ended.
        """
        workspace = self._workspace
        analysis = self._analysis
        snapshot = workspace.snapshot(written)
        reviewed = workspace.reviewed_texts()
        sprint = None if is_widened else self._sprint_to_show(since, reviewed)
        losses = workspace.losses(snapshot) if with_losses else Losses()
        conflicts = self._conflicts(snapshot, written) if with_losses else list(snapshot.conflicts.values())
        needs_analysis = analysis is not None and analysis.is_outdated(quickly=True)
        erased = workspace.erased(snapshot)
        bare = Reading(
            snapshot, sprint=sprint, losses=losses, erased=erased, conflicts=conflicts, needs_analysis=needs_analysis
        )
        inputs = bare, analysis, reviewed
        if self._last is None or inputs != self._last[0]:
            self._last = inputs, self._completed(*inputs)
        return self._last[1]

    def _conflicts(self, snapshot: Snapshot, written: Sequence[Path]) -> list[Notice]:
        """The conflicts as they stand. A write of ours starts none, so a decision need not wait for git."""
        had_conflicts = self._last is not None and bool(self._last[1].conflicts)
        return self._workspace.conflicts(snapshot, asks_git=had_conflicts or not written)

    def _sprint_to_show(self, since: Sprint | None, reviewed: ReviewedTexts) -> Sprint | None:
        if since and not since.is_last:
            return since
        return self._last_sprint(reviewed) or since

    def _completed(self, bare: Reading, analysis: Analysis | None, reviewed: ReviewedTexts) -> Reading:
        queue = self._workspace.queue(bare.snapshot, bare.sprint, wait=False)
        unmerged = {notice.path for notice in bare.conflicts}
        if unmerged:
            queue = [item for item in queue if not bare.snapshot.is_in_conflict(item.entry, unmerged)]
        if bare.sprint:
            bare = bare._replace(promoted=promoted_in(bare.sprint, bare.snapshot))
        if analysis is None:
            return bare._replace(queue=queue)
        # The Pipeline tab lists the waiting candidates.
        findings = [each for each in analysis.open_findings(reviewed) if each.code != "waiting-candidate"]
        queue = self._in_a_steady_order(queue, analysis)
        return bare._replace(queue=queue, findings=findings)

    def _in_a_steady_order(self, queue: list[QueueItem], analysis: Analysis) -> list[QueueItem]:
        """The queue in the order and sections that it had when something last joined it: a decision moves nothing."""
        items = {_reason_to_wait(item): item for item in queue}
        if not items.keys() <= self._order.keys():
            self._order = {_reason_to_wait(item): item.section for item in analysis.with_neighbours(queue)}
        return [items[key].in_section(section) for key, section in self._order.items() if key in items]

    def _last_sprint(self, reviewed: ReviewedTexts) -> Sprint | None:
        last = LastReview.read(reviewed)
        if last != self._finished[0]:
            self._finished = last, self._workspace.current_sprint()
        return self._finished[1]

    def match(self, typed: str) -> Matches:
        """The lessons that fit a sentence, or the work order or file that it names."""
        assert self._analysis is not None
        return self._analysis.matcher.match(self._workspace.orders.read_draft(typed), _MATCHES)

    def analyse(self, snapshot: Snapshot, reread_orders: bool) -> Analysis:
        orders = self._workspace.orders
        known = self._analysis
        index = orders.refresh_evidence() if reread_orders else orders.evidence()
        snapshot = self._workspace.with_commits(snapshot)
        if known and known.snapshot is snapshot and known.index is index and not known.is_outdated(quickly=False):
            return known
        analysis = self._workspace.analysis(snapshot)
        analysis.prepare()
        self._analysis = analysis
        return analysis

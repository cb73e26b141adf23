"""A project that stays open: each reading and analysis is the same object as the last until something has changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ct_tui.analysis.query import Query, parse_query
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.memory import overwritten
from ct_tui.rules.queue import QueueItem
from ct_tui.rules.sprints import Sprint
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.losses import Losses

if TYPE_CHECKING:
    from ct_tui.analysis.evidence import Evidence
    from ct_tui.analysis.matching import Matches
    from ct_tui.workspace.analysis import Analysis

__all__ = ["Evidence", "LiveReader", "Matches", "Query", "QueueItem", "Reading", "Sprint", "parse_query"]

_MATCHES = 12


class Reading(NamedTuple):
    snapshot: Snapshot
    queue: list[QueueItem] | None = None  # None until it is first needed
    overwritten: tuple[Entry, ...] = ()
    losses: Losses = Losses()


class LiveReader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.loader.is_steady = True
        self._last: tuple[tuple[object, ...], Reading] | None = None
        self._analysis: Analysis | None = None

    def read(self, sprint: Sprint | None, with_losses: bool = True) -> Reading:
        snapshot, memory = self._workspace.snapshot(), self._workspace.memory()
        inputs = (snapshot, sprint, self._analysis, *memory.values())
        if self._last is None or any(old is not new for old, new in zip(self._last[0], inputs, strict=True)):
            queue = self._workspace.queue(snapshot, sprint, wait=False)
            queue = self._analysis.with_neighbours(queue) if self._analysis else queue
            self._last = inputs, Reading(snapshot, queue, tuple(overwritten(snapshot, memory)))
        losses = self._workspace.history.backups.losses(snapshot) if with_losses else Losses()
        if losses != self._last[1].losses:
            self._last = inputs, self._last[1]._replace(losses=losses)
        return self._last[1]

    def match(self, typed: str) -> Matches:
        """A sentence, a work order's id or a file."""
        assert self._analysis is not None
        return self._analysis.matcher.match(self._workspace.orders.read_draft(typed), _MATCHES)

    def analyse(self, snapshot: Snapshot, reread_orders: bool) -> Analysis:
        orders, known = self._workspace.orders, self._analysis
        index = orders.refresh_evidence() if reread_orders else orders.evidence()
        analysis = self._workspace.analysis(snapshot)
        if known and known.snapshot is snapshot and known.index is index and known.witnesses == analysis.witnesses:
            return known
        analysis.prepare()
        self._analysis = analysis
        return analysis

"""A project that stays open: each reading and analysis is the same object as the last until something has changed."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.analysis.query import Query, parse_query
from ct_tui.model.changes import Mark
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.losses import Losses
from ct_tui.rules.memory import Memory
from ct_tui.rules.queue import QueueItem
from ct_tui.rules.sprints import LAST, LAST_REVIEW, Sprint
from ct_tui.workspace.facade import Workspace

if TYPE_CHECKING:
    from ct_tui.analysis.evidence import Evidence
    from ct_tui.analysis.matching import Matches
    from ct_tui.workspace.analysis import Analysis, Finding

__all__ = ["Evidence", "LiveReader", "Matches", "Query", "QueueItem", "Reading", "Sprint", "parse_query"]

_MATCHES = 12


class Reading(NamedTuple):
    snapshot: Snapshot
    queue: list[QueueItem] | None = None  # None until it is first needed
    sprint: Sprint | None = None
    findings: Sequence[Finding] = ()
    losses: Losses = Losses()


class LiveReader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.loader.is_steady = True
        self._last: tuple[tuple[object, ...], Reading] | None = None
        self._finished: tuple[Mark | None, Sprint | None] = None, None
        self._analysis: Analysis | None = None

    def read(self, since: Sprint | None, is_widened: bool = False, with_losses: bool = True) -> Reading:
        """With no start given, the sprint began where the last finished review ended."""
        workspace, analysis = self._workspace, self._analysis
        snapshot, memory = workspace.snapshot(), workspace.memory()
        sprint = None if is_widened else since if since and not since.is_last else self._last_sprint(memory) or since
        losses = workspace.losses(snapshot) if with_losses else Losses()
        inputs = (snapshot, sprint, analysis, losses, *memory.values())
        if self._last is None or inputs != self._last[0]:
            queue = workspace.queue(snapshot, sprint, wait=False)
            queue = analysis.with_neighbours(queue) if analysis else queue
            findings = analysis.open_findings(memory) if analysis else []
            self._last = inputs, Reading(snapshot, queue, sprint, findings, losses)
        return self._last[1]

    def _last_sprint(self, memory: Memory) -> Sprint | None:
        if (mark := memory[Layer.PROJECT].get(LAST_REVIEW)) != self._finished[0]:
            try:
                self._finished = mark, self._workspace.last_sprint()
            except FileError as error:
                self._finished = mark, Sprint(LAST, date.min, {}, fallback=error.reason)
        return self._finished[1]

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

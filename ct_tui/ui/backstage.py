"""Work that must stay off the UI thread: reads and writes on one serial worker, analysis on another."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.memory import overwritten
from ct_tui.rules.queue import Sprint
from ct_tui.ui.board import Reading
from ct_tui.workspace.facade import Workspace

if TYPE_CHECKING:
    from ct_tui.workspace.analysis import Analysis

T = TypeVar("T")


class Backstage:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._serial = ThreadPoolExecutor(1, "ct-tui-files")
        self._last: tuple[tuple[object, ...], Reading] | None = None

    def in_turn(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Queued at once, so that decisions are saved in the order of their keys."""
        return asyncio.wrap_future(self._serial.submit(work))

    def aside(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """On a daemon thread: it writes nothing, so quitting need not wait for it."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        Thread(target=run, daemon=True, name="ct-tui-analysis").start()
        return asyncio.wrap_future(future)

    def read(self, sprint: Sprint | None, insight: Analysis | None = None) -> Reading:
        """The same object as last time when nothing has changed."""
        snapshot, memory = self.workspace.snapshot(), self.workspace.memory()
        inputs = (snapshot, sprint, insight and insight.index, *memory.values())
        if self._last is None or any(old is not new for old, new in zip(self._last[0], inputs, strict=True)):
            queue = self.workspace.queue(snapshot, sprint, wait=False)
            self._last = inputs, Reading(snapshot, queue, tuple(overwritten(snapshot, memory)))
        return self._last[1]

    def analyse(self, snapshot: Snapshot, known: Analysis | None, reread: bool) -> Analysis:
        around = self.workspace.orders
        index = around.refresh_evidence() if reread else around.evidence()
        insight = self.workspace.analysis(snapshot)
        if known and known.snapshot is snapshot and known.index is index and known.witnesses == insight.witnesses:
            return known
        insight.prepare()
        return insight

    def close(self) -> None:
        """Every decision that was made is saved before the process ends."""
        self._serial.shutdown()

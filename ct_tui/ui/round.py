"""One review that goes through all projects: what waits in those that are not open, and which comes next."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ct_tui.model.entry import Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import KnownProject
from ct_tui.model.snapshot import Snapshot
from ct_tui.ui.workers import aside
from ct_tui.workspace.everywhere import Everywhere, Stop
from ct_tui.workspace.known_projects import Visited
from ct_tui.workspace.live import QueueItem

_PATIENCE_SECONDS = 15.0  # with a drive that does not answer


class Round:
    def __init__(self, everywhere: Everywhere, current: KnownProject, since: str | None = None) -> None:
        self.everywhere = everywhere
        self.current = current
        self.since = since
        self.passed_over: dict[Path, tuple[str, Reason]] = {}
        self.is_counted = False
        self._projects: list[KnownProject] = []
        self._decided: dict[Path, dict[str, str]] = {}
        self._tallies: dict[Path, Counter[str]] = {}
        # By file and not by project, since every project shows the global layer.
        self._waiting = Counter[Path]()
        self._files: dict[Path, set[Path]] = {}

    @property
    def waiting(self) -> int:
        return self._waiting.total()

    @property
    def decided_here(self) -> dict[str, str]:
        return self._decided.setdefault(self.current.folder, {})

    @property
    def tally(self) -> Counter[str]:
        """How many lessons each verb has taken out of the queues, and no undo has put back."""
        return sum(self._tallies.values(), Counter())

    def note_tally(self, tally: Counter[str]) -> None:
        self._tallies[self.current.folder] = tally

    def note(self, project: KnownProject, snapshot: Snapshot | None, queue: Iterable[QueueItem]) -> None:
        """Replace the counts of what waits in a project's files with those of this queue."""
        waiting = [item.entry.path for item in queue]
        # Every project shows the global layer, so the last to look at it has the freshest count.
        for_all = {entry.path for entry in snapshot.entries if entry.layer is Layer.GLOBAL} if snapshot else set()
        files = for_all.union(waiting)
        noted_before = self._files.get(project.folder, set())
        for path in self._waiting.keys() & (files | noted_before):
            del self._waiting[path]
        self._waiting.update(waiting)
        self._files[project.folder] = files

    async def _known(self) -> list[KnownProject]:
        """The projects of the round. They are listed only once, since opening a project moves it to the front."""
        if not self._projects:
            self._projects = await aside(lambda: list(self.everywhere.projects()))
        return self._projects

    async def stop_at(self, project: KnownProject, anew: bool) -> Stop:
        """Read a project and its queue. A project that is unreadable or too slow is noted as passed over."""
        try:
            look = aside(partial(self.everywhere.stop_at, project, self.since, anew))
            stop = await asyncio.wait_for(look, _PATIENCE_SECONDS)
        except TimeoutError:
            stop = Stop(Visited(project, problem=because("project-too-slow")))
        if stop.visited.problem:
            self.passed_over[project.folder] = project.name, stop.visited.problem
        return stop

    async def count(self, counted: Callable[[], None]) -> None:
        """Count the queue of each project not yet seen, calling `counted` after each and at the end."""
        for project in await self._known():
            if project.folder not in self._files:
                stop = await self.stop_at(project, anew=False)
                if project.folder not in self._files:  # it may have been opened meanwhile
                    self.note(project, stop.visited.snapshot, stop.queue)
                    counted()
        self.is_counted = True
        counted()

    async def next_stop(self) -> Stop | None:
        """The next project in which something waits, coming round to the earlier ones last."""
        known = await self._known()
        at = next((n for n, each in enumerate(known) if each.folder == self.current.folder), -1)
        later = known[at + 1 :]
        earlier = known[: max(at, 0)]
        others = [each for each in later + earlier if each.folder not in self.passed_over]
        # Projects that were counted empty are still tried, last, since an agent may have written there since.
        for project in sorted(others, key=self._was_empty):
            was_empty = self._was_empty(project)
            stop = await self.stop_at(project, anew=not was_empty)
            if was_empty and stop.queue:
                stop = await self.stop_at(project, anew=True)
            self.note(project, stop.visited.snapshot, stop.queue)
            if stop.queue:
                return stop
        self.is_counted = True
        return None

    def _was_empty(self, project: KnownProject) -> bool:
        return project.folder in self._files and self._files[project.folder].isdisjoint(self._waiting)

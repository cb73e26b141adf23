"""All the known projects at once: what waits in each, whose decision came last, and what several have learned."""

import os
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.elsewhere import LearnedIn as LearnedIn
from ct_tui.analysis.elsewhere import LessonsElsewhere as LessonsElsewhere
from ct_tui.disk.locations import linked_worktree
from ct_tui.disk.reading import same_place
from ct_tui.model.entry import Entry
from ct_tui.model.errors import CtError
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.pace import paced
from ct_tui.rules.queue import QueueItem
from ct_tui.rules.sprints import Sprint
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.known_projects import Visited, each_known, gone_projects, subagents_memory, visit


class Stop(NamedTuple):
    """One project's part of the queue for all of them."""

    visited: Visited
    sprint: Sprint | None = None
    queue: tuple[QueueItem, ...] = ()

    def promoted_by_others(self) -> list[Entry]:
        """The lessons that others promoted in the sprint, but for those that another project has reached first."""
        workspace = self.visited.workspace
        if self.visited.problem or not workspace or not self.visited.snapshot:
            return []
        promoted = workspace.promoted_by_others(self.visited.snapshot, self.sprint)
        return [entry for entry in promoted if not workspace.is_reviewed_elsewhere(entry)]

    def arranged_queue(self) -> list[QueueItem]:
        """The queue as the project's own review orders it. This compares its lessons, which a count does not need."""
        workspace = self.visited.workspace
        snapshot = self.visited.snapshot
        if not self.queue or workspace is None or snapshot is None:
            return []
        return workspace.analysis(snapshot).with_neighbours(list(self.queue))


class Everywhere:
    """Reads the known projects, and keeps them so that only changed files are parsed again. Any thread may call it."""

    def __init__(self, here: Workspace) -> None:
        self._here = here
        self._workspaces: dict[Path, Workspace] = {}
        self._reviewed_in: dict[tuple[str, str], Path] = {}  # for each lesson, the first project that reached it

    def projects(self) -> Iterator[KnownProject]:
        yield from each_known(self._here)
        if memory := subagents_memory(self._here):
            yield memory
        yield from gone_projects(self._here)

    def opened(self, project: KnownProject) -> Workspace:
        """A new workspace on the project, with all its stores, for a dashboard to have to itself."""
        is_here = project.folder == self._here.roots.place and self._here.roots.opened
        workspace = self._here.at(self._here.roots) if is_here else self._here.sibling(project.folder)
        workspace.choose_stores(every_store=True)
        return workspace

    def _kept(self, project: KnownProject) -> Workspace:
        if project.folder not in self._workspaces:
            self._workspaces[project.folder] = self.opened(project)
        return self._workspaces[project.folder]

    def look_at(self, project: KnownProject) -> Visited:
        """Read a project for a list of them all, where having no lessons is worth saying."""
        return visit(self._here, project, self._opened_with_what_was_parsed)

    def _opened_with_what_was_parsed(self, project: KnownProject) -> Workspace:
        """A new workspace, which knows nothing else from before: not the old orders, nor its share of a review."""
        workspace = self.opened(project)
        kept = self._kept(project)
        if kept.roots == workspace.roots:
            workspace.project_reader = kept.project_reader
        return workspace

    def visit(self, project: KnownProject, anew: bool = False) -> Visited:
        """Read a project. That it has no lessons any more does not count as a problem."""
        opens = self.opened if anew else self._kept
        visited = visit(self._here, project, opens)
        if visited.problem and visited.problem.code == "no-project":
            return Visited(project)
        return visited

    def stop_at(self, project: KnownProject, since: str | None, anew: bool = False, with_queue: bool = True) -> Stop:
        """Read a project with its sprint and queue. Whatever goes wrong there is the visit's `problem`."""
        visited = self.visit(project, anew)
        if visited.problem or not visited.workspace or not visited.snapshot:
            return Stop(visited)
        self._share_out(visited, visited.workspace)
        try:
            sprint = None if since is None else visited.workspace.sprint(since)
            # Only a sprint needs to know when git says that each lesson was written.
            snapshot = visited.workspace.with_commits(visited.snapshot) if sprint else visited.snapshot
            queue = visited.workspace.queue(snapshot, sprint) if with_queue else []
        except CtError as error:
            return Stop(visited._replace(problem=error.reason))
        return Stop(visited._replace(snapshot=snapshot), sprint, tuple(queue))

    def _share_out(self, visited: Visited, workspace: Workspace) -> None:
        """Leave to other projects the lessons that they reached first, and to a main checkout those that it has too."""
        folder = visited.project.folder
        main = _in_main_checkout(folder)
        if main != folder:
            for project in each_known(self._here):
                if same_place(project.folder, main):
                    self._claim(self.visit(project))
        self._claim(visited)
        if any(self._reviewed_in[_same_lesson(entry)] != folder for entry in visited.entries):
            workspace.is_reviewed_elsewhere = lambda entry: self._reviewed_in.get(_same_lesson(entry), folder) != folder

    def _claim(self, visited: Visited) -> None:
        for entry in visited.entries:
            self._reviewed_in.setdefault(_same_lesson(entry), visited.project.folder)

    def first_stop(self, since: str | None) -> Stop | None:
        """The first project that can be read. No later one is looked at."""
        stops = (self.stop_at(project, since, anew=True, with_queue=False) for project in self.projects())
        return next((stop for stop in stops if stop.visited.workspace and not stop.visited.problem), None)

    def latest_to_reverse(self, is_redo: bool) -> KnownProject | None:
        """The project of the decision that came last, or for a redo, of the one that was undone last."""
        written = sorted(self._last_writes(), key=lambda each: each[0], reverse=True)
        best: tuple[datetime, KnownProject] | None = None
        for last_write, project in written:
            if best and best[0] >= last_write:
                break
            time = self._kept(project).history.next_step_back(is_redo)
            if time and (best is None or time > best[0]):
                best = time, project
        return best[1] if best else None

    def _last_writes(self) -> Iterator[tuple[datetime, KnownProject]]:
        for project in self.projects():
            if project.problem:
                continue
            try:
                if time := self._kept(project).history.last_written():
                    yield time, project
            except CtError:
                continue

    def lessons_apart_from(self, workspace: Workspace) -> LessonsElsewhere | None:
        """The lessons of the other known projects, or None where there are none."""
        our_name = project_key(workspace.roots.name)
        our_files = workspace.project_reader.last_documents()
        lessons: list[LearnedIn] = []
        for project in paced(each_known(self._here)):
            if project_key(project.name) == our_name:  # a worktree or a second clone is no other project
                continue
            entries = self.visit(project).entries
            lessons += [LearnedIn(project.name, entry) for entry in entries if entry.path not in our_files]
        return LessonsElsewhere(lessons, workspace.cache.apart("elsewhere")) if lessons else None


def _same_lesson(entry: Entry) -> tuple[str, str]:
    """A key that is equal for one lesson through any link and in any worktree, whatever was decided on it there."""
    return _file_in_main_checkout(entry.path), entry.prose


@lru_cache(maxsize=4096)
def _file_in_main_checkout(path: Path) -> str:
    real = Path(os.path.realpath(path))
    return os.path.normcase(_in_main_checkout(real.parent) / real.name)


def _in_main_checkout(folder: Path) -> Path:
    """The folder's counterpart in the main checkout if it is in a linked worktree, else the folder itself."""
    worktree = linked_worktree(folder)
    return worktree.main / folder.relative_to(worktree.root) if worktree else folder

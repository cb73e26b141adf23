"""The projects that CT knows. Each is opened on its own, so one that is missing or unreadable holds up no other."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import agent_folders
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import CtError, Reason
from ct_tui.model.identity import KnownProject
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.ct import registry
from ct_tui.stores.ct.folders import global_folder
from ct_tui.stores.ct.grammar.paths import Roots
from ct_tui.workspace.facade import Workspace


class Visited(NamedTuple):
    project: KnownProject
    workspace: Workspace | None = None
    snapshot: Snapshot | None = None
    problem: Reason | None = None

    @property
    def entries(self) -> list[Entry]:
        """The project's own entries, without the global layer that all projects share."""
        return [entry for entry in self.snapshot.entries if entry.layer is Layer.PROJECT] if self.snapshot else []

    def waiting(self) -> int | None:
        """The length of its queue. None when that cannot be known."""
        if not self.workspace or not self.snapshot or self.problem:
            return None
        try:
            return len(self.workspace.queue(self.snapshot))
        except CtError:
            return None


def registered_projects(global_dir: str | None) -> list[KnownProject]:
    """The projects in CT's registry, for when none is open. Nothing inside them is read."""
    return registry.listed_projects(
        Roots("", Path(), global_folder(Path(global_dir) if global_dir else None), agent_folders())
    )


def known_projects(workspace: Workspace) -> list[KnownProject]:
    """This project, then the others in CT's registry. Nothing inside them is read."""
    return registry.known_projects(workspace.roots)


def visit(workspace: Workspace, project: KnownProject) -> Visited:
    if project.problem:
        return Visited(project, problem=project.problem)
    try:
        other = workspace if project.folder == workspace.roots.folder else workspace.sibling(project.folder)
        snapshot = other.snapshot()
    except CtError as error:
        return Visited(project, problem=error.reason)
    unread = (
        notice.reason for notice in snapshot.notices if notice.unreadable and notice.path == other.roots.learnings
    )
    return Visited(project, other, snapshot, next(unread, None))


def visit_all(workspace: Workspace) -> Iterator[Visited]:
    return (visit(workspace, project) for project in known_projects(workspace))

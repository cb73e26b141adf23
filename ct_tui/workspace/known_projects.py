"""The projects in CT's registry, and those opened here before. One that is missing or unreadable holds up no other."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.disk.locations import user_path
from ct_tui.disk.opened import OpenedProjects
from ct_tui.disk.reading import exists, same_place
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import CtError, FileError, Reason, UsageError
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.moved import places_gone
from ct_tui.stores.ct import registry
from ct_tui.workspace.facade import Workspace

if TYPE_CHECKING:
    from ct_tui.writing.moving import Move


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


def known_projects(workspace: Workspace) -> list[KnownProject]:
    """This project if there is one, CT's others, then the rest that were opened. Nothing inside them is read."""
    roots = workspace.roots
    known = registry.known_projects(roots)
    if not roots.tower_folders and workspace.loader.stores.has_others():
        known.insert(0, KnownProject(roots.name, roots.place))
    for opened in OpenedProjects(workspace.state).load():
        if exists(opened.folder) and not any(same_place(opened.folder, each.folder) for each in known):
            known.append(opened)
    return known


def remember(workspace: Workspace) -> None:
    with suppress(FileError):
        OpenedProjects(workspace.state).add(KnownProject(workspace.roots.name, workspace.roots.place))


def forget(workspace: Workspace, project: KnownProject) -> None:
    opened = OpenedProjects(workspace.state)
    opened.replace([each for each in opened.load() if not same_place(each.folder, project.folder)])


def project_called(workspace: Workspace, name: str) -> KnownProject:
    """By its name or its path."""
    known = known_projects(workspace)
    found = [project for project in known if project_key(project.name) == project_key(name)]
    found = found or [p for p in known if any(same_place(Path(name), place) for place in (p.folder, p.root))]
    if len(found) > 1:
        raise UsageError("ambiguous-project", name=name, paths=[str(project.root) for project in found])
    if not found:
        raise UsageError("unknown-project", name=name)
    return found[0]


def visit(workspace: Workspace, project: KnownProject) -> Visited:
    if project.problem:
        return Visited(project, problem=project.problem)
    try:
        other = workspace if project.folder == workspace.roots.place else workspace.sibling(project.folder)
        snapshot = other.snapshot()
    except CtError as error:
        return Visited(project, problem=error.reason)
    unread = (
        notice.reason for notice in snapshot.notices if notice.unreadable and notice.path == other.roots.learnings
    )
    return Visited(project, other, snapshot, next(unread, None))


def visit_all(workspace: Workspace) -> Iterator[Visited]:
    return (visit(workspace, project) for project in known_projects(workspace))


def places_left(workspace: Workspace) -> list[tuple[Path, int]]:
    """Each folder that has gone and left private records, with how many lessons only those hold."""
    from ct_tui.writing.moving import only_copies

    records = workspace.loader.stores.records
    opened = (each.root for each in OpenedProjects(workspace.state).load() if not exists(each.root))
    gone = dict.fromkeys([*(place.project for place in places_gone(records.private_root)), *opened])
    return [(path, only_copies(records.at(path))) for path in gone if records.at(path).private_files()]


def move_from(workspace: Workspace, old: str) -> "Move":
    from ct_tui.writing.moving import Move

    return Move(workspace.writer, KnownProject("", user_path(old)).root)

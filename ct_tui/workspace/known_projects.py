"""The projects in CT's registry, those opened here before, and Claude's memory folders.

One that is missing or unreadable holds up no other.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.disk.locations import folder_key, user_path
from ct_tui.disk.opened import OpenedProjects
from ct_tui.disk.reading import exists, same_place
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import CtError, FileError, Reason, Refused, UsageError, because
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.locations import SUBAGENTS_FOLDER, claude_memory, is_in_its_usual_place, memory_folders
from ct_tui.stores.agents.moved import places_gone
from ct_tui.stores.finding import name_of_memory, plain_roots
from ct_tui.stores.project import Stores
from ct_tui.stores.tower import registry
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.opening import as_file_error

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
        """The length of the project's queue. None when that cannot be known."""
        if not self.workspace or not self.snapshot or self.problem:
            return None
        try:
            return len(self.workspace.queue(self.snapshot))
        except CtError:
            return None


def known_projects(workspace: Workspace) -> list[KnownProject]:
    return list(each_known(workspace))


def each_known(workspace: Workspace) -> Iterator[KnownProject]:
    """This project if there is one, CT's others, the rest that were opened, then the memory folders of none of them.

    No lesson is read, and nothing of the later ones is looked at until they are asked for.
    """
    roots = workspace.roots
    claude = workspace.roots.agents.claude
    this = [] if roots.kind is ProjectKind.NONE else [KnownProject(roots.name, roots.place)]
    opened = (each for each in OpenedProjects(workspace.state).load() if _is_a_project(each, claude))
    known: dict[str, KnownProject] = {}
    for project in chain(this, _registered(roots), opened):
        if known.setdefault(folder_key(project.folder), project) is project:
            yield project
    theirs = {folder_key(claude_memory(each.root, claude)) for each in known.values() if not each.problem}
    for folder in memory_folders(claude / "projects", "*/memory"):
        if folder_key(folder) not in theirs and folder_key(folder) not in known:
            yield KnownProject(name_of_memory(folder), folder)


def _registered(roots: Roots) -> Iterator[KnownProject]:
    try:
        yield from registry.known_projects(roots)
    except FileError as error:
        yield KnownProject(roots.registry.name, roots.registry, problem=error.reason)


def _is_a_project(opened: KnownProject, claude: Path) -> bool:
    """Whether a folder that was opened still exists, and is not one of Claude's, which may now be its project's."""
    return not is_in_its_usual_place(opened.folder, claude) and os.path.exists(opened.folder)


def gone_projects(workspace: Workspace) -> Iterator[KnownProject]:
    """The projects that were opened here, and are no longer where they were."""
    for each in OpenedProjects(workspace.state).load():
        if not os.path.exists(each.folder):
            yield each._replace(problem=_has_gone(each))


def _has_gone(project: KnownProject) -> Reason:
    return because("project-has-gone", path=project.root, name=project.name)


def subagents_memory(workspace: Workspace) -> KnownProject | None:
    """Where to open what subagents keep for every project, when no project is at hand to show it."""
    folders = memory_folders(workspace.roots.agents.claude / SUBAGENTS_FOLDER, "*")
    return KnownProject(SUBAGENTS_FOLDER, folders[0]) if folders else None


def remember(workspace: Workspace) -> None:
    """Add the workspace's project to the list of opened ones.

    Claude's folders are found without this, and a file that is only open for now makes no project.
    """
    roots = workspace.roots
    is_claudes = roots.is_memory_folder and roots.project.is_relative_to(roots.agents.claude)
    if not is_claudes and (roots.tower_folders or Stores(roots._replace(opened="")).make_a_project()):
        with suppress(FileError):
            OpenedProjects(workspace.state).add(KnownProject(roots.name, roots.place))


def forget(workspace: Workspace, project: KnownProject) -> None:
    opened = OpenedProjects(workspace.state)
    opened.replace([each for each in opened.load() if not same_place(each.folder, project.folder)])


def project_called(workspace: Workspace, name: str) -> KnownProject:
    """The project to forget that has this name or path."""
    known = known_projects(workspace)
    known += (each for each in gone_projects(workspace) if each.name not in {project.name for project in known})
    found = [project for project in known if project_key(project.name) == project_key(name)]
    if not found:
        path = Path(name)
        found = [each for each in known if same_place(path, each.folder) or same_place(path, each.root)]
    if len(found) > 1:
        raise UsageError("ambiguous-project", name=name, paths=[str(project.root) for project in found])
    if not found:
        raise UsageError("unknown-project", name=name)
    if is_in_its_usual_place(found[0].folder, workspace.roots.agents.claude):
        raise Refused("memory-always-known", path=found[0].folder)
    return found[0]


def visit(here: Workspace, project: KnownProject, opens: Callable[[KnownProject], Workspace] | None = None) -> Visited:
    """Open and read a project. Whatever keeps it from being read is the visit's `problem`."""
    if project.problem:
        return Visited(project, problem=project.problem)
    try:
        workspace = opens(project) if opens else _this_or_its_sibling(here, project)
        snapshot = workspace.snapshot()
    except CtError as error:
        return Visited(project, problem=_why_unopened(here, project, error.reason))
    except OSError as error:
        return Visited(project, problem=as_file_error(error).reason)
    return Visited(project, workspace, snapshot, _why_unread(workspace, snapshot))


def _this_or_its_sibling(here: Workspace, project: KnownProject) -> Workspace:
    is_this = project.folder == here.roots.place and here.roots.kind is not ProjectKind.NONE
    return here if is_this else here.sibling(project.folder)


def _why_unopened(here: Workspace, project: KnownProject, reason: Reason) -> Reason:
    if reason.code == "no-such-path":
        return _has_gone(project)
    if reason.code != "no-project":
        return reason
    # A folder that cannot be listed seems to have no lessons too.
    listing = Stores(plain_roots(project.root, here.roots.global_dir, here.roots.agents)).files(every_store=True)
    return next((each.reason for each in listing.problems if each.unreadable), reason)


def _why_unread(workspace: Workspace, snapshot: Snapshot) -> Reason | None:
    """What keeps the project as a whole from being read. A lesser trouble stays a notice."""
    has_lessons = any(entry.layer is Layer.PROJECT for entry in snapshot.entries)
    unread = (notice for notice in snapshot.notices if notice.unreadable)
    return next((each.reason for each in unread if each.path == workspace.roots.learnings or not has_lessons), None)


def visit_all(workspace: Workspace) -> Iterator[Visited]:
    memory = subagents_memory(workspace)
    for project in each_known(workspace):
        yield visit(workspace, project)
    if memory:
        yield visit(workspace, memory)


def identity(entry: Entry) -> tuple[Path, bool, int, str]:
    """A key that is equal in each project that shows the entry: all show the global layer, and worktrees one memory."""
    return entry.path, entry.is_in_store, entry.place.start, entry.text


def places_left(workspace: Workspace) -> list[tuple[Path, int]]:
    """Each folder that has gone and left private records, with how many lessons only those hold."""
    from ct_tui.writing.moving import only_copies

    records = workspace.project_reader.stores.records
    opened = (each.root for each in OpenedProjects(workspace.state).load() if not exists(each.root))
    gone = dict.fromkeys([*(place.project for place in places_gone(records.private_root)), *opened])
    return [(path, only_copies(records.at(path))) for path in gone if records.at(path).private_files()]


def move_from(workspace: Workspace, old: str) -> "Move":
    from ct_tui.writing.moving import Move

    return Move(workspace.writer, KnownProject("", user_path(old)).root)

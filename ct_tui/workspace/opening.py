"""Open a workspace on a path, on a project that `init` would make, or on a copy of the sample."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ct_tui.disk.locations import checkout_of, user_path
from ct_tui.disk.opened import OpenedProjects
from ct_tui.disk.reading import cause_of
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError, Refused
from ct_tui.model.identity import KnownProject
from ct_tui.model.paths import FOLDER, ProjectKind
from ct_tui.stores.agents.locations import is_home
from ct_tui.stores.finding import find_project, likely_journals, plain_roots
from ct_tui.stores.tower.folders import find_folder, roots_of
from ct_tui.workspace.facade import Workspace


def open_project(start: str | None, global_dir: str | None) -> Workspace:
    return Workspace(find_project(Path(start) if start else None, Path(global_dir) if global_dir else None))


def open_anywhere(start: str | None, global_dir: str | None) -> Workspace:
    """The project that is there or, for a command about all projects, a workspace with nothing in it."""
    try:
        return open_project(start, global_dir)
    except FileError as error:
        if error.reason.code != "no-project":
            raise
        return nowhere(open_or_new(start, global_dir))


def nowhere(new: Workspace) -> Workspace:
    return Workspace(new.roots._replace(kind=ProjectKind.NONE))


def open_or_new(start: str | None, global_dir: str | None) -> Workspace:
    """The project that is there, or the one that `init` would make.

    A named folder never stands for a parent, and a git repository inside a project is a project of its own.
    """
    try:
        folder = find_folder(Path(start or ""), walk_up=not start)
    except FileError as error:
        if error.reason.code != "no-project":
            raise
        folder = user_path(start or "") / FOLDER
    checkout = None if start else checkout_of(user_path(""))
    if checkout and folder.parent in checkout.parents and checkout != folder:
        folder = checkout / FOLDER
    return Workspace(roots_of(folder, Path(global_dir) if global_dir else None))


@contextmanager
def open_demo() -> Iterator[Workspace]:
    from ct_tui.desktop.bundled import scratch_sample

    with scratch_sample() as (project, without_tower, state):
        agents = AgentFolders(project.parent / ".claude", project.parent / ".codex", project.parent / ".gemini")
        OpenedProjects(state).add(KnownProject(without_tower.name, without_tower))
        yield Workspace(find_project(project, project / "global-layer", agents), state)


def as_file_error(error: OSError) -> FileError:
    return FileError("cannot-read", path=error.filename, cause=cause_of(error))


def holder_of(file: Path, here: Workspace) -> Workspace:
    """The project that this file is to be a journal of: the one in sight, else its checkout, else the folder."""
    roots = here.roots
    is_in_sight = roots.project in file.parents
    if roots.has_a_tree and is_in_sight and checkout_of(file) == checkout_of(roots.project):
        return here.at(roots)
    with suppress(FileError):
        found = find_project(file.parent, roots.global_dir, roots.agents)
        if found.tower_folders:
            return here.at(found)
    for place in (checkout_of(file), roots.project if is_in_sight else None, file.parent):
        if place and not is_home(place):
            return here.at(plain_roots(place, roots.global_dir, roots.agents))
    raise Refused("journal-outside", path=file)


def journals_to_offer(here: Workspace) -> list[Path]:
    return likely_journals(here.roots.project, here.roots.global_dir, here.roots.agents)


def file_named(typed: str, here: Workspace) -> Path:
    """The file at a typed path, taken from the working folder or else from the project's root."""
    path = user_path(typed)
    return path if path.exists() else user_path(typed, here.roots.project)

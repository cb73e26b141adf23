"""Open a workspace on a path, on a project that `init` would make, or on a copy of the sample."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ct_tui.disk.locations import checkout_of, user_path
from ct_tui.disk.opened import OpenedProjects
from ct_tui.disk.reading import cause_of
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError
from ct_tui.model.identity import KnownProject
from ct_tui.stores.ct.folders import find_folder, roots_of
from ct_tui.stores.ct.grammar.paths import FOLDER, ProjectKind
from ct_tui.stores.project import find_project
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
    return Workspace(new.roots._replace(kind=ProjectKind.PLAIN))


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
    if (
        not start
        and (checkout := checkout_of(user_path("")))
        and folder.parent in checkout.parents
        and checkout != folder
    ):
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

"""From a path, or from the sample, to a workspace; and the settings that come before either."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ct_tui.model.errors import FileError
from ct_tui.store.locations import FOLDER, find_folder, find_roots, roots_of, user_path
from ct_tui.store.locations import settings_file as settings_file
from ct_tui.store.reading import cause_of
from ct_tui.store.settings import Settings as Settings
from ct_tui.store.settings import load_settings as load_settings
from ct_tui.store.settings import system_language as system_language
from ct_tui.workspace.facade import Workspace


def open_project(start: str | None, global_dir: str | None) -> Workspace:
    return Workspace(find_roots(Path(start) if start else None, Path(global_dir) if global_dir else None))


def open_or_new(start: str | None, global_dir: str | None) -> Workspace:
    """The project that is there, or the one that `init` would make. A named folder never stands for a parent."""
    try:
        folder = find_folder(Path(start or ""), walk_up=not start)
    except FileError as error:
        if error.reason.code != "no-project":
            raise
        folder = user_path(start or "") / FOLDER
    return Workspace(roots_of(folder, Path(global_dir) if global_dir else None))


@contextmanager
def open_demo() -> Iterator[Workspace]:
    from ct_tui.store.demo import scratch_sample

    with scratch_sample() as (roots, state):
        yield Workspace(roots, state)


def as_file_error(error: OSError) -> FileError:
    return FileError("cannot-read", path=error.filename, cause=cause_of(error))

"""Where the project, the global layer and our own files are."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ct_tui.markdown.escape import project_name
from ct_tui.model.errors import FileError
from ct_tui.model.names import project_key
from ct_tui.model.snapshot import Roots
from ct_tui.store.reading import read_text
from ct_tui.store.tower_config import order_prefix

FOLDER = "_ct-workorders"


def user_path(given: Path | str, base: Path | None = None) -> Path:
    """The absolute path for one that a person typed or set, relative to `base` or else the working folder."""
    expanded = os.path.expanduser(given)
    try:
        path = Path(os.path.abspath(os.path.join(base or "", expanded)))
    except FileNotFoundError as error:
        raise FileError("no-working-folder") from error
    # Left as it is, `~nobody/x` would be made as a folder of that name, wherever we happen to stand.
    if expanded.startswith("~") and not os.path.exists(os.path.join(base or "", Path(expanded).parts[0])):
        raise FileError("unknown-home", path=Path(given))
    return path


def claude_dir() -> Path:
    return user_path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def state_dir() -> Path:
    if moved := os.environ.get("CT_TUI_STATE_DIR"):
        return user_path(moved)
    from platformdirs import user_state_path

    return user_state_path("ct-tui", appauthor=False)


def settings_file() -> Path:
    # The same on every platform: every command needs it, and importing platformdirs costs as much as starting Python.
    return user_path(os.environ.get("XDG_CONFIG_HOME") or "~/.config") / "ct-tui" / "settings.toml"


def bundled(name: str) -> Path:
    """`styles` or `sample_project`: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "_bundled" / name
    return inside if inside.is_dir() else package.parent / name


def find_folder(start: Path, walk_up: bool = True) -> Path:
    """The project's CT folder, from the project, anything inside it, the folder itself or its learnings file."""
    start = user_path(start)
    if not os.path.exists(start):
        raise FileError("no-such-path", path=start)
    for place in (start, *(start.parents if walk_up or os.path.isfile(start) else ())):
        if os.path.isdir(place / FOLDER):
            return place / FOLDER
        if place.name == FOLDER or os.path.isfile(place / "_learnings.md"):
            return place
    raise FileError("no-project", path=start)


def name_of(folder: Path) -> str:
    return project_name((folder.parent if folder.name == FOLDER else folder).name) or "project"


def find_roots(start: Path | None, global_dir: Path | None) -> Roots:
    return roots_of(find_folder(start or Path()), global_dir)


def global_folder(given: Path | None) -> Path:
    return user_path(given or claude_dir() / "control-tower-data")


def roots_of(folder: Path, global_dir: Path | None) -> Roots:
    roots = Roots("", folder, global_folder(global_dir))
    name, registered = _known_as(roots)
    return roots._replace(name=name, prefix=order_prefix(folder, registered))


def _known_as(roots: Roots) -> tuple[str, str]:
    """The registry's name and prefix, else the main checkout's name: under two names it would count as two projects."""
    worktree = linked_worktree(roots.folder)
    folder = worktree.main / roots.folder.relative_to(worktree.root) if worktree else roots.folder
    # Only our own path is resolved, since another project's may be on a drive that hangs.
    places = (folder, folder.parent) if folder.name == FOLDER else (folder,)
    ours = {_path_key(spelling) for place in places for spelling in (place, os.path.realpath(place))}
    name, prefix = name_of(folder), ""
    with suppress(FileError):
        for row, path in registry_rows(roots):
            if _path_key(path) in ours:
                return project_name(row["name"]) or name, row["prefix"]
            if project_key(project_name(row["name"])) == project_key(name):  # listed with another machine's path
                prefix = prefix or row["prefix"]
    return name, prefix


def _path_key(path: Path | str) -> str:
    return normalize("NFC", os.path.normcase(os.path.normpath(path)))


def registry_rows(roots: Roots) -> Iterator[tuple[dict[str, str], Path]]:
    """Each row of CT's registry, with the path that it names."""
    if text := read_text(roots.registry):
        from ct_tui.markdown.tables import REGISTRY_COLUMNS, read_tables

        for row in (row for table in read_tables(text)[:1] for row in table.records(REGISTRY_COLUMNS)):
            row["path"] = row["path"].strip("`\"' ").replace("\0", "")
            yield row, roots.global_dir / os.path.expanduser(row["path"])


class Worktree(NamedTuple):
    root: Path
    main: Path


def linked_worktree(folder: Path) -> Worktree | None:
    root = next((place for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)
    try:
        git_dir = Path((root / ".git").read_text("utf-8").partition("gitdir:")[2].strip()) if root else Path()
    except (OSError, UnicodeError):  # in a main checkout it is a folder
        return None
    if root and git_dir.parent.name == "worktrees":
        return Worktree(root, Path(os.path.abspath(root / git_dir)).parent.parent.parent)
    return None

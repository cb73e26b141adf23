"""Where the project, the global layer and our own files are."""

import os
from pathlib import Path

from ct_tui.errors import FileError, Reason, because
from ct_tui.markdown.escape import project_name
from ct_tui.snapshot import Roots

FOLDER = "_ct-workorders"


def claude_dir() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").expanduser()


def codex_dir() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").expanduser()


def state_dir() -> Path:
    if moved := os.environ.get("CT_TUI_STATE_DIR"):
        return Path(moved).expanduser().absolute()
    from platformdirs import user_state_path

    return user_state_path("ct-tui", appauthor=False)


def settings_file() -> Path:
    # The same on every platform: every command needs it, and importing platformdirs costs as much as starting Python.
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "ct-tui" / "settings.toml"


def bundled(name: str) -> Path:
    """`styles` or `sample_project`: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "_bundled" / name
    return inside if inside.is_dir() else package.parent / name


def find_folder(start: Path, walk_up: bool = True) -> Path:
    """The project's CT folder, from the project, anything inside it, the folder itself or its learnings file."""
    start = Path(os.path.abspath(os.path.expanduser(start)))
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
    folder = find_folder(start or Path())
    shared = global_dir or claude_dir() / "control-tower-data"
    return Roots(name_of(folder), folder, Path(os.path.abspath(os.path.expanduser(shared))))


def worktree_warning(folder: Path) -> Reason | None:
    """A linked git worktree holds a stale copy of the learnings."""
    marker = next((place / ".git" for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)
    try:
        pointer = marker.read_text("utf-8").partition("gitdir:")[2].strip() if marker and marker.is_file() else ""
    except (OSError, UnicodeError):
        return None
    git_dir = Path(pointer)
    if marker and git_dir.parent.name == "worktrees":
        return because("worktree", main=Path(os.path.abspath(marker.parent / git_dir)).parents[2])
    return None

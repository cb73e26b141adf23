"""Folders of the machine: the person's, Claude's, a git checkout's, and our own state folder."""

import os
import stat
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError

_OUR_FOLDERS = ("journal", "reviewed", "sprints", "copies", "written", "losses")
_OUR_FILES = ("lock", "theme", "projects.json")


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


def agent_folders() -> AgentFolders:
    codex = user_path(os.environ.get("CODEX_HOME") or "~/.codex")
    gemini = user_path(os.environ.get("GEMINI_CLI_HOME") or "~") / ".gemini"
    return AgentFolders(claude_dir(), codex, gemini)


def state_dir() -> Path:
    if moved := os.environ.get("CT_TUI_STATE_DIR"):
        return user_path(moved)
    from platformdirs import user_state_path

    return user_state_path("ct-tui", appauthor=False)


def checkout_of(folder: Path) -> Path | None:
    """The root of the git checkout that the folder is in."""
    return next((place for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)


class Worktree(NamedTuple):
    root: Path
    main: Path  # for a bare repository, a folder that would have its name
    is_bare: bool


def linked_worktree(folder: Path) -> Worktree | None:
    """The linked git worktree that the folder is in. None in a main checkout, and outside any."""
    root = checkout_of(folder)
    if root is None:
        return None
    try:
        pointer = (root / ".git").read_text("utf-8")  # as in "gitdir: ../shop/.git/worktrees/fix"
    except (OSError, UnicodeError):  # in a main checkout it is a folder
        return None
    git_dir = Path(pointer.partition("gitdir:")[2].strip())
    if git_dir.parent.name != "worktrees":
        return None
    repository = Path(os.path.abspath(root / git_dir)).parent.parent
    if repository.name.startswith("."):  # `.git`, or the `.bare` that some keep beside their worktrees
        return Worktree(root, repository.parent, is_bare=repository.name != ".git")
    return Worktree(root, repository.with_name(repository.name.removesuffix(".git")), is_bare=True)


def same_folder_in_other_checkouts(folder: Path) -> list[Path]:
    """Where this folder is in its repository's main checkout and linked worktrees, apart from its own."""
    own = checkout_of(folder)
    if own is None:
        return []
    worktree = linked_worktree(folder)
    main = worktree.main if worktree else own
    roots = [main]
    for pointer in sorted(main.glob(".git/worktrees/*/gitdir")):
        with suppress(OSError, UnicodeError):
            dot_git = pointer.parent / pointer.read_text("utf-8").strip()
            roots.append(Path(os.path.abspath(dot_git)).parent)
    return [root / folder.relative_to(own) for root in roots if folder_key(root) != folder_key(own)]


def tighten(state: Path) -> None:
    """Close the state folder, which earlier releases left open. If it holds other files too, close only our parts."""
    with suppress(OSError):
        if os.name == "posix" and state.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            names = set(os.listdir(state))
            is_all_ours = names <= {*_OUR_FOLDERS, *_OUR_FILES}
            folders = [state] if is_all_ours else [state / name for name in _OUR_FOLDERS if name in names]
            for folder in folders:
                folder.chmod(0o700)


def folder_key(folder: Path) -> str:
    """A short name for a folder or file in our state folder: a hash of its whole real path."""
    return sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()[:16]

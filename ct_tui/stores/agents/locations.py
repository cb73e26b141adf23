"""Where Claude Code keeps a project's memories."""

import json
import os
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from ct_tui.disk.locations import checkout_of, linked_worktree, user_path
from ct_tui.disk.reading import read_bytes
from ct_tui.disk.walking import Walker
from ct_tui.model.errors import FileError

INDEX_FILE = "MEMORY.md"
RECORDS_FOLDER = ".ct-tui"
SUBAGENTS_FOLDER = "agent-memory"

_LONGEST_NAME = 200


def is_memory_folder(folder: Path) -> bool:
    return any(Walker().find(folder, INDEX_FILE.casefold()))


def memory_folders(top: Path, pattern: str) -> list[Path]:
    """The folders at this pattern below `top` that have an index."""
    return [Path(item.path).parent for item in Walker().find(top, f"{pattern}/{INDEX_FILE.casefold()}")]


def is_in_its_usual_place(memory: Path, claude: Path) -> bool:
    return memory.parent.parent == claude / "projects"


def claude_memory(project: Path, claude: Path) -> Path:
    """Claude Code's own memory folder for the project, which need not exist."""
    main = _main_checkout(project)
    if moved := _moved_memory(main, claude):
        return moved
    chosen = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")
    if chosen and os.environ.get("CLAUDE_CONFIG_DIR"):
        return claude / "projects" / Path(chosen).name / "memory"
    name = claudes_name(main)
    if name[1:3] == "--":  # a drive letter's case varies
        alike = [each for each in _project_names(claude) if _with_small_drive(each) == _with_small_drive(name)]
        if len(alike) == 1:
            name = alike[0]
    return claude / "projects" / name[:255] / "memory"


def possible_memories(project: Path, claude: Path) -> list[Path]:
    """The memory folders that may be the project's, or a sibling's: Claude Code cuts a long name and adds a hash."""
    own = claude_memory(project, claude)
    name = own.parent.name
    if len(name) <= _LONGEST_NAME or not is_in_its_usual_place(own, claude):
        return []
    kept = _with_small_drive(name[:_LONGEST_NAME])
    alike = [each for each in _project_names(claude) if _with_small_drive(each).startswith(f"{kept}-")]
    folders = [claude / "projects" / each / "memory" for each in alike]
    return [folder for folder in folders if folder != own and is_memory_folder(folder)]


def _project_names(claude: Path) -> list[str]:
    with suppress(OSError):
        return sorted(os.listdir(claude / "projects"))
    return []


def _main_checkout(project: Path) -> Path:
    if worktree := linked_worktree(project):
        return worktree.main
    checkout = checkout_of(project)
    return checkout if checkout and not is_home(checkout) else project


def claudes_name(folder: Path) -> str:
    """Claude Code's name for a folder: its path, with a dash for each UTF-16 unit but ASCII's letters and digits."""
    real = normalize("NFC", os.path.realpath(folder))
    return "".join(map(_as_claude_spells, real))


def _as_claude_spells(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    return "--" if ord(character) > 0xFFFF else "-"


def _with_small_drive(name: str) -> str:
    return name[:1].lower() + name[1:]


def _moved_memory(main: Path, claude: Path) -> Path | None:
    """The memory folder that Claude's settings choose, if they do."""
    local = main / ".claude" / "settings.local.json"
    moved = _folder_set_in(local)
    # A repository must not choose a folder that we then write to, so settings that git tracks have no say.
    if not moved or _is_tracked(local):
        moved = _folder_set_in(claude / "settings.json")
    return user_path(moved) if moved else None


def chosen_by_the_repository(project: Path) -> list[tuple[Path, str]]:
    """Each settings file that moves the memory folder and has no say, with the folder that it names."""
    shared = project / ".claude" / "settings.json"
    local = project / ".claude" / "settings.local.json"
    named = ((path, _folder_set_in(path)) for path in (shared, local))
    return [(path, folder) for path, folder in named if folder and (path is shared or _is_tracked(path))]


def _folder_set_in(settings: Path) -> str:
    """The memory folder that a settings file names, or nothing. Claude Code takes no relative path."""
    with suppress(FileError, ValueError, AttributeError, RecursionError):
        folder = json.loads(read_bytes(settings) or b"{}").get("autoMemoryDirectory")
        if isinstance(folder, str) and "\0" not in folder and (os.path.isabs(folder) or folder.startswith("~/")):
            return folder
    return ""


def _is_tracked(path: Path) -> bool:
    from ct_tui.disk.git import may_be_tracked

    return may_be_tracked(path)


def is_home(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))

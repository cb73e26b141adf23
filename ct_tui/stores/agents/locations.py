"""Where agents keep their lessons. Every command looks here, so it imports little and lists few folders."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ct_tui.disk.locations import checkout_of, linked_worktree, user_path
from ct_tui.disk.reading import read_bytes
from ct_tui.model.entry import StoreName
from ct_tui.model.errors import FileError

INDEX_FILE, RECORDS_FOLDER = "MEMORY.md", ".ct-tui"

# Relative to the project, in any letter case. A folder of memories counts only if it has an index.
PLACES = {
    StoreName.JOURNAL: (
        *(f"{folder}{name}.md" for folder in ("", "tasks/", "docs/", ".claude/") for name in ("lessons", "learnings")),
        ".jules/*.md",
        ".learnings/learnings.md",
        ".learnings/errors.md",
    ),
    StoreName.MEMORY: (
        ".claude/memory/*.md",
        ".claude/agent-memory/*/*.md",
        ".claude/agent-memory-local/*/*.md",
        ".agents/memory/*.md",
        "memory/*.md",
    ),
    StoreName.SOLUTIONS: ("docs/solutions/**/*.md",),
}
_PASSED_OVER = ("readme.md", "_archived")
_LONGEST_NAME = 200


def fits(name: str, pattern: str) -> bool:
    """Whether a path that is relative to the project, with forward slashes, is one of these places."""
    parts, wanted = name.casefold().split("/"), pattern.split("/")
    if "**" in wanted:
        at = wanted.index("**")
        wanted[at : at + 1] = ["*"] * (len(parts) - len(wanted) + 1)
    return len(parts) == len(wanted) and all(map(_fits, parts, wanted))


def _fits(name: str, wanted: str) -> bool:
    if not wanted.startswith("*"):
        return name == wanted
    is_ordinary = name and not name.startswith((".", "~$")) and not re.search(r"[\\:\0]", name)
    return bool(is_ordinary) and name.endswith(wanted[1:]) and name not in _PASSED_OVER


class Folders:
    """Lists each folder once."""

    def __init__(self) -> None:
        self._listed: dict[str, list[os.DirEntry[str]]] = {}
        self.problems: list[OSError] = []
        self.links: list[Path] = []  # the linked folders that a search of any depth did not enter

    def _items(self, folder: str) -> list[os.DirEntry[str]]:
        if folder not in self._listed:
            self._listed[folder] = []
            try:
                with os.scandir(folder) as items:
                    self._listed[folder] = sorted(items, key=lambda item: item.name)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except OSError as error:
                self.problems.append(error)
        return self._listed[folder]

    def find(self, folder: str, pattern: str) -> Iterator[os.DirEntry[str]]:
        first, _, rest = pattern.partition("/")
        if first == "**":
            yield from self.find(folder, rest)
        for item in self._items(folder):
            if not _fits(item.name.casefold(), first.replace("**", "*")):
                continue
            if not rest:
                yield item
            elif first != "**":
                yield from self.find(item.path, rest)
            elif item.is_dir(follow_symlinks=False):
                yield from self.find(item.path, pattern)
            elif item.is_symlink() and os.path.isdir(item.path):
                self.links.append(Path(item.path))


def is_memory_folder(folder: Path) -> bool:
    return any(Folders().find(str(folder), INDEX_FILE.casefold()))


def claude_memory(project: Path, claude: Path) -> Path:
    """Claude Code's own memory folder for the project, which need not exist."""
    worktree, checkout = linked_worktree(project), checkout_of(project)
    if moved := _moved_memory(project, claude):
        return moved
    if (chosen := os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME")) and os.environ.get("CLAUDE_CONFIG_DIR"):
        return claude / "projects" / Path(chosen).name / "memory"
    main = worktree.main if worktree else checkout if checkout and not is_home(checkout) else project
    name = claudes_name(main)
    if len(name) > _LONGEST_NAME or name[1:3] == "--":  # a hash follows the cut, and a drive letter's case varies
        with suppress(OSError):
            alike = [each for each in sorted(os.listdir(claude / "projects")) if _is_spelling_of(each, name)]
            name = alike[0] if len(alike) == 1 else name
    return claude / "projects" / name[:255] / "memory"


def claudes_name(folder: Path) -> str:
    """Each UTF-16 unit outside ASCII's letters and digits is a dash."""
    real = os.path.realpath(folder)
    return "".join(c if c.isascii() and c.isalnum() else "--" if ord(c) > 0xFFFF else "-" for c in real)


def _is_spelling_of(found: str, name: str) -> bool:
    found, name = found[:1].lower() + found[1:], name[:1].lower() + name[1:]
    return found == name or (len(name) > _LONGEST_NAME < len(found) and found.startswith(name[:_LONGEST_NAME]))


def _moved_memory(project: Path, claude: Path) -> Path | None:
    """A repository must not choose a folder that we then write to, so settings that git tracks have no say."""
    local = project / ".claude" / "settings.local.json"
    for settings in (local, claude / "settings.json"):
        with suppress(FileError, ValueError, AttributeError, TypeError, RecursionError):
            moved = json.loads(read_bytes(settings) or b"{}").get("autoMemoryDirectory")
            if moved and "\0" not in moved and (settings is not local or not _is_tracked(local)):
                return user_path(moved, project)
    return None


def _is_tracked(path: Path) -> bool:
    from ct_tui.disk.git import may_be_tracked

    return may_be_tracked(path)


def is_home(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))

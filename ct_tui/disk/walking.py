"""Find Markdown files by pattern. Every command comes through here, so it imports little and lists few folders.

A pattern is relative, in lower case and with forward slashes. `*` may open a name, and `**/` before the last
name stands for any folders.
"""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from ct_tui.disk.reading import cause_of
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Notice

# On Windows, `:` and `\` would lead to another drive, stream or folder.
_IN_NO_NAME = "\\:\0" if os.name == "nt" else "\0"
_LEFT_BY_TOOLS = ("._", ".#")  # by macOS and Emacs, beside the real file


def fits(name: str, pattern: str, passed_over: Collection[str] = ()) -> bool:
    """Whether a relative path, with forward slashes, is one that the pattern would find."""
    name = name.casefold()
    if not name.startswith(pattern.partition("*")[0]):
        return False
    parts = name.split("/")
    wanted = pattern.split("/")
    if "**" in wanted:
        at = wanted.index("**")
        wanted[at : at + 1] = ["*"] * (len(parts) - len(wanted) + 1)
    if len(parts) != len(wanted) or any(sign in name for sign in _IN_NO_NAME):
        return False
    return all(_fits(part, each, passed_over) for part, each in zip(parts, wanted, strict=True))


def _fits(name: str, wanted: str, passed_over: Collection[str]) -> bool:
    if not wanted.startswith("*"):
        return name == wanted
    return bool(name) and not name.startswith((".", "~$")) and name.endswith(wanted[1:]) and name not in passed_over


def _is_hidden(name: str, wanted: str) -> bool:
    """Whether only its opening dot keeps a name from being found, as `.draft.md` is by `*.md`."""
    return wanted == "*.md" and name.startswith(".") and name.endswith(".md") and not name.startswith(_LEFT_BY_TOOLS)


class Walker:
    """Lists each folder once, by name. A missing folder is empty."""

    def __init__(self, passed_over: Collection[str] = ()) -> None:
        """`passed_over` holds names, in lower case, that no `*` matches."""
        self._passed_over = passed_over
        self._listed: dict[str, list[os.DirEntry[str]]] = {}
        self.errors: list[FileError] = []
        self.links: list[Path] = []  # the linked folders that a `**` did not enter
        self.hidden: list[Path] = []  # the files that were passed over for the dot that opens their name

    @property
    def problems(self) -> list[Notice]:
        return [Notice(error.reason, error.reason.values["path"], unreadable=True) for error in self.errors]

    def _items(self, folder: str) -> list[os.DirEntry[str]]:
        if folder not in self._listed:
            self._listed[folder] = []
            try:
                with os.scandir(folder) as items:
                    self._listed[folder] = sorted(items, key=lambda item: item.name)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except OSError as error:
                self.errors.append(FileError("cannot-read", path=Path(folder), cause=cause_of(error)))
        return self._listed[folder]

    def find(self, folder: Path | str, pattern: str) -> Iterator[os.DirEntry[str]]:
        """The files under a folder that fit the pattern, in order of name."""
        first, _, rest = pattern.partition("/")
        for item in self._items(os.fspath(folder)):
            name = item.name.casefold()
            if _is_hidden(name, rest if first == "**" else pattern):
                self.hidden.append(Path(item.path))
            if first != "**":
                if not _fits(name, first, self._passed_over):
                    continue
                if not rest:
                    if not item.is_dir(follow_symlinks=False):
                        yield item
                elif not item.is_file(follow_symlinks=False):  # systems differ in the error for listing a file
                    yield from self.find(item.path, rest)
            elif item.is_dir(follow_symlinks=False):
                if _fits(name, "*", self._passed_over):
                    yield from self.find(item.path, pattern)
            elif _fits(name, rest, self._passed_over):
                yield item
            elif item.is_symlink() and _fits(name, "*", self._passed_over) and os.path.isdir(item.path):
                self.links.append(Path(item.path))


def markdown_files(folder: Path) -> list[os.DirEntry[str]]:
    """The Markdown files at any depth under a folder. A folder that cannot be read is an error."""
    walker = Walker()
    found = list(walker.find(folder, "**/*.md"))
    if walker.errors:
        raise walker.errors[0]
    return found

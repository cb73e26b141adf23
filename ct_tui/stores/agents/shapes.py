"""The three shapes of store that other agents keep. A further file name is a row of `locations.PLACES`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ct_tui.disk.reading import cause_of
from ct_tui.disk.sync_copies import original_of
from ct_tui.model.entry import StoreName
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.locations import INDEX_FILE, PLACES, Folders, claude_memory, fits
from ct_tui.stores.ct.grammar.paths import Roots
from ct_tui.stores.store import Listing

if TYPE_CHECKING:
    from ct_tui.stores.agents.grammar.lesson import StoreFile

IN_CLAUDES_FOLDER = "$CLAUDE_MEMORY/"  # before a file's name, in a record


class AgentStore:
    """The files at some places of the project. The grammar is imported only once there is something to read."""

    name: StoreName

    def __init__(self, roots: Roots) -> None:
        self.roots, self._project = roots, os.path.join(roots.project, "")

    def _found(self, folders: Folders) -> Iterator[os.DirEntry[str]]:
        if not self.roots.is_memory_folder:
            yield from (item for pattern in PLACES[self.name] for item in folders.find(self._project, pattern))

    def files(self) -> Listing:
        folders, by_folder = Folders(), dict[str, dict[str, os.DirEntry[str]]]()
        for item in self._found(folders):
            by_folder.setdefault(item.path[: -len(item.name)], {})[item.name] = item
        problems = [
            Notice(
                because("cannot-read", path=(path := Path(error.filename)), cause=cause_of(error)),
                path,
                unreadable=True,
            )
            for error in folders.problems
        ]
        listing, seen = Listing([], problems + [_not_followed(link) for link in folders.links]), set[str]()
        for folder, items in by_folder.items():
            real_folder, parent = os.path.realpath(folder), Path(folder)
            for name, item in items.items() if self._is_a_store(items) else ():
                real = os.path.realpath(item.path) if item.is_symlink() else os.path.join(real_folder, name)
                if original := original_of(name, items):
                    listing.problems.append(
                        Notice(because("sync-conflict", path=parent / name, original=original), parent / name)
                    )
                elif not self._may_read(real):
                    listing.problems.append(_not_followed(parent / name))
                elif (identity := self._identity(real, real_folder, name)) not in seen:
                    seen.add(identity)
                    listing.paths.append(parent / name)
        return listing

    def _is_a_store(self, items: dict[str, os.DirEntry[str]]) -> bool:
        return True

    def _may_read(self, real: str) -> bool:
        return True

    def _identity(self, real: str, real_folder: str, name: str) -> str:
        """The same for two paths that are to be read once."""
        return real

    def name_of(self, path: Path) -> str | None:
        """The file's name in a record, if it is one of this store's."""
        whole = str(path)
        if self.roots.is_memory_folder or not whole.startswith(self._project):
            return None
        name = whole[len(self._project) :].replace(os.sep, "/")
        return name if any(fits(name, pattern) for pattern in PLACES[self.name]) else None

    def owns(self, path: Path) -> bool:
        return self.name_of(path) is not None

    def file_at(self, path: Path) -> StoreFile:
        from ct_tui.stores.agents.grammar.lesson import StoreFile

        return StoreFile(path, self.name, self.name_of(path) or path.name)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import Journal

        return Journal(self.file_at(path), text, previous)


class Journals(AgentStore):
    """Many lessons in one file."""

    name = StoreName.JOURNAL


class Solutions(AgentStore):
    """A file for each lesson, at any depth."""

    name = StoreName.SOLUTIONS

    @lazy
    def _real_project(self) -> str:
        return os.path.join(os.path.realpath(self._project), "")

    def _may_read(self, real: str) -> bool:
        return real.startswith(self._real_project)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import LessonFile

        is_journal = path.name.casefold() == "critical-patterns.md"
        return super().parse(path, text, previous) if is_journal else LessonFile(self.file_at(path), text)


class Memories(AgentStore):
    """An index, and a file for each lesson. Claude Code's own folder lies outside the project."""

    name = StoreName.MEMORY

    @lazy
    def own_folder(self) -> Path:
        roots = self.roots
        return roots.project if roots.is_memory_folder else claude_memory(roots.project, roots.agents.claude)

    def _found(self, folders: Folders) -> Iterator[os.DirEntry[str]]:
        # Where one folder is a link to the other, the first to be found is read.
        own = list(folders.find(str(self.own_folder), "*.md"))
        is_ours = own and Path(os.path.realpath(self.own_folder)).is_relative_to(os.path.realpath(self._project))
        return iter([*super()._found(folders), *own] if is_ours else [*own, *super()._found(folders)])

    def _is_a_store(self, items: dict[str, os.DirEntry[str]]) -> bool:
        return INDEX_FILE.casefold() in map(str.casefold, items)

    def _identity(self, real: str, real_folder: str, name: str) -> str:
        return os.path.join(real_folder, name)  # a linked memory is one of this folder's, wherever it leads

    def name_of(self, path: Path) -> str | None:
        is_own = path.parent == self.own_folder and fits(path.name, "*.md")
        return super().name_of(path) or (IN_CLAUDES_FOLDER + path.name if is_own else None)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import MemoryIndex, read_memory

        if path.name.casefold() == INDEX_FILE.casefold():
            return MemoryIndex(self.file_at(path), text, previous)
        return read_memory(self.file_at(path), text)


def _not_followed(link: Path) -> Notice:
    return Notice(because("link-not-followed", path=link), link)

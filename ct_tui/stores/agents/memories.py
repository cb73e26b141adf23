"""Folders that hold an index and a file for each lesson: the project's, Claude Code's own, and the subagents'."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.disk.walking import Walker, fits
from ct_tui.model.entry import Layer
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.model.profile import Profile, WhenRead
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.locations import (
    INDEX_FILE,
    SUBAGENTS_FOLDER,
    chosen_by_the_repository,
    claude_memory,
    possible_memories,
)
from ct_tui.stores.agents.shapes import PASSED_OVER, AgentStore
from ct_tui.stores.store import Listing

if TYPE_CHECKING:
    from ct_tui.stores.agents.grammar.lesson import StoreFile

# Before a file's name in a record, for a folder outside the project. Where the record is kept says which folder.
IN_CLAUDES_FOLDER = "$CLAUDE_MEMORY/"
_IN_A_PROJECT = (".claude/memory", ".claude/agent-memory/*", ".claude/agent-memory-local/*", ".agents/memory", "memory")


class _Home(NamedTuple):
    folder: Path
    name: str  # of the folder in a record, with its slash
    layer: Layer = Layer.PROJECT


class Memories(AgentStore):
    profile = Profile("memory", when_read=WhenRead.INDEX_LINE, leads_with_its_rule=True, also_called=("記憶",))
    places = tuple(f"{folder}/*.md" for folder in _IN_A_PROJECT)

    def __init__(self, roots: Roots) -> None:
        super().__init__(roots)
        self.subagents = roots.agents.claude / SUBAGENTS_FOLDER  # theirs for every project
        self._homes: dict[str, _Home | None] = {}

    @lazy
    def own_folder(self) -> Path:
        roots = self.roots
        return roots.project if roots.is_memory_folder else claude_memory(roots.project, roots.agents.claude)

    @lazy
    def _not_moved(self) -> list[Notice]:
        chosen = chosen_by_the_repository(self.roots.project) if self.roots.has_a_tree else []
        return [Notice(because("memory-not-moved", folder=folder), path, is_minor=True) for path, folder in chosen]

    @lazy
    def perhaps_its_own(self) -> list[Notice]:
        folders = possible_memories(self.roots.project, self.roots.agents.claude) if self.roots.has_a_tree else []
        return [Notice(because("memory-name-cut", folder=folder), folder, is_minor=True) for folder in folders]

    def files(self) -> Listing:
        listing = super().files()
        return Listing(listing.paths, listing.problems + self._not_moved + self.perhaps_its_own)

    def _found(self, walker: Walker) -> Iterator[os.DirEntry[str]]:
        # Where one folder is a link to the other, the first to be found is read.
        if self.roots.kind is ProjectKind.NONE:
            return
        own = list(walker.find(self.own_folder, "*.md"))
        in_project = super()._found(walker)
        is_ours = bool(own) and self._is_own_folder_in_the_project()
        if is_ours:
            yield from in_project
            yield from own
        else:
            yield from own
            yield from in_project
        yield from walker.find(self.subagents, "*/*.md")

    def _is_own_folder_in_the_project(self) -> bool:
        return Path(os.path.realpath(self.own_folder)).is_relative_to(os.path.realpath(self._project))

    def in_subfolders(self, documents: Mapping[Path, Document], recorded: Iterable[Path]) -> Listing:
        """The memories in subfolders: the files that an index among these documents links to, or that have verdicts."""
        from ct_tui.stores.agents.grammar.documents import MemoryIndex
        from ct_tui.stores.agents.grammar.index_lines import wiki_key

        indexes = [document for document in documents.values() if isinstance(document, MemoryIndex)]
        wanted: list[tuple[Path, str]] = []  # a memory folder, and a file's path in it
        for index in indexes:
            for link in index.links:
                if "/" in link.name:
                    name = f"{link.name}.md" if link.kind == "wiki" else link.name
                    wanted.append((index.file.folder, name))
        walker = Walker(PASSED_OVER)
        paths = list(recorded)
        for index in indexes:  # a wikilink needs no folder
            if keys := {link.key for link in index.links if link.kind == "wiki"}:
                below = (Path(item.path) for item in walker.find(index.file.folder, "*/**/*.md"))
                paths += (path for path in below if wiki_key(path.stem) in keys)
        for path in paths:
            home = self._home_of(path)
            if home and home.folder != path.parent:
                wanted.append((home.folder, path.relative_to(home.folder).as_posix()))
        found: list[os.DirEntry[str]] = []
        for folder, name in wanted:
            if "*" not in name and self.owns(folder / name):
                found += walker.find(folder, name.casefold())
        return self._listing(found, walker, lambda names: True)

    def _is_a_store(self, names: Iterable[str]) -> bool:
        return INDEX_FILE.casefold() in map(str.casefold, names)

    def _identity(self, real: str, link: str) -> str:
        return link  # a linked memory is one of this folder's, wherever it leads

    def _home_of(self, path: Path) -> _Home | None:
        folder, _, name = str(path).rpartition(os.sep)
        if not fits(name, "*.md", PASSED_OVER):
            return None
        if folder not in self._homes:
            self._homes[folder] = next(self._homes_around(path), None)
        return self._homes[folder]

    def _homes_around(self, path: Path) -> Iterator[_Home]:
        project = self.roots.project
        patterns = _IN_A_PROJECT if self.roots.has_a_tree else ()
        for pattern in patterns:
            if folder := _folder_fitting(path, project, pattern):
                yield _Home(folder, f"{folder.relative_to(project).as_posix()}/")
        if folder := _folder_fitting(path, self.subagents, "*"):
            yield _Home(folder, IN_CLAUDES_FOLDER, Layer.GLOBAL)
        if _folder_fitting(path, self.own_folder, ""):
            yield _Home(self.own_folder, IN_CLAUDES_FOLDER)

    def name_of(self, path: Path) -> str | None:
        home = self._home_of(path)
        if home is None:
            return None
        return home.name + "/".join(path.parts[len(home.folder.parts) :])

    def is_for_every_project(self, path: Path) -> bool:
        home = self._home_of(path)
        return home is not None and home.layer is Layer.GLOBAL

    def file_at(self, path: Path) -> StoreFile:
        file = super().file_at(path)
        home = self._home_of(path)
        return file._replace(memory_folder=home.folder, layer=home.layer) if home else file

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import MemoryIndex, read_memory

        if path.name.casefold() == INDEX_FILE.casefold():
            return MemoryIndex(self.file_at(path), text, previous)
        return read_memory(self.file_at(path), text)


def _folder_fitting(path: Path, top: Path, pattern: str) -> Path | None:
    """The folder at this pattern below `top` that the file is in, at any depth."""
    if not path.is_relative_to(top):
        return None
    name = path.relative_to(top)
    wanted = pattern.split("/") if pattern else []
    is_inside = fits(name.as_posix(), "/".join([*wanted, "**/*.md"]), PASSED_OVER)
    return top.joinpath(*name.parts[: len(wanted)]) if is_inside else None

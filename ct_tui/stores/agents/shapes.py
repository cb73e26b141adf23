"""Stores that are files at known places of a project. A further file name is one more of its `places`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ct_tui.disk.walking import Walker, fits
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import Roots
from ct_tui.model.profile import Profile
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.store import Listing, listing_of

if TYPE_CHECKING:
    from ct_tui.stores.agents.grammar.lesson import StoreFile

PASSED_OVER = ("readme.md", "_archived")


class AgentStore:
    """The files at some places of the project, each a journal of many lessons. `store.Store` documents the methods.

    A subclass sets `profile` and `places`. For a file to each lesson it also overrides `parse`, as `Solutions` does.
    The grammar is imported only once there is something to read.
    """

    profile: Profile
    places: tuple[str, ...]  # relative to the project and in lower case; `*` only opens a name, as in `disk.walking`

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self._project = os.path.join(roots.project, "")
        self._patterns = [place for place in self.places if "*" in place]
        self._names = {*self.places} - {*self._patterns}

    def _found(self, walker: Walker) -> Iterator[os.DirEntry[str]]:
        if self.roots.has_a_tree:
            for pattern in self.places:
                yield from walker.find(self._project, pattern)

    def files(self) -> Listing:
        walker = Walker(PASSED_OVER)
        return self._listing(list(self._found(walker)), walker, self._is_a_store)

    def _listing(
        self, found: list[os.DirEntry[str]], walker: Walker, is_a_store: Callable[[Iterable[str]], bool]
    ) -> Listing:
        """The found files to read, each once, and a notice for each that is hidden, a copy or a link not followed."""
        listed = listing_of(found, is_a_store)
        links = {Path(item.path) for item in found if item.is_symlink()}
        listing = Listing([], [*walker.problems, *map(_not_followed, walker.links), *listed.problems])
        for path in dict.fromkeys(walker.hidden):
            if is_a_store(each.name for each in listed.paths if each.parent == path.parent):
                listing.problems.append(Notice(because("hidden-file", path=path), path, is_minor=True))
        seen: set[str] = set()
        real_folder = cache(os.path.realpath)
        for path in listed.paths:
            folder, _, name = str(path).rpartition(os.sep)
            here = real_folder(folder) + os.sep + name
            real = os.path.realpath(here) if links and path in links else here
            if not self._may_read(real):
                listing.problems.append(_not_followed(path))
                continue
            identity = self._identity(real, here)
            if identity not in seen:
                seen.add(identity)
                listing.paths.append(path)
        return listing

    def _is_a_store(self, names: Iterable[str]) -> bool:
        """Whether a folder with these files is a store."""
        return True

    def _may_read(self, real: str) -> bool:
        return True

    def _identity(self, real: str, link: str) -> str:
        """A key that two paths share if they are to be read once."""
        return real

    def name_of(self, path: Path) -> str | None:
        """The file's name in a record, if it is one of this store's."""
        whole = str(path)
        if not self.roots.has_a_tree or not whole.startswith(self._project):
            return None
        name = whole[len(self._project) :].replace(os.sep, "/")
        is_ours = name.casefold() in self._names or any(fits(name, each, PASSED_OVER) for each in self._patterns)
        return name if is_ours else None

    def owns(self, path: Path) -> bool:
        return self.name_of(path) is not None

    def file_at(self, path: Path) -> StoreFile:
        from ct_tui.stores.agents.grammar.lesson import StoreFile

        return StoreFile(path, self.profile, self.name_of(path) or path.name)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import Journal

        return Journal(self.file_at(path), text, previous)


class Journals(AgentStore):
    """Many lessons in one file."""

    profile = Profile("journal", also_called=("日誌",))
    places = (
        *(
            f"{folder}{name}.md"
            for folder in ("", "tasks/", "docs/", ".claude/", ".claude/tasks/", ".agent/tasks/")
            for name in ("lessons", "learnings", "lessons-learned", "lessons_learned")
        ),
        ".claude/napkin.md",
        ".claude/lessons/*.md",
        ".jules/*.md",
        ".learnings/learnings.md",
        ".learnings/errors.md",
    )


class Solutions(AgentStore):
    """A file for each lesson, at any depth."""

    profile = Profile("solutions", also_called=("解法",))
    places = ("docs/solutions/**/*.md",)

    @lazy
    def _real_project(self) -> str:
        return os.path.join(os.path.realpath(self._project), "")

    def _may_read(self, real: str) -> bool:
        return real.startswith(self._real_project)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.documents import LessonFile

        is_journal = path.name.casefold() == "critical-patterns.md"
        return super().parse(path, text, previous) if is_journal else LessonFile(self.file_at(path), text)


def _not_followed(link: Path) -> Notice:
    return Notice(because("link-not-followed", path=link), link)

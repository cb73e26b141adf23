"""Which of the names in the lessons' backticks have gone from the project's code."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.passages import Passage
from ct_tui.analysis.vectors import fingerprint
from ct_tui.disk import code
from ct_tui.disk.cache import Cache
from ct_tui.disk.git import NoHistory
from ct_tui.disk.reading import read_text
from ct_tui.entries.code_names import bookkeeping_lines, code_names, looks_like_code
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import FileError, Reason
from ct_tui.model.history import Commit
from ct_tui.model.pace import paced
from ct_tui.stores.agents.history import Head, head_of

_MOST_PLACED = 3
_MOST_TRIED = 6
_MOST_TRACED = 8
_DEFINES = r"\b(?:def|func|fn|function|class|struct|type|interface|const|let|var|enum)\b"


class GoneName(NamedTuple):
    name: str
    matters: bool
    since: str  # the commit that still had it


class CodeLibrary:
    """Checks the names in lessons against the code. Any thread may call it. Only `gone` never waits for git.

    `problem` says why the last check gave no answer: `git-absent`, `git-no-commit`, `git-shallow`, `git-partial`,
    `git-distrusts`, `no-git`, `git-failed` or `code-too-large`.
    """

    def __init__(self, project: Path, cache: Cache) -> None:
        self._project = project
        self._cache = cache
        self._lock = RLock()
        self._found: dict[bytes, tuple[GoneName, ...]] = {}
        self._head: Head | None = None
        self.problem: Reason | None = None
        self._removing_commit = lru_cache(maxsize=256)(lambda head, *what: code.removing_commit(project, *what))

    def gone(self, lesson: Entry) -> tuple[GoneName, ...]:
        """The lesson's names that have gone from the code, as far as it has been checked."""
        if not self._found or not _may_name_code(lesson):
            return ()
        return self._found.get(_key(lesson), ())

    def head(self) -> bytes:
        """A key that changes whenever the history does."""
        with suppress(NoHistory):
            return repr(head_of(self._project)).encode()
        return b""

    def check(self, entries: Iterable[Entry]) -> None:
        lessons = {_key(entry): entry for entry in paced(entries) if _may_name_code(entry)}
        if not lessons:
            return
        with self._lock:
            try:
                self._check(lessons)
                self.problem = None
            except NoHistory as error:
                self._found = {}
                self._head = None
                self.problem = error.reason

    def _check(self, lessons: dict[bytes, Entry]) -> None:
        """Ask git about the lessons that have not been checked at this HEAD, and keep the answers."""
        head = head_of(self._project)
        if head.shallow_ends:
            raise NoHistory("git-shallow")
        known = self._found
        if head != self._head:
            saved = self._cache.load("code")
            known = saved[1] if saved and saved[0] == head else {}
        new = {key: lesson for key, lesson in lessons.items() if key not in known}
        if new:
            gone = self._gone_from(list(new.values()), head)
            known = known | dict(zip(new, gone, strict=True))
            self._cache.save("code", (head, known))
        self._found = known
        self._head = head

    def _gone_from(self, lessons: Sequence[Entry], head: Head) -> list[tuple[GoneName, ...]]:
        """For each lesson, the names that the code had when the lesson was written and has no longer."""
        named = [code_names(lesson) for lesson in paced(lessons)]
        if not any(named):
            return [()] * len(lessons)
        absent = code.absent_at_head(self._project, {name for names in named for name, _ in names})
        named = [[each for each in names if each.name in absent.names] for names in named]
        written_at = _WrittenAt(self._project)
        commits = [written_at.commit(lesson) if names else "" for lesson, names in zip(lessons, named, strict=True)]
        wanted: dict[str, set[str]] = {}
        for commit, names in zip(commits, named, strict=True):
            if commit:
                wanted.setdefault(commit, set()).update(name for name, _ in names)
        had = code.once_had(self._project, wanted, absent.unread)
        if any(had.values()):
            had = self._without_those_in_submodules(had, absent.submodules, head)
        return [
            tuple(GoneName(name, matters, commit) for name, matters in names if name in had.get(commit, ()))
            for commit, names in zip(commits, named, strict=True)
        ]

    def _without_those_in_submodules(
        self, had: dict[str, set[str]], submodules: list[str], head: Head
    ) -> dict[str, set[str]]:
        """`had` without the names whose removing commit added a submodule. They moved there, where we do not read."""
        adding = code.commits_adding_submodules(self._project, submodules)
        kept = dict(had)
        for since, names in had.items():
            # Finding the removing commit is slow, and most submodules are older than the lesson.
            if names and adding and adding & code.commits_since(self._project, since):
                removed = {name: self._removing_commit(head, name, since) for name in names}
                kept[since] = {name for name, commit in removed.items() if not commit or commit.name not in adding}
        return kept

    def removed_in(self, gone: GoneName) -> Commit | None:
        with suppress(NoHistory):
            return self._removing_commit(self._head, gone.name, gone.since)
        return None

    def evidence(self, lesson: Entry) -> list[CodeEvidence]:
        """The lesson's names that have gone, each with the commit that took it, then where a few others stand."""
        names = code_names(lesson) if _may_name_code(lesson) else []
        if not names:
            return []
        self.check([lesson])
        if self.problem:
            return [CodeEvidence("", problem=self.problem)]
        gone = sorted(self.gone(lesson), key=lambda each: not each.matters)
        found = []
        for place, gone_name in enumerate(gone):
            commit = self.removed_in(gone_name) if place < _MOST_TRACED else None
            found.append(CodeEvidence(gone_name.name, is_gone=True, commit=commit))
        gone_names = {each.name for each in gone}
        by_importance = sorted(names, key=lambda each: not each.matters)
        others = (name for name, _ in by_importance if looks_like_code(name) and name not in gone_names)
        tried = islice(others, _MOST_TRIED)
        try:
            return [*found, *islice(self._places(tried), _MOST_PLACED)]
        except NoHistory as error:
            return [*found, CodeEvidence("", problem=error.reason)]

    def _places(self, names: Iterable[str]) -> Iterator[CodeEvidence]:
        """One place for each name: outside the tests, and at its definition, where there is such a place."""
        for name in names:
            files = code.files_with(self._project, name)
            files.sort(key=lambda file: bool(re.search("(?i)test|spec", file)))
            with suppress(FileError):
                places = [self._place(name, self._project / file) for file in files[:_MOST_TRIED]]
                defining = (each for each in places if each.passages and re.search(_DEFINES, each.passages[0].text))
                if places:
                    yield next(defining, places[0])

    def _place(self, name: str, path: Path) -> CodeEvidence:
        """The line of this file that defines the name, or else the first that has it."""
        if path.is_symlink():  # a tracked link may lead anywhere
            return CodeEvidence(name, None, ())
        rows = (read_text(path) or "").split("\n")
        holding = [(number, row.strip()) for number, row in enumerate(rows, 1) if name in row]
        if not holding:
            return CodeEvidence(name, path, ())
        definition = rf"{_DEFINES}[^=]*{re.escape(name)}"  # `def prune`, `func (t Tree) prune`
        defining = ((number, row) for number, row in holding if re.search(definition, row))
        number, row = next(defining, holding[0])
        start = row.index(name)
        span = (start, start + len(name))
        return CodeEvidence(name, path, (Passage(number, row, (span,)),))


class _WrittenAt:
    """The commit that last changed a lesson's own words or, with none, the last one before its file was saved."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._lines = cache(lambda path: code.line_commits(project, path))
        self._timeline = code.timeline(project)
        self._age = {commit: place for place, (commit, _) in enumerate(self._timeline)}

    def commit(self, lesson: Entry) -> str:
        blamed = self._lines(lesson.path)[lesson.place.line - 1 :] if self._project in lesson.path.parents else []
        skipped = bookkeeping_lines(lesson)
        rows = lesson.text.split("\n")
        own = []
        for number, (commit, row) in enumerate(zip(blamed, rows, strict=False)):
            if row.strip() and number not in skipped:
                own.append(commit)
        if own and all(own):
            return min(own, key=lambda commit: self._age.get(commit, 0))
        with suppress(OSError):
            saved = os.path.getmtime(lesson.path)
            return next((commit for commit, time in self._timeline if time <= saved), "")
        return ""


def _may_name_code(entry: Entry) -> bool:
    """Whether the entry may name this project's code. A global lesson speaks of other projects' code."""
    return "`" in entry.whole.text and entry.is_lesson and entry.is_in_store and entry.layer is Layer.PROJECT


def _key(lesson: Entry) -> bytes:
    return fingerprint(lesson.key, lesson.whole.own_words)

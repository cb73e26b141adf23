"""The commits that added other agents' lessons, which are those lessons' evidence."""

from collections import Counter
from functools import lru_cache
from threading import RLock

from ct_tui.analysis.commits import CommitEvidence
from ct_tui.analysis.passages import PassageFinder
from ct_tui.disk.cache import Cache
from ct_tui.disk.git import NoHistory
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, because
from ct_tui.model.history import Commit
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents import history
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.project import Stores

_MANY_AT_ONCE = 5
_GENERATED = (".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".snap", ".svg")


class CommitLibrary:
    """Finds the commit that added each lesson. Any thread may call it. Until `refresh` has run, no lesson has one."""

    def __init__(self, stores: Stores, cache: Cache) -> None:
        self._stores = stores
        self._project = stores.roots.project
        self._cache = cache
        self._lock = RLock()
        self.added: history.AddedLines | None = None
        self._problem: Reason | None = None
        self._found: dict[tuple[str, str], Commit | None] = {}
        self._changes = lru_cache(maxsize=16)(history.changes_in)

    def refresh(self, snapshot: Snapshot) -> bool:
        """Ask git, unless HEAD and the stores' places are as they were. Returns whether the answer is a new one."""
        places = history.places_of(_lessons(snapshot))
        with self._lock:
            before = self.added
            try:
                self._problem = self._read_history(places) if places else None
            except NoHistory as error:
                self._problem = error.reason
            if self.added is not before:
                self._found = {}
            return self.added is not before

    def _read_history(self, places: list[str]) -> Reason | None:
        """Sets `added`, and returns why it may lack some lessons."""
        head = history.head_of(self._project)
        key = repr((head, places)).encode()
        self.added = self._cache.remember("commits", key, lambda _: history.added_lines(self._project, places, head))
        return because("commit-beyond-shallow") if head.shallow_ends else None

    def commit_of(self, lesson: AgentLesson) -> Commit | None:
        found = self._found
        added = self.added
        key = (lesson.file.name, lesson.text)
        if added and key not in found:
            found[key] = added.commit_of(lesson)
        return found.get(key)

    def erasers(self, snapshot: Snapshot) -> dict[str, Commit]:
        """By ref, the commit that erased each confirmed lesson that has gone, where git can name one."""
        added = self.added
        found = {}
        for lesson in snapshot.vanished:
            assert isinstance(lesson, AgentLesson)
            commit = added.eraser_of(lesson) if added else None
            if commit:
                found[lesson.ref] = commit
        return found

    def evidence(self, lesson: Entry, snapshot: Snapshot, finder: PassageFinder) -> list[CommitEvidence]:
        """The commit that added the lesson, with the passages of its diff that bear on it, or why it shows none."""
        assert isinstance(lesson, AgentLesson)
        commit = lesson.commit
        if commit is None:
            return []
        try:
            others = self._other_changes(commit)
        except NoHistory as error:
            return [CommitEvidence(commit, (), "", problem=because("commit-unread", cause=error.reason))]
        item = CommitEvidence(commit, tuple(file.name for file in others), self._diff(commit))
        brought = Counter(each.commit for each in _lessons(snapshot))[commit]
        if brought >= _MANY_AT_ONCE:
            return [item._replace(problem=because("commit-brought-many", n=brought))]
        if not others:
            return [item._replace(problem=because("commit-only-lessons"))]
        return [item._replace(passages=finder.passages_of_diff(item.text))]

    def why_none(self, lesson: Entry) -> Reason:
        """What to say of a lesson that has no commit."""
        if self._stores.is_outside_project(lesson.path):
            return because("commit-outside-git")
        return because("commit-unknown", cause=self._problem) if self._problem else because("commit-none")

    def _diff(self, commit: Commit) -> str:
        """What the commit changed beside lessons."""
        parts = []
        for file in self._other_changes(commit):
            diff = "" if file.name.endswith(_GENERATED) else file.diff
            parts.append(f"=== {file.name}\n{diff}")
        return "\n".join(parts)

    def _other_changes(self, commit: Commit) -> list[history.ChangedFile]:
        changed = self._changes(self._project, commit)
        return [file for file in changed if not self._stores.other_owner(self._project / file.name)]


def _lessons(snapshot: Snapshot) -> list[AgentLesson]:
    return [entry for entry in (*snapshot.entries, *snapshot.vanished) if isinstance(entry, AgentLesson)]

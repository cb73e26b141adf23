"""All the stores of one project, read as one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ct_tui.model.destinations import Destination, by_name, destinations, names_published_to
from ct_tui.model.errors import because
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.model.profile import Abilities
from ct_tui.model.snapshot import Document, Notice, Snapshot
from ct_tui.stores.agents.added import AddedJournals
from ct_tui.stores.agents.memories import IN_CLAUDES_FOLDER, Memories
from ct_tui.stores.agents.record_folders import RecordFolders
from ct_tui.stores.store import Listing, Store
from ct_tui.stores.table import AGENT_STORES
from ct_tui.stores.tower.grammar.archive import left_in_the_archive
from ct_tui.stores.tower.layout import ControlTower, with_refs

if TYPE_CHECKING:
    from ct_tui.model.history import Commit
    from ct_tui.stores.agents.grammar.lesson import AgentLesson, StoreFile
    from ct_tui.stores.agents.grammar.record import Record

_HOLDS_NO_INSTRUCTIONS = r"(?:^|/)(?:\.git|\.ct-tui|_ct-workorders|\.claude/(?:skills|agents|commands))/"
# Names that Windows or a review line would read otherwise, such as `a:b.md`, `$beds.md` or `beds./notes.md`
_MISREAD = r"[\x00-\x1f\\:：<>|*?\"]|(?:^|/)[ $]|[ .]/"
_NOT_FOR_PUBLISHING = f"(?i){_HOLDS_NO_INSTRUCTIONS}|{_MISREAD}"


class Stores:
    """A project's stores. Commands read only the main ones unless asked for all, so CT's scripts see only CT's."""

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self.tower = ControlTower(roots)
        self._shapes = [store(roots) for store in AGENT_STORES]
        self.memories = next(store for store in self._shapes if isinstance(store, Memories))
        self.added = next(store for store in self._shapes if isinstance(store, AddedJournals))
        self.records = RecordFolders(roots, self.memories)
        self._others: list[Store] = [*self._shapes, self.records]
        self._towers: list[Store] = [self.tower] if roots.kind is ProjectKind.TOWER else []
        self.abilities = Abilities.of(store.profile for store in (*self._towers, *self._others))
        self._files_named: dict[tuple[Path, str], StoreFile | None] = {}
        self._added_when_named = self.added.names

    def files(self, every_store: bool) -> Listing:
        main_stores = self._towers or self._others
        stores = [*self._towers, *self._others] if every_store else main_stores
        listing = Listing([], [])
        for store in stores:
            paths, problems = store.files()
            listing.paths.extend(paths)
            listing.problems.extend(problems)
        if self._added_when_named != self.added.names:
            self._files_named = {}
            self._added_when_named = self.added.names
        return listing

    def linked_from(self, documents: Mapping[Path, Document]) -> Listing:
        """The further files that only these documents' texts lead to."""
        if not any(document.profile is self.memories.profile for document in documents.values()):
            return Listing([], [])
        from ct_tui.stores.agents.grammar.record import RecordDocument

        records = (each.record for each in documents.values() if isinstance(each, RecordDocument) and each.record)
        files = (self._file_named_by(record) for record in records if not record.removal)
        return self.memories.in_subfolders(documents, (file.path for file in files if file and file.memory_folder))

    def has_others(self) -> bool:
        return any(store.files().paths for store in self._others)

    def make_a_project(self) -> bool:
        """Whether these stores make their folder a project. The subagents' memory for every project does not."""
        if self.memories.perhaps_its_own:  # so that its notice is seen
            return True
        paths = (path for store in self._others for path in store.files().paths)
        return not all(self.memories.is_for_every_project(p) or self.records.is_for_every_project(p) for p in paths)

    def has_more_than_its_main_stores(self) -> bool:
        return bool(self._towers) and self.has_others()

    def other_owner(self, path: Path) -> Store | None:
        """The store that the file belongs to, unless that is CT's."""
        if self._towers and self.tower.owns(path):
            return None
        return next((store for store in self._others if store.owns(path)), None)

    def can_hold_our_block(self, path: Path) -> bool:
        """Whether a person may name this file to publish to."""
        if not self.roots.has_a_tree or self.roots.project not in path.parents or path.suffix.lower() != ".md":
            return False
        name = path.relative_to(self.roots.project).as_posix()
        is_towers = any(map(path.is_relative_to, (self.roots.folder, self.roots.global_dir)))
        return not (is_towers or re.search(_NOT_FOR_PUBLISHING, name) or self.other_owner(path))

    def published_by_name(self, snapshot: Snapshot) -> list[Destination]:
        usual = {each.name for each in destinations(self.roots.project, self.roots.agents)}
        names = (name for name in names_published_to(snapshot.entries) if name not in usual)
        named = (by_name(self.roots.project, name) for name in names)
        return [each for each in named if self.can_hold_our_block(each.path)]

    def is_outside_project(self, path: Path) -> bool:
        """Whether this is a file of Claude's own memory folder, a private record or this machine's list."""
        if path == self.added.private_list:
            return True
        if self.records.owns(path):
            return path.parent != self.records.shared
        is_in_claudes = (self.memories.name_of(path) or "").startswith(IN_CLAUDES_FOLDER)
        return is_in_claudes and (not self.roots.is_memory_folder or path.is_relative_to(self.roots.agents.claude))

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        return (self.other_owner(path) or self.tower).parse(path, text, previous)

    def snapshot(
        self,
        documents: dict[Path, Document],
        problems: list[Notice],
        commit_of: Callable[[AgentLesson], Commit | None] = lambda lesson: None,
    ) -> Snapshot:
        """Put the documents together: CT's entries, then the other stores' lessons joined with their records."""
        ours = {path: document for path, document in documents.items() if not document.profile.keeps_records}
        doubled = left_in_the_archive(ours.get(self.roots.learnings), ours.get(self.roots.retired))
        entries = with_refs([entry for document in ours.values() for entry in document.entries if entry not in doubled])
        entries = self.tower.with_stories(entries, ours.get(self.roots.stories))
        notices = problems + [notice for document in documents.values() for notice in document.notices]
        if len(ours) == len(documents):
            return Snapshot(documents, entries, self._graded(notices, ours))
        from ct_tui.stores.agents.grammar.joining import join

        taken = {entry.id.casefold() for entry in entries}
        unreadable = {n.path for n in notices if n.unreadable}
        lessons, vanished, astray = join(documents.values(), self._file_named_by, commit_of, taken, unreadable)
        astray_by_path = {notice.reason.values.get("path"): notice for notice in map(self._astray, astray)}
        notices += astray_by_path.values()
        return Snapshot(documents, [*entries, *lessons], self._graded(notices, ours), vanished)

    def _astray(self, record: Record) -> Notice:
        path = self.roots.project / record.file.replace("\0", "")
        if os.path.isfile(path) and not self.added.why_not(path):  # it was decided while it was opened by its path
            return Notice(because("verdicts-on-no-store", path=path), record.path)
        return Notice(because("record-astray", path=record.path, file=record.file), record.path)

    def _graded(self, notices: list[Notice], ours: Mapping[Path, Document]) -> list[Notice]:
        """The notices, with those of other stores made minor in a CT project. A conflict is never minor."""
        folders = (self.roots.folder, self.roots.global_dir)

        def is_ours(path: Path) -> bool:
            return path in ours or (any(map(path.is_relative_to, folders)) and not self.other_owner(path))

        if not self._towers:
            return notices
        return [n if n.is_conflict or is_ours(n.path) else n._replace(unreadable=False, is_minor=True) for n in notices]

    def _file_named_by(self, record: Record) -> StoreFile | None:
        """The store's file that a record is about, if the record may name it."""
        key = record.path.parent, record.file
        if key not in self._files_named:
            self._files_named[key] = self._look_up_file_of(record)
        return self._files_named[key]

    def _look_up_file_of(self, record: Record) -> StoreFile | None:
        if record.file.startswith(IN_CLAUDES_FOLDER):
            # A record in the project is the repository's word, so it may name only a store in the project.
            if record.path.parent == self.records.shared:
                return None
            folder = self.records.memory_folder_of(record.path)
        elif self.records.is_for_every_project(record.path):
            return None
        else:
            folder = self.roots.project
        return self._file_at(folder / record.file.removeprefix(IN_CLAUDES_FOLDER), record.file)

    def _file_at(self, path: Path, name: str) -> StoreFile | None:
        return next((store.file_at(path) for store in self._shapes if store.name_of(path) == name), None)

"""Control Tower as a store: which files of both layers hold entries, and how each is read."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, compress
from pathlib import Path

from ct_tui.disk.locations import linked_worktree
from ct_tui.disk.sync_copies import original_of
from ct_tui.disk.walking import Walker
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.scan import conflict_notices, scan
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.store import Listing, listing_of, second_copy
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.stores.tower.grammar.playbooks import read_file_entry
from ct_tui.stores.tower.grammar.stories import StoriesFile
from ct_tui.stores.tower.grammar.tower_entry import CONTROL_TOWER, TowerEntry

_FRONT_MATTER = ("---", "\ufeff---")
_NOT_ENTRIES = ("readme.md", "index.md")


class ControlTower:
    profile = CONTROL_TOWER

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self._learnings = (roots.learnings, roots.retired, roots.stories)
        self._folders = {layer: _folders_of(roots, layer) for layer in Layer}
        self._joined: tuple[Document | None, dict[str, TowerEntry]] = (None, {})
        worktree = linked_worktree(roots.folder)
        self.stale_copy: Reason | None = None
        if worktree and not worktree.is_bare and roots.kind is ProjectKind.TOWER:
            self.stale_copy = because("worktree", main=worktree.main)

    def files(self) -> Listing:
        """The files to read, which need not exist, and what was wrong with their folders."""
        walker = Walker(passed_over=_NOT_ENTRIES)
        folders = chain.from_iterable(self._folders.values())
        found = listing_of(chain.from_iterable(walker.find(folder, "*.md") for folder in folders))
        stale = [Notice(self.stale_copy, self.roots.folder)] if self.stale_copy else []
        problems = [*stale, *self._copies_of_fixed_files(), *walker.problems, *found.problems]
        return Listing([*self._learnings, *found.paths], problems)

    def owns(self, path: Path) -> bool:
        return any(self._is_listed(path, layer) for layer in Layer)

    def _copies_of_fixed_files(self) -> Iterator[Notice]:
        """A notice for each copy that a sync tool left beside the learnings, the local rules or the registry."""
        listings: dict[Path, list[str]] = {}
        for path in (*self._learnings, self.roots.local_rules, self.roots.registry):
            # Names alone, since the project's folder holds every work order and this runs at each reload.
            with suppress(OSError):
                listings[path.parent] = listings.get(path.parent) or os.listdir(path.parent)
            stem = path.stem
            for name in sorted(name for name in listings.get(path.parent, ()) if name.startswith(stem)):
                if name != path.name and original_of(name, [path.name], any_computer=True):
                    yield second_copy(path.parent / name, path.name)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        layer = next((each for each in Layer if self._is_listed(path, each)), None)
        if layer is None:
            return Document(path, Layer.PROJECT, text, notices=conflict_notices(path, text, scan(text)))
        document = self._read(path, layer, text, previous)
        document.profile = self.profile
        return document

    def _read(self, path: Path, layer: Layer, text: str, previous: Document | None) -> Document:
        """Read a file as a playbook, a workflow card, a lesson or a list of lessons, by its folder and opening."""
        if path == self.roots.stories:
            # Only a file with a marker is scanned, since `status` needs nothing else of it.
            conflicts = conflict_notices(path, text, scan(text)) if "<<<<<<<" in text else ()
            return StoriesFile(path, layer, text, notices=conflicts)
        prefix = self.roots.prefix if layer is Layer.PROJECT else ""
        kinds = {self.roots.playbooks(layer): Kind.PLAYBOOK, self.roots.workflows(layer): Kind.WORKFLOW}
        kinds[self.roots.archived_playbooks(layer)] = Kind.PLAYBOOK
        if kind := kinds.get(path.parent):
            return read_file_entry(path, layer, kind, text, prefix)
        if layer is Layer.GLOBAL and text.startswith(_FRONT_MATTER):
            from ct_tui.stores.tower.grammar.lesson_file import read_global_learnings

            return read_global_learnings(path, text)
        if previous and layer is Layer.GLOBAL and previous.text.startswith(_FRONT_MATTER):
            previous = None
        return read_learnings(path, layer, text, previous, prefix)

    def with_stories(self, entries: list[Entry], stories: Document | None) -> list[Entry]:
        """The entries, with each shortened lesson able to read its story. An unchanged one keeps what it worked out."""
        if not isinstance(stories, StoriesFile):
            return entries
        last_stories, last_joined = self._joined
        known = last_joined if last_stories is stories else {}
        joined = {}
        for index, entry in enumerate(entries):
            if isinstance(entry, TowerEntry) and entry.may_be_shortened and entry.layer is Layer.PROJECT:
                lesson = known.get(entry.text) or entry.with_stories(stories)
                joined[entry.text] = lesson.at(entry.place)
                entries[index] = joined[entry.text]
        self._joined = (stories, joined)
        return entries

    def _is_listed(self, path: Path, layer: Layer) -> bool:
        return path.parent in self._folders[layer] or (layer is Layer.PROJECT and path in self._learnings)


def _folders_of(roots: Roots, layer: Layer) -> list[Path]:
    """The folders of a layer in which every Markdown file is read."""
    folders = [roots.playbooks(layer), roots.workflows(layer), roots.archived_playbooks(layer)]
    return folders if layer is Layer.PROJECT else [roots.global_learnings, *folders]


def with_refs(entries: list[Entry]) -> list[Entry]:
    """Number the entries that share an id, in file order. A playbook that shares a lesson's goes by its file's name."""
    for indexes in _namesake_indexes(entries):
        has_lesson = any(entries[index].is_lesson for index in indexes)
        by_name: dict[str, list[int]] = {}
        for index in indexes:
            entry = entries[index]
            name = entry.id
            if has_lesson and entry.kind is Kind.PLAYBOOK:
                name = entry.path.name if entry.path.stem == entry.id else entry.path.stem
            by_name.setdefault(name.casefold(), []).append(index)
            entries[index] = _called(entry, name)
        for namesakes in by_name.values():
            if len(namesakes) > 1:
                _number(entries, namesakes)
    return entries


def _namesake_indexes(entries: list[Entry]) -> list[list[int]]:
    """For each id that several entries share, where those entries are in the list."""
    ids = [entry.id.casefold() for entry in entries]
    groups: dict[str, list[int]] = {each: [] for each, count in Counter(ids).items() if count > 1}
    # No Python loop over all the entries, since this runs at each reload and few ids are shared.
    is_shared = map(groups.__contains__, ids)
    for index in compress(range(len(ids)), is_shared):
        groups[ids[index]].append(index)
    return list(groups.values())


def _number(entries: list[Entry], namesakes: list[int]) -> None:
    """Add `#1`, `#2`… to the refs at these indexes. A project's playbook that hides its global copy gets no number."""
    layers = [entries[index].layer for index in namesakes if entries[index].kind is Kind.PLAYBOOK]
    hides_its_copy = len(namesakes) == 2 and layers == [Layer.PROJECT, Layer.GLOBAL]
    for number, index in enumerate(namesakes, 1):
        if hides_its_copy and number == 1:
            continue
        entries[index] = _called(entries[index], f"{entries[index].ref}#{number}")


def _called(entry: Entry, ref: str) -> Entry:
    assert isinstance(entry, MarkdownEntry)
    return entry.at(entry.place._replace(ref=ref))

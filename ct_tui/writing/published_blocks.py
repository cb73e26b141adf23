"""Whether the files still have the lines that other agents' lessons were published as.

Such a lesson is shown as published only while its line is there, so a snapshot depends on those files too.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ct_tui.entries.publications import file_named, labels_noted, project_named, publications
from ct_tui.model.entry import Entry
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Document, Snapshot
from ct_tui.stores.project import Stores


class PublishedBlocks:
    def __init__(self, stores: Stores, read: Callable[[Path], Document | None]) -> None:
        self._stores = stores
        self._read = read
        self._labels: dict[Path, set[str]] = {}  # of each file that the last snapshot depends on

    def have_changed(self) -> bool:
        return any(self._labels_in(path) != labels for path, labels in self._labels.items())

    def note_lines_gone(self, snapshot: Snapshot) -> None:
        """Set `gone_from` on the published lessons of a new snapshot."""
        self._labels = {}
        recorded = [entry for entry in snapshot.entries if entry.profile.keeps_records and entry.reviews]
        published = list(filter(publications, recorded))
        if not published:
            return
        destinations = [*self._stores.roots.destinations, *self._stores.published_by_name(snapshot)]
        paths = {each.name: each.path for each in destinations}
        for lesson in published:
            lesson.gone_from = self._gone_from(lesson, paths)

    def _gone_from(self, lesson: Entry, paths: dict[str, Path]) -> frozenset[str]:
        """The subjects of the lesson's publications whose files no longer have its line."""
        gone = set()
        for publication in publications(lesson):
            path = paths.get(file_named(publication))
            is_another_projects = project_named(publication) not in ("", self._stores.roots.name)
            if path is None or is_another_projects:
                continue
            if path not in self._labels:
                self._labels[path] = self._labels_in(path)
            if self._labels[path].isdisjoint(labels_noted(lesson, publication)):
                gone.add(publication.subject)
        return frozenset(gone)

    def _labels_in(self, path: Path) -> set[str]:
        from ct_tui.markdown.marked_block import label_of, rules_in  # most runs of `status` need none of it

        with suppress(FileError):
            if document := self._read(path):
                return {label_of(rule) for rule in rules_in(path, document.text)}
        return set()

"""Load both layers, parsing again only what changed."""

from pathlib import Path

from ct_tui.errors import FileError, because
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.learnings import read_learnings
from ct_tui.markdown.sheets import read_sheet
from ct_tui.model import Entry, Kind, Layer
from ct_tui.snapshot import Document, Notice, Roots, Snapshot
from ct_tui.store.locations import linked_worktree
from ct_tui.store.reading import decode, markdown_files, read_bytes

_SHELVES = {"playbooks": Kind.PLAYBOOK, "workflows": Kind.WORKFLOW}
_NOT_ENTRIES = ("readme.md", "index.md")


class Loader:
    """Compares bytes, not timestamps: these files are few, and a timestamp can miss a quick edit of the same size."""

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self._read: dict[Path, tuple[bytes, Document]] = {}
        self._parsed: dict[Path, Document] = {}
        self._snapshot: Snapshot | None = None
        self._problems: list[Notice] = []
        worktree = linked_worktree(roots.folder)
        self._warnings = [Notice(because("worktree", main=worktree.main), roots.folder)] if worktree else []

    def snapshot(self) -> Snapshot:
        """The same object as last time when nothing has changed."""
        documents, problems = {}, list(self._warnings)
        for path in self._paths(problems):
            try:
                if document := self.document(path):
                    documents[path] = document
            except FileError as error:
                problems.append(Notice(error.reason, path, error.reason.values.get("line"), unreadable=True))
        if not self._snapshot or self._snapshot.documents != documents or self._problems != problems:
            entries = _with_refs([entry for document in documents.values() for entry in document.entries])
            notices = problems + [notice for document in documents.values() for notice in document.notices]
            self._snapshot, self._problems = Snapshot(documents, entries, notices), problems
        return self._snapshot

    def document(self, path: Path) -> Document | None:
        data = read_bytes(path)
        if data is None:
            return None
        if path not in self._read or self._read[path][0] != data:
            self._read[path] = data, self.parse(path, decode(path, data))
        return self._read[path][1]

    def encode(self, path: Path, text: str | None) -> bytes | None:
        """The bytes of a text that was just read or parsed. Kept, so that our own write need not be decoded again."""
        if text is None:
            return None
        if path not in self._read or self._read[path][1].text is not text:
            self._read[path] = text.encode(), self.parse(path, text)
        return self._read[path][0]

    def parse(self, path: Path, text: str) -> Document:
        previous = self._parsed.get(path)
        if previous and previous.text == text:
            return previous
        layer = next((each for each in Layer if self._is_listed(path, each)), None)
        if layer is None:
            document = Document(path, Layer.PROJECT, text)
        elif path != self.roots.learnings and (kind := _SHELVES.get(path.parent.name.lstrip("_"))):
            document = read_sheet(path, layer, kind, text)
        else:
            document = read_learnings(path, layer, text, previous)
        self._parsed[path] = document
        return document

    def _folders(self, layer: Layer) -> list[Path]:
        names = [*_SHELVES] if layer is Layer.PROJECT else ["learnings", *_SHELVES]
        return [self.roots.shelf(name, layer) for name in names]

    def _is_listed(self, path: Path, layer: Layer) -> bool:
        return path.parent in self._folders(layer) or (layer is Layer.PROJECT and path == self.roots.learnings)

    def _paths(self, problems: list[Notice]) -> list[Path]:
        paths = [self.roots.learnings]
        for folder in (folder for layer in Layer for folder in self._folders(layer)):
            try:
                names = [item.name for item in markdown_files(folder)]
            except FileError as error:
                problems.append(Notice(error.reason, folder, unreadable=True))
                continue
            paths += [folder / name for name in names if name.lower() not in _NOT_ENTRIES]
        return paths


def _with_refs(entries: list[Entry]) -> list[Entry]:
    """Number the entries that share an id, in file order."""
    twins: dict[str, list[int]] = {}
    for index, entry in enumerate(entries):
        twins.setdefault(entry.id.casefold(), []).append(index)
    for indexes in (indexes for indexes in twins.values() if len(indexes) > 1):
        for number, index in enumerate(indexes, 1):
            entry = entries[index]
            assert isinstance(entry, MarkdownEntry)
            entries[index] = entry.at(entry.place._replace(ref=f"{entry.id}#{number}"))
    return entries

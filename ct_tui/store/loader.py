"""Load both layers, parsing again only what changed."""

from pathlib import Path

from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Document, Notice, Roots, Snapshot
from ct_tui.store.layout import Layout, with_refs
from ct_tui.store.reading import decode, read_bytes


class Loader:
    """Compares bytes, not timestamps: these files are few, and a timestamp can miss a quick edit of the same size."""

    def __init__(self, roots: Roots) -> None:
        self.roots = roots
        self._read: dict[Path, tuple[bytes, Document]] = {}
        self._parsed: dict[Path, Document] = {}
        self._snapshot: Snapshot | None = None
        self._problems: list[Notice] = []
        self._layout = Layout(roots)

    def snapshot(self) -> Snapshot:
        """The same object as last time when nothing has changed."""
        documents, (paths, problems) = {}, self._layout.files()
        for path in paths:
            try:
                if document := self.document(path):
                    documents[path] = document
            except FileError as error:
                problems.append(Notice(error.reason, path, error.reason.values.get("line"), unreadable=True))
        if not self._snapshot or self._snapshot.documents != documents or self._problems != problems:
            entries = with_refs([entry for document in documents.values() for entry in document.entries])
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
        document = self._parsed[path] = self._layout.parse(path, text, previous)
        return document

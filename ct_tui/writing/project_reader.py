"""Load a project's files, parsing again only what changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.disk.clock import Clock
from ct_tui.disk.reading import decode, read_with_status, signature
from ct_tui.model.errors import FileError
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Document, Notice, Snapshot
from ct_tui.stores.project import Stores
from ct_tui.writing.lost_text import lost_most
from ct_tui.writing.published_blocks import PublishedBlocks
from ct_tui.writing.settling import MOMENT, SAVE_SECONDS, Ending, SaveDetector

if TYPE_CHECKING:
    from ct_tui.model.history import Commit
    from ct_tui.stores.agents.grammar.lesson import AgentLesson

_PATIENCE = 8.0


class FileReading(NamedTuple):
    """A file's bytes at one moment. Both are None when there is no file."""

    data: bytes | None
    status: os.stat_result | None


class _Version(NamedTuple):
    reading: FileReading
    document: Document
    is_dated: bool  # it was old when it was read, so that any later edit gives it another timestamp


class ProjectReader:
    """Reads a project's files into documents and snapshots.

    A recent file is compared by its bytes, since a timestamp can miss a quick edit of the same size.
    Any thread may call the reader. A thread that is planning a write has it to itself until the write is over.
    """

    def __init__(self, roots: Roots, clock: Clock) -> None:
        self.roots = roots
        self.clock = clock
        self.saves = SaveDetector(clock)
        self.is_steady = False  # serve a file's last whole version while someone is saving it
        self.shrunk: dict[Path, Document] = {}  # what was shown of a file just before it lost most of its entries
        self._lock = RLock()
        self._versions: dict[Path, _Version] = {}
        self._parsed: dict[Path, Document] = {}
        self._held: dict[Path, FileReading] | None = None
        self._snapshot: Snapshot | None = None
        self._problems: list[Notice] | None = []  # None when the snapshot is to be made again
        self.stores = Stores(roots)
        self._blocks = PublishedBlocks(self.stores, self.document)
        self._added = self.stores.added.names
        self.reads_all_stores = True  # false for only the main ones
        self.leaves_out: Callable[[Path], bool] | None = None
        self._commit_of: Callable[[AgentLesson], Commit | None] = lambda lesson: None

    def use_commits(self, commit_of: Callable[[AgentLesson], Commit | None]) -> None:
        """From the next snapshot on, other agents' lessons have the commits that this gives."""
        with self._lock:
            self._commit_of = commit_of
            self._problems = None

    def snapshot(self) -> Snapshot:
        """The project as it is now. The snapshot is the same object as last time when nothing has changed."""
        with self._lock:
            return self._load_snapshot()

    def snapshot_after(self, written: Collection[Path]) -> Snapshot:
        """The last snapshot with only these files read again. The write has just read the rest."""
        with self._lock:
            last = self._snapshot
            problems = self._problems
            if not last or problems is None:
                return self._load_snapshot()
            # A new file has its place among the others, which only a listing gives. Records have no order.
            if not all(path in last.documents or self.stores.records.owns(path) for path in written):
                return self._load_snapshot()
            with suppress(FileError):
                read_again = {path: self.document(path) for path in written}
                now = {**last.documents, **read_again}
                documents = {path: document for path, document in now.items() if document}
                if documents.keys() >= last.documents.keys():
                    return self._new_snapshot(documents, problems)
            return self._load_snapshot()

    def last_snapshot(self) -> Snapshot:
        return self._snapshot or self.snapshot()

    def last_documents(self) -> dict[Path, Document]:
        """The documents of the last snapshot, without a look at the disk."""
        snapshot = self._snapshot
        return snapshot.documents if snapshot else {}

    def _load_snapshot(self) -> Snapshot:
        """Read the stores' files, and then the files that those link to."""
        documents: dict[Path, Document] = {}
        paths, problems = self.stores.files(self.reads_all_stores)
        self._forget_if_added_or_removed()
        tried: set[Path] = set()
        while paths:
            self._load_into(documents, paths, problems)
            tried.update(paths)
            linked = self.stores.linked_from(documents)
            paths = [path for path in linked.paths if path not in tried]
            problems += [notice for notice in linked.problems if notice not in problems]
        last = self._snapshot
        if last and last.documents == documents and self._problems == problems and not self._blocks.have_changed():
            return last
        return self._new_snapshot(documents, problems)

    def _new_snapshot(self, documents: dict[Path, Document], problems: list[Notice]) -> Snapshot:
        snapshot = self.stores.snapshot(documents, problems, self._commit_of)
        self._blocks.note_lines_gone(snapshot)
        self._snapshot = snapshot
        self._problems = problems
        return snapshot

    def _forget_if_added_or_removed(self) -> None:
        """A file that was read before it became a journal, or the other way round, has to be parsed again."""
        if self._added != self.stores.added.names:
            self._added = self.stores.added.names
            for path, document in list(self._parsed.items()):
                if document.profile.keeps_records != bool(self.stores.other_owner(path)):
                    del self._parsed[path]
                    self._versions.pop(path, None)

    def _load_into(self, documents: dict[Path, Document], paths: list[Path], problems: list[Notice]) -> None:
        wanted = filterfalse(self.leaves_out, paths) if self.leaves_out else paths
        for path in wanted:
            try:
                if document := self.document(path):
                    documents[path] = document
            except FileError as error:
                if error.reason.code == "busy":
                    raise
                problems.append(Notice(error.reason, path, error.reason.values.get("line"), unreadable=True))

    def document(self, path: Path) -> Document | None:
        with self._lock:
            return self._load_document(path)

    def _load_document(self, path: Path) -> Document | None:
        """The file's document, parsed again only if its bytes have changed. None when there is no file."""
        known = self._versions.get(path)
        reading = self.reading(path)
        if known and known.reading.data is reading.data:
            return known.document
        if not known and reading.data is None:
            return None
        is_whole = self._held is not None or not known or not self.saves.is_being_saved(path, *reading)
        if known and self.is_steady and not is_whole:
            return known.document
        document = None if reading.data is None else self.parse(path, decode(path, reading.data))
        if known and self.is_steady:
            has_shrunk = lost_most(len(known.document.entries), len(document.entries) if document else 0)
            if has_shrunk and not self.saves.is_ours(path, reading.status):
                self.shrunk[path] = known.document
        self._take(path, reading, document, is_whole)
        return document

    def verbatim(self, path: Path) -> Document | None:
        """The file's document even if it is not UTF-8, so that a whole copy can be restored over it."""
        with suppress(FileError):
            return self.document(path)
        data = self.reading(path).data
        return None if data is None else self.parse(path, data.decode(errors="surrogateescape"))

    def parse(self, path: Path, text: str) -> Document:
        with self._lock:
            previous = self._parsed.get(path)
            if previous and previous.text == text:
                return previous
            document = self._parsed[path] = self.stores.parse(path, text, previous)
            return document

    def parse_other_version(self, path: Path, text: str) -> Document:
        """Parse a whole copy or another branch's text, leaving what is known of the live file alone."""
        return self.stores.parse(path, text, None)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """While a write is planned, read each file only once, and wait until nobody is in the middle of saving it."""
        with self._lock:
            outer, self._held = self._held, {}
            try:
                yield
            finally:
                self._held = outer

    def reading(self, path: Path) -> FileReading:
        with self._lock:
            held = self._held
            if held is None:
                return self._read(path)
            if path not in held:
                held[path] = self._read_settled(path)
            return held[path]

    def is_being_saved(self, path: Path) -> bool:
        with self._lock:
            return self._held is None and self.saves.is_being_saved(path, *self._read(path))

    def wrote(self, path: Path, data: bytes | None, document: Document | None) -> None:
        """Take note of our own write, so that it need not be decoded or parsed again."""
        with self._lock:
            self._take(path, FileReading(data, None), document, is_whole=True)

    def _take(self, path: Path, reading: FileReading, document: Document | None, is_whole: bool) -> None:
        if is_whole:
            ending = Ending.of(document, len(reading.data or b"")) if document else None
            self.saves.saw_whole(path, ending, vetted=self._held is not None)
        if document:
            self._versions[path] = _Version(reading, document, is_dated=False)
        else:
            self._versions.pop(path, None)

    def _read(self, path: Path) -> FileReading:
        """Read the file. If it is unchanged, the bytes that are returned are the same object as last time."""
        known = self._versions.get(path)
        if known and known.is_dated and known.reading.status:
            with suppress(OSError):
                if signature(os.stat(path)) == signature(known.reading.status):
                    return known.reading
        began = self.clock.time()
        reading = FileReading(*read_with_status(path, known.reading.data if known else None))
        if known and reading.status and reading.data is known.reading.data:
            is_dated = began - reading.status.st_mtime >= SAVE_SECONDS
            self._versions[path] = _Version(reading, known.document, is_dated)
        return reading

    def _read_settled(self, path: Path) -> FileReading:
        """Read the file once it is whole, and has been still for a moment or has only grown."""
        deadline = self.clock.monotonic() + _PATIENCE
        earlier = None
        while self.clock.monotonic() < deadline:
            reading = self._read(path)
            data, status = reading
            is_whole = not self.saves.is_being_saved(path, data, status)
            is_still = data is None or self.saves.age_of(path, status) >= MOMENT
            if not is_still and data and earlier:
                is_still = data.startswith(earlier)
            if is_whole and (is_still or not data or self.saves.is_ours(path, status)):
                return reading
            earlier = data if is_whole else None
            self.clock.sleep(MOMENT)
        raise FileError("busy", path=path)

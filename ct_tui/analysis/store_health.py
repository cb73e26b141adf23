"""What can be wrong only in another agent's store: a confirmed lesson has gone, or a memory's index is out of step."""

from collections.abc import Iterator
from pathlib import Path

from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.grammar.documents import IndexLine, MemoryIndex

STORE_CODES = ("vanished", "index-cut-off", "unindexed", "dead-index-line")


def indexes(snapshot: Snapshot) -> Iterator[MemoryIndex]:
    return (document for document in snapshot.documents.values() if isinstance(document, MemoryIndex))


def memories_of(index: MemoryIndex, snapshot: Snapshot) -> list[Entry]:
    """The lessons in the index's folder, its own notes among them."""
    folder = index.path.parent
    return [
        entry
        for entry in snapshot.entries
        if not entry.has_work_orders and entry.is_in_store and entry.path.parent == folder
    ]


def _listed_at(memory: Entry, index: MemoryIndex) -> int | None:
    return index.named_at.get(memory.path.name.casefold()) if memory.is_whole_file else memory.place.start


def unindexed(index: MemoryIndex, snapshot: Snapshot) -> list[Entry]:
    return [memory for memory in memories_of(index, snapshot) if _listed_at(memory, index) is None]


def cut_off(index: MemoryIndex, snapshot: Snapshot) -> list[Entry]:
    """The memories that are listed past the part of the index that loads."""
    return [
        memory for memory in memories_of(index, snapshot) if (_listed_at(memory, index) or -1) >= index.loaded_until
    ]


def dead_lines(index: MemoryIndex, snapshot: Snapshot) -> list[IndexLine]:
    """The lines whose files have all gone. A file that is there and cannot be read has a notice instead."""
    paths: list[Path] = [*snapshot.documents, *(notice.path for notice in snapshot.notices)]
    names = {path.name.casefold() for path in paths if path.parent == index.path.parent} | {"readme.md"}
    return [line for line in index.lines if line.is_link and names.isdisjoint(map(str.casefold, line.files))]

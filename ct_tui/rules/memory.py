"""An entry against its text as it was last reviewed."""

from collections.abc import Mapping
from zlib import crc32

from ct_tui.model.changes import Mark
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.snapshot import Snapshot

Memory = Mapping[Layer, Mapping[str, Mark]]


def comparable(text: str) -> str:
    """Git and editors change line endings and trailing spaces without changing what an entry says."""
    return "\n".join(line.rstrip() for line in text.split("\n"))


def digest(text: str) -> int:
    return crc32(comparable(text).encode())


def mark_of(entry: Entry, memory: Memory) -> Mark | None:
    marks = memory[entry.layer]
    return marks.get(entry.key) if marks else None


def has_changed(entry: Entry, mark: Mark | None) -> bool:
    return mark is not None and mark.text != entry.text and comparable(mark.text) != comparable(entry.text)


def was_overwritten(entry: Entry, mark: Mark | None) -> bool:
    """The entry is back at a text that it had before we decided on it."""
    return mark is not None and has_changed(entry, mark) and digest(entry.text) in mark.earlier


def overwritten(snapshot: Snapshot, memory: Memory) -> list[Entry]:
    return [entry for entry in snapshot.entries if was_overwritten(entry, mark_of(entry, memory))]

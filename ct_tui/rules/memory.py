"""An entry against its text as it was last reviewed."""

from collections.abc import Mapping
from zlib import crc32

from ct_tui.markdown.spacing import comparable, says_the_same
from ct_tui.model.changes import Mark
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.snapshot import Snapshot

Memory = Mapping[Layer, Mapping[str, Mark]]


def digest(text: str) -> int:
    return crc32(comparable(text).encode())


def _format_1_digest(text: str) -> int:
    """The first release overlooked only line endings and trailing spaces, and its digests are still stored."""
    return crc32("\n".join(line.rstrip() for line in text.split("\n")).encode())


def mark_of(entry: Entry, memory: Memory) -> Mark | None:
    marks = memory[entry.layer]
    return marks.get(entry.key) if marks else None


def has_changed(entry: Entry, mark: Mark | None) -> bool:
    return mark is not None and not says_the_same(mark.text, entry.text)


def was_overwritten(entry: Entry, mark: Mark | None) -> bool:
    """The entry is back at a text that it had before we decided on it."""
    if mark is None or not has_changed(entry, mark):
        return False
    return digest(entry.text) in mark.earlier or _format_1_digest(entry.text) in mark.earlier


def overwritten(snapshot: Snapshot, memory: Memory) -> list[Entry]:
    return [entry for entry in snapshot.entries if was_overwritten(entry, mark_of(entry, memory))]

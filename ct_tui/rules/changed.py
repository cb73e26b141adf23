"""Compare an entry with its text as it was last reviewed."""

from collections.abc import Mapping
from zlib import crc32

from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.model.changes import ReviewedText
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.snapshot import Snapshot

ReviewedTexts = Mapping[Layer, Mapping[str, ReviewedText]]


def digest(text: str) -> int:
    return crc32(comparable(text).encode())


def _format_1_digest(text: str) -> int:
    """The first release overlooked only line endings and trailing spaces, and its digests are still stored."""
    return crc32("\n".join(line.rstrip() for line in text.split("\n")).encode())


def last_reviewed(entry: Entry, reviewed: ReviewedTexts) -> ReviewedText | None:
    texts = reviewed[entry.layer]
    last = texts.get(entry.key) if texts else None
    if entry.has_work_orders or (last and not has_changed(entry, last)):
        return last
    # Of another agent's lesson, the state folder holds only a skip. Its record has the rest, on every clone.
    return None if entry.reviewed_substance is None else ReviewedText(entry.reviewed_substance)


def has_changed(entry: Entry, last: ReviewedText | None) -> bool:
    return last is not None and not says_the_same(last.text, entry.substance)


def was_overwritten(entry: Entry, last: ReviewedText | None) -> bool:
    """The entry is back at a text that it had before we decided on it."""
    if last is None or not has_changed(entry, last):
        return False
    return digest(entry.text) in last.earlier or _format_1_digest(entry.text) in last.earlier


def overwritten(snapshot: Snapshot, reviewed: ReviewedTexts) -> list[Entry]:
    return [entry for entry in snapshot.of_the_tower.entries if was_overwritten(entry, last_reviewed(entry, reviewed))]

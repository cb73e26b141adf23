"""Notice what someone else's save took away: most of a file's entries, or an entry that we added."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.finding import was_edited_since
from ct_tui.markdown.spacing import first_line
from ct_tui.model.changes import Edit, WholeCopy
from ct_tui.model.errors import Reason, because
from ct_tui.model.snapshot import Document, Snapshot
from ct_tui.store.last_writes import Addition

_ADDITIONS_KEPT = 50
# A save from an old read comes soon after. An entry that goes much later was taken out on purpose.
_WATCHED_SECONDS = 7 * 24 * 3600


class ShrunkFile(NamedTuple):
    path: Path
    before: int
    now: int
    copy: WholeCopy | None

    @property
    def reason(self) -> Reason:
        counts = {"path": self.path, "before": self.before, "now": self.now}
        if self.copy is None:
            return because("file-shrank", **counts)
        return because("file-shrank-copy", number=self.copy.number, **counts)


class ErasedEntry(NamedTuple):
    entry_id: str
    edit: Edit  # the one that puts it back


class Losses(NamedTuple):
    shrunk: tuple[ShrunkFile, ...] = ()
    erased: tuple[ErasedEntry, ...] = ()

    @property
    def reasons(self) -> list[Reason]:
        erased = [because("entries-erased", refs=[entry.entry_id for entry in self.erased])] if self.erased else []
        return [file.reason for file in self.shrunk] + erased


def additions_after(
    additions: tuple[Addition, ...], edits: list[Edit], document: Document | None, now: datetime
) -> tuple[Addition, ...]:
    """The entries that we put in a file, new or back from the archive, once these edits are made."""
    kept = {first_line(addition.text): addition for addition in additions if document}
    for edit in edits:
        earlier = kept.pop(first_line(edit.before or ""), None)
        if edit.unit == "file":
            kept.clear()
        elif document and (earlier or edit.before is None):
            for entry in document.by_text.get(edit.after or "", ())[:1]:
                added_at = earlier.added_at if earlier else now.timestamp()
                kept[first_line(entry.text)] = Addition(entry.id, entry.text, entry.place.section, added_at)
    return tuple(kept.values())[-_ADDITIONS_KEPT:]


def erased_from(
    snapshot: Snapshot, document: Document, additions: tuple[Addition, ...], now: datetime
) -> Iterator[ErasedEntry]:
    for entry_id, text, section, added_at in additions:
        # Another entry may have taken the id: an agent that never saw ours would choose the same one.
        is_there = any(first_line(entry.text) == first_line(text) for entry in snapshot.with_id(entry_id))
        edit = Edit(document.path, "block", None, text, section=section)
        if not is_there and now.timestamp() - added_at < _WATCHED_SECONDS and not was_edited_since(document, edit):
            yield ErasedEntry(entry_id, edit)

"""The entries that the person has marked, and how an entry is known again after a reload."""

from collections.abc import Iterable

from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot


def same_entry(entry: Entry, snapshot: Snapshot) -> Entry | None:
    """This entry in a newer snapshot, found by its text or title. An id alone is not enough: the tower reuses ids."""
    twins = sorted(snapshot.with_id(entry.id), key=lambda twin: (twin.text != entry.text, twin.ref != entry.ref))
    return next((twin for twin in twins if twin.layer is entry.layer and twin.title == entry.title), None)


class Selection:
    def __init__(self) -> None:
        self.present: dict[str, Entry] = {}  # by ref, in the order they were marked
        self._absent: list[Entry] = []  # a file that is being rewritten may bring these back

    def toggle(self, entries: Iterable[Entry]) -> None:
        chosen = {entry.ref: entry for entry in entries}
        if chosen.keys() <= self.present.keys():
            self.present = {ref: entry for ref, entry in self.present.items() if ref not in chosen}
        else:
            self.present |= chosen

    def clear(self) -> None:
        self.present, self._absent = {}, []

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        marked = [*self.present.values(), *self._absent]
        self.clear()
        for entry in marked:
            is_retitled = len(before.with_id(entry.id)) == len(after.with_id(entry.id)) == 1 and "#" not in entry.ref
            was_there = same_entry(entry, before) is not None
            if now := same_entry(entry, after) or (after.with_id(entry.id)[0] if is_retitled and was_there else None):
                self.present[now.ref] = now
            else:
                self._absent.append(entry)

"""The entries that the person has marked, and how an entry is known again after a reload."""

from collections.abc import Iterable

from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot


def same_entry(entry: Entry, snapshot: Snapshot) -> Entry | None:
    """This entry in a newer snapshot, found by its text or title. An id alone is not enough: the tower reuses ids."""
    namesakes = sorted(snapshot.with_id(entry.id), key=lambda each: (each.text != entry.text, each.ref != entry.ref))
    return next((each for each in namesakes if each.layer is entry.layer and each.title == entry.title), None)


def _retitled(entry: Entry, before: Snapshot, after: Snapshot) -> Entry | None:
    """The entry under its new title, if it was there a moment ago and no other entry has its id."""
    with_its_id = after.with_id(entry.id)
    if len(before.with_id(entry.id)) != 1 or len(with_its_id) != 1 or "#" in entry.ref:
        return None
    if same_entry(entry, before) is None:
        return None
    return with_its_id[0]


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
        self.present = {}
        self._absent = []

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        """Carry the marks over to a newer snapshot."""
        marked = [*self.present.values(), *self._absent]
        self.clear()
        for entry in marked:
            now = same_entry(entry, after) or _retitled(entry, before, after)
            if now:
                self.present[now.ref] = now
            else:
                self._absent.append(entry)

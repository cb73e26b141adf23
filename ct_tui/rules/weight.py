"""Which entries make a file heavy."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.language import tokens
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.snapshot import Snapshot

_MOST_HEAVIEST = 15
_FEWEST_TO_SPLIT = 5


class WeighedEntry(NamedTuple):
    entry: Entry
    tokens: int


class Weight(NamedTuple):
    """The active entries of one file, or of one folder that has a file for each, the heaviest first."""

    path: Path
    is_folder: bool
    tokens: int  # of all its text, retired entries included
    entries: list[WeighedEntry]

    @property
    def heaviest(self) -> list[WeighedEntry]:
        """The heaviest quarter of the entries, up to a sitting's worth. All of them where they are only a few."""
        if len(self.entries) < _FEWEST_TO_SPLIT:
            return self.entries
        quarter = ceil(len(self.entries) / 4)
        return self.entries[: min(quarter, _MOST_HEAVIEST)]

    def percent(self, some: Iterable[WeighedEntry]) -> int:
        share = sum(each.tokens for each in some) / max(self.tokens, 1)
        return min(round(100 * share), 100)


def weights(snapshot: Snapshot) -> list[Weight]:
    """Each file or folder that has active entries, the heaviest first."""
    totals: dict[Path, int] = {}
    for document in snapshot.documents.values():
        if document.entries:
            home = _home(document.entries[0])
            totals[home] = totals.get(home, 0) + tokens(document.text)
    weighed: dict[Path, list[WeighedEntry]] = {}
    for entry in snapshot.entries:
        if entry.is_active and entry.kind is not Kind.QUESTION:
            weighed.setdefault(_home(entry), []).append(WeighedEntry(entry, tokens(entry.text)))
    found = []
    for home, entries in weighed.items():
        entries.sort(key=lambda each: -each.tokens)
        total = totals.get(home) or sum(each.tokens for each in entries)
        found.append(Weight(home, is_folder=entries[0].entry.is_whole_file, tokens=total, entries=entries))
    return sorted(found, key=lambda weight: -weight.tokens)


def _home(entry: Entry) -> Path:
    return entry.path.parent if entry.is_whole_file else entry.path

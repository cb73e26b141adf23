"""What the dashboard knows at this moment, apart from how it is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ct_tui.analysis.query import Query
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Roots, Snapshot
from ct_tui.rules.queue import QueueItem, Sprint

if TYPE_CHECKING:
    from ct_tui.workspace.analysis import Analysis


class Reading(NamedTuple):
    snapshot: Snapshot
    queue: list[QueueItem] | None = None  # None until the first frame is up
    overwritten: tuple[Entry, ...] = ()


def identity(entry: Entry) -> tuple[str, str]:
    return entry.layer, entry.key


class Board:
    def __init__(self, roots: Roots, words: Translator, reading: Reading, sprint: Sprint | None) -> None:
        self.roots, self.words, self.reading, self.sprint = roots, words, reading, sprint
        self.insight: Analysis | None = None
        self.query = Query()
        self.grouping = "tier"
        self.marks: dict[tuple[str, str], None] = {}  # in the order they were made
        self.changed: dict[tuple[str, str], str] = {}  # by someone else, and not yet looked at
        self.in_flight: list[tuple[str, str]] = []
        self.decided: dict[tuple[str, str], str] = {}

    @property
    def snapshot(self) -> Snapshot:
        return self.reading.snapshot

    @property
    def queue(self) -> list[QueueItem]:
        """Without the entries whose decisions are being saved, so that the next key meets the next card."""
        cards, saving = self.reading.queue or [], set(self.in_flight)
        return [card for card in cards if identity(card.entry) not in saving] if saving else cards

    def current(self, entry: Entry | None) -> Entry | None:
        """The insight may be a moment older than the snapshot."""
        return entry and self.snapshot.by_ref.get(entry.ref)

    def shown(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if self.query.accepts(entry)] if self.query.tests else entries

    def marked(self) -> list[Entry]:
        found = {identity(entry): entry for entry in self.snapshot.entries} if self.marks else {}
        return [found[mark] for mark in self.marks if mark in found]

    def take(self, reading: Reading, own_texts: set[str | None]) -> list[Entry]:
        """Move on to a new reading. Returns the entries that someone else added or changed."""
        before, self.reading = self.snapshot, reading
        if before is reading.snapshot:
            return []
        known = {entry.text for entry in before.entries} | own_texts
        outside = [entry for entry in reading.snapshot.entries if entry.text not in known]
        for entry in outside:
            self.changed[identity(entry)] = "changed" if before.with_id(entry.id) else "new"
        return outside

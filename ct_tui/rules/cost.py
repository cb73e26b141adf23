"""What the files cost the tower at each start."""

from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.ct.grammar.paths import LEARNINGS_FILE, RETIRED_FILE

BYTES_PER_TOKEN = 1.9


class Cost(NamedTuple):
    path: Path
    tokens: int
    retired_tokens: int


def tokens(text: str) -> int:
    return round(len(text.encode()) / BYTES_PER_TOKEN)


def token_costs(snapshot: Snapshot) -> list[Cost]:
    costs = [
        Cost(path, tokens(document.text), sum(tokens(entry.text) for entry in document.entries if not entry.is_active))
        for path, document in snapshot.documents.items()
        if path.name != RETIRED_FILE
    ]
    return sorted(costs, key=lambda cost: -cost.tokens)


def can_be_archived(entry: Entry) -> bool:
    """CT folds its history section itself, and those entries are never moved."""
    is_in_learnings = entry.layer is Layer.PROJECT and entry.path.name == LEARNINGS_FILE
    return (
        is_in_learnings and not entry.is_active and entry.place.section != "history" and entry.kind is not Kind.QUESTION
    )


def archivable_tokens(snapshot: Snapshot) -> int:
    return sum(tokens(entry.text) for entry in snapshot.entries if can_be_archived(entry))

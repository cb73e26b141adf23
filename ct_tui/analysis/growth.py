"""How the learnings grew."""

from collections import Counter
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from ct_tui.model.snapshot import Snapshot


class Growth(NamedTuple):
    first: date
    last: date
    totals: list[int]


def growth(snapshot: Snapshot, steps: int) -> Growth | None:
    """How many entries there were at evenly spaced times."""
    days = [entry.date for entry in snapshot.entries if entry.date]
    if not days:
        return None
    first, last = min(days), max(days)
    span = (last - first).days + 1
    added = Counter((day - first).days * steps // span for day in days)
    return Growth(first, last, list(accumulate(added[step] for step in range(steps))))

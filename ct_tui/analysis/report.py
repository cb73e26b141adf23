"""What happened in a sprint, and how the learnings grew."""

from collections import Counter
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from ct_tui.model.entry import Entry, Kind, ReviewLine, Sharing, Tier, rank
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.queue import QueueItem, Sprint, sprint_change

_PROMOTIONS = ("promoted", "playbook", "workflow", "shared", "ruled", "overridden")


class Report(NamedTuple):
    new: list[Entry]
    confirmed: list[Entry]
    promoted: list[Entry]
    retired: list[Entry]
    waiting: list[Entry]


class Growth(NamedTuple):
    first: date
    last: date
    totals: list[int]


def summarise(snapshot: Snapshot, sprint: Sprint, queue: list[QueueItem]) -> Report:
    report = Report([], [], [], [], [card.entry for card in queue])
    for entry in (entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION):
        change, earlier = sprint_change(entry, sprint)
        reviews = [review for review in entry.reviews if review.day and review.day >= sprint.day]
        if earlier:
            reviews = list(entry.reviews[len(earlier.reviews) :])
        if change == "new" or (sprint.day == date.min and not entry.date):
            report.new.append(entry)
        if not entry.is_active:
            if reviews or change == "new" or (earlier and earlier.is_active) or sprint.day == date.min:
                report.retired.append(entry)
            continue
        if any(review.event in ("confirmed", "verified", "verified-project") for review in reviews):
            report.confirmed.append(entry)
        if _was_promoted(entry, earlier, reviews) or (change == "new" and entry.sharing is Sharing.PROMOTED):
            report.promoted.append(entry)
    return report


def _was_promoted(entry: Entry, earlier: Entry | None, reviews: list[ReviewLine]) -> bool:
    if any(review.event in _PROMOTIONS or rank(review.reached) >= rank(Tier.RELIABLE) for review in reviews):
        return True
    if earlier is None:
        return False
    rose = rank(entry.tier) > max(rank(earlier.tier), rank(Tier.TENTATIVE))
    return rose or (entry.sharing is Sharing.PROMOTED and earlier.sharing is not Sharing.PROMOTED)


def growth(snapshot: Snapshot, steps: int) -> Growth | None:
    """How many entries there were at evenly spaced times."""
    days = [entry.date for entry in snapshot.entries if entry.date]
    if not days:
        return None
    first, last = min(days), max(days)
    span = (last - first).days + 1
    added = Counter((day - first).days * steps // span for day in days)
    return Growth(first, last, list(accumulate(added[step] for step in range(steps))))

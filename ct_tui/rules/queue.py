"""Who waits for review, and why."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple

from ct_tui.markdown.spacing import comparable
from ct_tui.model.changes import Mark
from ct_tui.model.entry import Entry, Kind, Tier, rank
from ct_tui.model.errors import Reason
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.confidence import is_due_reliable, is_due_rule
from ct_tui.rules.memory import Memory, has_changed, mark_of, was_overwritten

_ORDER = ("overwritten", "changed", "evidence", "ready", "unconfirmed", "unreviewed", "recent")


class QueueItem(NamedTuple):
    entry: Entry
    why: str
    change: str | None = None  # new or changed
    earlier: str | None = None  # the text to compare with


class Sprint(NamedTuple):
    """Where a sprint began: a day, and the project's learnings as they then were if git knows them."""

    label: str
    day: date
    earlier: Mapping[str, Entry] | None = None
    is_date: bool = False
    fallback: Reason | None = None  # why it goes by the entries' own dates


def sprint_change(entry: Entry, sprint: Sprint) -> tuple[str | None, Entry | None]:
    if sprint.earlier is None or entry.path.name != "_learnings.md":
        return ("new" if entry.date and entry.date >= sprint.day else None), None
    earlier = sprint.earlier.get(entry.key)
    if earlier is None:
        # It may have been written before the day, and only committed after it.
        return (None if sprint.is_date and entry.date and entry.date < sprint.day else "new"), None
    return ("changed" if comparable(earlier.text) != comparable(entry.text) else None), earlier


def build_queue(
    snapshot: Snapshot, memory: Memory, sprint: Sprint | None, evidence_of: Callable[[Entry], str]
) -> list[QueueItem]:
    cards = []
    for entry in snapshot.entries:
        if not entry.is_active or not (entry.is_lesson or (sprint and entry.kind is Kind.EPISODE)):
            continue
        mark = mark_of(entry, memory)
        card = _card(entry, mark, evidence_of)
        if sprint:
            card = _within(sprint, entry, mark, card)
        if card:
            cards.append(card)
    cards.reverse()
    cards.sort(key=_urgency)
    return cards


def _urgency(card: QueueItem) -> tuple[int, bool, int]:
    # An old entry that changed in this sprint is news, whatever its date.
    return _ORDER.index(card.why), card.change != "changed", -(card.entry.date or date.min).toordinal()


def _card(entry: Entry, mark: Mark | None, evidence_of: Callable[[Entry], str]) -> QueueItem | None:
    if mark:
        if has_changed(entry, mark):
            return QueueItem(entry, "overwritten" if was_overwritten(entry, mark) else "changed", "changed", mark.text)
        return QueueItem(entry, "evidence") if mark.evidence and evidence_of(entry) not in ("", mark.evidence) else None
    if not entry.is_lesson:
        return None
    if is_due_reliable(entry) or (is_due_rule(entry) and not entry.reviews):
        return QueueItem(entry, "ready")
    if entry.reviews or rank(entry.tier) > rank(Tier.TENTATIVE):
        return None
    return QueueItem(entry, "unconfirmed" if entry.tier is Tier.TENTATIVE else "unreviewed")


def _within(sprint: Sprint, entry: Entry, mark: Mark | None, card: QueueItem | None) -> QueueItem | None:
    change, earlier = sprint_change(entry, sprint)
    reviewed_since = any(review.day and review.day >= sprint.day for review in entry.reviews)
    if card and card.change:
        return card._replace(change=change or "changed") if change or reviewed_since else None
    if not change:
        return None
    if not card:
        if mark or entry.reviews != (earlier.reviews if earlier else ()):
            return None
        card = QueueItem(entry, "changed" if earlier and entry.reviews else "recent")
    return card._replace(change=change, earlier=earlier.text if earlier else None)

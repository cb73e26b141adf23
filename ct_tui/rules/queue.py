"""Who waits for review, and why."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.model.changes import ReviewedText
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine, Tier, rank
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import (
    VERDICTS,
    ReviewedTexts,
    approved_text,
    awaits_approval,
    has_changed,
    has_news,
    is_judged,
    last_reviewed,
    was_overwritten,
)
from ct_tui.rules.confidence import is_due_reliable, is_due_rule
from ct_tui.rules.returning import News
from ct_tui.rules.sprints import Sprint as Sprint
from ct_tui.rules.sprints import reviews_since, sprint_change
from ct_tui.rules.track_record import is_disputed

_ORDER = (
    "two-verdicts",
    "overwritten",
    "changed",
    "disputed",
    "used",
    "code-gone",
    "evidence",
    "ready",
    "applied",
    "unconfirmed",
    "unreviewed",
    "recent",
)


class QueueItem(NamedTuple):
    entry: Entry
    why: str
    change: str | None = None  # new or changed
    earlier: str | None = None  # the text to compare with
    news: News = News()  # since its verdict, whatever else it waits for


def build_queue(
    snapshot: Snapshot,
    reviewed: ReviewedTexts,
    sprint: Sprint | None,
    evidence_of: Callable[[Entry], str],
    news_of: Callable[[Entry], News],
) -> list[QueueItem]:
    items = []
    for entry in snapshot.entries:
        if not entry.is_active or not (entry.is_lesson or (sprint and entry.kind is Kind.EPISODE)):
            continue
        last = last_reviewed(entry, reviewed)
        item = _item(entry, last, evidence_of)
        if not (item and item.change) and not (last and last.skipped) and awaits_approval(entry, reviewed):
            earlier = approved_text(entry, reviewed)
            item = QueueItem(entry, "changed", "changed", None if earlier == entry.substance else earlier)
        if sprint:
            item = _within(sprint, entry, last, item)
        if entry.reviews and any(news := news_of(entry)):
            returned = QueueItem(entry, "used" if news.orders else "code-gone")
            item = min(filter(None, (item, returned)), key=lambda each: _ORDER.index(each.why))._replace(news=news)
        if entry.has_two_verdicts:
            item = QueueItem(entry, "two-verdicts")
        if item:
            items.append(item)
    items.reverse()
    items.sort(key=_urgency)
    return items


def _urgency(item: QueueItem) -> tuple[int, bool, int]:
    # An old entry that changed in this sprint is news, whatever its date.
    return _ORDER.index(item.why), item.change != "changed", -(item.entry.date or date.min).toordinal()


def _verdicts(entry: Entry) -> list[ReviewLine]:
    return entry.reviews_of(*VERDICTS)


def _is_settled(entry: Entry, last: ReviewedText) -> bool:
    """We remember an entry after any change of ours, but only a person's verdict takes it out of the queue."""
    return last.skipped or is_judged(entry) or (not entry.is_lesson and not entry.reviews_of(Event.RESTORED))


def _item(entry: Entry, last: ReviewedText | None, evidence_of: Callable[[Entry], str]) -> QueueItem | None:
    if last and was_overwritten(entry, last):
        return QueueItem(entry, "overwritten", "changed", last.text)
    if last and has_news(entry, last):
        return QueueItem(entry, "changed", "changed", last.text)
    if is_disputed(entry) and not (last and last.skipped):
        return QueueItem(entry, "disputed")
    if last and _is_settled(entry, last):
        if last.evidence and evidence_of(entry) not in ("", last.evidence):
            return QueueItem(entry, "evidence")
        return QueueItem(entry, "ready") if _has_become_due(entry, last) else None
    if not entry.is_lesson:
        return None
    if is_due_reliable(entry) or (is_due_rule(entry) and not _verdicts(entry)):
        return QueueItem(entry, "ready")
    if is_judged(entry):
        return None
    if rank(entry.tier) > rank(Tier.TENTATIVE):
        return QueueItem(entry, "applied") if entry.layer is Layer.PROJECT else None
    return QueueItem(entry, "unconfirmed" if entry.tier is Tier.TENTATIVE else "unreviewed")


def _is_due(entry: Entry) -> bool:
    return is_due_reliable(entry) or is_due_rule(entry)


def _has_become_due(entry: Entry, last: ReviewedText) -> bool:
    """By the tower's bookkeeping, such as a higher count."""
    if not has_changed(entry, last) or not isinstance(entry, MarkdownEntry) or not entry.is_lesson:
        return False
    return _is_due(entry) and not _is_due(entry.rewritten(last.text))


def _was_only_annotated(entry: Entry, earlier: Entry) -> bool:
    """A line of ours, such as "distinct from", gives nothing new to read."""
    said = ((each.prose, each.value("source"), each.tier, each.state, each.count) for each in (entry, earlier))
    return entry.reviews != earlier.reviews and len(set(said)) == 1


def _within(sprint: Sprint, entry: Entry, last: ReviewedText | None, item: QueueItem | None) -> QueueItem | None:
    change, earlier = sprint_change(entry, sprint)
    reviewed_since = bool(reviews_since(entry, sprint))
    if item and item.change:
        return item._replace(change=change or "changed") if change or reviewed_since else None
    if not change or (earlier and _was_only_annotated(entry, earlier)):
        is_newly_due = item and item.why == "ready" and earlier and not _is_due(earlier)
        return item if is_newly_due or (item and item.why == "disputed" and reviewed_since) else None
    if not item:
        if (last and _is_settled(entry, last)) or _verdicts(entry) != (_verdicts(earlier) if earlier else []):
            return None
        item = QueueItem(entry, "changed" if earlier and _verdicts(entry) else "recent")
    return item._replace(change=change, earlier=earlier.substance if earlier else None)

"""Who waits for review, and why."""

from collections.abc import Callable, Container, Iterator
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.model.changes import ReviewedText
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine, Tier, rank
from ct_tui.model.profile import WhenRead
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
from ct_tui.rules.confidence import is_due_a_tier, is_due_reliable, is_due_rule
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


class Section(StrEnum):
    """The named parts of the queue, in its order."""

    CHANGED = "changed"
    CAME_BACK = "came-back"
    READY = "ready"
    REPEATED = "repeated"
    UNCONFIRMED = "unconfirmed"
    AT_START = "at-start"
    ALIKE = "alike"
    NEW = "new"


_SECTION_PLACES = {section: place for place, section in enumerate(Section)}


class QueueItem(NamedTuple):
    entry: Entry
    why: str
    change: str | None = None  # new or changed
    earlier: str | None = None  # the text to compare with
    news: News = News()  # since its verdict, whatever else it waits for
    section: Section = Section.NEW

    def in_section(self, section: Section) -> "QueueItem":
        if section is self.section:
            return self
        return QueueItem(self.entry, self.why, self.change, self.earlier, self.news, section)


def build_queue(
    snapshot: Snapshot,
    reviewed: ReviewedTexts,
    sprint: Sprint | None,
    evidence_of: Callable[[Entry], str],
    news_of: Callable[[Entry], News],
) -> list[QueueItem]:
    """The entries that wait for review, the most urgent first."""
    waiting = waiting_items(snapshot, reviewed, sprint, evidence_of, news_of)
    items = [item.in_section(_section(item)) for item in waiting]
    items.reverse()
    items.sort(key=_urgency)
    return items


def waiting_items(
    snapshot: Snapshot,
    reviewed: ReviewedTexts,
    sprint: Sprint | None,
    evidence_of: Callable[[Entry], str],
    news_of: Callable[[Entry], News],
) -> Iterator[QueueItem]:
    """The entries that wait for review, in their files' order and in no section. That is enough to count them."""
    for entry in snapshot.entries:
        if not entry.is_active or not (entry.is_lesson or (sprint and entry.kind is Kind.EPISODE)):
            continue
        if snapshot.is_in_conflict(entry):
            continue
        last = last_reviewed(entry, reviewed)
        item = _item(entry, last, evidence_of)
        is_skipped = last is not None and last.skipped
        is_known_to_differ = item is not None and item.change is not None
        if not is_known_to_differ and not is_skipped and awaits_approval(entry, reviewed):
            item = _unapproved(entry, reviewed)
        if sprint:
            item = _within(sprint, entry, last, item)
        if entry.reviews:
            item = _with_news(entry, item, news_of(entry))
        if entry.has_two_verdicts:
            item = QueueItem(entry, "two-verdicts")
        if item:
            yield item


def _unapproved(entry: Entry, reviewed: ReviewedTexts) -> QueueItem:
    approved = approved_text(entry, reviewed)
    earlier = None if approved == entry.substance else approved
    return QueueItem(entry, why="changed", change="changed", earlier=earlier)


def _with_news(entry: Entry, item: QueueItem | None, news: News) -> QueueItem | None:
    """The entry's item with its news added. The news is why it waits, unless it has a more urgent reason."""
    if not any(news):
        return item
    why = "used" if news.orders else "code-gone"
    if item is None or _ORDER.index(why) < _ORDER.index(item.why):
        return QueueItem(entry, why, news=news)
    return item._replace(news=news)


def _section(item: QueueItem) -> Section:
    """The item's section, as far as its entry alone tells. `with_alike_ahead` fills the section of look-alikes."""
    entry = item.entry
    if item.why in ("two-verdicts", "overwritten", "changed"):
        return Section.CHANGED
    if item.why in ("disputed", "used", "code-gone", "evidence"):
        return Section.CAME_BACK
    if item.why == "recent":
        return Section.NEW
    if entry.profile.heeds_tiers:
        if item.why == "unreviewed":
            return Section.NEW
        return Section.READY if item.why == "ready" else Section.UNCONFIRMED
    if item.why != "unreviewed" and entry.count > 1:
        return Section.REPEATED
    loads_at_start = entry.when_read in (WhenRead.AT_START, WhenRead.INDEX_LINE)
    return Section.AT_START if loads_at_start else Section.NEW


def _urgency(item: QueueItem) -> tuple[int, int, bool, int]:
    # An old entry that changed in this sprint is news, whatever its date.
    is_as_it_was = item.change != "changed"
    day = item.entry.date or date.min
    return _SECTION_PLACES[item.section], _ORDER.index(item.why), is_as_it_was, -day.toordinal()


def with_alike_ahead(queue: list[QueueItem], alike: Container[str]) -> list[QueueItem]:
    """The queue, with the new lessons whose refs are in `alike` as a section ahead of the other new ones."""
    items = []
    for item in queue:
        is_alike = item.section is Section.NEW and item.entry.ref in alike
        items.append(item.in_section(Section.ALIKE) if is_alike else item)
    return sorted(items, key=lambda item: _SECTION_PLACES[item.section])


def _verdicts(entry: Entry) -> list[ReviewLine]:
    return entry.reviews_of(*VERDICTS)


def _is_settled(entry: Entry, last: ReviewedText) -> bool:
    """Whether the entry was skipped or judged. Any change of ours makes us remember it, which alone settles nothing."""
    return last.skipped or is_judged(entry) or (not entry.is_lesson and not entry.reviews_of(Event.RESTORED))


def _item(entry: Entry, last: ReviewedText | None, evidence_of: Callable[[Entry], str]) -> QueueItem | None:
    """The entry's item in the queue, whatever the sprint, or None if it does not wait."""
    if last and was_overwritten(entry, last):
        return QueueItem(entry, why="overwritten", change="changed", earlier=last.text)
    if last and has_news(entry, last):
        return QueueItem(entry, why="changed", change="changed", earlier=last.text)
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


def _has_become_due(entry: Entry, last: ReviewedText) -> bool:
    """Whether the tower's bookkeeping since the last review, such as a higher count, made a higher tier due."""
    if not has_changed(entry, last) or not isinstance(entry, MarkdownEntry) or not entry.is_lesson:
        return False
    return is_due_a_tier(entry) and not is_due_a_tier(entry.rewritten(last.text))


def _was_only_annotated(entry: Entry, earlier: Entry) -> bool:
    """Whether the entry only gained a line of ours, such as "distinct from", which gives nothing new to read."""

    def said(each: Entry) -> tuple[object, ...]:
        return each.prose, each.value("source"), each.tier, each.state, each.count

    if earlier.is_shortened and isinstance(entry, MarkdownEntry):
        earlier = entry.rewritten(earlier.text)  # which can read its story
    return entry.reviews != earlier.reviews and said(entry) == said(earlier)


def _within(sprint: Sprint, entry: Entry, last: ReviewedText | None, item: QueueItem | None) -> QueueItem | None:
    """The entry's item in a queue that is limited to one sprint, or None if nothing happened to it in that sprint."""
    change, earlier = sprint_change(entry, sprint)
    reviewed_since = bool(reviews_since(entry, sprint))
    if item and item.change:
        if not change and not reviewed_since:
            return None
        return item._replace(change=change or "changed")
    if not change or (earlier and _was_only_annotated(entry, earlier)):
        if item is None:
            return None
        is_newly_due = item.why == "ready" and earlier is not None and not is_due_a_tier(earlier)
        is_newly_disputed = item.why == "disputed" and reviewed_since
        return item if is_newly_due or is_newly_disputed else None
    if not item:
        if last and _is_settled(entry, last):
            return None
        earlier_verdicts = _verdicts(earlier) if earlier else []
        if _verdicts(entry) != earlier_verdicts:
            return None
        item = QueueItem(entry, "changed" if earlier_verdicts else "recent")
    return item._replace(change=change, earlier=earlier.substance if earlier else None)

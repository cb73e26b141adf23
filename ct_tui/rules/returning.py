"""What brings a judged lesson back: a work order that used it, or code that it names and that has gone."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from ct_tui.entries.approval import has_doubtful_wording
from ct_tui.model.changes import ReviewedTextChange
from ct_tui.model.entry import Entry, Event, Layer, Tier
from ct_tui.rules.changed import VERDICTS, ReviewedTexts, awaits_approval
from ct_tui.rules.confidence import counted_orders
from ct_tui.rules.remembered import SeenNews
from ct_tui.rules.track_record import effect_in

# In a confirm's review line, before the names that the person saw to be gone. This is a stored format.
GONE = "gone"


class Use(NamedTuple):
    """A finished work order that names a lesson."""

    order: str
    day: date | None
    is_in_report: bool


class News(NamedTuple):
    """What there is to see about a lesson, or the part of that which nobody has settled."""

    orders: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()  # the names that matter


def settling(entry: Entry, shown: News, reviewed: ReviewedTexts) -> tuple[ReviewedTextChange, ...]:
    """The change that remembers what a card had to show. `entry` is the lesson as the decision leaves it."""
    before = SeenNews.read(entry, reviewed)
    earlier_names = before.names if before else ()
    names = tuple(dict.fromkeys([*earlier_names, *shown.orders, *shown.gone]))
    after = SeenNews(names, confirms=len(entry.reviews_of(Event.CONFIRMED)))
    if after == before or not (names or entry.profile.cites_orders):
        return ()
    return (after.saving(entry, reviewed),)


def open_uses(entry: Entry, uses: Sequence[Use], reviewed: ReviewedTexts, project: str) -> tuple[str, ...]:
    """The orders that used a judged lesson, and that nobody has been asked about yet."""
    if not uses:
        return ()
    seen = SeenNews.read(entry, reviewed)
    confirms = entry.reviews_of(Event.CONFIRMED)
    settled = set(counted_orders(entry))
    if seen:
        settled.update(seen.names)
    if entry.layer is Layer.PROJECT:
        settled.update(entry.source_orders)
    if not seen or seen.confirms != len(confirms):
        # This machine did not see the last confirm, so the days decide.
        verdict = confirms[-1] if confirms else entry.reviews_of(*VERDICTS)[0]
        judged_on = verdict.day or date.max
        uses = [use for use in uses if use.day and use.day > judged_on]
    wanted = (use for use in uses if use.is_in_report or entry.tier is not Tier.RULE)
    return tuple(use.order for use in wanted if use.order not in settled and not effect_in(use.order, entry, project))


def open_names(entry: Entry, gone: Iterable[str], reviewed: ReviewedTexts) -> tuple[str, ...]:
    """The gone names that no confirm or skip has seen."""
    names = tuple(gone)
    if not names:
        return ()
    seen = SeenNews.read(entry, reviewed)
    in_lines = (line.detail.partition(f" {GONE} ")[2] for line in entry.reviews_of(Event.CONFIRMED))
    settled = {name for text in in_lines for name in text.split()}
    if seen:
        settled.update(seen.names)
    return tuple(name for name in names if name not in settled)


def has_more_to_answer(entry: Entry, reviewed: ReviewedTexts, unsettled: News) -> bool:
    """Whether a confirm would be a yes to a change or to news. That is written down, and is never a yes to ⭐."""
    if entry.has_two_verdicts or has_doubtful_wording(entry) or awaits_approval(entry, reviewed):
        return True
    return any(unsettled)

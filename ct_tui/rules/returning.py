"""What brings a judged lesson back: a work order that used it, or code that it names and that has gone."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from ct_tui.entries.approval import has_doubtful_wording
from ct_tui.model.changes import ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry, Event, Layer, Tier
from ct_tui.rules.changed import VERDICTS, ReviewedTexts, awaits_approval
from ct_tui.rules.confidence import counted_orders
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


def _key(entry: Entry) -> str:
    """Among the project's reviewed texts, since a global lesson has other orders in each project."""
    return f"seen {entry.layer} {entry.key.replace(':', ' ')}"


def _seen(entry: Entry, reviewed: ReviewedTexts) -> ReviewedText | None:
    return reviewed[Layer.PROJECT].get(_key(entry))


def settling(entry: Entry, shown: News, reviewed: ReviewedTexts) -> tuple[ReviewedTextChange, ...]:
    """Remember what was there to see. `entry` is the lesson as the decision leaves it."""
    before = _seen(entry, reviewed)
    names = dict.fromkeys([*(before.text.split() if before else ()), *shown.orders, *shown.gone])
    after = ReviewedText(" ".join(names), evidence=str(len(entry.reviews_of(Event.CONFIRMED))))
    is_needless = after == before or not (names or entry.profile.cites_orders)
    return () if is_needless else (ReviewedTextChange(Layer.PROJECT, _key(entry), before, after),)


def open_uses(entry: Entry, uses: Sequence[Use], reviewed: ReviewedTexts, project: str) -> tuple[str, ...]:
    """The orders to ask about."""
    if not uses:
        return ()
    seen, confirms = _seen(entry, reviewed), entry.reviews_of(Event.CONFIRMED)
    settled = {*(seen.text.split() if seen else ()), *counted_orders(entry)}
    settled.update(entry.source_orders if entry.layer is Layer.PROJECT else ())
    if not seen or seen.evidence != str(len(confirms)):
        # This machine did not see the last confirm, so the days decide.
        judged_on = (confirms[-1:] or entry.reviews_of(*VERDICTS))[0].day or date.max
        uses = [use for use in uses if use.day and use.day > judged_on]
    wanted = (use for use in uses if use.is_in_report or entry.tier is not Tier.RULE)
    return tuple(use.order for use in wanted if use.order not in settled and not effect_in(use.order, entry, project))


def open_names(entry: Entry, gone: Iterable[str], reviewed: ReviewedTexts) -> tuple[str, ...]:
    """The gone names that no confirm or skip has seen."""
    if not (names := tuple(gone)):
        return ()
    seen = _seen(entry, reviewed)
    in_lines = (line.detail.partition(f" {GONE} ")[2] for line in entry.reviews_of(Event.CONFIRMED))
    settled = {name for text in (*in_lines, seen.text if seen else "") for name in text.split()}
    return tuple(name for name in names if name not in settled)


def has_more_to_answer(entry: Entry, reviewed: ReviewedTexts, unsettled: News) -> bool:
    """Whether a confirm would be a yes to a change or to news. That is written down, and is never a yes to ⭐."""
    if entry.has_two_verdicts or has_doubtful_wording(entry) or awaits_approval(entry, reviewed):
        return True
    return any(unsettled)

"""An entry's track record: what came of it in each work order that a person ticked."""

from collections.abc import Callable
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from ct_tui.model.entry import Entry, Event, Kind, Layer, Tier, rank
from ct_tui.model.identity import project_key
from ct_tui.model.ids import canonical_order
from ct_tui.model.plans import Effect

FAILURES_TO_WITHDRAW = 2
UNPREVENTED_FOR_A_SIGN = 2
EVENTS = {Effect.AGAIN: Event.VERIFIED, Effect.HELPED: Event.HELPED, Effect.FAILED: Event.FAILED}
_EFFECTS = {event: effect for effect, event in EVENTS.items()} | {Event.VERIFIED_IN_PROJECT: Effect.AGAIN}


class Ticked(NamedTuple):
    order: str  # empty when only a project was named
    effect: Effect
    day: date | None  # when it was ticked
    project: str = ""  # for a global entry or a playbook

    @property
    def name(self) -> str:
        return f"{self.project} {self.order}".strip()


def ticks_of(entry: Entry) -> list[Ticked]:
    """The orders that a person has ticked for this entry, oldest first."""
    reviews = entry.reviews_of(*_EFFECTS)
    if entry.layer is Layer.PROJECT and entry.kind is not Kind.PLAYBOOK:
        return [Ticked(canonical_order(r.subject, entry.place.prefix), _EFFECTS[r.event], r.day) for r in reviews]
    # A project that was counted without an order says nothing of how the lesson did.
    told = (review for review in reviews if review.detail or review.event is not Event.VERIFIED_IN_PROJECT)
    return [Ticked(review.detail, _EFFECTS[review.event], review.day, review.subject) for review in told]


def effect_in(order: str, entry: Entry, project: str) -> Effect | None:
    """What the lesson did in one of this project's orders. None until a person ticks that order."""
    return next((ticked.effect for ticked in _in_project(entry, project) if ticked.order == order), None)


def _in_project(entry: Entry, project: str) -> list[Ticked]:
    return [ticked for ticked in ticks_of(entry) if project_key(ticked.project or project) == project_key(project)]


def failures(entry: Entry) -> list[Ticked]:
    return [ticked for ticked in ticks_of(entry) if ticked.effect is Effect.FAILED]


def is_disputed(entry: Entry) -> bool:
    """Whether the entry failed somewhere, and nobody has confirmed it since."""
    if not entry.reviews:
        return False
    lines = entry.reviews_of(Event.FAILED, Event.CONFIRMED)
    return bool(lines) and lines[-1].event is Event.FAILED


def is_due_to_withdraw(entry: Entry) -> bool:
    return entry.is_active and is_disputed(entry) and len(failures(entry)) >= FAILURES_TO_WITHDRAW


def unprevented(entry: Entry, project: str, day_of: Callable[[str], date | None]) -> list[str]:
    """The orders of this project where the trouble happened again, though the tower already knew the lesson."""
    again = [ticked.order for ticked in _in_project(entry, project) if ticked.effect is Effect.AGAIN]
    known = _known_since(entry) if again else None
    return [order for order in again if known and (day_of(order) or date.min) > known]


def _known_since(entry: Entry) -> date | None:
    """The day from which the tower would suggest the lesson."""
    if entry.date is None or rank(entry.tier) < rank(Tier.TENTATIVE):
        return None
    raised = (review.day for review in entry.reviews if review.reached and rank(review.left) < rank(Tier.TENTATIVE))
    return max(entry.date, next(raised, None) or entry.date)


def tier_before_dispute(entry: Entry) -> Tier | None:
    """The tier that a failure took from a disputed entry, if it took one."""
    lines = entry.reviews_of(Event.FAILED, Event.CONFIRMED)
    failed = takewhile(lambda line: line.event is Event.FAILED, reversed(lines))
    return next((line.left for line in failed if line.left), None)

"""An entry's track record: what came of it in each work order that a person ticked."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from ct_tui.model.entry import Entry, Kind, Layer, Tier, rank
from ct_tui.model.names import canonical_order, project_key
from ct_tui.model.plans import Outcome

FAILURES_TO_WITHDRAW = 2
UNPREVENTED_FOR_A_SIGN = 2
EVENTS = {Outcome.AGAIN: "verified", Outcome.HELPED: "helped", Outcome.FAILED: "failed"}
_OUTCOMES = {event: outcome for outcome, event in EVENTS.items()} | {"verified-project": Outcome.AGAIN}


class Ticked(NamedTuple):
    order: str  # empty when only a project was named
    outcome: Outcome
    day: date | None  # when it was ticked
    project: str = ""  # for a global entry or a playbook

    @property
    def name(self) -> str:
        return f"{self.project} {self.order}".strip()


def track_record(entry: Entry) -> list[Ticked]:
    """Oldest first."""
    reviews = entry.events(*_OUTCOMES)
    if entry.layer is Layer.PROJECT and entry.kind is not Kind.PLAYBOOK:
        return [Ticked(canonical_order(r.subject, entry.place.prefix), _OUTCOMES[r.event], r.day) for r in reviews]
    # A project that was counted without an order says nothing of how the lesson did.
    told = (review for review in reviews if review.detail or review.event != "verified-project")
    return [Ticked(review.detail, _OUTCOMES[review.event], review.day, review.subject) for review in told]


def outcome_in(order: str, entry: Entry, project: str) -> Outcome | None:
    """Of one of this project's orders. None until a person ticks it."""
    return next((ticked.outcome for ticked in _in_project(entry, project) if ticked.order == order), None)


def _in_project(entry: Entry, project: str) -> list[Ticked]:
    return [ticked for ticked in track_record(entry) if project_key(ticked.project or project) == project_key(project)]


def failures(entry: Entry) -> list[Ticked]:
    return [ticked for ticked in track_record(entry) if ticked.outcome is Outcome.FAILED]


def is_disputed(entry: Entry) -> bool:
    """It failed somewhere, and nobody has confirmed it since."""
    return bool(entry.reviews) and [review.event for review in entry.events("failed", "confirmed")][-1:] == ["failed"]


def is_due_to_withdraw(entry: Entry) -> bool:
    return entry.is_active and is_disputed(entry) and len(failures(entry)) >= FAILURES_TO_WITHDRAW


def unprevented(entry: Entry, project: str, day_of: Callable[[str], date | None]) -> list[str]:
    """The orders of this project where it happened again, though the tower already knew the lesson."""
    again = [ticked.order for ticked in _in_project(entry, project) if ticked.outcome is Outcome.AGAIN]
    known = _known_since(entry) if again else None
    return [order for order in again if known and (day_of(order) or date.min) > known]


def _known_since(entry: Entry) -> date | None:
    """The day from which the tower would suggest it."""
    if entry.date is None or rank(entry.tier) < rank(Tier.TENTATIVE):
        return None
    raised = (review.day for review in entry.reviews if review.reached and rank(review.left) < rank(Tier.TENTATIVE))
    return max(entry.date, next(raised, None) or entry.date)

"""Reject, sleep, withdraw and supersede. The text stays, and the entry's copies are named or retired with it."""

from collections.abc import Callable
from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import require_active, require_lesson, require_rated
from ct_tui.actions.retire_copies import copies_of, retire_copies, still_in_force
from ct_tui.actions.revising import annotating, noted, replacing, retired
from ct_tui.markdown.revise import set_field, style_of
from ct_tui.model.entry import Entry, Kind, Layer, ReviewLine, State
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Option, Plan, Question
from ct_tui.rules.episodes import FILED, WAITING, tag_of


class Reject(NamedTuple):
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None  # None asks, if there are any

    def plan(self, context: Context) -> Plan | Question:
        review = ReviewLine(context.today, "rejected", detail=self.reason)

        def reject(entry: Entry) -> Plan:
            if entry.kind is not Kind.EPISODE:
                return _retire(context, entry, State.DEPRECATED, review)
            word = style_of(episode := require_active(entry)).language.pick(FILED, FILED)
            tag = word if tag_of(entry) in ("", WAITING) else f"{word}，原 {tag_of(entry)}"
            filed = noted(set_field(episode, "tag", tag), review)
            return replacing(context, entry, filed, because("rejected", ref=entry.ref))

        return _with_copies(context, self, self.entries, reject)


class Sleep(NamedTuple):
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Question:
        review = ReviewLine(context.today, "slept", detail=self.reason)
        return _with_copies(context, self, self.entries, lambda entry: _retire(context, entry, State.DORMANT, review))


class Withdraw(NamedTuple):
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Question:
        review = ReviewLine(context.today, "withdrawn", detail=self.reason)
        return _with_copies(context, self, self.entries, lambda entry: _retire(context, entry, State.WITHDRAWN, review))


class Supersede(NamedTuple):
    """No evidence moves, since the two disagree."""

    entry: Entry
    by: Entry
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Question:
        return _with_copies(context, self, (self.entry,), lambda entry: self._supersede(context, entry))

    def _supersede(self, context: Context, entry: Entry) -> Plan:
        old, new = require_lesson(entry), require_lesson(context.current(self.by))
        if old.ref == new.ref:
            raise Refused("same-entry", ref=old.ref)
        if old.layer is Layer.GLOBAL and new.layer is Layer.PROJECT:
            raise Refused("supersede-layers", ref=old.ref, by=new.ref)
        name = old.ref if old.layer is new.layer else f"{context.roots.name} / {old.ref}"
        noting = annotating(context, new, noted(new, ReviewLine(context.today, "supersedes", name)))
        superseded = retired(old, State.DEPRECATED, ReviewLine(context.today, "superseded", new.ref))
        return Plan.of([noting, replacing(context, old, superseded, because("superseded", ref=old.ref, by=new.ref))])


class RetireCopies(NamedTuple):
    """For entries that were retired without them."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries)
        for entry in entries:
            if entry.is_active:
                raise Refused("origin-active", ref=entry.ref)
            if not copies_of(context, entry):
                raise Refused("no-copies", ref=entry.ref, state=entry.state)
        return retire_copies(context, entries).about(*entries)


def _retire(context: Context, entry: Entry, state: State, review: ReviewLine) -> Plan:
    return replacing(context, entry, retired(require_rated(entry), state, review), because(review.event, ref=entry.ref))


def _with_copies(
    context: Context,
    request: Reject | Sleep | Withdraw | Supersede,
    seen: tuple[Entry, ...],
    retire: Callable[[Entry], Plan],
) -> Plan | Question:
    entries = context.all_current(seen)
    copied = [entry for entry in entries if copies_of(context, entry)]
    if request.with_copies:
        # The same decision again reaches the copies that it left behind.
        own = [retire(entry) for entry in entries if entry.is_active or entry not in copied]
        heirs = [request.by] if isinstance(request, Supersede) else []
        return Plan.of([retire_copies(context, copied, skip=entries + heirs), *own]).about(*entries)
    plan = Plan.of(map(retire, entries)).about(*entries)
    if copied and request.with_copies is None:
        options = (
            Option(because("option-with-copies"), request._replace(with_copies=True)),
            Option(because("option-without-copies"), request._replace(with_copies=False)),
        )
        names = [copy.name for entry in copied for copy in copies_of(context, entry)]
        return Question(because("has-copies", refs=[entry.ref for entry in copied], copies=names), (*copied,), options)
    return Plan.of([plan, Plan(tuple(still_in_force(entry, copies_of(context, entry)) for entry in copied))])

"""Reject, sleep, withdraw and supersede. The text stays, and the entry's copies are named or retired with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation, as_verdict, heir_outcomes, taking_over
from ct_tui.actions.reach import still_said
from ct_tui.actions.recording import name_in
from ct_tui.actions.requiring import require_active, require_lesson, require_rated
from ct_tui.actions.retire_copies import copies_in_force, noting_removals, retire_copies, still_in_force, still_matched
from ct_tui.actions.standing_beside import Neighbours
from ct_tui.entries.editing import noted, retired, set_field, style_of
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine, State
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan
from ct_tui.rules.standing import FILED, WAITING, tag_of


@dataclass(frozen=True)
class Reject:
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None  # None asks, if there are any

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        review = ReviewLine(context.today, Event.REJECTED, detail=self.reason)

        neighbours = Neighbours(context, context.leaving)

        def reject(seen: Entry, entry: Entry) -> Plan:
            if entry.kind is not Kind.EPISODE:
                return _retire(context, seen, entry, State.DEPRECATED, neighbours.named_in(review, entry))
            word = style_of(episode := require_active(entry)).language.pick(FILED, FILED)
            tag = word if tag_of(entry) in ("", WAITING) else f"{word}，原 {tag_of(entry)}"
            filed = noted(set_field(episode, "tag", tag), review)
            return as_verdict(context, seen, filed, because("rejected", ref=entry.ref))

        return _and(_with_copies(context, self, self.entries, reject), neighbours)


@dataclass(frozen=True)
class Sleep:
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        review = ReviewLine(context.today, Event.PUT_TO_SLEEP, detail=self.reason)
        return _with_copies(context, self, self.entries, partial(_retire, context, state=State.DORMANT, review=review))


@dataclass(frozen=True)
class Withdraw:
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        review = ReviewLine(context.today, Event.WITHDRAWN, detail=self.reason)
        neighbours = Neighbours(context, context.leaving)

        def withdraw(seen: Entry, entry: Entry) -> Plan:
            return _retire(context, seen, entry, State.WITHDRAWN, neighbours.named_in(review, entry))

        return _and(_with_copies(context, self, self.entries, withdraw), neighbours)


@dataclass(frozen=True)
class Supersede:
    """Retire an entry in favour of a newer one. No evidence moves, since the two disagree."""

    entry: Entry
    by: Entry
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        return _with_copies(context, self, (self.entry,), partial(self._supersede, context))

    def _supersede(self, context: Context, seen: Entry, entry: Entry) -> Plan:
        old, new = require_lesson(entry), require_lesson(context.current(self.by))
        if old.ref == new.ref:
            raise Refused("same-entry", ref=old.ref)
        if old.layer is Layer.GLOBAL and new.layer is Layer.PROJECT:
            raise Refused("supersede-layers", ref=old.ref, by=new.ref)
        name = name_in(context, old, new)
        name = name if old.layer is new.layer else f"{context.roots.name} / {name}"
        heir = taking_over(new, old, ReviewLine(context.today, Event.SUPERSEDES, name))
        noting = as_annotation(context, new, heir)
        superseded = retired(
            old, State.DEPRECATED, ReviewLine(context.today, Event.SUPERSEDED_BY, name_in(context, new, old))
        )
        return Plan.of(
            [
                noting,
                as_verdict(
                    context, seen, superseded, because("superseded", ref=old.ref, by=new.ref), *heir_outcomes(new, heir)
                ),
            ]
        )


@dataclass(frozen=True)
class RetireCopies:
    """Retire the copies of entries that were retired earlier, and left them in force."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries)
        for entry in entries:
            if entry.is_active:
                raise Refused("origin-active", ref=entry.ref)
            if not copies_in_force(context, entry):
                raise Refused("no-copies", ref=entry.ref, state=entry.state)
        return retire_copies(context, entries).about(*entries)


def _and(planned: Plan | Inquiry, neighbours: Neighbours) -> Plan | Inquiry:
    return planned if isinstance(planned, Inquiry) else Plan.of([planned, neighbours.plan()])


def _retire(context: Context, seen: Entry, entry: Entry, state: State, review: ReviewLine) -> Plan:
    return as_verdict(
        context,
        seen,
        retired(require_rated(entry, may_have_vanished=True), state, review),
        because(review.event, ref=entry.ref),
        *still_matched(entry),
    )


def _with_copies(
    context: Context,
    request: Reject | Sleep | Withdraw | Supersede,
    seen: tuple[Entry, ...],
    retire: Callable[[Entry, Entry], Plan],
) -> Plan | Inquiry:
    """`retire` takes an entry as it is, and the same entry with any lines that taking its rules out has added."""
    entries = context.all_current(seen)
    copied = [entry for entry in entries if copies_in_force(context, entry)]
    if request.with_copies:
        # The same decision again reaches the copies that it left behind.
        leaving = [entry for entry in entries if entry.is_active or entry not in copied]
        own = [retire(entry, noting_removals(context, entry, context.files.rules_files())) for entry in leaving]
        heirs = [request.by] if isinstance(request, Supersede) else []
        return Plan.of(
            [retire_copies(context, copied, skip=leaving + heirs), *own, still_said(context, entries)]
        ).about(*entries)
    plan = Plan.of(retire(entry, entry) for entry in entries).about(*entries)
    in_reach = [copy for entry in copied for copy in copies_in_force(context, entry) if copy.is_in_reach]
    if in_reach and request.with_copies is None:
        options = (
            Option(because("option-with-copies"), replace(request, with_copies=True)),
            Option(because("option-without-copies"), replace(request, with_copies=False)),
        )
        names = [copy.name for entry in copied for copy in copies_in_force(context, entry)]
        return Inquiry(because("has-copies", refs=[entry.ref for entry in copied], copies=names), (*copied,), options)
    left = Plan(tuple(still_in_force(entry, copies_in_force(context, entry)) for entry in copied))
    return Plan.of([plan, left, still_said(context, entries)])

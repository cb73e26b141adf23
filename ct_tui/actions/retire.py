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
from ct_tui.actions.standing_beside import StandingRepeats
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
        repeats = StandingRepeats(context, context.leaving)

        def reject(seen: Entry, entry: Entry) -> Plan:
            if entry.kind is Kind.EPISODE:
                return _file_episode(context, seen, entry, review)
            return _retire(context, seen, entry, State.DEPRECATED, repeats.named_in(review, entry))

        return _with_repeats(_with_copies(context, self, self.entries, reject), repeats)


@dataclass(frozen=True)
class Sleep:
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        review = ReviewLine(context.today, Event.PUT_TO_SLEEP, detail=self.reason)
        sleep = partial(_retire, context, state=State.DORMANT, review=review)
        return _with_copies(context, self, self.entries, sleep)


@dataclass(frozen=True)
class Withdraw:
    entries: tuple[Entry, ...]
    reason: str = ""
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        review = ReviewLine(context.today, Event.WITHDRAWN, detail=self.reason)
        repeats = StandingRepeats(context, context.leaving)

        def withdraw(seen: Entry, entry: Entry) -> Plan:
            return _retire(context, seen, entry, State.WITHDRAWN, repeats.named_in(review, entry))

        return _with_repeats(_with_copies(context, self, self.entries, withdraw), repeats)


@dataclass(frozen=True)
class Supersede:
    """Retire an entry in favour of a newer one. No evidence moves, since the two disagree."""

    entry: Entry
    by: Entry
    with_copies: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        return _with_copies(context, self, (self.entry,), partial(self._supersede, context))

    def _supersede(self, context: Context, seen: Entry, entry: Entry) -> Plan:
        old = require_lesson(entry)
        new = require_lesson(context.current(self.by))
        if old.ref == new.ref:
            raise Refused("same-entry", ref=old.ref)
        if old.layer is Layer.GLOBAL and new.layer is Layer.PROJECT:
            raise Refused("supersede-layers", ref=old.ref, by=new.ref)
        name = name_in(context, old, new)
        if old.layer is not new.layer:
            name = f"{context.roots.name} / {name}"
        heir = taking_over(new, old, ReviewLine(context.today, Event.SUPERSEDES, name))
        noting = as_annotation(context, new, heir)
        review = ReviewLine(context.today, Event.SUPERSEDED_BY, name_in(context, new, old))
        superseded = retired(old, State.DEPRECATED, review)
        outcomes = [because("superseded", ref=old.ref, by=new.ref), *heir_outcomes(new, heir)]
        return Plan.of([noting, as_verdict(context, seen, superseded, *outcomes)])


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


def _with_repeats(planned: Plan | Inquiry, repeats: StandingRepeats) -> Plan | Inquiry:
    if isinstance(planned, Inquiry):
        return planned
    return Plan.of([planned, repeats.plan()])


def _file_episode(context: Context, seen: Entry, entry: Entry, review: ReviewLine) -> Plan:
    """Reject an episode by tagging it as filed. The tag keeps the earlier one, for a restore."""
    episode = require_active(entry)
    tag = style_of(episode).language.pick(FILED, FILED)
    if tag_of(entry) not in ("", WAITING):
        tag += f"，原 {tag_of(entry)}"
    filed = noted(set_field(episode, "tag", tag), review)
    return as_verdict(context, seen, filed, because("rejected", ref=entry.ref))


def _retire(context: Context, seen: Entry, entry: Entry, state: State, review: ReviewLine) -> Plan:
    new = retired(require_rated(entry, may_have_vanished=True), state, review)
    return as_verdict(context, seen, new, because(review.event, ref=entry.ref), *still_matched(entry))


def _with_copies(
    context: Context,
    request: Reject | Sleep | Withdraw | Supersede,
    seen: tuple[Entry, ...],
    retire: Callable[[Entry, Entry], Plan],
) -> Plan | Inquiry:
    """Retire the entries, and retire their copies, leave them or ask, as the request says.

    `retire` takes an entry as it is, and the same entry with any lines that taking its rules out has added.
    """
    entries = context.all_current(seen)
    copied = [entry for entry in entries if copies_in_force(context, entry)]
    if request.with_copies:
        # The same decision again reaches the copies that it left behind.
        leaving = [entry for entry in entries if entry.is_active or entry not in copied]
        own = [retire(entry, noting_removals(context, entry, context.files.rules_files())) for entry in leaving]
        heirs = [request.by] if isinstance(request, Supersede) else []
        of_copies = retire_copies(context, copied, skip=leaving + heirs)
        return Plan.of([of_copies, *own, still_said(context, entries)]).about(*entries)
    plan = Plan.of(retire(entry, entry) for entry in entries).about(*entries)
    copies = []
    for entry in copied:
        copies += copies_in_force(context, entry)
    if request.with_copies is None and any(copy.is_in_reach for copy in copies):
        options = (
            Option(because("option-with-copies"), replace(request, with_copies=True)),
            Option(because("option-without-copies"), replace(request, with_copies=False)),
        )
        reason = because("has-copies", refs=[entry.ref for entry in copied], copies=[copy.name for copy in copies])
        return Inquiry(reason, tuple(copied), options)
    left = Plan(tuple(still_in_force(entry, copies_in_force(context, entry)) for entry in copied))
    return Plan.of([plan, left, still_said(context, entries)])

"""Tick work orders, each with what the lesson did there, or count a project."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict, counted, tier_outcome, with_failure
from ct_tui.actions.requiring import order_id, require_rated, require_text
from ct_tui.actions.tower.templates import RESULTS
from ct_tui.entries.editing import add_row, noted, set_field, with_count, with_new_tier
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import project_name
from ct_tui.model.changes import ReviewedTextChange
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine, rank
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.identity import project_key
from ct_tui.model.plans import Effect, Plan
from ct_tui.model.profile import Decision
from ct_tui.rules import confidence, track_record
from ct_tui.rules.origins import name_as_source
from ct_tui.rules.returning import News, settling
from ct_tui.stores.tower.grammar.playbooks import HISTORY, USE_COLUMNS, Playbook, WorkflowCard

_NOT_PREVENTED = "失敗（再次發生）"
_RESULT_OF_STATUS = {"DONE": "成功", "FIXED": "成功", "FAILED": "失敗"}
# The order in a playbook's count: "T12" in "3（最近：T12）".
_LATEST_ORDER = r"(?<=最近[:：])[^)）]*"


class Tick(NamedTuple):
    order: str = ""
    effect: Effect | None = None  # by default a lesson happened again, and a playbook was followed
    project: str = ""  # for a global entry or a playbook; this one by default


@dataclass(frozen=True)
class Verify:
    entry: Entry
    ticks: tuple[Tick, ...]
    mentioned: tuple[str, ...] = ()  # the orders that only name it, and are not to be asked about again

    def plan(self, context: Context) -> Plan:
        entry = require_rated(context.allowing(Decision.VERIFY, [self.entry])[0])
        if isinstance(entry, WorkflowCard):
            raise Refused("verify-card", ref=entry.ref)
        if not self.ticks:
            raise UsageError("verify-what")
        ticks = [_tidied(context, tick) for tick in self.ticks]
        verified = entry
        for tick in ticks:
            verified = _ticked(context, verified, tick, entry)
        plan = as_verdict(context, entry, verified, *_outcomes(context, entry, verified, ticks))
        return Plan.of([plan, Plan(remembered=self._settling(context, entry))]).about(entry)

    def _settling(self, context: Context, entry: Entry) -> tuple[ReviewedTextChange, ...]:
        if not self.mentioned:
            return ()
        still_open = set(context.news.unsettled(entry, context.reviewed).orders) - set(self.mentioned)
        others = tuple(order for order in context.news.all_of(entry).orders if order not in still_open)
        return settling(entry, News(others), context.reviewed)


def _tidied(context: Context, tick: Tick) -> Tick:
    project = require_text(project_name(tick.project), "project") if tick.project else ""
    only_names_a_project = project and not tick.order
    order = "" if only_names_a_project else order_id(context, tick.order)
    return Tick(order=order, effect=tick.effect, project=project)


def _ticked(context: Context, entry: MarkdownEntry, tick: Tick, before: Entry) -> MarkdownEntry:
    """The entry with one tick recorded. `before` is the entry as it was before any tick of this decision."""
    project = tick.project or context.roots.name
    is_here = project_key(project) == project_key(context.roots.name)
    if tick.order and is_here:
        cited_here = entry.layer is Layer.PROJECT and tick.order in entry.citations
        if not cited_here and not context.orders.has_order(tick.order):
            raise Refused("no-such-order", order=tick.order)
    if is_here:
        project = name_as_source(before, context.snapshot, context.roots.name)
    if isinstance(entry, Playbook):
        return _used(context, entry, tick._replace(project=project), is_here)
    if entry.layer is Layer.GLOBAL:
        return _in_project(context, entry, tick._replace(project=project), before)
    if tick.project:
        raise Refused("verify-needs-order", ref=entry.ref)
    if tick.order in confidence.counted_orders(entry):
        if entry.count or not any(review.reached and not review.left for review in entry.reviews):
            raise Refused("already-counted", ref=entry.ref, name=tick.order)
        # It was unrated until a confirm, which said nothing of this order. Ticking it is still the first tick.
        entry = with_count(entry, 0)
    elif tick.effect is not Effect.FAILED and not entry.value("count") and not confidence.counted_orders(entry):
        # Its tier stood for a first sighting that names no order. This order is that sighting.
        entry = with_count(entry, 0)
    _require_unticked(entry, tick.order, "")
    review = ReviewLine(context.today, track_record.EVENTS[tick.effect or Effect.AGAIN], tick.order)
    return with_failure(entry, review) if tick.effect is Effect.FAILED else counted(entry, review)


def _require_unticked(entry: Entry, order: str, project: str) -> None:
    for known in track_record.ticks_of(entry):
        if known.order == order and project_key(known.project) == project_key(project):
            raise Refused("already-ticked", ref=entry.ref, name=order or project, outcome=known.effect)


def _in_project(context: Context, entry: MarkdownEntry, tick: Tick, before: Entry) -> MarkdownEntry:
    """A global entry with one tick recorded. It counts each project once, and keeps what it did in each order."""
    project = project_key(tick.project)
    is_counted = project in map(project_key, entry.source_projects)
    was_counted = project in map(project_key, before.source_projects)
    is_again = tick.effect in (None, Effect.AGAIN)
    if is_again and (was_counted or (is_counted and not tick.order)):
        raise Refused("already-counted", ref=entry.ref, name=tick.project)
    _require_unticked(entry, tick.order, tick.project)
    if is_again:
        review = ReviewLine(context.today, Event.VERIFIED_IN_PROJECT, tick.project, tick.order)
        return noted(entry, review) if is_counted else counted(entry, review)
    if tick.effect is Effect.HELPED and not is_counted:
        entry = counted(entry, ReviewLine(context.today, Event.VERIFIED_IN_PROJECT, tick.project))
    review = ReviewLine(context.today, track_record.EVENTS[tick.effect or Effect.AGAIN], tick.project, tick.order)
    return with_failure(entry, review) if tick.effect is Effect.FAILED else noted(entry, review)


def _used(context: Context, playbook: Playbook, tick: Tick, is_here: bool) -> Playbook:
    """The playbook with one more use in its history, which counts towards its tier unless it failed."""
    for known in playbook.uses:
        if project_key(known.project) == project_key(tick.project) and tick.order in ("", known.order):
            raise Refused("already-counted", ref=playbook.ref, name=f"{tick.project} {tick.order}".strip())
    is_source = tick.order and tick.order in playbook.labelled(confidence.SOURCE_ORDERS).split("、")
    if is_source and tick.effect is None and is_here:
        raise Refused("already-counted", ref=playbook.ref, name=tick.order)
    row = {
        "number": str(len(playbook.uses) + 1),
        "project": tick.project,
        "order": tick.order or "—",
        "result": _result(context, tick, is_here),
    }
    playbook = add_row(playbook, HISTORY, USE_COLUMNS, row)
    if tick.effect is Effect.FAILED:
        return with_failure(playbook, ReviewLine(context.today, Event.FAILED, tick.project, tick.order))
    if playbook.uses and playbook.uses[-1].failed:
        return playbook
    playbook = with_count(playbook, playbook.count + 1)
    count = playbook.field("count")
    if tick.order and count:
        playbook = set_field(playbook, "count", re.sub(_LATEST_ORDER, tick.order, count.first_line))
    return with_new_tier(playbook, confidence.earned_tier(playbook))


def _result(context: Context, tick: Tick, is_here: bool) -> str:
    """The result of a playbook's use: what the person said, else how the order ended, if it is this project's."""
    if tick.effect:
        return RESULTS.get(tick.effect, _NOT_PREVENTED)
    status = context.orders.order_status(tick.order) if tick.order and is_here else ""
    return _RESULT_OF_STATUS.get(status, status or "—")


def _outcomes(context: Context, before: Entry, after: Entry, ticks: list[Tick]) -> Iterator[Reason]:
    names = {tick: f"{tick.project} {tick.order}".strip() for tick in ticks}
    if counting := [name for tick, name in names.items() if tick.effect is not Effect.FAILED]:
        yield tier_outcome("verified", before, after, names=counting)
    if failed := [name for tick, name in names.items() if tick.effect is Effect.FAILED]:
        yield because("disputed", ref=before.ref, names=failed)
    if failed and rank(after.tier) < rank(before.tier):
        yield because("lowered", before=before.tier, after=after.tier)
    if failed and track_record.is_due_to_withdraw(after):
        yield because("withdrawal-due", n=len(track_record.failures(after)))
    if counting and before.layer is Layer.PROJECT and before.is_lesson:
        yield from _same_incidents(context, before, after)


def _same_incidents(context: Context, before: Entry, after: Entry) -> Iterator[Reason]:
    """Warn when two counted orders are about one bug, and so may be one occurrence."""
    earlier = confidence.counted_orders(before)
    orders = confidence.counted_orders(after)
    incidents = context.orders.incidents(after, orders) if len(orders) > 1 else {}
    for incident in dict.fromkeys(incidents.get(order) for order in orders if order not in earlier):
        if not incident:
            continue
        group = [order for order in orders if incidents[order] == incident]
        if len(group) > 1:
            yield because("same-incident", orders=group, incident=incident)

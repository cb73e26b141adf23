"""Confirm, verify and skip: the decisions that weigh an entry."""

import re

from ct_tui.actions.cards import raise_card
from ct_tui.actions.context import Context
from ct_tui.actions.revising import (
    editable,
    noted,
    order_id,
    replacing,
    require_active,
    require_rated,
    require_text,
    result_of,
    with_count,
    with_new_tier,
)
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.escape import project_name
from ct_tui.markdown.file_entry import HISTORY, USE_COLUMNS, Playbook, WorkflowCard
from ct_tui.markdown.revise import add_row, set_field
from ct_tui.model.changes import Mark, Remark
from ct_tui.model.entry import Entry, Layer, ReviewLine, Tier, Use
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Decision, Plan
from ct_tui.rules import confidence
from ct_tui.rules.memory import has_changed, mark_of, overwritten, was_overwritten


def confirm(context: Context, entry: Entry, decision: Decision) -> Plan:
    entry = require_rated(entry)
    may_rule = decision.deliberate and len(decision.entries) == 1
    if isinstance(entry, WorkflowCard):
        return raise_card(context, entry, "confirmed", may_rule)
    tier = Tier.RULE if may_rule and confidence.is_due_rule(entry) else confidence.earned_tier(entry)
    if tier is entry.tier and entry.confirmed and not has_changed(entry, mark_of(entry, context.memory)):
        return replacing(context, entry, entry, _outcome("already-confirmed", entry, entry))
    confirmed = noted(entry, ReviewLine(context.today, "confirmed", reached=tier))
    return replacing(context, entry, confirmed, _outcome("confirmed", entry, confirmed))


def validate(context: Context, entry: Entry) -> Plan:
    entry = require_rated(entry)
    if not confidence.has_recurred(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.missing_recurrences(entry))
    raised = noted(entry, ReviewLine(context.today, "promoted", reached=confidence.earned_tier(entry)))
    return replacing(context, entry, raised, _outcome("promoted", entry, raised))


def verify(context: Context, entry: Entry, decision: Decision) -> Plan:
    entry = verified = require_rated(entry)
    if isinstance(entry, WorkflowCard):
        raise Refused("verify-card", ref=entry.ref)
    if not decision.orders and not decision.projects:
        raise UsageError("verify-what")
    orders = [order_id(typed) for typed in decision.orders]
    projects = [require_text(project_name(name), "project") for name in decision.projects]
    if isinstance(entry, Playbook):
        verified = _used(context, entry, orders, projects)
    elif entry.layer is Layer.GLOBAL:
        for order in [] if projects else orders:
            _require_order(context, entry, order)
        for project in projects or [context.roots.name]:
            verified = verified_in_project(context, verified, project)
    elif projects:
        raise Refused("verify-needs-order", ref=entry.ref)
    else:
        for order in orders:
            if order in confidence.counted_orders(verified):
                raise Refused("already-counted", ref=entry.ref, name=order)
            _require_order(context, entry, order)
            verified = counted(verified, ReviewLine(context.today, "verified", order))
    return replacing(context, entry, verified, _outcome("verified", entry, verified, names=projects + orders))


def verified_in_project(context: Context, entry: MarkdownEntry, project: str) -> MarkdownEntry:
    if project.casefold() in map(str.casefold, entry.source_projects):
        raise Refused("already-counted", ref=entry.ref, name=project)
    return counted(entry, ReviewLine(context.today, "verified-project", project))


def skip(context: Context, entry: Entry, decision: Decision) -> Plan:
    mark = Mark(require_active(entry).text, skipped=True, evidence=context.orders.evidence().digest(entry))
    remark = Remark(entry.layer, entry.key, mark_of(entry, context.memory), mark)
    return Plan((because("skipped", ref=entry.ref),), remarks=(remark,))


def reapply(context: Context, decision: Decision) -> Plan:
    """Put back decisions that the tower overwrote from an old copy of the file: those named, or all of them."""
    entries = decision.entries or overwritten(context.snapshot, context.memory)
    return Plan.of([_reapply(context, entry) for entry in entries] or [Plan((because("nothing-overwritten"),))])


def _reapply(context: Context, entry: Entry) -> Plan:
    mark = mark_of(entry, context.memory)
    if mark is None or not was_overwritten(entry, mark):
        raise Refused("not-overwritten", ref=entry.ref)
    return replacing(context, entry, editable(entry).rewritten(mark.text), because("reapplied", ref=entry.ref))


def counted(entry: MarkdownEntry, review: ReviewLine) -> MarkdownEntry:
    """One more occurrence, and the tier that this earns."""
    raised = with_count(entry, entry.count + 1)
    return noted(raised, review._replace(reached=confidence.earned_tier(noted(raised, review))))


def _require_order(context: Context, entry: Entry, order: str) -> None:
    cited_here = entry.layer is Layer.PROJECT and order in entry.citations
    if not cited_here and not context.orders.has_order(order):
        raise Refused("no-such-order", order=order)


def _used(context: Context, playbook: Playbook, orders: list[str], projects: list[str]) -> Playbook:
    for use in (Use(project, order) for project in projects or [context.roots.name] for order in orders or [""]):
        for known in playbook.uses:
            if known.project.casefold() == use.project.casefold() and use.order in ("", known.order):
                raise Refused("already-counted", ref=playbook.ref, name=" ".join(use).strip())
        if use.order and use.project.casefold() == context.roots.name.casefold():
            _require_order(context, playbook, use.order)
        row = {"number": str(len(playbook.uses) + 1), "project": use.project, "order": use.order or "—"}
        row["result"] = result_of(context, use)
        playbook = with_count(add_row(playbook, HISTORY, USE_COLUMNS, row), playbook.count + 1)
        if use.order and (count := playbook.field("count")):
            playbook = set_field(playbook, "count", re.sub(r"(?<=最近[:：])[^)）]*", use.order, count.first_line))
    return with_new_tier(playbook, confidence.earned_tier(playbook))


def _outcome(code: str, before: Entry, after: Entry, **values: object) -> Reason:
    step = because("tier-step", before=before.tier or "○", after=after.tier)
    if before.tier is after.tier:
        step = because("tier-stays", tier=after.tier, next=confidence.next_tier(after))
    return because(code, ref=before.ref, step=step, **values)

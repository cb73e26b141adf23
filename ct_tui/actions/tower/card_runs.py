"""Workflow cards: record a run, go up a tier, or come down one."""

import re
from dataclasses import dataclass, fields

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import order_id, require_active, unknown_orders
from ct_tui.entries.editing import add_row, noted, set_field, status_line, with_new_tier
from ct_tui.model.entry import Entry, Event, ReviewLine, Tier, rank
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan, unmet
from ct_tui.rules.tower import workflow
from ct_tui.stores.tower.grammar.playbooks import DEMOTION_COLUMNS, DEMOTIONS, HISTORY, RUN_COLUMNS, WorkflowCard

_LARGEST_FIGURE = 999_999_999
# The mark of a demotion in a status: " ↓ 2026-03-01" or " ↓（2026-03-01）".
_DEMOTED_ON = r" ?↓ ?[(（]?[\d-]*[)）]?"


@dataclass(frozen=True)
class Backtest:
    card: Entry
    order: str
    known: int
    found: int
    false: int

    def plan(self, context: Context) -> Plan:
        _check_figures(vars(self), divisors=("known",), within={"found": "known"})
        reported = self.found + self.false
        row = {
            "kind": "回測",
            "recall": f"{self.found}/{self.known}",
            "missed": str(self.known - self.found),
            "false": f"{self.false}/{reported}" if reported else "—",
        }
        return _record(context, self.card, self.order, row)


@dataclass(frozen=True)
class Trial:
    card: Entry
    order: str
    reported: int
    accepted: int
    overturned: int
    tokens: int
    subtasks: int

    def plan(self, context: Context) -> Plan:
        within = {"accepted": "reported", "overturned": "reported"}
        _check_figures(vars(self), divisors=("reported", "subtasks"), within=within)
        row = {
            "kind": "實戰",
            "adoption": f"{self.accepted}/{self.reported}",
            "overturned": f"{self.overturned}/{self.reported}",
            "tokens": f"{self.tokens}/{self.subtasks}",
        }
        return _record(context, self.card, self.order, row)


# A run's figures are its fields after the card and the order.
BACKTEST_FIGURES = tuple(field.name for field in fields(Backtest)[2:])
TRIAL_FIGURES = tuple(field.name for field in fields(Trial)[2:])


@dataclass(frozen=True)
class Demote:
    cards: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.cards, lambda card: _demote(context, card))


def raise_card(context: Context, card: WorkflowCard, event: Event, may_rule: bool) -> Plan:
    tier = workflow.tier_above(card)
    missing = unmet(workflow.next_gate(card))
    if missing or tier is None:
        raise Refused("gate-closed", ref=card.ref, missing=missing)
    if tier is Tier.RULE and not may_rule:
        raise Refused("rule-needs-intent", ref=card.ref)
    unmarked = card
    if card.status_field:
        unmarked = set_field(card, "status", re.sub(_DEMOTED_ON, "", status_line(card)))
    raised = noted(unmarked, ReviewLine(context.today, event, reached=tier))
    step = because("tier-step", before=card.tier or "○", after=tier)
    return as_verdict(context, card, raised, because("promoted", ref=card.ref, step=step))


def _demote(context: Context, entry: Entry) -> Plan:
    card = _card(entry)
    cause = workflow.demotion_due(card)
    if cause is None or card.tier is None:
        raise Refused("no-demotion", ref=card.ref)
    tier = list(Tier)[rank(card.tier) - 2]
    lowered = with_new_tier(card, tier)
    status = re.sub(_DEMOTED_ON, "", status_line(lowered))
    lowered = set_field(lowered, "status", f"{status} ↓ {context.today}")
    row = {
        "date": str(context.today),
        "step": f"{card.tier.symbol} → {tier.symbol}",
        "cause": _cause(cause),
        "evidence": f"{'、'.join(cause.values['orders'])}（≤ #{len(card.runs)}）",
    }
    outcome = because("demoted", ref=card.ref, before=card.tier, after=tier, cause=cause)
    return as_verdict(context, card, add_row(lowered, DEMOTIONS, DEMOTION_COLUMNS, row), outcome)


def _cause(cause: Reason) -> str:
    if cause.code == "demote-cost":
        return f"單位成本 {cause.values['have']} > {workflow.MAX_COST_FACTOR} × {cause.values['cap']}"
    return f"連續兩次推翻率 > {workflow.MAX_OVERTURNED:.0%}"


def _card(entry: Entry) -> WorkflowCard:
    card = require_active(entry)
    if not isinstance(card, WorkflowCard):
        raise Refused("cards-only", ref=entry.ref)
    return card


def _check_figures(request: dict[str, object], divisors: tuple[str, ...], within: dict[str, str]) -> None:
    """Refuse a figure out of range, a divisor of zero, or a part larger than the whole that `within` names for it."""
    figures = {name: value for name, value in request.items() if isinstance(value, int)}
    for name, value in figures.items():
        least = 1 if name in divisors else 0
        if not least <= value <= _LARGEST_FIGURE:
            code = "figure-zero" if value == 0 else "figure-range"
            raise Refused(code, name=because(f"figure-{name}"), most=_LARGEST_FIGURE)
    for part, whole in within.items():
        if figures[part] > figures[whole]:
            names_of = {"part": because(f"figure-{part}"), "whole": because(f"figure-{whole}")}
            raise Refused("figure-exceeds", have=figures[part], most=figures[whole], **names_of)


def _record(context: Context, entry: Entry, typed: str, row: dict[str, str]) -> Plan:
    """Add a run to a card's history, and say what the card still needs for its next tier."""
    card = _card(context.current(entry))
    order = order_id(context, typed)
    row |= {"number": str(len(card.runs) + 1), "order": order, "date": str(context.today)}
    recorded = add_row(card, HISTORY, RUN_COLUMNS, row)
    if len(recorded.runs) != len(card.runs) + 1:
        raise Refused("unsafe-edit", path=card.path)
    missing = unmet(workflow.next_gate(recorded))
    if missing:
        then = because("card-needs", missing=missing)
    else:
        then = because("card-ready", tier=workflow.tier_above(recorded))
    outcomes = [because("run-recorded", ref=card.ref, order=order, then=then), *unknown_orders(context, [order])]
    if any(run._replace(number=0) == recorded.runs[-1]._replace(number=0) for run in card.runs):
        outcomes.append(because("run-repeated"))
    return as_verdict(context, card, recorded, *outcomes).about(card)

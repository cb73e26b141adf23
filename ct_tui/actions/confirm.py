"""Confirm an entry, or raise one that has recurred."""

from typing import NamedTuple

from ct_tui.actions.card_runs import raise_card
from ct_tui.actions.context import Context
from ct_tui.actions.requiring import require_rated
from ct_tui.actions.revising import noted, replacing, tier_outcome
from ct_tui.markdown.file_entry import WorkflowCard
from ct_tui.model.entry import Entry, ReviewLine, Tier
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Option, Plan, Question
from ct_tui.rules import confidence, workflow
from ct_tui.rules.checks import unmet
from ct_tui.rules.memory import has_changed, mark_of
from ct_tui.rules.record import is_disputed


class Confirm(NamedTuple):
    entries: tuple[Entry, ...]
    rule_approved: bool | None = None  # whether this may give ⭐; None asks when it would

    def plan(self, context: Context) -> Plan | Question:
        entries = context.all_current(self.entries)
        is_alone = len(entries) == 1
        if is_alone and self.rule_approved is None and is_due_rule(entries[0]):
            options = (
                Option(because("option-rule"), Confirm(self.entries, rule_approved=True)),
                Option(because("option-only-confirm"), Confirm(self.entries, rule_approved=False)),
            )
            return Question(because("rule-needs-intent", ref=entries[0].ref), tuple(entries), options)
        return context.plan_each(entries, lambda entry: _confirm(context, entry, is_alone and bool(self.rule_approved)))


def is_due_rule(entry: Entry) -> bool:
    if isinstance(entry, WorkflowCard):
        return entry.is_active and workflow.tier_above(entry) is Tier.RULE and not unmet(workflow.next_gate(entry))
    return entry.is_active and confidence.is_due_rule(entry)


def _confirm(context: Context, entry: Entry, may_rule: bool) -> Plan:
    entry = require_rated(entry)
    if isinstance(entry, WorkflowCard):
        return raise_card(context, entry, "confirmed", may_rule)
    review = ReviewLine(context.today, "confirmed")
    tier = Tier.RULE if may_rule and is_due_rule(entry) else confidence.earned_tier(noted(entry, review))
    is_unchanged = not has_changed(entry, mark_of(entry, context.memory))
    if tier is entry.tier and entry.confirmed and is_unchanged and not is_disputed(entry):
        return replacing(context, entry, entry, tier_outcome("already-confirmed", entry, entry))
    confirmed = noted(entry, review._replace(reached=tier))
    ended = [because("dispute-ended", ref=entry.ref)] if is_disputed(entry) else []
    return replacing(context, entry, confirmed, tier_outcome("confirmed", entry, confirmed), *ended)


class Validate(NamedTuple):
    """To 🟢, on the evidence alone."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.entries, lambda entry: _validate(context, entry))


def _validate(context: Context, entry: Entry) -> Plan:
    entry = require_rated(entry)
    if is_disputed(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.next_tier(entry))
    if not confidence.has_recurred(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.missing_recurrences(entry))
    raised = noted(entry, ReviewLine(context.today, "promoted", reached=confidence.earned_tier(entry)))
    return replacing(context, entry, raised, tier_outcome("promoted", entry, raised))

"""Confirm an entry, or raise one that has recurred."""

from dataclasses import dataclass

from ct_tui.actions.card_runs import raise_card
from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict, tier_outcome
from ct_tui.actions.requiring import require_rated
from ct_tui.entries.editing import noted
from ct_tui.model.entry import Entry, Event, ReviewLine, Tier, rank
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan, unmet
from ct_tui.rules import confidence, workflow
from ct_tui.rules.changed import has_changed, last_reviewed
from ct_tui.rules.record import is_disputed, tier_before_dispute
from ct_tui.stores.ct.grammar.playbooks import WorkflowCard


@dataclass(frozen=True)
class Confirm:
    entries: tuple[Entry, ...]
    rule_approved: bool | None = None  # whether this may give ⭐; None asks when it would

    def plan(self, context: Context) -> Plan | Inquiry:
        entries = context.all_current(self.entries)
        is_alone = len(entries) == 1
        if is_alone and self.rule_approved is None and is_due_rule(entries[0]):
            options = (
                Option(because("option-rule"), Confirm(self.entries, rule_approved=True)),
                Option(because("option-only-confirm"), Confirm(self.entries, rule_approved=False)),
            )
            return Inquiry(because("rule-needs-intent", ref=entries[0].ref), tuple(entries), options)
        return context.plan_each(entries, lambda entry: _confirm(context, entry, is_alone and bool(self.rule_approved)))


def is_due_rule(entry: Entry) -> bool:
    if isinstance(entry, WorkflowCard):
        return entry.is_active and workflow.tier_above(entry) is Tier.RULE and not unmet(workflow.next_gate(entry))
    return entry.is_active and confidence.is_due_rule(entry)


def _confirm(context: Context, entry: Entry, may_rule: bool) -> Plan:
    entry = require_rated(entry)
    if isinstance(entry, WorkflowCard):
        return raise_card(context, entry, Event.CONFIRMED, may_rule)
    review = ReviewLine(context.today, Event.CONFIRMED)
    tier = Tier.RULE if may_rule and is_due_rule(entry) else confidence.earned_tier(noted(entry, review))
    if tier_before_dispute(entry):
        tier = max(tier, Tier.RELIABLE, key=rank)
    is_unchanged = not has_changed(entry, last_reviewed(entry, context.reviewed))
    if tier is entry.tier and entry.confirmed and is_unchanged and not is_disputed(entry):
        return as_verdict(context, entry, entry, tier_outcome("already-confirmed", entry, entry))
    confirmed = noted(entry, review._replace(reached=tier))
    ended = [because("dispute-ended", ref=entry.ref)] if is_disputed(entry) else []
    return as_verdict(context, entry, confirmed, tier_outcome("confirmed", entry, confirmed), *ended)


@dataclass(frozen=True)
class Validate:
    """Raise entries to 🟢 because they have recurred, with no confirmation by the person."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.entries, lambda entry: _validate(context, entry))


def _validate(context: Context, entry: Entry) -> Plan:
    entry = require_rated(entry)
    if is_disputed(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.next_tier(entry))
    if not confidence.has_recurred(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.missing_recurrences(entry))
    raised = noted(entry, ReviewLine(context.today, Event.PROMOTED, reached=confidence.earned_tier(entry)))
    return as_verdict(context, entry, raised, tier_outcome("promoted", entry, raised))

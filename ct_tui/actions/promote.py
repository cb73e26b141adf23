"""Promotion: which target comes next, and the choice of another."""

from collections.abc import Sequence
from typing import NamedTuple

from ct_tui.actions.card_runs import raise_card
from ct_tui.actions.confirm import Validate, is_due_rule
from ct_tui.actions.context import Context
from ct_tui.actions.requiring import require_rated
from ct_tui.actions.to_brief import WriteBrief
from ct_tui.actions.to_card import MakeCard
from ct_tui.actions.to_global import CopyToGlobal
from ct_tui.actions.to_playbook import MakePlaybook
from ct_tui.actions.to_rules import AddToRules
from ct_tui.markdown.file_entry import WorkflowCard
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Option, Plan, Question, Request, Target
from ct_tui.rules.checks import unmet
from ct_tui.rules.pipeline import gate, next_target
from ct_tui.rules.stages import is_trusted


def target_of(entries: Sequence[Entry]) -> Target:
    """Where the entries go when the person did not say."""
    targets = {next_target(require_rated(entry)) for entry in entries}
    if len(targets) > 1:
        raise Refused("mixed-stages", refs=[entry.ref for entry in entries])
    return targets.pop()


class Promote(NamedTuple):
    """With nothing but a target. Each target's own request takes a name, a layer and the like."""

    entries: tuple[Entry, ...]
    to: Target | None = None
    rule_approved: bool | None = None  # for a workflow card that is due ⭐

    def plan(self, context: Context) -> Plan | Question:
        return self._request(self.to or target_of(context.all_current(self.entries))).plan(context)

    def _request(self, target: Target) -> Request:
        match target:
            case Target.VALIDATE:
                return Validate(self.entries)
            case Target.CARD:
                return RaiseCard(self.entries, self.rule_approved)
            case Target.PLAYBOOK:
                return MakePlaybook(self.entries)
            case Target.SKILL:
                return WriteBrief(self.entries)
            case Target.GLOBAL:
                return CopyToGlobal(self.entries)
            case Target.RULES:
                return AddToRules(self.entries)
            case Target.WORKFLOW:
                return MakeCard(self.entries)


class RaiseCard(NamedTuple):
    cards: tuple[Entry, ...]
    rule_approved: bool | None = None

    def plan(self, context: Context) -> Plan | Question:
        cards = context.all_current(self.cards)
        if len(cards) == 1 and self.rule_approved is None and is_due_rule(cards[0]):
            approve = Option(because("option-rule"), self._replace(rule_approved=True))
            return Question(because("rule-needs-intent", ref=cards[0].ref), tuple(cards), (approve,))

        def up(entry: Entry) -> Plan:
            if not isinstance(card := require_rated(entry), WorkflowCard):
                raise Refused("cards-only", ref=entry.ref)
            return raise_card(context, card, "promoted", len(cards) == 1 and bool(self.rule_approved))

        return context.plan_each(cards, up)


class ChooseTarget(NamedTuple):
    """Always a question: every target that these entries could have, with what each gate still needs."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Question:
        entries = tuple(require_rated(entry) for entry in context.all_current(self.entries))
        if all(entry.is_lesson for entry in entries):
            targets = [Target.VALIDATE] * (not any(map(is_trusted, entries)))
            targets += [Target.RULES, Target.PLAYBOOK, Target.GLOBAL, Target.WORKFLOW]
        else:
            targets = [target_of(entries)] + [Target.GLOBAL] * ([e.kind for e in entries] == [Kind.PLAYBOOK])
        options = []
        for target in targets:
            missing = [reason for entry in entries for reason in unmet(gate(entry, target))]
            note = missing[0] if missing else because(f"about-{target}")
            options.append(
                Option(because(f"target-{target}"), Promote(entries, target), note=note, is_ready=not missing)
            )
        return Question(because("choose-target", refs=[entry.ref for entry in entries]), entries, tuple(options))

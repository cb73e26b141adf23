"""Promotion: which target comes next, and the choice of another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ct_tui.actions.confirm import Validate, is_due_rule
from ct_tui.actions.context import Context
from ct_tui.actions.publish import Publish, PublishForAll
from ct_tui.actions.requiring import require_rated
from ct_tui.actions.tower.card_runs import raise_card
from ct_tui.actions.tower.to_brief import WriteBrief
from ct_tui.actions.tower.to_card import MakeCard
from ct_tui.actions.tower.to_global import CopyToGlobal
from ct_tui.actions.tower.to_local_rules import AddToRules
from ct_tui.actions.tower.to_playbook import MakePlaybook
from ct_tui.analysis.elsewhere import LearnedIn
from ct_tui.entries.one_line import ready_line
from ct_tui.model.destinations import FILE_NUMBERS, GEMINI_FILE
from ct_tui.model.entry import Entry, Event, Kind, Layer
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan, Request, Target, unmet
from ct_tui.model.profile import Decision
from ct_tui.rules.changed import awaits_approval
from ct_tui.rules.confidence import has_recurred, is_trusted
from ct_tui.rules.origins import is_shared_here
from ct_tui.rules.pipeline import RULES_TARGETS, gate, has_a_choice, next_target
from ct_tui.rules.rules_files import PublishedRules, RulesFile
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard

# The digit that picks each target, in every menu. 3 and 4 are the files for every project.
_NUMBERS = {
    Target.AGENTS: FILE_NUMBERS["agents", Layer.PROJECT],
    Target.CLAUDE: FILE_NUMBERS["claude", Layer.PROJECT],
    Target.RULES: 5,
    Target.GLOBAL: 6,
    Target.WORKFLOW: 7,
    Target.PLAYBOOK: 8,
    Target.VALIDATE: 9,
}


def target_of(entries: Sequence[Entry]) -> Target:
    """Where the entries go when the person did not say."""
    targets = {next_target(require_rated(entry)) for entry in entries}
    if len(targets) > 1:
        raise Refused("mixed-stages", refs=[entry.ref for entry in entries])
    return targets.pop()


@dataclass(frozen=True)
class Promote:
    """Promote to a target with its defaults. The target's own request also takes a name, a layer and the like."""

    entries: tuple[Entry, ...]
    to: Target | None = None
    rule_approved: bool | None = None  # for a workflow card that is due ⭐

    def plan(self, context: Context) -> Plan | Inquiry:
        target = self.to or target_of(context.all_current(self.entries))
        return self._request(target).plan(context)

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
            case Target.AGENTS | Target.CLAUDE:
                return Publish(self.entries, target)
            case Target.WORKFLOW:
                return MakeCard(self.entries)


@dataclass(frozen=True)
class RaiseCard:
    cards: tuple[Entry, ...]
    rule_approved: bool | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        cards = context.all_current(self.cards)
        if len(cards) == 1 and self.rule_approved is None and is_due_rule(cards[0]):
            approve = Option(because("option-rule"), replace(self, rule_approved=True))
            return Inquiry(because("rule-needs-intent", ref=cards[0].ref), tuple(cards), (approve,))

        may_rule = len(cards) == 1 and bool(self.rule_approved)

        def up(entry: Entry) -> Plan:
            card = require_rated(entry)
            if not isinstance(card, WorkflowCard):
                raise Refused("cards-only", ref=entry.ref)
            return raise_card(context, card, Event.PROMOTED, may_rule)

        return context.plan_each(cards, up)


@dataclass(frozen=True)
class ChooseTarget:
    """Ask where to promote these entries, listing each target with what it still needs, the most fitting first."""

    entries: tuple[Entry, ...]
    elsewhere: tuple[LearnedIn, ...] = ()  # the same lesson in other projects

    def plan(self, context: Context) -> Inquiry:
        entries = tuple(require_rated(entry) for entry in context.all_current(self.entries))
        targets = _possible_targets(context, entries)
        options = [_option(context, entries, target)._replace(number=_NUMBERS.get(target)) for target in targets]
        if Target.AGENTS in targets:
            options += [_option(context, entries, Target.AGENTS, name) for name in other_files(context)]
        for_all = [self._for_all(entries, target) for target in (Target.CLAUDE, Target.AGENTS)]
        are_agents_global = all(entry.layer is Layer.GLOBAL and not entry.profile.heeds_tiers for entry in entries)
        if not targets or are_agents_global or self.elsewhere:
            options = for_all + options
        elif Target.AGENTS in targets:
            options += for_all
        options += _ruled_out(entries, targets)
        return Inquiry(because("choose-target", refs=[entry.ref for entry in entries]), entries, tuple(options))

    def _for_all(self, entries: tuple[Entry, ...], target: Target) -> Option:
        """The option to publish to the target's global file, which every project loads."""
        label = because(f"target-{target}-for-all")
        number = FILE_NUMBERS[target, Layer.GLOBAL]
        about = because("about-for-all")
        if self.elsewhere:
            about = because("about-once-for-all", names=[each.project for each in self.elsewhere])
        if len(entries) != 1:
            return Option(label, Publish(entries, target, Layer.GLOBAL), note=about, number=number)
        if not entries[0].confirmed:
            about = because("confirms-too", about=about)
        return Option(label, PublishForAll(entries[0], target, self.elsewhere), note=about, number=number)


def _ruled_out(entries: Sequence[Entry], targets: Sequence[Target]) -> list[Option]:
    """The targets that such entries usually have and these do not, as options with no request and a note of why."""
    if not all(entry.is_lesson for entry in entries):
        return []
    why = dict.fromkeys((Target.AGENTS, Target.CLAUDE), "memory-has-no-project")
    if Target.PLAYBOOK in targets:
        why[Target.VALIDATE] = "reliable-already"
    return [
        Option(because(f"target-{target}"), note=because(code), is_ready=False, number=_NUMBERS[target])
        for target, code in why.items()
        if target not in targets
    ]


def _possible_targets(context: Context, entries: Sequence[Entry]) -> list[Target]:
    """Where these entries could be promoted to, the most fitting first."""
    if not all(entry.profile.allows(Decision.PROMOTE) for entry in entries):
        return [target for target in _rules_targets(context) if target is not Target.RULES]
    if not all(entry.is_lesson for entry in entries):
        targets = [target_of(entries)]
        if len(entries) == 1 and entries[0].kind is Kind.PLAYBOOK:
            targets.append(Target.GLOBAL)
        return targets

    targets = [*_rules_targets(context), Target.GLOBAL, Target.WORKFLOW]
    if not any(map(is_trusted, entries)):
        if all(map(has_recurred, entries)):
            targets.insert(0, Target.VALIDATE)
        else:
            targets.append(Target.VALIDATE)
    if all(entry.kind is Kind.SEQUENCE for entry in entries):
        targets.insert(0, Target.PLAYBOOK)
    else:
        targets.append(Target.PLAYBOOK)
    return targets


def _rules_targets(context: Context) -> list[Target]:
    """The project's rules files: first any that it has published to, then those that it has or whose agent it uses."""
    in_use = [agent.agent for agent in context.files.loads().in_use]

    def lateness(file: RulesFile) -> tuple[bool, bool]:
        is_used = file.target in in_use or context.files.exists(file.path)
        is_published_to = isinstance(file, PublishedRules) and bool(file.rules)
        return not is_published_to, not is_used

    files = (file for file in context.files.rules_files() if file.layer is Layer.PROJECT and not _is_named(file))
    return [file.target for file in sorted(files, key=lateness)]


def _is_named(file: RulesFile) -> bool:
    return isinstance(file, PublishedRules) and file.destination.is_named


def other_files(context: Context) -> list[str]:
    names = [file.name for file in context.files.rules_files() if _is_named(file)]
    names.append(GEMINI_FILE)
    return [name for name in dict.fromkeys(names) if context.files.exists(context.roots.project / name)]


def _option(context: Context, entries: tuple[Entry, ...], target: Target, file: str | None = None) -> Option:
    """The option to promote to one target, with a note on what choosing it does or what its gate still needs."""
    label = because(f"target-{target}")
    about = because(f"about-{target}")
    request: Request = Promote(entries, target)
    if file:
        label = because("target-file", file=file)
        about = because("about-file")
        request = Publish(entries, target, file=file)
    gates = {}
    for entry in entries:
        is_shared = is_shared_here(entry, context.snapshot, context.roots.name)
        gates[entry] = unmet(gate(entry, target, is_shared))
    lacking = [entry for entry in entries if gates[entry]]
    if target in RULES_TARGETS and any(awaits_approval(entry, context.reviewed) for entry in entries):
        return Option(label, request, note=because("shows-change-first", about=about))
    if target in (Target.AGENTS, Target.CLAUDE) and not all(map(ready_line, entries)):
        about = because("asks-for-words", about=about)
    if lacking and target in RULES_TARGETS and not any(map(is_disputed, lacking)):
        if target is Target.RULES:
            request = AddToRules(entries, confirms=True)
        else:
            request = Publish(entries, target, confirms=True, file=file)
        return Option(label, request, note=because("confirms-too", about=about))
    note = gates[lacking[0]][0] if lacking else about
    return Option(label, request, note=note, is_ready=not lacking)


@dataclass(frozen=True)
class TakeNextStep:
    """Promote, and ask where to for a lesson that has earned its place and is no string of work orders."""

    entries: tuple[Entry, ...]
    rule_approved: bool | None = None
    elsewhere: tuple[LearnedIn, ...] = ()

    def plan(self, context: Context) -> Plan | Inquiry:
        entries = context.all_current(self.entries)
        if all(has_a_choice(entry) or not entry.profile.allows(Decision.PROMOTE) for entry in entries):
            return ChooseTarget(self.entries, self.elsewhere).plan(context)
        return Promote(self.entries, rule_approved=self.rule_approved).plan(context)

"""Add a lesson to the project's local rules."""

from dataclasses import dataclass

from ct_tui.actions import templates
from ct_tui.actions.context import Context
from ct_tui.actions.new_files import cautions, pass_gate
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_lesson
from ct_tui.entries.editing import noted
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, ReviewLine
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan, Target
from ct_tui.rules.copies import rule_of

NEW_RULES_FILE = "# Local Rules\n"


@dataclass(frozen=True)
class AddToRules:
    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.entries, lambda entry: _add(context, entry))


def _add(context: Context, entry: Entry) -> Plan:
    pass_gate(lesson := require_lesson(entry), Target.RULES)
    path = context.roots.local_rules
    rules = context.files.document(path)
    edits: tuple[Edit, ...] = ()
    if rules is None or not rule_of(lesson, rules.text):
        edits = (Edit(path, "block", None, templates.rule(lesson), skeleton=NEW_RULES_FILE),)
    elif lesson.reviews_of(Event.ADDED_TO_RULES):
        raise Refused("has-rule", ref=lesson.ref)
    added = Plan((because("rule-made", ref=lesson.ref), *cautions([lesson])), edits, needs_consent=True)
    return Plan.of([added, as_verdict(context, lesson, noted(lesson, ReviewLine(context.today, Event.ADDED_TO_RULES)))])

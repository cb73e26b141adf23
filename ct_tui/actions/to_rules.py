"""Copy a lesson's rule into a file that an agent loads at every start."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import cautions, pass_gate
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_lesson
from ct_tui.entries.editing import as_seen_from, noted, without_reviews
from ct_tui.markdown.locating import says_the_same
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan, Target
from ct_tui.rules.rules_files import RulesFile


@dataclass(frozen=True)
class AddToRules:
    """To CT's local rules. Doing it again replaces a rule that no longer says what its lesson does."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        file = context.files.rules_files()[0]
        return context.plan_each(self.entries, lambda entry: _add(context, entry, file))


def _add(context: Context, entry: Entry, file: RulesFile) -> Plan:
    pass_gate(lesson := require_lesson(entry), Target.RULES)
    old, new = file.find(lesson), file.compose(as_seen_from(lesson, file.path))
    is_there = says_the_same(old, new)
    if is_there and file.reviews(lesson) and not file.is_outdated(lesson):
        raise Refused("has-rule", ref=lesson.ref, file=file.name)
    outcome = because("rule-replaced" if old and not is_there else "rule-made", ref=lesson.ref, file=file.name)
    edits = () if is_there else (file.edit(old or None, new),)
    recorded = noted(
        without_reviews(lesson, file.reviews(lesson).__contains__), file.review_line(lesson, context.today)
    )
    return Plan.of(
        [Plan((outcome, *cautions([lesson])), edits, needs_consent=True), as_verdict(context, lesson, recorded)]
    )

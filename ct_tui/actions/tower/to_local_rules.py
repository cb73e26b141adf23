"""Copy a lesson's rule to CT's local rules, which the tower and its Workers load."""

from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.left_out import left_out
from ct_tui.actions.new_files import cautions
from ct_tui.actions.planning import as_verdict, confirmed_too
from ct_tui.actions.reach import already_in
from ct_tui.actions.to_rules import code_gone, let_through, offer_to_confirm, replacing_inherited
from ct_tui.entries.editing import noted, without_reviews
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.locating import says_the_same
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Plan, Target
from ct_tui.model.profile import Decision
from ct_tui.rules.rules_files import LocalRules


@dataclass(frozen=True)
class AddToRules:
    """Copy lessons to CT's local rules. Doing it again replaces a rule that no longer says what its lesson does."""

    entries: tuple[Entry, ...]
    confirms: bool = False  # confirm those that lack only that, or that have changed since their review
    keeps_words: bool = False  # of the rule that is there, which the person found to say what the lesson does

    def plan(self, context: Context) -> Plan | Inquiry:
        context.allowing(Decision.PROMOTE, self.entries)
        document = context.files.document(context.roots.local_rules)
        file = LocalRules(context.roots.local_rules, document.text if document else "")
        if inquiry := offer_to_confirm(context, self, Target.RULES):
            return inquiry
        return context.plan_each(self.entries, lambda entry: self._add(context, entry, file))

    def _add(self, context: Context, entry: Entry, file: LocalRules) -> Plan:
        lesson = let_through(context, entry, Target.RULES, self.confirms)
        old = file.find(lesson)
        new = old if old and self.keeps_words else file.compose(lesson)
        inherited = replacing_inherited(context, entry, [file])
        if says_the_same(old, new) and file.reviews(lesson) and not file.is_outdated(lesson) and not inherited.edits:
            raise Refused("has-rule", ref=lesson.ref, file=file.name)
        recorded, written = with_local_rule(context, entry, lesson, file, new)
        confirmed = Plan(tuple(confirmed_too(entry, lesson)))
        return Plan.of([confirmed, written, inherited, as_verdict(context, entry, recorded)])


def with_local_rule(
    context: Context, entry: Entry, lesson: MarkdownEntry, file: LocalRules, new: str
) -> tuple[MarkdownEntry, Plan]:
    """The lesson with this local rule noted, and the plan that writes the rule. `entry` is the lesson as it was."""
    old = file.find(lesson) or file.find(entry)
    is_there = says_the_same(old, new)
    outcome = because("rule-replaced" if old and not is_there else "rule-made", ref=lesson.ref, file=file.name)
    edits = () if is_there else (file.edit(old or None, new),)
    earlier = file.reviews(lesson)
    earlier_dropped = without_reviews(lesson, lambda line: line in earlier)
    recorded = noted(earlier_dropped, file.review_line(lesson, new, context.today))
    warnings = list(cautions([lesson]))
    warnings += code_gone(context, entry)
    warnings += already_in(context, file, entry)
    warnings += left_out(lesson)
    return recorded, Plan((outcome, *warnings), edits, needs_consent=True)

"""A person's rule for one lesson: confirm, word, publish and shorten it in one operation."""

from dataclasses import dataclass
from functools import partial

from ct_tui.actions.confirm import confirming
from ct_tui.actions.context import Context, Shown
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.promote import other_files
from ct_tui.actions.publish import about_file, file_at, with_line
from ct_tui.actions.requiring import require_lesson
from ct_tui.actions.to_rules import replacing_inherited
from ct_tui.actions.tower.shorten import as_shortened
from ct_tui.actions.tower.to_local_rules import with_local_rule
from ct_tui.actions.wording import can_hold_a_wording, starting_words, typed_words, with_wording
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.one_line import ready_line, words_of
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.secrets import secret_in
from ct_tui.model.destinations import Destination, by_name
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Plan, RuleAnswer, RuleForm
from ct_tui.rules.copies import inherited_rules
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.rules.tower.shortening import story_tokens


@dataclass(frozen=True)
class AskYourRule:
    """Ask for the lesson's rule, where to publish it, and whether to archive its story."""

    entry: Entry
    shown: Shown | None = None
    to: Destination | None = None  # the file that is chosen at first

    def plan(self, context: Context) -> Inquiry:
        lesson = require_lesson(context.current(self.entry))
        files = _files_holding(context, lesson)
        named = [by_name(context.roots.project, name) for name in other_files(context)]
        places = [*context.roots.destinations, *named]
        if self.to and self.to not in places:
            places.append(self.to)
        published = [(file.name, rule) for file in files for rule in _rules_in(context, file, lesson)]
        form = RuleForm(
            lesson=lesson,
            start=RuleAnswer(self._first_words(lesson, files), self.to),
            request=partial(YourRule, lesson, shown=self.shown),
            places=tuple(places),
            published=tuple(published),
            story_tokens=story_tokens(lesson),
        )
        return Inquiry(because("option-word"), (lesson,), (), form=form)

    def _first_words(self, lesson: Entry, files: list[RulesFile]) -> str:
        """The wording, else the published words, else the ready line. An outdated line is updated with today's."""
        own = starting_words(lesson)
        holding = [file for file in files if isinstance(file, PublishedRules) and file.find(lesson)]
        if lesson.stated_wording or not holding:
            return own
        file = min(holding, key=lambda each: (each.destination != self.to, each.is_outdated(lesson)))
        is_being_updated = self.to is not None and file.is_outdated(lesson)
        if own and (is_being_updated or file.reads_as_today(file.find(lesson), lesson)):
            return own
        return words_of(file.find(lesson))


@dataclass(frozen=True)
class YourRule:
    """Confirm a lesson with these words, which replace its rule wherever that stands and go to the chosen file too."""

    entry: Entry
    answer: RuleAnswer
    shown: Shown | None = None

    def plan(self, context: Context) -> Plan:
        entry = require_lesson(context.current(self.entry))
        if self.shown is None:
            context.news.gather([entry])
        words = typed_words(self.answer.words)
        if kind := secret_in(words):
            raise Refused("secret", path=entry.path, kind=because(f"secret-{kind}"))
        files = self._files(context, entry)
        has_a_line = any(isinstance(file, PublishedRules) for file in files)
        is_ready_line = self._is_ready_line(entry, words)
        # A row has no room for a wording, so its words go into its lines alone.
        is_only_for_lines = has_a_line and not can_hold_a_wording(entry) and not is_ready_line
        worded = entry if is_ready_line or is_only_for_lines else with_wording(entry, words)
        lesson, confirm = confirming(context, entry, worded, self.shown)

        copies = []
        for file in files:
            if isinstance(file, LocalRules):
                lesson, copy = with_local_rule(context, entry, lesson, file, file.compose(lesson))
            else:
                assert isinstance(file, PublishedRules)
                lesson, copy = _publish(context, entry, lesson, file, words if is_only_for_lines else None)
            copies.append(copy)
        inherited = replacing_inherited(context, entry, files)
        record = as_shortened if self.answer.shortens else as_verdict
        said = Plan(confirm.outcomes)
        settled = Plan(remembered=confirm.remembered)
        plan = Plan.of([said, *copies, inherited, record(context, entry, lesson), settled])
        # Two files can bring the same caution.
        outcomes = [each for place, each in enumerate(plan.outcomes) if each not in plan.outcomes[:place]]
        return plan._replace(outcomes=tuple(outcomes)).about(entry)

    def _is_ready_line(self, lesson: Entry, words: str) -> bool:
        """Whether this only publishes what the lesson already says, which takes no wording."""
        if self.answer.to is None or self.answer.shortens or lesson.stated_wording:
            return False
        return one_line(words) == ready_line(lesson)

    def _files(self, context: Context, lesson: Entry) -> list[RulesFile]:
        """The chosen file, then each other that holds the lesson's rule. Refuses one that must not be written."""
        files: list[RulesFile] = [file_at(context, self.answer.to)] if self.answer.to else []
        for file in _files_holding(context, lesson):
            if any(context.files.is_one_file(file.path, other.path) for other in files):
                continue
            files.append(file_at(context, file.destination) if isinstance(file, PublishedRules) else file)
        return files


def _publish(
    context: Context, entry: Entry, lesson: MarkdownEntry, file: PublishedRules, typed: str | None
) -> tuple[MarkdownEntry, Plan]:
    why = file.why_no_line(lesson) if typed is None else None
    if why:
        raise Refused("needs-wording", ref=lesson.ref, why=because(f"no-line-{why}"))
    noted, written = with_line(context, entry, lesson, file, typed)
    plan = Plan.of([written, about_file(context, file, [entry], written)])
    return noted, plan._replace(for_every_project=file.layer is Layer.GLOBAL)


def _rules_in(context: Context, file: RulesFile, lesson: Entry) -> list[str]:
    """The lesson's rule in the file, and those of the lessons that were merged into it."""
    inherited = [copy.rule for copy in inherited_rules(lesson, context.snapshot, file)]
    return list(filter(None, [file.find(lesson), *inherited]))


def _files_holding(context: Context, lesson: Entry) -> list[RulesFile]:
    return [file for file in context.files.rules_files() if _rules_in(context, file, lesson)]

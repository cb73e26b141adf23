"""Bring an outdated published line or local rule up to date."""

from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.publish import Publish, line_kept
from ct_tui.actions.tower.to_local_rules import AddToRules
from ct_tui.entries.one_line import words_of
from ct_tui.markdown.escape import one_line
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option
from ct_tui.rules.copies import outdated_rules
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile


@dataclass(frozen=True)
class UpdateCopy:
    """Show an outdated copy beside what would be written today, and ask whether to replace it or keep its words."""

    entry: Entry
    file: RulesFile

    def plan(self, context: Context) -> Inquiry:
        lesson = context.current(self.entry)
        file = next((each for each in context.files.rules_files() if each.path == self.file.path), None)
        outdated = outdated_rules(lesson, context.snapshot, file) if file else []
        if isinstance(file, PublishedRules) and outdated:
            options = _ways_to_update_a_line(lesson, file, outdated)
        elif isinstance(file, LocalRules) and outdated:
            options = _ways_to_update_a_local_rule(lesson, file, outdated)
        else:
            raise Refused("copy-is-current", ref=lesson.ref, file=self.file.name)
        return Inquiry(because("which-words", file=file.name), (lesson,), options)


def _ways_to_update_a_line(lesson: Entry, file: PublishedRules, outdated: list[str]) -> tuple[Option, ...]:
    named_file = file.name if file.destination.is_named else None
    publish = Publish((lesson,), file.target, file.layer, file=named_file)
    today = words_of(line_kept(lesson, file)) or file.ready_words(lesson)
    note = because("these-words", words=today) if today else because("asks-for-your-words")
    options = [Option(because("option-todays-words"), publish, note=note)]
    for words in map(words_of, outdated):
        keeping = replace(publish, text=words)
        options.append(Option(because("option-keep-words"), keeping, note=because("these-words", words=words)))
    return tuple(options)


def _ways_to_update_a_local_rule(lesson: Entry, file: LocalRules, outdated: list[str]) -> tuple[Option, ...]:
    today = because("these-words", words=one_line(file.compose(lesson)))
    options = [Option(because("option-todays-words"), AddToRules((lesson,)), note=today)]
    if file.find(lesson) in outdated:
        kept = because("these-words", words=one_line(file.find(lesson)))
        options.append(Option(because("option-keep-words"), AddToRules((lesson,), keeps_words=True), note=kept))
    return tuple(options)

"""Tell the person what a rule that is about to be published leaves out of its lesson."""

from ct_tui.entries.one_line import folded
from ct_tui.entries.roles import further_paragraphs
from ct_tui.entries.rule import repeats_title, rule_of
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.secrets import without_secrets
from ct_tui.model.entry import Entry, Field
from ct_tui.model.errors import Reason, because

_LONGEST_QUOTE = 60


def left_out(lesson: Entry, line: str | None = None) -> list[Reason]:
    """The outcome that names each part which the lesson's rule leaves out. None for a person's wording.

    In a published `line`, the trigger can take the title's place.
    """
    rule = rule_of(lesson)
    if rule.is_wording:
        return []
    names = [_named(field) for field in rule.left_out if _is_worth_naming(field, lesson)]
    if line is not None and folded(rule.title).rstrip(".。").casefold() not in line.casefold():
        names.insert(0, _quoted(without_secrets(rule.title)))
    if not names:
        return []
    # One text, since a message cuts a long list short.
    parts = " · ".join(dict.fromkeys(names))
    return [because("left-out", ref=lesson.ref, parts=parts)]


def _is_worth_naming(field: Field, lesson: Entry) -> bool:
    """Whether a field holds words of the lesson's own. A tier, a count, a review line and an id do not."""
    if field.meaning in BOOKKEEPING or not field.value:
        return False
    if field.style == "yaml" and not field.meaning:
        return False
    return not repeats_title(field, lesson.written_title)


def _named(field: Field) -> str:
    """A part's label and the start of each further paragraph, which may no longer be about what the label says."""
    safe = field._replace(value=without_secrets(visible(field.value)))
    label = without_secrets(visible(field.full_label))
    quotes = [_quoted(line) for line in further_paragraphs(safe)]
    return " ".join([label, *quotes])


def _quoted(line: str) -> str:
    if len(line) > _LONGEST_QUOTE:
        line = line[:_LONGEST_QUOTE].rstrip() + "…"
    return f"“{line}”"

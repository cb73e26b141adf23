"""A group of lessons that may be one: each member's title and rule, compared with the one that stays."""

from ct_tui.entries.rule import abridged, rule_of
from ct_tui.markdown.inline import without_bold
from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason
from ct_tui.present import entries as show
from ct_tui.present.diffs import differs_in_few_words, own_words, word_diff
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.prose import plain_title

_LONGEST_REMOVAL = 6  # words. The whole of it is on the same screen


def _rule(lesson: Entry) -> str:
    rule = rule_of(lesson)
    text, is_cut = abridged(rule)
    if not is_cut:
        text = rule.under_headings(rule.text)
    one_line = " ".join(without_bold(without_secrets(text)).split())
    words = plain_title(one_line)
    return f"{words}…" if is_cut else words


def _rule_holds_title(lesson: Entry) -> bool:
    return plain_title(lesson.title).rstrip("…") in _rule(lesson)


def _compared(text: str, staying: str) -> list[Span]:
    """A member's text: as a diff where few words differ, and otherwise whole, with its own words lit."""
    if differs_in_few_words(staying, text):
        return word_diff(staying, text, _LONGEST_REMOVAL)
    return own_words(text, beside=staying)


def member_heading(lesson: Entry, stays: Entry, tr: Translator) -> Line:
    """A member's title. It is compared unless the rule holds it, since opposites may differ in their titles alone."""
    symbol = f"{show.symbol(lesson)} "
    title = show.title(lesson, tr)
    if _rule_holds_title(lesson):
        return line(symbol, title, clip=True)
    return line(symbol, *_compared(title, show.title(stays, tr)), hang=2)


def member_notes(lesson: Entry, stays: Entry, fate: Span, reader: Reason, tr: Translator) -> list[Line]:
    """What stands under a member's title: what will become of it and where it is from, then its rule."""
    facts: list[object] = [lesson.date, tr("read-by", reader=reader)]
    if lesson.confirmed:
        facts.append(tr("confirmed-label"))
    facts.append(lesson.ref)
    about = line(fate, *(muted(f" · {tr.value(fact)}") for fact in facts if fact))
    rule = line(*_compared(_rule(lesson), _rule(stays)))
    return [about, rule]


def small_differences(older: Entry, newer: Entry) -> list[Line]:
    """The few words in which two lessons differ, which are easily missed when they stand side by side."""
    return [*_title_change(older, newer), *_small_change(_rule(older), _rule(newer))]


def _title_change(one: Entry, other: Entry) -> list[Line]:
    """How two titles differ, where the rule does not hold the title. Opposites may differ in their titles alone."""
    if _rule_holds_title(other):
        return []
    return _small_change(plain_title(one.title), plain_title(other.title))


def _small_change(before: str, after: str) -> list[Line]:
    spans = word_diff(before, after)
    unchanged = sum(len(span.text) for span in spans if not span.style)
    is_small = 2 * unchanged >= min(len(before), len(after))
    return [line(*spans)] if before != after and is_small else []

"""A group of lessons that may be one: each member's rule, as a diff against the one that stays."""

from collections.abc import Iterator, Sequence

from ct_tui.entries.rule import abridged, rule_of
from ct_tui.markdown.inline import without_bold
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason
from ct_tui.present import entries as show
from ct_tui.present.diffs import word_diff
from ct_tui.present.lines import BLANK, Line, Span, line, muted

_LISTED = 8
_LONGEST_REMOVAL = 6  # words. The whole of it is on the same screen


def _rule(lesson: Entry) -> str:
    rule = rule_of(lesson)
    text, is_cut = abridged(rule)
    if not is_cut:
        text = rule.under_headings(rule.text)
    words = " ".join(without_bold(text).split())
    return f"{words}…" if is_cut else words


def member_heading(lesson: Entry, tr: Translator) -> Line:
    return line(*show.named(lesson, tr), clip=True)


def member_notes(lesson: Entry, stays: Entry, reader: Reason, tr: Translator) -> list[Line]:
    facts: list[object] = [lesson.date, tr("read-by", reader=reader)]
    if lesson.confirmed:
        facts.append(tr("confirmed-label"))
    about = line(muted(" · ".join(tr.value(fact) for fact in facts if fact)))
    rule = line(*word_diff(_rule(stays), _rule(lesson), _LONGEST_REMOVAL))
    return [about, *_title_change(stays, lesson), rule]


def small_differences(older: Entry, newer: Entry) -> list[Line]:
    """The few words in which two lessons differ, which are easily missed when they stand side by side."""
    return [*_title_change(older, newer), *_small_change(_rule(older), _rule(newer))]


def _title_change(one: Entry, other: Entry) -> list[Line]:
    """How two titles differ, where the rule does not hold the title. Opposites may differ in their titles alone."""
    if other.title.rstrip("…") in _rule(other):
        return []
    return _small_change(one.title, other.title)


def _small_change(before: str, after: str) -> list[Line]:
    spans = word_diff(before, after)
    unchanged = sum(len(span.text) for span in spans if not span.style)
    is_small = 2 * unchanged >= min(len(before), len(after))
    return [line(*spans)] if before != after and is_small else []


def above_the_card(members: Sequence[Entry], tr: Translator) -> Iterator[Line]:
    """The members of a group, listed above the one card that the group has in the queue."""
    yield line(Span(f"⇄ {tr('group-card', n=len(members))}", "warn", "command:merge"), hang=2)
    yield from (line("  ", *show.named(member, tr), clip=True) for member in members[:_LISTED])
    if len(members) > _LISTED:
        yield line(muted("  " + tr("cut-short", n=len(members) - _LISTED)))
    yield BLANK

"""A group of lessons that may be one: each member's rule, with what only it says marked."""

from collections.abc import Iterator, Sequence

from ct_tui.analysis.terms import count_terms, find_spans
from ct_tui.entries.rule import abridged, rule_of
from ct_tui.markdown.inline import without_bold
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason
from ct_tui.present import entries as show
from ct_tui.present.lines import BLANK, Line, Span, line, muted

_LISTED = 8


def _rule(lesson: Entry) -> str:
    rule = rule_of(lesson)
    text, is_cut = abridged(rule)
    return " ".join(without_bold(text if is_cut else rule.under_headings(rule.text)).split()) + ("…" if is_cut else "")


def member_heading(lesson: Entry, tr: Translator) -> Line:
    return line(*show.named(lesson, tr), clip=True)


def member_notes(lesson: Entry, against: Sequence[Entry], reader: Reason, tr: Translator) -> list[Line]:
    """The words of its rule that none of these lessons has are marked."""
    text, said = _rule(lesson), {term for other in against for term in count_terms(f"{other.title}\n{other.prose}")}
    spans, at = [], 0
    for start, end in find_spans(count_terms(text).keys() - said, text):
        spans += [Span(text[at:start]), Span(text[start:end], "term")]
        at = end
    facts = [lesson.date, tr("read-by", reader=reader), lesson.confirmed and tr("confirmed-label")]
    return [line(muted(" · ".join(tr.value(fact) for fact in facts if fact))), line(*spans, text[at:])]


def above_the_card(members: Sequence[Entry], tr: Translator) -> Iterator[Line]:
    """For a group that is one card of the queue."""
    yield line(Span(f"⇄ {tr('group-card', n=len(members))}", "warn", "command:merge"), hang=2)
    yield from (line("  ", *show.named(member, tr), clip=True) for member in members[:_LISTED])
    if len(members) > _LISTED:
        yield line(muted("  " + tr("cut-short", n=len(members) - _LISTED)))
    yield BLANK

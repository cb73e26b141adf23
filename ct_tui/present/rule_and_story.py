"""A lesson's text on its card, in two parts that share nothing: the rule above the evidence, and the story below."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ct_tui.entries.roles import Role, is_unfinished, parts_of
from ct_tui.entries.rule import MOST_TOKENS_SHOWN, derived_rule, first_paragraphs, repeats_title
from ct_tui.markdown.language import tokens
from ct_tui.model.entry import Entry, Field
from ct_tui.present import entries as show
from ct_tui.present.facts import Facts
from ct_tui.present.lines import BLANK, Line, line, muted


class _Division(NamedTuple):
    above: list[Field]
    goes_on: list[Field]  # the rest of a rule that is too long to stand above the evidence
    story: list[Field]


def rule(facts: Facts) -> Iterator[Line]:
    entry = facts.entry
    if not entry.is_lesson:
        yield BLANK
        yield from show.whole_text(entry, facts.width)
        return
    division = _divided(entry)
    if entry.stated_wording:
        yield BLANK
        yield from show.wording(entry, facts.tr)
    if division.above:
        yield BLANK
        yield from show.fields(entry, division.above, facts.width)
    if division.goes_on:
        yield line(muted(facts.tr("rule-goes-on-below")))


def story(facts: Facts) -> Iterator[Line]:
    yield from facts.titled("story", story_text(facts))


def story_text(facts: Facts) -> Iterator[Line]:
    if facts.entry.is_lesson:
        division = _divided(facts.entry)
        yield from show.fields(facts.entry, division.goes_on + division.story, facts.width)


@lru_cache(maxsize=2)  # the rule and the story both ask, of the lesson and of its earlier text
def _divided(lesson: Entry) -> _Division:
    derived = derived_rule(lesson)
    roles = {part.field: part.role for part in parts_of(lesson.whole)}
    parts = [*_opening(lesson), *derived.action_fields]
    if derived.is_advice:
        # Advice is never cut, since half of it may say the opposite.
        advice = (place for place, field in enumerate(parts, 1) if roles.get(field) is Role.ADVICE)
        above, goes_on = _cut_between(parts, at_least=max(advice, default=len(parts)))
    else:
        above, goes_on = _cut_to_fit(parts)
    told = [field for field in derived.left_out if not repeats_title(field, lesson.title)]
    told.sort(key=lambda field: roles.get(field) is Role.BOOKKEEPING)
    return _Division([*derived.trigger_fields, *above], goes_on, told)


def _opening(lesson: Entry) -> list[Field]:
    """What stands above the lesson's fields, less a first sentence that is the card's title already."""
    title = re.escape(lesson.title.rstrip(".。"))
    # `Water at dawn. Leaves scorch at noon.`, under the title `Water at dawn`
    as_a_sentence = rf"{title}(?:\.\s+|\.\Z|。\s*)"
    # `**Water at dawn.** Leaves…` or `**Water at dawn** — leaves…`
    in_bold = rf"\*\*{title}(?:[.。:：]\*\*\s*|\*\*(?:[.。:：]\s*| [—–-] | *\n+))"
    text = re.sub(rf"\A(?:{as_a_sentence}|{in_bold})", "", show.preamble_text(lesson))
    return [Field("", None, text, "plain", 0, 0, 0)] if text else []


def _cut_to_fit(parts: list[Field]) -> tuple[list[Field], list[Field]]:
    """The first parts of a long text, and the rest. Only the very first is ever cut, between its paragraphs."""
    if not parts:
        return [], []
    first = parts[0]
    opening = first_paragraphs(first.value)
    if rest := first.value.removeprefix(opening).strip("\r\n"):
        return [first._replace(value=opening)], [first._replace(label="", value=rest), *parts[1:]]
    return _cut_between(parts, at_least=1)


def _cut_between(parts: list[Field], at_least: int) -> tuple[list[Field], list[Field]]:
    """As many whole parts as fit above the evidence, and the rest."""
    used = 0
    for place, part in enumerate(parts):
        used += tokens(part.value)
        if place >= at_least and used > MOST_TOKENS_SHOWN and not is_unfinished(parts[place - 1]):
            return parts[:place], parts[place:]
    return parts, []

"""A lesson's rule: when it applies, and what to do. Whatever shows or copies a lesson takes it from here.

It never says what the lesson does not. A part stands alone only under a label that is known for advice. Otherwise the
rule is all of the lesson's own text.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple

from ct_tui.entries.approval import wording_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import prose_after
from ct_tui.entries.labels import advice_rank, has_remark, is_limit, is_story, is_trigger
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.inline import masked
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import has_chinese, simplified, tokens
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.scan import scan
from ct_tui.model.entry import Entry, Field, Kind
from ct_tui.model.profile import Decision

MOST_TOKENS_SHOWN = 300
_FILING = (*BOOKKEEPING, "source", "projects", "origin")
_STARTS_A_BLOCK = r"\s*(?:(?:[-*+]|\d+[.)]) |```|~~~|[|>#])"
_FORBIDS = r"(?i)\W*(?:avoid|never|don.t|do not|no |stop|避免|不要|不可|不能|禁止|勿|[別别])"
_SEARCH_WORDS = r"(?i)keywords?|search (?:words|terms)|關[鍵键][字詞词]|关键[字词]"


class Rule(NamedTuple):
    text: str  # the advice, or all of the lesson below its title
    trigger: str = ""
    title: str = ""  # as its author wrote it, with `Avoid:` before an anti-pattern's
    headings: tuple[str, ...] = ()
    trigger_fields: tuple[Field, ...] = ()
    action_fields: tuple[Field, ...] = ()  # those that the text was taken from
    is_advice: bool = False  # the text is marked as what to do; otherwise it may only tell a story
    is_wording: bool = False
    has_preamble: bool = False  # the text opens with what stands above the fields

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.trigger_fields, *self.action_fields)

    @property
    def action(self) -> str:
        """What to do, with all that it needs to keep its sense. Never empty for a lesson with any prose."""
        needs_title = not self.is_advice and self.title != self.trigger
        return self.under_headings(
            "\n\n".join(filter(None, [self.title if needs_title else "", self.text])) or self.title
        )

    @property
    def holds_advice(self) -> bool:
        return self.is_advice or any(advice_rank(field.label) is not None for field in self.action_fields)

    def under_headings(self, text: str) -> str:
        for heading in reversed(self.headings):
            text = labelled(heading, text)
        return text


def rule_of(entry: Entry) -> Rule:
    if wording := wording_of(entry):
        return Rule(visible(wording), is_advice=True, is_wording=True)
    return derived_rule(entry)


def derived_rule(entry: Entry) -> Rule:
    """The rule in the agent's words alone."""
    headings, title = tuple(map(visible, entry.place.headings)), visible(entry.written_title)
    preamble = dedent(entry.preamble.replace("\r\n", "\n")) if isinstance(entry, MarkdownEntry) else ""
    if _is_only(preamble, title):
        preamble = ""
    when = [field for field in entry.fields if _is_the_trigger(field)]
    trigger = "\n".join(_worded(field, keeps_label=False) for field in when)
    advice = _advice(entry, preamble)
    if advice:
        chosen = [field for field in entry.fields if field in advice or (field not in when and _narrows(field))]
        keeps_labels = bool(headings) or len(advice) > 1
        # With no title, only the text above the fields says what they are about.
        preamble = "" if title or trigger else preamble
        parts = [_worded(field, keeps_labels or field not in advice) for field in chosen]
    else:
        chosen = [field for field in entry.fields if field not in when and _tells(field, title)]
        parts = list(_whole_text(entry, chosen))
    text = "\n\n".join(filter(None, [preamble, *parts]))
    if entry.kind is Kind.ANTI_PATTERN:
        title, text = (as_warning(title), text) if title else ("", text if advice else as_warning(text))
    if title and _lists_search_words(when):
        trigger, when = title, []
    if not (text or title):
        text, trigger = trigger or entry.title, ""
    fields = tuple(when), tuple(chosen)
    return Rule(visible(text), visible(trigger), title, headings, *fields, bool(advice), has_preamble=bool(preamble))


def _is_only(text: str, title: str) -> bool:
    return comparable(text.strip("*.。 \n")) == comparable(title.strip("*.。 "))


def _is_the_trigger(field: Field) -> bool:
    return bool(field.value) and (field.meaning == "trigger" or (not field.meaning and is_trigger(field.label)))


def _narrows(field: Field) -> bool:
    if field.meaning in (*BOOKKEEPING, "projects", "origin") or not field.value or field.style == "yaml":
        return False
    return field.meaning == "headings" or is_limit(field.label)


def _advice(entry: Entry, preamble: str) -> list[Field]:
    """The parts that can stand for the lesson, or none."""
    leading = [field for field in entry.fields if not field.label]
    if entry.profile.leads_with_its_rule and entry.is_whole_file and leading:
        # A memory leads with its rule, which goes on until a part that is known for the story.
        opening = takewhile(lambda field: not is_story(field.label) and field.meaning not in _FILING, entry.fields)
        return [*opening, *(field for field in entry.fields if advice_rank(field.label) == 0)]
    # An item's own words, and a row's other cells, are what its advice is about.
    is_headless = not entry.is_whole_file and not entry.text.startswith("#")
    return [] if is_headless and (preamble or leading or entry.text.startswith("|")) else _best(entry)


def _best(entry: Entry) -> list[Field]:
    ranks = {field: _rank(entry, field) for field in entry.fields}
    best = min((rank for rank in ranks.values() if rank is not None), default=None)
    chosen = [field for field, rank in ranks.items() if rank == best and rank is not None]
    # Such a part leads into the next ones, which have labels of their own.
    is_unfinished = any(not field.value or field.value.rstrip("* ").endswith((":", "：")) for field in chosen)
    return [] if is_unfinished else chosen


def _rank(entry: Entry, field: Field) -> int | None:
    if not entry.profile.allows(Decision.WRITE):  # its labels are not ours, nor CT's
        return advice_rank(field.label)
    if field.meaning == "action":
        return 0
    # An anti-pattern's `Learning` names the mistake.
    tells_the_mistake = entry.kind is Kind.ANTI_PATTERN and field.meaning == "summary"
    return None if tells_the_mistake or field.meaning in _FILING else advice_rank(field.label)


def _tells(field: Field, title: str) -> bool:
    if field.meaning in _FILING:
        return _narrows(field)
    return not (field.style == "yaml" and not field.meaning) and not (title and _is_only(field.value, title))


def _whole_text(entry: Entry, chosen: list[Field]) -> Iterator[str]:
    for field in entry.fields:
        if field in chosen:
            yield _worded(field, keeps_label=True)
        elif field.meaning in _FILING:
            yield prose_after(field)


def loose_prose(entry: Entry, chosen: Iterable[Field]) -> list[str]:
    """The lesson's text that stands under no label of its own."""
    return [text for f in entry.fields if f.meaning in _FILING and f not in chosen and (text := prose_after(f))]


def _worded(field: Field, keeps_label: bool) -> str:
    label, value = field.full_label, dedent(" " * field.indent + field.value)
    if field.style == "bullet" and not field.indent and "\n" in value and not re.match(_STARTS_A_BLOCK, value):
        first, _, rest = value.partition("\n")
        value = f"{first}\n{dedent(rest)}"
    return labelled(label, value) if label and (keeps_label or has_remark(label)) else value


def labelled(label: str, text: str) -> str:
    colon = "：" if has_chinese(label) else ":"
    gap = "\n" if re.match(_STARTS_A_BLOCK, text) else " " if colon == ":" else ""
    return f"{label.rstrip(':： ')}{colon}{gap}{text}".rstrip()


def as_warning(text: str) -> str:
    return text if not text or re.match(_FORBIDS, text) else labelled("避免" if has_chinese(text) else "Avoid", text)


def _lists_search_words(when: Iterable[Field]) -> bool:
    text = " ".join(field.value for field in when)
    words = [word.strip() for word in re.split(r"[,，、;；|\n]| / ", masked(text)) if word.strip()]
    is_all_short = all(len(word.split()) <= 3 and len(re.findall(r"[\u3400-\u9fff]", word)) <= 6 for word in words)
    is_a_list = len(words) >= 4 and is_all_short and not text.endswith((".", "。"))
    return is_a_list or bool(re.search(_SEARCH_WORDS, simplified(text[:24])))


def abridged(rule: Rule) -> tuple[str, bool]:
    """The action, or the first paragraphs of one that is all of a long lesson; and whether any is left out."""
    text = rule.action
    if rule.is_advice or tokens(text) <= MOST_TOKENS_SHOWN:
        return text, False
    outline, opening = scan(text), len(text) - len(rule.text)
    ends = [gap.start() for gap in re.finditer(r"(?<![:：])\n\s*\n", text) if not outline.hides(gap.start())]
    ends = [end for end in ends if end > opening]
    end = max((end for end in ends if tokens(text[:end]) <= MOST_TOKENS_SHOWN), default=next(iter(ends), len(text)))
    return text[:end], end < len(text)

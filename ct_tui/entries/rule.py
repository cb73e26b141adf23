"""A lesson's rule: when it applies, and what to do. Whatever shows or copies a lesson takes it from here.

It never says what the lesson does not. It leaves out bookkeeping and, when some part is known for what to do, the parts
that are known for the story. Every other part stays, whole, in the file's order and with its label.
"""

import re
from textwrap import dedent
from typing import NamedTuple

from ct_tui.entries.approval import wording_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.labels import advice_rank, has_remark, is_correction, only_names_a_text
from ct_tui.entries.roles import Part, Role, footnotes_in, holds_an_unknown_label, is_unfinished, parts_of
from ct_tui.markdown.inline import masked
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import CHINESE, has_chinese, simplified, tokens
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.scan import scan
from ct_tui.model.entry import Entry, Field, Kind

MOST_TOKENS_SHOWN = 300
_STARTS_A_BLOCK = r"\s*(?:(?:[-*+]|\d+[.)]) |```|~~~|[|>#])"
_HEADING = r"#|(?![-*+] |\d+[.)] |\|).+\n {0,3}[-=]{2}"
_FORBIDS = r"(?i)\W*(?:avoid|never|don.t|do not|no |stop|避免|不要|不可|不能|禁止|勿|[別别])"
_HOLDS_A_PROHIBITION = r"(?i)\b(?:never|not|no|\w+n.t|nie|nicht|keine?)\b|[不勿別别]|禁止"
_NAMES_A_MISTAKE = r"(?i)avoid|anti-?pattern|wrong|\bbad\b|mistake|避免|反模式|反面|[錯错][誤误]|❌"
_SEARCH_WORDS = r"(?i)keywords?|search (?:words|terms)|關[鍵键][字詞词]|关键[字词]"


class Statement(NamedTuple):
    """One part of a rule as it is worded there."""

    text: str
    is_advice: bool = False


class Rule(NamedTuple):
    text: str  # all that stays, below the title and the trigger
    trigger: str = ""
    title: str = ""  # as its author wrote it, with `Avoid:` before an anti-pattern's
    headings: tuple[str, ...] = ()
    advice: str = ""  # only what to do, by which lessons are compared. All the text, if no part is known for that
    statements: tuple[Statement, ...] = ()  # the text, part by part
    preamble: str = ""  # what stands above the fields, with which the text opens
    trigger_fields: tuple[Field, ...] = ()
    action_fields: tuple[Field, ...] = ()  # those that the text was taken from
    left_out: tuple[Field, ...] = ()  # the rest of the lesson
    is_advice: bool = False  # some of the text is marked as what to do; otherwise it may only tell a story
    is_wording: bool = False

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.trigger_fields, *self.action_fields)

    @property
    def action(self) -> str:
        """What to do, with all that it needs to keep its sense. Never empty for a lesson with any prose."""
        text = self.text
        if not self.is_advice and self.title != self.trigger:
            text = _paragraphs([self.title, text])
        return self.under_headings(text or self.title)

    @property
    def holds_advice(self) -> bool:
        return self.is_advice or any(advice_rank(field.label) is not None for field in self.action_fields)

    @property
    def title_forbids(self) -> bool:
        """True of `Never prune in frost`. A line keeps such a title, even where the trigger would take its place."""
        return bool(re.search(_HOLDS_A_PROHIBITION, masked(self.title)))

    def under_headings(self, text: str) -> str:
        for heading in reversed(self.headings):
            text = labelled(heading, text)
        return text


def rule_of(entry: Entry) -> Rule:
    wording = visible(wording_of(entry))
    if not wording:
        return derived_rule(entry)
    return Rule(
        text=wording,
        advice=wording,
        statements=(Statement(wording, is_advice=True),),
        left_out=entry.whole.fields,
        is_advice=True,
        is_wording=True,
    )


def derived_rule(entry: Entry) -> Rule:
    """The rule in the agent's words alone."""
    entry = entry.whole
    headings = tuple(map(visible, entry.place.headings))
    title = visible(entry.written_title)
    preamble = _preamble(entry, title)
    parts = parts_of(entry)
    advice = _most_direct_advice(entry, parts, preamble)

    when = [part.field for part in parts if part.role is Role.TRIGGER and part.field.value]
    trigger = "\n".join(_worded(field, keeps_label=False) for field in when)
    kept = [part for part in parts if _stays(part, title, has_advice=bool(advice))]
    kept += _footnotes(entry, parts, kept, _paragraphs([title, trigger, preamble]))
    statements = _statements(kept, preamble, has_advice=bool(advice), has_headings=bool(headings))
    text = _paragraphs([statement.text for statement in statements])

    if entry.kind is Kind.ANTI_PATTERN:
        title = as_warning(title)
        if not title and not advice:
            text = as_warning(text)
    if title and _lists_search_words(entry, when):
        trigger = title
        when = []
    # The lesson is nothing but a trigger.
    if not text and not title:
        text = trigger or entry.title
        trigger = ""

    kept_fields = [part.field for part in kept]
    return Rule(
        text=visible(text),
        trigger=visible(trigger),
        title=title,
        headings=headings,
        advice=visible(_paragraphs([field.value for field in advice]) or text),
        statements=tuple(statements),
        preamble=preamble,
        trigger_fields=tuple(when),
        action_fields=tuple(kept_fields),
        left_out=tuple(part.field for part in parts if part.field not in (*when, *kept_fields)),
        is_advice=bool(advice),
    )


def _paragraphs(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))


def _is_only(text: str, title: str) -> bool:
    return comparable(text.strip("*.。 \n")) == comparable(title.strip("*.。 "))


def _preamble(entry: Entry, title: str) -> str:
    """What stands above the fields, without a title that is written there in bold."""
    if not isinstance(entry, MarkdownEntry):
        return ""
    preamble = dedent(entry.preamble.replace("\r\n", "\n"))
    if _is_only(preamble, title):
        return ""
    first_line, _, rest = preamble.partition("\n")
    if first_line.startswith("**") and _is_only(first_line, title):
        return rest.strip()
    return preamble


def _most_direct_advice(entry: Entry, parts: list[Part], preamble: str) -> list[Field]:
    """The parts that say best what to do. None, if the lesson cannot do without its story."""
    ranks = [part.rank for part in parts if part.rank is not None]
    if not ranks:
        return []
    advice = [part.field for part in parts if part.rank == min(ranks)]
    # A memory's leading text.
    if not advice[0].label:
        return advice
    if _is_a_row_or_a_worded_item(entry, preamble):
        return []
    # `Rule: Do both:` leads into parts that have labels of their own.
    if any(map(is_unfinished, advice)):
        return []
    return advice


def _is_a_row_or_a_worded_item(entry: Entry, preamble: str) -> bool:
    """A row's other cells, and an item's own words, are what its advice is about."""
    if entry.is_whole_file or re.match(_HEADING, entry.text):
        return False
    # `| Clay | Dig wide |`
    if entry.text.startswith("|"):
        return True
    # `- Holes in clay` and, under it, `Fix: dig wide`
    return bool(preamble) or any(not field.label for field in entry.fields)


def _stays(part: Part, title: str, has_advice: bool) -> bool:
    if part.role in (Role.TRIGGER, Role.BOOKKEEPING):
        return False
    if part.role is Role.STORY and has_advice:
        return False
    if part.role is Role.ADVICE and has_advice:
        return True
    return not (title and repeats_title(part.field, title))


def repeats_title(field: Field, title: str) -> bool:
    """True of `Summary: Tar the cuts` under the title `Tar the cuts`, but not of `Never: Tar the cuts`."""
    return only_names_a_text(field.label) and _is_only(field.value, title)


def _footnotes(entry: Entry, parts: list[Part], kept: list[Part], other_text: str) -> list[Part]:
    """Notes such as `[^1]: not for rye` that the rule refers to but that stand in a part left out, or elsewhere."""
    notes: dict[str, Field] = {}
    own_text = entry.text.replace("\r\n", "\n") if entry.place.footnotes else ""
    for elsewhere in entry.place.footnotes:
        if elsewhere not in own_text:
            notes |= footnotes_in(Field("", None, elsewhere, "heading", 0, 0, 0))
    for part in parts:
        if part not in kept:
            notes |= footnotes_in(part.field)
    text = _paragraphs([other_text, *(part.field.value for part in kept)])
    found = []
    # A note may refer to another.
    while mark := next((mark for mark in notes if mark in text), None):
        note = notes.pop(mark)
        found.append(Part(note, Role.UNKNOWN))
        text += note.value
    return found


def _statements(kept: list[Part], preamble: str, has_advice: bool, has_headings: bool) -> list[Statement]:
    statements = [Statement(visible(preamble))] if preamble else []
    pieces_of_advice = sum(part.role is Role.ADVICE for part in kept)
    # Under `Anti-patterns`, or after another part, advice with no label would read as more of that.
    opens_plainly = has_advice and pieces_of_advice == 1 and not has_headings
    for part in kept:
        is_advice = part.role is Role.ADVICE
        needs_no_label = is_advice and opens_plainly and not statements and not is_correction(part.field.label)
        text = _worded(part.field, keeps_label=not needs_no_label)
        statements.append(Statement(visible(text), is_advice))
    return statements


def _worded(field: Field, keeps_label: bool) -> str:
    value = dedent(" " * field.indent + field.value)
    # `- **Action**: Cover` and, indented below it, the rest
    starts_beside_a_bullet = field.style == "bullet" and not field.indent
    if starts_beside_a_bullet and "\n" in value and not re.match(_STARTS_A_BLOCK, value):
        first, _, rest = value.partition("\n")
        value = f"{first}\n{dedent(rest)}"
    label = field.full_label
    # `Action (did not work)`
    if label and (keeps_label or has_remark(label)):
        return labelled(label, value)
    return value


def labelled(label: str, text: str) -> str:
    name = label.rstrip(":： ")
    colon = "：" if has_chinese(label) else ": "
    if re.match(_STARTS_A_BLOCK, text):
        colon = colon.rstrip() + "\n"
    return f"{name}{colon}{text}".rstrip()


def warns(label: str) -> bool:
    """Whether a label turns what stands under it into a warning, as `Never` and `Action (did not work)` do."""
    return any(re.search(pattern, label) for pattern in (_HOLDS_A_PROHIBITION, _NAMES_A_MISTAKE))


def as_warning(text: str) -> str:
    if not text or re.match(_FORBIDS, text):
        return text
    return labelled("避免" if has_chinese(text) else "Avoid", text)


def _lists_search_words(entry: Entry, when: list[Field]) -> bool:
    # `Keywords: frost` and, under it, `- Except: in a greenhouse`
    if any(holds_an_unknown_label(entry, field) for field in when):
        return False
    text = " ".join(field.value for field in when)
    # `Keywords: frost`
    if re.search(_SEARCH_WORDS, simplified(text[:24])):
        return True
    if text.endswith((".", "。")):
        return False
    # `frost, cold snap, ice, hail`
    phrases = [phrase for phrase in re.split(r"[,，、;；|\n]| / ", masked(text)) if phrase.strip()]
    return len(phrases) >= 4 and all(map(_is_short, phrases))


def _is_short(phrase: str) -> bool:
    chinese_characters = re.findall(CHINESE, phrase)
    return len(phrase.split()) <= 3 and len(chinese_characters) <= 6


def abridged(rule: Rule) -> tuple[str, bool]:
    """The action, or the first paragraphs of one that is all of a long lesson; and whether any is left out."""
    text = rule.action
    if rule.is_advice:
        return text, False
    opening = first_paragraphs(text, past=len(text) - len(rule.text))
    return opening, opening != text


def first_paragraphs(text: str, past: int = 0) -> str:
    """The opening of a long text, which ends at a paragraph's end beyond the offset `past`; or all of a short one."""
    if tokens(text) <= MOST_TOKENS_SHOWN:
        return text
    outline = scan(text)
    # A paragraph that ends in a colon leads into the next.
    gaps = [gap.start() for gap in re.finditer(r"(?<![:：])\n\s*\n", text)]
    ends = [gap for gap in gaps if gap > past and not outline.hides(gap)]
    if not ends:
        return text
    fitting = [end for end in ends if tokens(text[:end]) <= MOST_TOKENS_SHOWN]
    return text[: max(fitting, default=ends[0])]

"""A lesson as sentences, and a line that is made by picking some of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ct_tui.entries.one_line import ITEM, folded, joined, with_code_inline
from ct_tui.entries.roles import Role, parts_of
from ct_tui.entries.rule import derived_rule, labelled, repeats_title, warns
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.inline import masked
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.secrets import without_secrets
from ct_tui.model.entry import Entry

# `- Prune`, `## Why`, `| Clay |`, `**Fix**: …` or `✅ …`
_STARTS_A_BLOCK = rf"{ITEM}|#{{1,6}} |\||\*\*[^*]+(?:\*\*[:：]|[:：]\*\*)|[✅❌⚠]"
# `(see below. Twice)`, `「好。」` or `[Why? Notes]`
_BRACKETED = r"\([^()]{0,200}\)|（[^（）]{0,200}）|「[^「」]{0,200}」|\[[^][]{0,200}]"
_ABBREVIATION = r"(?i)\b(?:e\.g|i\.e|vs|cf|approx|incl|mrs?|dr|fig)\.|\b(?:etc|no)\.(?= (?-i:[a-z\d]))"
# The end of `Stop. Go` or `停。走`, but no dot of `v1.2.3`, `a.md` or `wait... then`, nor the mark in `a ? b`.
_SENTENCE_END = r"(?<![ .])[.!?]+(?<!\.\.)[\"'”’]*(?= )|[。！？]+[」』”）]*"
_STOPS = ".!?:;,。！？：；，、"
_CLAUSE_STARTS = rf"(?:^|(?<=[{_STOPS}(（])|(?<=[{_STOPS}] )|(?<=[{_STOPS}][\"'”’] )|(?<=[」』”）]))"
_CLAUSE_ENDS = rf"(?:[{_STOPS}]+|$|(?=[)）（]| \()|(?<=[\"'”’」』）]))"


class Sentence(NamedTuple):
    text: str
    label: str = ""  # of the part that it stands in
    is_heading: bool = False  # the title, or a heading above it

    @property
    def as_picked(self) -> str:
        """The words that go into a line. Under `Never`, they would say the opposite without their label."""
        return labelled(self.label, self.text) if warns(self.label) else self.text


def sentences_of(lesson: Entry) -> list[Sentence]:
    """All that the lesson's agent wrote, in order, without bookkeeping."""
    lesson = lesson.whole  # with any archived story
    rule = derived_rule(lesson)
    found = [Sentence(folded(text), is_heading=True) for text in (*rule.headings, rule.title) if text]
    found += map(Sentence, split_sentences(rule.preamble))
    for part in parts_of(lesson):
        field = part.field
        is_bookkeeping = part.role is Role.BOOKKEEPING and (field.meaning in BOOKKEEPING or field.style == "yaml")
        if not is_bookkeeping and not repeats_title(field, rule.title):
            found += [Sentence(text, visible(field.full_label)) for text in split_sentences(field.value)]
    found = found or [Sentence(lesson.title, is_heading=True)]
    return [sentence._replace(text=without_secrets(sentence.text)) for sentence in found]


def split_sentences(text: str) -> list[str]:
    """A Markdown text's sentences, each on one line. A list item, a table's row and a fence each end one."""
    sentences = []
    for block in map(folded, _blocks(without_secrets(visible(text.replace("\r\n", "\n"))))):
        uncuttable = masked(masked(masked(block), _BRACKETED), _ABBREVIATION)
        ends = [end.end() for end in re.finditer(_SENTENCE_END, uncuttable)]
        for start, end in zip([0, *ends], [*ends, len(block)], strict=True):
            sentences.append(block[start:end].strip())
    return [sentence for sentence in sentences if re.search(r"\w", sentence)]


def _blocks(text: str) -> Iterator[str]:
    lines: list[str] = []
    for raw in with_code_inline(text).split("\n"):
        line = re.sub(r"^(?:> ?)+", "", raw.strip())
        if not line or re.match(_STARTS_A_BLOCK, line):
            yield "\n".join(lines)
            lines = []
        lines.append(line)
    yield "\n".join(lines)


class Picking:
    """Which of a lesson's sentences are ticked, and what a tick does to the line."""

    def __init__(self, sentences: Sequence[Sentence], line: str) -> None:
        self.sentences = sentences
        self.ticked = set(self._places(line, range(len(sentences))))

    def toggle(self, number: int, line: str) -> str:
        """The line with this sentence put in, or taken out. One that was edited since stays."""
        if number not in self.ticked:
            self.ticked.add(number)
            return joined([line.rstrip(), self.sentences[number].as_picked], ". ", "。")
        place = self._places(line, sorted(self.ticked)).get(number)
        self.ticked.remove(number)
        if place is None:
            return line
        before = line[: place[0]]
        after = line[place[1] :].lstrip()
        if after:
            return before + after
        return before.rstrip(" :;,：；，、")

    def _places(self, line: str, numbers: Sequence[int]) -> dict[int, tuple[int, int]]:
        """Where each of these sentences stands in the line. A title that only repeats another sentence has no place."""

        def priority(number: int) -> tuple[bool, int]:
            return self.sentences[number].is_heading, -len(self.sentences[number].text)

        places = {}
        for number in sorted(numbers, key=priority):
            sentence = self.sentences[number]
            words = sentence.text.rstrip(_STOPS)
            if words not in line:
                continue
            label = rf"(?:{re.escape(sentence.label)}[:：] ?)?" if sentence.label else ""
            if found := re.search(_CLAUSE_STARTS + label + re.escape(words) + _CLAUSE_ENDS, line):
                places[number] = found.span()
                line = line[: found.start()] + "." * len(found[0]) + line[found.end() :]
        return places

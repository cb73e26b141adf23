"""Passages of instruction files that tell an agent what a lesson does."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.terms import count_terms
from ct_tui.analysis.vectors import TermIndex, Vector, cosine, unit
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.inline import without_bold
from ct_tui.markdown.marked_block import find_block
from ct_tui.markdown.scan import BOM, LineCounter, scan
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.lazy import lazy
from ct_tui.model.loading import InstructionFile

_LEAST = 0.29  # a wrong twin costs more than a missed one
_WORTH_A_LOOK = 0.15
_CANDIDATES = 8
_MOST_TWINS = 3
_FEWEST_SHARED = 2  # terms
_SHORTEST_SENTENCE = 4  # terms
_QUOTED = 80
_SENTENCE_END = r"(?<=[.!?;])\s+|[。；！\n]"
_STARTS = r"[ \t]*(?:[-*+] |\d{1,3}[.)] |\||#{1,6} )"  # "- ", "1. ", "|" or "## "
_ROW_OR_HEADING = r"[ \t]*(?:\||#{1,6} )[^\n]*"
_TEXT_LINE = r"[ \t]*\S[^\n]*"
# A table row, a heading, or a paragraph or list item with the lines that continue it.
_PASSAGE = re.compile(rf"(?m)^(?:{_ROW_OR_HEADING}|{_TEXT_LINE}(?:\n(?!{_STARTS}){_TEXT_LINE})*)")
# The sections that we write into CT's local rules, such as "## Pin the driver (learning P3)" and what is below it.
_OUR_SECTION = r"(?ms)^## [^\n]*(?:\(learning [^)\n]+\)|through ct-tui|透過 ct-tui).*?(?=^##? |\Z)"


class Twin(NamedTuple):
    path: Path
    line: int
    text: str

    @property
    def words(self) -> str:
        return " ".join(re.sub(r"^\W*?[-*+] ", "", without_bold(self.text)).split())

    @property
    def name(self) -> Reason:
        words = self.words if len(self.words) <= _QUOTED else self.words[:_QUOTED] + "…"
        return because("twin-at", path=self.path, line=self.line, words=words)


class _Passages(NamedTuple):
    found: list[Twin]
    counts: list[dict[int, int]]
    terms: TermIndex


def _passages_of(path: Path, text: str) -> Iterator[Twin]:
    """The passages that a person wrote in a file: not its headings, hidden text, or what we put there."""
    skipped = [*scan(text).hidden]
    skipped += (match.span() for match in re.finditer(_OUR_SECTION, text))
    with suppress(Refused):
        block = find_block(path, text)
        if block:
            skipped.append((block.start, block.end))
    for start, end in skipped:
        text = text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]
    lines = LineCounter(text)
    for match in _PASSAGE.finditer(text.replace(BOM, " ")):
        if not match[0].lstrip().startswith("#"):
            yield Twin(path, lines.at(match.start()), match[0].strip())


@lru_cache(maxsize=1)
def _passages(files: tuple[tuple[Path, str], ...]) -> _Passages:
    found = [passage for file in files for passage in _passages_of(*file)]
    counts: list[dict[int, int]] = [count_terms(passage.text) for passage in found]
    return _Passages(found, counts, TermIndex(counts))


class TwinFinder:
    def __init__(self, files: Iterable[InstructionFile], similarity: Similarity) -> None:
        self._files = tuple((file.path, file.text) for file in files)
        self._similarity = similarity
        self._found: dict[str, list[Twin]] = {}
        self._rarities: dict[int, float] = {}

    @lazy
    def _passages(self) -> _Passages:
        return _passages(self._files)

    def prepare(self) -> None:
        """Index the passages now, on this thread."""
        _ = self._passages

    def of(self, lesson: Entry) -> list[Twin]:
        """The lesson's twins, the likeliest first."""
        if not lesson.is_lesson or not self._passages.found:
            return []
        if lesson.ref not in self._found:
            self._found[lesson.ref] = [twin for score, twin in self._scored(lesson)[:_MOST_TWINS] if score >= _LEAST]
        return self._found[lesson.ref]

    def _scored(self, lesson: Entry) -> list[tuple[float, Twin]]:
        """The passages that resemble the lesson, with their scores, the best first.

        A score goes by the whole lesson, and by the sentence of its rule that fits best, since people copy just one.
        """
        whole = self._vector(self._similarity.counts_of(lesson))
        passages = self._passages
        alike = []
        for place in passages.terms.neighbours(whole, _CANDIDATES):
            theirs = self._vector(passages.counts[place])
            if len(whole.keys() & theirs.keys()) < _FEWEST_SHARED:
                continue
            score = cosine(whole, theirs)
            if score >= _WORTH_A_LOOK:
                alike.append((passages.found[place], theirs, score))
        if not alike:
            return []
        counted = map(count_terms, re.split(_SENTENCE_END, f"{lesson.title}\n{rule_of(lesson).advice}"))
        sentences = [self._vector(counts) for counts in counted if len(counts) >= _SHORTEST_SENTENCE]
        scored = []
        for twin, theirs, score in alike:
            best_sentence = max((cosine(each, theirs) for each in sentences), default=score)
            scored.append(((2 * score + best_sentence) / 3, twin))
        return sorted(scored, reverse=True)

    def _vector(self, counts: Mapping[int, float]) -> Vector:
        return unit({term: (1 + log(n)) * self._rarity(term) for term, n in counts.items()})

    def _rarity(self, term: int) -> float:
        """How unusual a term is among the lessons and the passages together."""
        if term not in self._rarities:
            size = len(self._similarity.entries) + len(self._passages.found)
            holders = self._similarity.index.frequency(term) + self._passages.terms.frequency(term)
            self._rarities[term] = log((size + 2) / (holders + 0.5))
        return self._rarities[term]

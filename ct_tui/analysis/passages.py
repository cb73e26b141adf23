"""The lines of an order that bear an entry out. A lesson cannot be its own proof."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from math import log, sqrt
from typing import NamedTuple

from ct_tui.analysis.terms import count_terms, find_spans
from ct_tui.analysis.vectors import TermIndex
from ct_tui.model.entry import Entry
from ct_tui.model.ids import find_mentions
from ct_tui.stores.tower.grammar.orders import Order, plain_line, without_report

_MOST_PASSAGES = 3
_LONGEST_PASSAGE = 240
_LONGEST_LINE = 2000
# Of a longer order, the lines at both ends are searched: the brief and the report.
_MOST_LINES = 4000
# A line is weighed as if it had this many more terms, so that a short one does not win by a word or two.
_PADDING = 15
# How likely proof is in each place, as against a plain line of the brief.
_IN_REPORT = 1.5
_IN_CODE = 0.75
_IN_HEADING = 0.5
_IN_TITLE = 0.3
_NEIGHBOURS = 0.25  # the share of its neighbours' scores that a line gains
# What a line must share with the entry, counted in terms that no other entry has.
_ENOUGH = 2.0
_ENOUGH_TO_BE_CLOSE = 3.0
_ENOUGH_TO_LEAD = 4.5
_ENOUGH_UNCITED = 5.0
_LONGEST_LABEL = 12
_TERSE = 10.0
_SHARE_OF_BEST = 0.3


class Passage(NamedTuple):
    line: int
    text: str
    spans: tuple[tuple[int, int], ...] = ()  # of the matching terms, as offsets into the text
    loose: bool = False  # it shares only a few words with the entry, or merely repeats it
    shared: float = 0.0  # how much it shares, by which the passages of different orders compare
    file: str = ""  # for a line of a commit's diff
    firm: bool = False  # it is enough to lead a card with


class CitingSentence(NamedTuple):
    order: Order
    line: int
    text: str


class _Line(NamedTuple):
    number: int
    text: str
    terms: Set[int]
    standing: float  # how likely proof is in a place like this
    is_code: bool = False


class PassageFinder:
    """Weighs each line by the terms it shares with one entry: those rare among the entries, and rare in the order."""

    def __init__(self, entry: Entry, counts: Mapping[int, float], entries: TermIndex) -> None:
        self._id = entry.id
        self._counts = counts
        self._entries = entries
        self._whole = sum(map(self._rarity, counts))

    def _rarity(self, term: int) -> float:
        return min(1.0, self._entries.rarity(term) / self._entries.greatest_rarity)

    def passages(self, order: Order, text: str, mention: str = "", uncited: bool = False) -> tuple[Passage, ...]:
        """The order's lines that bear the entry out, best first.

        An order that the entry does not cite must share more.
        """
        return self._best_of(_weigh_places(order, text), mention, uncited)

    def passages_of_diff(self, diff: str) -> tuple[Passage, ...]:
        """The lines that a commit added or removed and that bear the lesson out. Each file starts at `=== name`."""
        files: dict[int, str] = {}
        lines = []
        name = ""
        for number, row in enumerate(diff.split("\n")[: 4 * _MOST_LINES], 1):
            if row.startswith("=== "):
                name = row[4:]
            elif row[:1] in ("+", "-") and row[1:].strip():
                files[number] = name
                code = f"{row[0]} {row[1:_LONGEST_LINE].strip()}"
                standing = 1.0 if row[0] == "+" else _IN_CODE
                if name.endswith(".md"):
                    standing *= _IN_HEADING
                lines.append(_Line(number, code, count_terms(code).keys(), standing, is_code=True))
        return tuple(found._replace(file=files[found.line]) for found in self._best_of(lines[:_MOST_LINES]))

    def _best_of(self, lines: list[_Line], mention: str = "", uncited: bool = False) -> tuple[Passage, ...]:
        weights = self._weights(lines, mention)
        chosen = _best_apart(lines, self._scores(lines, weights))
        enough = _ENOUGH_UNCITED if uncited else _ENOUGH
        if not chosen or not self._says(chosen[0], enough):
            return ()
        return tuple(self._excerpt(line, weights) for line in chosen)

    def _weights(self, lines: list[_Line], mention: str) -> dict[int, float]:
        stressed = count_terms(mention)
        holders = Counter(term for line in lines for term in line.terms & self._counts.keys())
        weights = {}
        for term, holding in holders.items():
            emphasis = 1 + log(self._counts[term]) + (term in stressed)
            rarity_in_order = log((len(lines) + 2) / holding)
            weights[term] = emphasis * self._rarity(term) * rarity_in_order
        return weights

    def _scores(self, lines: list[_Line], weights: Mapping[int, float]) -> dict[int, float]:
        """Score each line that shares more than a word, by its number. Proof comes in runs, so neighbours add to it."""
        alone = {}
        eligible = []
        for line in lines:
            shared = line.terms & weights.keys()
            cites = self._cites(line.text)
            weight = sum(weights[term] for term in shared)
            if cites:
                weight += log(len(lines) + 2)
            alone[line.number] = line.standing * weight / sqrt(len(line.terms) + _PADDING)
            if cites or len(shared) >= 2:
                eligible.append(line.number)
        return {n: alone[n] + _NEIGHBOURS * (alone.get(n - 1, 0) + alone.get(n + 1, 0)) for n in eligible}

    def _says(self, line: _Line, enough: float) -> bool:
        """Whether the line shares enough with the entry. Of a terse entry, a good part of its few terms is enough."""
        return self._shared(line) >= enough * min(1, self._whole / _TERSE) or self._cites(line.text)

    def _shared(self, line: _Line) -> float:
        return sum(map(self._rarity, line.terms & self._counts.keys()))

    def _cites(self, text: str) -> bool:
        """Whether the line names the entry in a sentence.

        "The retry failed as P3 warns" counts. "P1, P3, P7" and "- P3: retry once" do not.
        """
        if self._id not in text or plain_line(text).startswith(self._id):
            return False
        named = {name for name, _ in find_mentions(text)}
        return self._id in named and len(named) <= 2

    def _excerpt(self, line: _Line, terms: Mapping[int, float]) -> Passage:
        text = line.text if line.is_code else plain_line(line.text)
        if len(text) > _LONGEST_PASSAGE:
            text = _cut_around(text, [start for start, _ in self._spans(text, terms)])
        # A line that opens with the entry's id only says the lesson again.
        is_loose = plain_line(line.text).startswith(self._id) or not self._says(line, _ENOUGH_TO_BE_CLOSE)
        # A line that is headed by the entry's id, or that names it outside a report, only hands the lesson on.
        named_at = [at for name, at in find_mentions(plain_line(line.text)) if name == self._id]
        restates = bool(named_at) and (named_at[0] < _LONGEST_LABEL or line.standing < _IN_REPORT)
        is_firm = not is_loose and not restates and self._says(line, _ENOUGH_TO_LEAD)
        return Passage(
            line=line.number,
            text=text,
            spans=self._spans(text, terms),
            loose=is_loose,
            shared=round(self._shared(line), 2),
            firm=is_firm,
        )

    def _spans(self, text: str, terms: Mapping[int, float]) -> tuple[tuple[int, int], ...]:
        spans = find_spans(terms, text)
        own = [(start, start + len(name)) for name, start in find_mentions(text) if name == self._id]
        apart = [(start, end) for start, end in own if all(start >= b or end <= a for a, b in spans)]
        return tuple(sorted(spans + apart))


def _best_apart(lines: list[_Line], scores: Mapping[int, float]) -> list[_Line]:
    """The best few lines, no two of which are neighbours or say the same."""
    chosen: list[_Line] = []
    scored = [line for line in lines if line.number in scores]
    for line in sorted(scored, key=lambda line: -scores[line.number]):
        if len(chosen) == _MOST_PASSAGES:
            break
        if chosen and scores[line.number] < _SHARE_OF_BEST * scores[chosen[0].number]:
            break
        if all(abs(line.number - other.number) > 1 and line.text != other.text for other in chosen):
            chosen.append(line)
    return chosen


def _cut_around(text: str, marks: list[int]) -> str:
    """The stretch that holds the most marks, in whole words."""
    reach = _LONGEST_PASSAGE * 3 // 4
    first = max(marks, key=lambda start: sum(start <= mark < start + reach for mark in marks), default=0)
    start = max(0, min(first - _LONGEST_PASSAGE // 6, len(text) - _LONGEST_PASSAGE))
    piece = text[start : start + _LONGEST_PASSAGE]
    if start + _LONGEST_PASSAGE < len(text):
        piece = re.sub(r" [!-~]{0,20}$", "", piece) + "…"
    if start:
        piece = "…" + re.sub(r"^[!-~]{0,20} ", "", piece)
    return piece


def _own_lines(order: Order, text: str) -> Iterator[tuple[int, str]]:
    lines = text.split("\n")
    if order.shares_its_file:
        lines = lines[order.line - 1 : order.last_line]
    return enumerate(lines, order.line)


def _weigh_places(order: Order, text: str) -> list[_Line]:
    """The order's lines, each with how likely proof is in its place."""
    brief = without_report(text)
    last_of_brief = brief.count("\n") + 1 if brief != text else None
    found = []
    in_code = False
    for number, line in _own_lines(order, text):
        if line.lstrip().startswith(("```", "~~~")):
            in_code = not in_code
        elif line.strip():
            standing = _standing(order, number, line, in_code)
            if last_of_brief and number > last_of_brief:
                standing *= _IN_REPORT
            found.append((number, line[:_LONGEST_LINE], standing))
    del found[_MOST_LINES // 2 : -_MOST_LINES // 2]
    return [_Line(number, line, count_terms(line).keys(), standing) for number, line, standing in found]


def _standing(order: Order, number: int, line: str, in_code: bool) -> float:
    title = order.metadata.title
    if number == order.line or (title and line.rstrip(" |\r").endswith(title)):
        return _IN_TITLE
    if in_code:
        return _IN_CODE
    if line.startswith("#"):
        return _IN_HEADING
    return 1.0


def citations_of(entry_id: str, order: Order, text: str) -> list[CitingSentence]:
    return [
        CitingSentence(order, number, plain_line(line[:_LONGEST_LINE]))
        for number, line in _own_lines(order, text)
        if entry_id in line and any(name == entry_id for name, _ in find_mentions(line))
    ]

"""Entries that say much the same thing."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from math import sqrt
from typing import NamedTuple

from ct_tui.analysis.repeats import Corpus, Repeats
from ct_tui.analysis.terms import as_written, count_terms
from ct_tui.analysis.vectors import (
    Keeper,
    Packed,
    TermIndex,
    Vector,
    combined,
    cosine,
    entry_fingerprint,
    fingerprint,
    shared_terms,
    unit,
)
from ct_tui.model.entry import Entry
from ct_tui.model.lazy import lazy
from ct_tui.model.pace import paced

SIMILAR = 0.11
NEAR_DUPLICATE = 0.18
SAME_SIGHTING = 0.45
RELATED_SIGHTING = 0.22
_TITLE_WEIGHT = 2
_SAME_TITLE = 0.7  # the share of two titles' terms
_CANDIDATES = 8
# Whoever asks about more entries than this is going through them all.
_ASKED_ONE_BY_ONE = 8


class Likeness(NamedTuple):
    entry: Entry
    score: float


class _Terms(NamedTuple):
    """What likeness needs of one entry."""

    key: bytes  # stays the same through a decision, which changes no prose
    whole: Packed
    headline: Packed


class _AllTerms(NamedTuple):
    entries: list[bytes]  # their fingerprints
    of_each: list[_Terms]
    key: bytes
    terms: TermIndex


_Neighbours = list[tuple[int, float]]


def _terms_of(entry: Entry) -> _Terms:
    title = entry.title
    trigger = entry.value("trigger")
    prose = entry.prose
    # The prose holds the title and trigger once already; they say best what an entry is about.
    whole = count_terms("\n".join([title] * _TITLE_WEIGHT + [trigger, prose]))
    key = fingerprint(title, trigger, entry.value("action"), prose)
    return _Terms(key, Packed(whole), Packed(count_terms(f"{title}\n{trigger}")))


class Similarity:
    def __init__(self, entries: list[Entry], keeper: Keeper) -> None:
        self.entries = entries
        self._keeper = keeper
        self._places = {entry.ref: index for index, entry in enumerate(entries)}
        self._neighbours: list[_Neighbours] | None = None
        self._asked = 0

    @lazy
    def _kept(self) -> _AllTerms:
        keys = list(map(entry_fingerprint, paced(self.entries)))

        def build(old: _AllTerms | None) -> _AllTerms:
            known = dict(zip(old.entries, old.of_each, strict=True)) if old else {}
            keyed = zip(keys, self.entries, strict=True)
            of_each = [known.get(key) or _terms_of(entry) for key, entry in paced(keyed)]
            key = combined(each.key for each in of_each)
            terms = old.terms if old and old.key == key else TermIndex(each.whole.terms for each in of_each)
            return _AllTerms(keys, of_each, key, terms)

        return self._keeper.remember("terms", combined(keys), build)

    @property
    def index(self) -> TermIndex:
        return self._kept.terms

    @lazy
    def repeats(self) -> Repeats:
        keys = [each.key for each in self._kept.of_each]
        counts = [each.whole for each in self._kept.of_each]
        # No method of ours, which would make a cycle and keep an outdated index in memory.
        share_a_subject = partial(_share_a_subject, self.index)
        return Repeats(Corpus(self.entries, keys, counts, self.index, share_a_subject), self._keeper)

    def vector_of(self, text: str) -> Vector:
        return self.index.vector(count_terms(text))

    def counts_of(self, entry: Entry) -> Mapping[int, float]:
        place = self._places.get(entry.ref)
        if place is not None and self.entries[place].text == entry.text:
            return self._kept.of_each[place].whole.unpacked()
        return _terms_of(entry).whole.unpacked()

    def _vectors(self, place: int) -> tuple[Packed, Packed]:
        _, whole, headline = self._kept.of_each[place]
        return Packed(self.index.vector(whole.unpacked())), Packed(self.index.vector(headline.unpacked()))

    def prepare(self) -> None:
        """Compare every entry at once, which is quicker than asking `like` of each, and is kept between runs."""

        def build(_: object) -> list[_Neighbours]:
            vectors = cache(self._vectors)
            return [self._compare(place, vectors) for place in paced(range(len(self.entries)))]

        if self._neighbours is None:
            self._neighbours = self._keeper.remember("neighbours", self._kept.key, build)

    def like(self, entry: Entry, least: float = SIMILAR) -> list[Likeness]:
        place = self._places.get(entry.ref)
        if place is None:
            return []
        self._asked += 1
        if self._asked > _ASKED_ONE_BY_ONE:
            self.prepare()
        neighbours = self._neighbours[place] if self._neighbours else self._compare(place, self._vectors)
        return [Likeness(self.entries[other], score) for other, score in neighbours if score >= least]

    def _compare(self, place: int, vectors: Callable[[int], tuple[Packed, Packed]]) -> _Neighbours:
        """The places of the entries that are like the one at this place, with their scores, the likeliest first."""
        whole, headline = (part.unpacked() for part in vectors(place))
        found = []
        for other in self.index.neighbours(whole, _CANDIDATES, own=place):
            theirs, their_headline = (part.unpacked() for part in vectors(other))
            score = (2 * cosine(whole, theirs) + cosine(headline, their_headline)) / 3
            if score >= SIMILAR and _is_more_than_a_word(whole, theirs):
                ceiling = _without_boilerplate(self.index, self.entries[place], self.entries[other])
                found.append((other, min(score, ceiling)))
        return sorted((pair for pair in found if pair[1] >= SIMILAR), key=lambda pair: -pair[1])

    def shared(self, a: Entry, b: Entry) -> list[str]:
        first, second = (self.index.vector(self.counts_of(entry)) for entry in (a, b))
        return as_written(shared_terms(first, second, 10), a.prose)[:5]

    def resembling(self, title: str, text: str, least: float = SAME_SIGHTING) -> list[Likeness]:
        """Entries that a new sighting repeats, in its title or as a whole."""
        whole = self.vector_of(f"{title}\n{text}")
        headline = self.vector_of(title)
        found = []
        for place in self.index.neighbours(whole, 3 * _CANDIDATES):
            entry = self.entries[place]
            theirs = self.index.vector(self._kept.of_each[place].whole.unpacked())
            parts = map(self.vector_of, (entry.title, entry.value("summary")))
            score = max(cosine(whole, theirs), *(_overlap(headline, part) for part in parts))
            if score >= least and _is_more_than_a_word(whole, theirs):
                found.append(Likeness(entry, score))
        return sorted(found, key=lambda likeness: -likeness.score)

    def groups(
        self, entries: list[Entry], least: float, are_apart: Callable[[Entry, Entry], bool] | None = None
    ) -> list[list[Entry]]:
        """Split these entries into groups of two or more that are linked by likeness."""
        group_of = {entry.ref: [entry] for entry in entries}
        if len(entries) > _ASKED_ONE_BY_ONE:
            self.prepare()
        for entry in entries:
            for other, _ in self.like(entry, least):
                if are_apart and are_apart(entry, other):
                    continue
                if other.ref in group_of and group_of[other.ref] is not group_of[entry.ref]:
                    small, large = sorted((group_of[entry.ref], group_of[other.ref]), key=len)
                    large += small
                    group_of.update(dict.fromkeys((member.ref for member in small), large))
        distinct = {id(group): group for group in group_of.values() if len(group) > 1}
        return [sorted(group, key=lambda entry: self._places[entry.ref]) for group in distinct.values()]


def _share_a_subject(index: TermIndex, one: Entry, other: Entry) -> bool:
    titles = (dict.fromkeys(count_terms(entry.title), 1.0) for entry in (one, other))
    return cosine(*map(unit, titles)) > _SAME_TITLE or _without_boilerplate(index, one, other) >= SIMILAR


def _without_boilerplate(index: TermIndex, one: Entry, other: Entry) -> float:
    """The likeness of two entries less the lines that both have word for word, or 1 if they share a subject."""

    def likeness(text: str, other_text: str) -> float:
        return cosine(index.vector(count_terms(text)), index.vector(count_terms(other_text)))

    ours = [line.strip() for line in one.prose.split("\n")]
    theirs = [line.strip() for line in other.prose.split("\n")]
    common = (set(ours) & set(theirs)) - {""}
    same_rule = all(one.value(name) and one.value(name) == other.value(name) for name in ("trigger", "action"))
    if not common or same_rule or likeness(one.title, other.title) >= SIMILAR:
        return 1.0
    only_ours = "\n".join(line for line in ours if line not in common)
    only_theirs = "\n".join(line for line in theirs if line not in common)
    return likeness(only_ours, only_theirs)


def _is_more_than_a_word(a: Vector, b: Vector) -> bool:
    return len(a.keys() & b.keys()) >= 2


def _overlap(a: Vector, b: Vector) -> float:
    """The likeness of two titles. It counts shared terms too, since one rare word would swamp the cosine."""
    usual_size = sqrt(len(a) * len(b)) or 1
    shared = len(a.keys() & b.keys()) / usual_size
    return max(cosine(a, b), shared - 0.1)

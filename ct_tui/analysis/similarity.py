"""Entries that say much the same thing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from ct_tui.analysis.terms import as_written, count_terms
from ct_tui.analysis.vectors import Packed, TermIndex, Vector, cosine, shared_terms
from ct_tui.model.entry import Entry

SIMILAR = 0.11
NEAR_DUPLICATE = 0.18
SAME_SIGHTING = 0.45
RELATED_SIGHTING = 0.22
_TITLE_WEIGHT = 2
_CANDIDATES = 8


class Likeness(NamedTuple):
    entry: Entry
    score: float


def entry_terms(entry: Entry) -> Counter[int]:
    # The prose holds the title and trigger once already; they say best what an entry is about.
    return count_terms("\n".join([entry.title] * _TITLE_WEIGHT + [entry.value("trigger"), entry.prose]))


class Similarity:
    def __init__(self, entries: list[Entry], previous: "Similarity | None" = None) -> None:
        self.entries = entries
        self._places = {entry.ref: index for index, entry in enumerate(entries)}
        self._digests = [entry.prose_digest for entry in entries]
        self._near: dict[int, list[tuple[int, float]]] = {}
        if previous and previous._digests == self._digests:
            # A decision changes no prose, so nothing needs working out again.
            self.__dict__ = previous.__dict__ | {"entries": entries, "_places": self._places}
            return
        known = dict(zip(previous._digests, previous.counts, strict=True)) if previous else {}
        self.counts: list[Packed] = [known.get(entry.prose_digest) or Packed(entry_terms(entry)) for entry in entries]

    @cached_property
    def index(self) -> TermIndex:
        return TermIndex(counts.terms for counts in self.counts)

    @cached_property
    def _vectors(self) -> list[Packed]:
        return [Packed(self.index.vector(counts.unpacked())) for counts in self.counts]

    @cached_property
    def _headlines(self) -> list[Packed]:
        return [Packed(self.vector_of(f"{entry.title}\n{entry.value('trigger')}")) for entry in self.entries]

    def vector_of(self, text: str) -> Vector:
        return self.index.vector(count_terms(text))

    def counts_of(self, entry: Entry) -> Mapping[int, float]:
        place = self._places.get(entry.ref)
        return self.counts[place].unpacked() if place is not None else entry_terms(entry)

    def like(self, entry: Entry, least: float = SIMILAR) -> list[Likeness]:
        place = self._places.get(entry.ref)
        if place is None:
            return []
        if place not in self._near:
            self._near[place] = sorted(self._score_neighbours(place), key=lambda pair: -pair[1])
        return [Likeness(self.entries[other], score) for other, score in self._near[place] if score >= least]

    def _score_neighbours(self, place: int) -> Iterator[tuple[int, float]]:
        whole, headline = self._vectors[place].unpacked(), self._headlines[place].unpacked()
        for other in self.index.neighbours(whole, _CANDIDATES, own=place):
            theirs = self._vectors[other].unpacked()
            score = (2 * cosine(whole, theirs) + cosine(headline, self._headlines[other].unpacked())) / 3
            if score >= SIMILAR and _is_more_than_a_word(whole, theirs):
                yield other, score

    def shared(self, a: Entry, b: Entry) -> list[str]:
        first, second = (self._vectors[self._places[entry.ref]].unpacked() for entry in (a, b))
        return as_written(shared_terms(first, second, 10), a.prose)[:5]

    def resembling(self, title: str, text: str, least: float = SAME_SIGHTING) -> list[Likeness]:
        """Entries that a new sighting repeats, in its title or as a whole."""
        whole, headline, found = self.vector_of(f"{title}\n{text}"), self.vector_of(title), []
        for place in self.index.neighbours(whole, 3 * _CANDIDATES):
            entry, theirs = self.entries[place], self.index.vector(self.counts[place].unpacked())
            parts = map(self.vector_of, (entry.title, entry.value("summary")))
            score = max(cosine(whole, theirs), *(_overlap(headline, part) for part in parts))
            if score >= least and _is_more_than_a_word(whole, theirs):
                found.append(Likeness(entry, score))
        return sorted(found, key=lambda likeness: -likeness.score)

    def groups(self, entries: list[Entry], least: float) -> list[list[Entry]]:
        """Those of these entries that are linked by likeness, two or more to a group."""
        group_of = {entry.ref: [entry] for entry in entries}
        for entry in entries:
            for other, _ in self.like(entry, least):
                if other.ref in group_of and group_of[other.ref] is not group_of[entry.ref]:
                    small, large = sorted((group_of[entry.ref], group_of[other.ref]), key=len)
                    large += small
                    group_of.update(dict.fromkeys((member.ref for member in small), large))
        distinct = {id(group): group for group in group_of.values() if len(group) > 1}
        return [sorted(group, key=lambda entry: self._places[entry.ref]) for group in distinct.values()]


def _is_more_than_a_word(a: Vector, b: Vector) -> bool:
    return len(a.keys() & b.keys()) >= 2


def _overlap(a: Vector, b: Vector) -> float:
    """For titles, where one unseen word would outweigh all that is shared."""
    return max(cosine(a, b), len(a.keys() & b.keys()) / (sqrt(len(a) * len(b)) or 1) - 0.1)

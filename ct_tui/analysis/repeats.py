"""Lessons that tell the agent to do the same thing, as against those that only share a subsystem's words."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from math import log, sqrt
from typing import NamedTuple

from ct_tui.analysis.terms import count_terms
from ct_tui.analysis.vectors import Keeper, Packed, TermIndex, Vector, combined, cosine, unit
from ct_tui.entries.rule import derived_rule
from ct_tui.model.entry import Entry
from ct_tui.model.lazy import lazy

_SAME = 0.43  # two lessons that score this are a repeat
_RESEMBLES = 0.25  # and every two members of a group score this at least
_WORTH_A_LOOK = 0.28  # the whole texts' cosine, below which the rules are not read
_FEWEST_SHARED = 3  # terms
_LONG = 60  # terms. Longer texts share more of them by chance
_LENGTH_EXPONENT = 0.3  # two texts of four times that length keep two thirds of their score
_CANDIDATES, _CANDIDATES_OF_ONE = 8, 64
_COMPARED = 8  # of each group's members when two groups join, so that a huge group costs no more than its size

_Links = dict[bytes, dict[bytes, float]]  # by the keys of their texts


class Corpus(NamedTuple):
    entries: Sequence[Entry]
    keys: Sequence[bytes]  # of each one's text
    counts: Sequence[Packed]
    terms: TermIndex
    share_a_subject: Callable[[Entry, Entry], bool]  # as against only a template's lines


def _weighed(counts: Mapping[int, float]) -> Vector:
    """Without rarity: the words of a lesson that was written seven times are common for that very reason."""
    return unit({term: 1 + log(count) for term, count in counts.items()})


def _rule_vector(lesson: Entry) -> Vector:
    rule = derived_rule(lesson)
    return _weighed(count_terms(f"{lesson.title}\n{rule.trigger}\n{rule.advice}"))


class Repeats:
    def __init__(self, corpus: Corpus, keeper: Keeper) -> None:
        self._corpus, self._keeper = corpus, keeper
        self._places = {entry.ref: place for place, entry in enumerate(corpus.entries)}
        self._with_key: dict[bytes, list[int]] = {}
        for place, (key, entry) in enumerate(zip(corpus.keys, corpus.entries, strict=True)):
            if entry.is_lesson:
                self._with_key.setdefault(key, []).append(place)
        self._wholes: dict[int, Packed] = {}
        self._rules: dict[int, Packed] = {}

    def _whole(self, place: int) -> Vector:
        if place not in self._wholes:
            self._wholes[place] = Packed(_weighed(self._corpus.counts[place].unpacked()))
        return self._wholes[place].unpacked()

    def _rule(self, place: int) -> Vector:
        if place not in self._rules:
            self._rules[place] = Packed(_rule_vector(self._corpus.entries[place]))
        return self._rules[place].unpacked()

    def _score(self, one: int, other: int, least_whole: float = 0.0) -> float:
        return self._score_against(self._whole(one), partial(self._rule, one), other, least_whole)

    def _score_against(self, ours: Vector, our_rule: Callable[[], Vector], other: int, least_whole: float) -> float:
        """The geometric mean of two cosines: the whole lessons', and that of their titles and advice."""
        theirs = self._whole(other)
        if (whole := cosine(ours, theirs)) <= least_whole or len(ours.keys() & theirs.keys()) < _FEWEST_SHARED:
            return 0.0
        allowance: float = min(1.0, _LONG / min(len(ours), len(theirs))) ** _LENGTH_EXPONENT
        return sqrt(whole * cosine(our_rule(), self._rule(other))) * allowance

    def of_an_outsider(self, lesson: Entry, counts: Mapping[int, float]) -> dict[int, float]:
        """The scores, by place, of those that repeat a lesson which need not be among them, the likeliest first."""
        entries, _, _, terms, share_a_subject = self._corpus
        whole, rule = _weighed(counts), cache(partial(_rule_vector, lesson))
        near = terms.neighbours(terms.vector(counts), _CANDIDATES_OF_ONE)
        scored = sorted((-self._score_against(whole, rule, other, _WORTH_A_LOOK), other) for other in near)
        return {other: -score for score, other in scored if -score >= _SAME and share_a_subject(lesson, entries[other])}

    def _found_for(self, place: int, candidates: int) -> dict[bytes, float]:
        entries, keys, _, terms, share_a_subject = self._corpus
        near = terms.neighbours(terms.vector(self._corpus.counts[place].unpacked()), candidates, own=place)
        scored = ((other, self._score(place, other, _WORTH_A_LOOK)) for other in near if entries[other].is_lesson)
        return {keys[o]: score for o, score in scored if score >= _SAME and share_a_subject(entries[place], entries[o])}

    @lazy
    def _links(self) -> _Links:
        def build(old: _Links | None) -> _Links:
            """A score depends on the two lessons alone, so only new ones are looked at."""
            known = {key: links for key, links in (old or {}).items() if key in self._with_key}
            links = {key: {k: score for k, score in known.get(key, {}).items() if k in known} for key in self._with_key}
            for key in (key for key in self._with_key if key not in known):
                for other, score in self._found_for(self._with_key[key][0], _CANDIDATES).items():
                    if other != key:
                        links[key][other] = links[other][key] = score
            return links

        return self._keeper.remember("repeats", combined(sorted(self._with_key)), build)

    def of(self, lesson: Entry, thoroughly: bool = False) -> list[Entry]:
        """Active or not, the likeliest first. Only `thoroughly` finds all of a dozen or more."""
        if (place := self._places.get(lesson.ref)) is None or not lesson.is_lesson:
            return []
        key = self._corpus.keys[place]
        links = self._links[key] | (self._found_for(place, _CANDIDATES_OF_ONE) if thoroughly else {}) | {key: 1.0}
        places = (
            at
            for each in sorted(links, key=lambda each: -links[each])
            for at in self._with_key[each][:_CANDIDATES_OF_ONE]
        )
        return [self._corpus.entries[other] for other in places if other != place]

    def groups(self, lessons: Sequence[Entry], are_apart: Callable[[Entry, Entry], bool]) -> list[list[Entry]]:
        """Two groups join only if their members all resemble each other, so that none is a chain."""
        entries, keys = self._corpus.entries, self._corpus.keys
        group_of = {place: [place] for lesson in lessons if (place := self._places.get(lesson.ref)) is not None}
        pairs = [
            (-score, other, place)
            for place in group_of
            for key, score in (self._links[keys[place]] | {keys[place]: 1.0}).items()
            for other in [each for each in self._with_key[key][:_CANDIDATES_OF_ONE] if each in group_of][:_CANDIDATES]
            if other < place
        ]

        def resemble(one: int, other: int) -> bool:
            is_linked = keys[one] == keys[other] or keys[other] in self._links[keys[one]]
            return not are_apart(entries[one], entries[other]) and (is_linked or self._score(one, other) >= _RESEMBLES)

        for _, one, other in sorted(pairs):
            small, large = sorted((group_of[one], group_of[other]), key=len)
            if small is large or are_apart(entries[one], entries[other]):
                continue
            if all(resemble(ours, theirs) for ours in small[:_COMPARED] for theirs in large[:_COMPARED]):
                large += small
                group_of.update(dict.fromkeys(small, large))
        found = {id(group): group for group in group_of.values() if len(group) > 1}
        return [[entries[place] for place in sorted(group)] for group in found.values()]

"""Lessons that tell the agent to do the same thing, as against those that only share a subsystem's words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from math import log, sqrt
from typing import NamedTuple

from ct_tui.analysis.terms import count_terms
from ct_tui.analysis.vectors import Keeper, Packed, TermIndex, Vector, combined, cosine, unit
from ct_tui.entries.rule import derived_rule
from ct_tui.model.entry import Entry
from ct_tui.model.lazy import lazy
from ct_tui.model.pace import paced

_SAME = 0.43  # two lessons that score this are a repeat
_RESEMBLES = 0.25  # and every two members of a group score this at least
_WORTH_A_LOOK = 0.28  # the whole texts' cosine, below which the rules are not read
_FEWEST_SHARED = 3  # terms
_LONG = 60  # terms. Longer texts share more of them by chance
_LENGTH_EXPONENT = 0.3  # two texts of four times that length keep two thirds of their score
_CANDIDATES = 8
_CANDIDATES_OF_ONE = 64
_COMPARED = 8  # of each group's members when two groups join, so that a huge group costs no more than its size

_Links = dict[bytes, dict[bytes, float]]  # by the keys of their texts


class Corpus(NamedTuple):
    entries: Sequence[Entry]
    keys: Sequence[bytes]  # of each one's text
    counts: Sequence[Packed]
    terms: TermIndex
    share_a_subject: Callable[[Entry, Entry], bool]  # as against only a template's lines


def _weighed(counts: Mapping[int, float]) -> Vector:
    """A unit vector that ignores rarity: the words of a lesson written seven times are common for that very reason."""
    return unit({term: 1 + log(count) for term, count in counts.items()})


def _rule_vector(lesson: Entry) -> Vector:
    rule = derived_rule(lesson)
    return _weighed(count_terms(f"{lesson.title}\n{rule.trigger}\n{rule.advice}"))


class Repeats:
    def __init__(self, corpus: Corpus, keeper: Keeper) -> None:
        self._corpus = corpus
        self._keeper = keeper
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
        whole = cosine(ours, theirs)
        if whole <= least_whole or len(ours.keys() & theirs.keys()) < _FEWEST_SHARED:
            return 0.0
        allowance: float = min(1.0, _LONG / min(len(ours), len(theirs))) ** _LENGTH_EXPONENT
        return sqrt(whole * cosine(our_rule(), self._rule(other))) * allowance

    def of_an_outsider(self, lesson: Entry, counts: Mapping[int, float]) -> dict[int, float]:
        """The scores, by place, of the entries that repeat a lesson from outside the corpus, the likeliest first."""
        corpus = self._corpus
        whole = _weighed(counts)
        rule = cache(partial(_rule_vector, lesson))
        near = corpus.terms.neighbours(corpus.terms.vector(counts), _CANDIDATES_OF_ONE)
        scores = {other: self._score_against(whole, rule, other, _WORTH_A_LOOK) for other in near}
        found = {}
        for other in sorted(scores, key=lambda place: (-scores[place], place)):
            if scores[other] >= _SAME and corpus.share_a_subject(lesson, corpus.entries[other]):
                found[other] = scores[other]
        return found

    def _found_for(self, place: int, candidates: int) -> dict[bytes, float]:
        """The scores, by key, of the lessons that repeat the one at this place."""
        corpus = self._corpus
        query = corpus.terms.vector(corpus.counts[place].unpacked())
        found = {}
        for other in corpus.terms.neighbours(query, candidates, own=place):
            if not corpus.entries[other].is_lesson:
                continue
            score = self._score(place, other, _WORTH_A_LOOK)
            if score >= _SAME and corpus.share_a_subject(corpus.entries[place], corpus.entries[other]):
                found[corpus.keys[other]] = score
        return found

    @lazy
    def _links(self) -> _Links:
        def build(old: _Links | None) -> _Links:
            # A score depends on the two lessons alone, so only new ones are looked at.
            known = {key: links for key, links in (old or {}).items() if key in self._with_key}
            links: _Links = {}
            for key in self._with_key:
                links[key] = {other: score for other, score in known.get(key, {}).items() if other in known}
            for key, places in paced(self._with_key.items()):
                if key in known:
                    continue
                for other, score in self._found_for(places[0], _CANDIDATES).items():
                    if other != key:
                        links[key][other] = score
                        links[other][key] = score
            return links

        return self._keeper.remember("repeats", combined(sorted(self._with_key)), build)

    def of(self, lesson: Entry, thoroughly: bool = False) -> list[Entry]:
        """The lesson's repeats, active or not, the likeliest first. Only `thoroughly` finds all of a dozen or more."""
        place = self._places.get(lesson.ref)
        if place is None or not lesson.is_lesson:
            return []
        key = self._corpus.keys[place]
        links = dict(self._links[key])
        if thoroughly:
            links |= self._found_for(place, _CANDIDATES_OF_ONE)
        links[key] = 1.0  # its doubles
        places = []
        for linked in sorted(links, key=lambda each: -links[each]):
            places += self._with_key[linked][:_CANDIDATES_OF_ONE]
        return [self._corpus.entries[other] for other in places if other != place]

    def _linked_pairs(self, places: Collection[int]) -> list[tuple[float, int, int]]:
        """The pairs of repeats among these places, each led by its negated score, so that the likeliest sorts first."""
        pairs = []
        for place in places:
            own_key = self._corpus.keys[place]
            links = self._links[own_key] | {own_key: 1.0}
            for key, score in links.items():
                others = [each for each in self._with_key[key][:_CANDIDATES_OF_ONE] if each in places]
                pairs += [(-score, other, place) for other in others[:_CANDIDATES] if other < place]
        return pairs

    def groups(self, lessons: Sequence[Entry], are_apart: Callable[[Entry, Entry], bool]) -> list[list[Entry]]:
        """The groups of repeats. Two join only if their members all resemble each other, so that none is a chain."""
        entries = self._corpus.entries
        keys = self._corpus.keys
        places = [self._places[lesson.ref] for lesson in lessons if lesson.ref in self._places]
        group_of = {place: [place] for place in places}
        pairs = self._linked_pairs(group_of)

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

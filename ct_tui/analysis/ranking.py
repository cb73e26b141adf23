"""How well each entry fits a text. A sentence and a whole work order need different methods.

A ranker knows entries by their places only, so that it can be kept between runs.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from math import cbrt, hypot, inf, log, sqrt
from operator import mul
from typing import NamedTuple

from ct_tui.analysis.terms import count_characters, count_name_parts, count_terms, in_one_script, is_character
from ct_tui.analysis.vectors import Frequencies, Packed, Vector, unit
from ct_tui.model.entry import Entry
from ct_tui.stores.tower.grammar.orders import without_report

_SATURATION = 2.0  # BM25's k1
_LENGTH_DISCOUNT = 0.75  # BM25's b
# Code, paths and error names are written in Latin letters, and are surer than a pair of characters or a single one.
_LATIN_WEIGHT = 2.0
_CHARACTER_WEIGHT = 0.6
_NAME_PART_WEIGHT = 0.5
# What a sure fit scores, counted in terms that no other entry has, for a sentence of the usual number of terms.
_SURE_SCORE = 5.0
_USUAL_TERMS = 40
_SHARE_OF_BEST = 0.6
# Any task may be put in these words. A small project has too few entries to show that they say nothing.
_CT_WORDS = r"(?i)\bwork[ -]orders?\b|工单"

_TYPICAL_DISCOUNT = 0.25
_LEAST_COSINE = 0.06
_LEAST_COVERAGE = 0.1


class Fit(NamedTuple):
    place: int
    score: float
    shared: Vector  # what each shared term says for it
    is_sure: bool


def _about(entry: Entry) -> str:
    # The prose holds the title and trigger once already; they say best what an entry is about.
    return in_one_script("\n".join([entry.title, entry.title, entry.value("trigger"), entry.prose]))


def _task_counts(text: str) -> Vector:
    counts: Vector = {**count_characters(text), **count_terms(text)}
    for term, n in count_name_parts(text).items():
        counts[term] = counts.get(term, 0) + n * _NAME_PART_WEIGHT
    return counts


def task_terms(entry: Entry, order_names: str) -> Packed:
    """The terms by which a task finds an entry.

    Orders' files are named in English, which lets an English task find a Chinese lesson that cites them.
    """
    counts = _task_counts(_about(entry))
    for term in count_terms(order_names):
        counts[term] = counts.get(term, 0) + 1
    return Packed(counts)


def draft_terms(entry: Entry) -> Packed:
    return Packed(count_terms(_about(entry)))


def brief_terms(order: str) -> Packed:
    return Packed(count_terms(in_one_script(without_report(order))))


class TaskRanker:
    """BM25, for a task in a sentence or two."""

    def __init__(self, keys: list[bytes], entries: list[Packed]) -> None:
        self.keys = keys
        self.entries = entries
        self._holders = Frequencies(Counter(term for entry in entries for term in entry.terms))
        lengths = [sum(entry.values) for entry in entries]
        usual = sum(lengths) / len(lengths) if any(lengths) else 1
        self._damping = [_SATURATION * (1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * n / usual) for n in lengths]

    def _rarity(self, holders: int) -> float:
        """1 for a term of one entry. In a handful of entries, even a term that all of them have says something."""
        size = len(self.entries) + 2
        return log(size / (max(holders, 1) + 0.5)) / log(size / 1.5)

    def _term_weights(self, task: str) -> Vector:
        latin = _task_counts(task.encode("ascii", "replace").decode())
        weights = {}
        for term, count in _task_counts(task).items():
            weight = min(1, count) * self._rarity(self._holders[term])
            if term in latin:
                weight *= _LATIN_WEIGHT
            elif is_character(term):
                weight *= _CHARACTER_WEIGHT
            weights[term] = weight
        return weights

    def fits(self, task: str, places: Iterable[int]) -> list[Fit]:
        """How well the task fits each entry at these places that shares anything with it."""
        asked = self._term_weights(task)
        words = {term for term in asked if not is_character(term)}
        without_ct_words = words & count_terms(re.sub(_CT_WORDS, " ", task)).keys()
        telling = without_ct_words or words
        sure_score = _SURE_SCORE * sqrt(max(1, len(words) / _USUAL_TERMS))
        whole = sum(asked.values())
        found = []
        for place in places:
            held = self.entries[place].among(asked)
            shared = {
                term: asked[term] * n * (_SATURATION + 1) / (n + self._damping[place]) for term, n in held.items()
            }
            score = sum(shared.values())
            in_common = len(words.intersection(held))
            covered = sum(map(asked.__getitem__, held)) / whole if held else 0
            if in_common or covered >= 0.25:
                # One chance word in common is no match, unless it is most of what was asked.
                is_sure = covered >= 0.4 or (in_common >= 2 and (score >= sure_score or covered >= 0.3))
                if in_common and telling.isdisjoint(held):
                    is_sure = False
                found.append(Fit(place, score, shared, is_sure))
        return _sure_against_the_best(found, telling)


def _sure_against_the_best(fits: list[Fit], telling: set[int]) -> list[Fit]:
    """The fits, of which only those that score near the best are sure."""
    near_the_best = _SHARE_OF_BEST * max((fit.score for fit in fits), default=0)
    weakest_sure = min((fit.score for fit in fits if fit.is_sure and fit.score >= near_the_best), default=inf)

    def is_sure(fit: Fit) -> bool:
        if fit.score < weakest_sure:
            return False
        # Nothing that shares two words is called weaker than a match that it outscores.
        return fit.is_sure or len(telling & fit.shared.keys()) >= 2

    return [fit._replace(is_sure=is_sure(fit)) for fit in fits]


class DraftRanker:
    """TF-IDF cosine, for a whole work order. The project's own orders tell boilerplate, so that it matches nothing."""

    def __init__(self, keys: list[bytes], entries: list[Packed], briefs: list[Packed]) -> None:
        self.keys = keys
        self.entries = entries
        self.briefs = briefs
        holders: Counter[int] = Counter()
        for counts in entries + briefs:
            holders.update(counts.terms)
        self._holders = Frequencies(holders)
        weights = [cbrt(self._rarity(n)) for n in range(len(keys) + 1)]

        def topic(counts: Packed) -> list[float]:
            """A text's term weights, led by repeated terms and not by rare ones, since these say what it is about."""
            holder_counts = map(holders.__getitem__, counts.terms)
            term_weights = map(weights.__getitem__, holder_counts)
            return list(map(mul, counts.values, term_weights))

        typical: Vector = {}
        for brief in briefs:
            for term, weight in unit(dict(zip(brief.terms, topic(brief), strict=True))).items():
                typical[term] = typical.get(term, 0.0) + weight / len(briefs)
        self._lengths = array("d")
        self._typicality = array("d")
        for entry in entries:
            vector = topic(entry)
            self._lengths.append(hypot(*vector) or 1.0)
            likeness = sum(typical.get(term, 0.0) * weight for term, weight in zip(entry.terms, vector, strict=True))
            self._typicality.append(likeness / self._lengths[-1])

    def _rarity(self, holders: int) -> float:
        return log((len(self.keys) + 2) / (holders + 0.5 if holders else 1))

    def fits(self, draft: str, places: Iterable[int]) -> list[Fit]:
        """How well the draft fits each entry at these places that resembles it at all."""
        counts = count_terms(draft)
        rarity = {term: self._rarity(self._holders[term]) for term in counts}
        rare = unit({term: rarity[term] * (1 + log(n)) for term, n in counts.items()})
        topic = unit({term: n * cbrt(rarity[term]) for term, n in counts.items()})
        asked = {term: weight * cbrt(rarity[term]) for term, weight in topic.items()}
        found = []
        for place in places:
            held = self.entries[place].among(asked)
            cosine = sum(map(mul, map(asked.__getitem__, held), held.values())) / self._lengths[place]
            # An entry that resembles every order says little about this one.
            score = cosine - _TYPICAL_DISCOUNT * self._typicality[place]
            if score >= _LEAST_COSINE / 2:
                shared = {term: rare[term] * n * cbrt(rarity[term]) for term, n in held.items()}
                is_sure = score >= _LEAST_COSINE and _overlaps(rare, held)
                found.append(Fit(place, score, shared, is_sure))
        return found


def _overlaps(query: Vector, held: Mapping[int, float]) -> bool:
    return len(held) >= 8 or (len(held) >= 2 and sum(query[term] ** 2 for term in held) >= _LEAST_COVERAGE)

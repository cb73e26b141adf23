"""TF-IDF vectors, and an inverted index whose cost for one query does not grow with the collection."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nlargest
from math import cbrt, hypot, log

Vector = dict[str, float]

_PROBES = 24
_LONGEST_POSTING = 48


class Rarity:
    """How unusual each term is in a collection."""

    def __init__(self, documents: Iterable[Iterable[str]]) -> None:
        self.frequency: Counter[str] = Counter()
        self.size = 0
        for terms in documents:
            self.frequency.update(iter(terms))
            self.size += 1
        self._unseen = log(self.size + 2)
        self._weights = {term: log((self.size + 2) / (n + 0.5)) for term, n in self.frequency.items()}

    def vector(self, counts: Mapping[str, float]) -> Vector:
        """Led by rare terms: for telling whether two texts say the same thing."""
        weight, unseen = self._weights.get, self._unseen
        return _unit({term: weight(term, unseen) * (1 if n == 1 else 1 + log(n)) for term, n in counts.items()})

    def topic(self, counts: Mapping[str, float]) -> Vector:
        """Led by repeated terms: for telling whether two texts are about the same thing."""
        weight, unseen = self._weights.get, self._unseen
        return _unit({term: n * cbrt(weight(term, unseen)) for term, n in counts.items()})


def _unit(vector: Vector) -> Vector:
    length = hypot(*vector.values()) or 1.0
    return {term: value / length for term, value in vector.items()}


def cosine(a: Vector, b: Vector) -> float:
    return sum(a[term] * b[term] for term in a.keys() & b.keys())


def shared_terms(a: Vector, b: Vector, limit: int) -> list[str]:
    return nlargest(limit, sorted(a.keys() & b.keys()), key=lambda term: a[term] * b[term])


class Neighbours:
    """Finds the documents that share a query's most telling terms."""

    def __init__(self, documents: Iterable[Iterable[str]]) -> None:
        self._postings: dict[str, list[int]] = {}
        for index, terms in enumerate(documents):
            for term in terms:
                self._postings.setdefault(term, []).append(index)

    def of(self, query: Vector, limit: int, own: int | None = None) -> list[int]:
        postings, fewest = self._postings, 1 if own is None else 2
        usable = (term for term in query if len(postings.get(term, ())) >= fewest)
        scores: dict[int, float] = {}
        for term in nlargest(_PROBES, usable, key=query.__getitem__):
            weight = query[term]
            for index in postings[term][-_LONGEST_POSTING:]:
                scores[index] = scores.get(index, 0.0) + weight
        scores.pop(-1 if own is None else own, None)
        return nlargest(limit, scores, key=scores.__getitem__)

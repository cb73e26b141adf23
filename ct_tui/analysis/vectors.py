"""TF-IDF vectors, and an inverted index whose cost for one query barely grows with the collection.

What is kept is packed into arrays: as dictionaries, a large project's terms would take ten times the memory.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from heapq import nlargest
from itertools import compress
from math import hypot, log
from typing import Protocol, TypeVar

from ct_tui.model.entry import Entry
from ct_tui.model.pace import paced

Vector = dict[int, float]

_PROBES = 24
_LONGEST_POSTING = 48
_DOCUMENT_BITS = 32

T = TypeVar("T")


class Packed:
    """Term counts or a vector, stored as two arrays to save memory."""

    __slots__ = ("terms", "values")

    def __init__(self, values: Mapping[int, float]) -> None:
        self.terms = array("I", values)
        self.values = array("f", values.values())

    def unpacked(self) -> Vector:
        return dict(zip(self.terms, self.values, strict=True))

    def among(self, wanted: Mapping[int, float]) -> Vector:
        return dict(compress(zip(self.terms, self.values, strict=True), map(wanted.__contains__, self.terms)))


class Frequencies:
    """How many documents hold each term."""

    def __init__(self, holders: Mapping[int, int]) -> None:
        self._terms = array("I", sorted(holders))
        self._holders = array("I", map(holders.__getitem__, self._terms))

    def __getitem__(self, term: int) -> int:
        place = bisect_left(self._terms, term)
        return self._holders[place] if place < len(self._terms) and self._terms[place] == term else 0


class TermIndex:
    """Which documents hold each term, and so how unusual it is."""

    def __init__(self, documents: Iterable[Iterable[int]]) -> None:
        # A posting is a term and a document in one number, on the shelf of the term's lowest byte.
        self._shelves = [array("Q") for _ in range(256)]
        self._size = 0
        for terms in paced(documents):
            for term in terms:
                self._shelves[term & 255].append(term << _DOCUMENT_BITS | self._size)
            self._size += 1
        for number, shelf in enumerate(paced(self._shelves)):
            self._shelves[number] = array("Q", sorted(shelf))

    def frequency(self, term: int) -> int:
        shelf = self._shelves[term & 255]
        return bisect_left(shelf, term + 1 << _DOCUMENT_BITS) - bisect_left(shelf, term << _DOCUMENT_BITS)

    def rarity(self, term: int) -> float:
        holders = self.frequency(term)
        return log((self._size + 2) / (holders + 0.5 if holders else 1))

    @property
    def greatest_rarity(self) -> float:
        """The rarity of a term that only one document holds."""
        return log((self._size + 2) / 1.5)

    def vector(self, counts: Mapping[int, float]) -> Vector:
        """A unit vector that is led by rare terms, for telling whether two texts say the same thing."""
        return unit({term: self.rarity(term) * (1 + log(n)) for term, n in counts.items()})

    def neighbours(self, query: Vector, limit: int, own: int | None = None) -> list[int]:
        """The documents that share the query's most telling terms."""
        scores: dict[int, float] = {}
        probes = 0
        own_postings = 0 if own is None else 1
        for term in sorted(query, key=query.__getitem__, reverse=True):
            shelf = self._shelves[term & 255]
            first = term << _DOCUMENT_BITS
            start = bisect_left(shelf, first)
            end = bisect_left(shelf, term + 1 << _DOCUMENT_BITS)
            if end - start <= own_postings:
                continue
            for posting in shelf[max(start, end - _LONGEST_POSTING) : end]:
                document = posting - first
                scores[document] = scores.get(document, 0.0) + query[term]
            probes += 1
            if probes == _PROBES:
                break
        if own is not None:
            scores.pop(own, None)
        return nlargest(limit, scores, key=scores.__getitem__)


def unit(vector: Vector) -> Vector:
    length = hypot(*vector.values()) or 1.0
    return {term: value / length for term, value in vector.items()}


def cosine(a: Vector, b: Vector) -> float:
    return sum(a[term] * b[term] for term in a.keys() & b.keys())


def shared_terms(a: Vector, b: Vector, limit: int) -> list[int]:
    return nlargest(limit, (term for term in a if term in b), key=lambda term: a[term] * b[term])


class Keeper(Protocol):
    def remember(self, name: str, key: bytes, build: Callable[[T | None], T]) -> T:
        """What was built under this key. If the key has changed, `build` gets the outdated value to reuse parts of."""


def fingerprint(*texts: str) -> bytes:
    return blake2b("\0".join(texts).encode("utf-16-le", "surrogatepass"), digest_size=16).digest()


def combined(fingerprints: Iterable[bytes]) -> bytes:
    return blake2b(b"".join(fingerprints), digest_size=16).digest()


def entry_fingerprint(entry: Entry) -> bytes:
    """A digest of all that an entry's terms come from, its file's name included."""
    return fingerprint(entry.kind, entry.id, entry.path.name, entry.whole.text)

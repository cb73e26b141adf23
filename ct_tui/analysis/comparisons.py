"""Lessons that a person should see side by side."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ct_tui.analysis.similarity import SIMILAR, Similarity
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.rules.pairs import Replacement, are_distinct, claims_to_replace
from ct_tui.rules.queue import QueueItem

_MOST_REPEATS = 8


class Comparison(NamedTuple):
    other: Entry
    why: str  # replaces, replaced, corrects or similar


def _are_told_apart(one: Entry, other: Entry) -> bool:
    return are_distinct(one, other) or claims_to_replace(one, other) or claims_to_replace(other, one)


def _by_layer(lessons: list[Entry]) -> Iterator[list[Entry]]:
    """Layers are kept apart, since a global copy is meant to resemble its original."""
    return ([entry for entry in lessons if entry.layer is layer] for layer in Layer)


def near_duplicates(lessons: list[Entry], similarity: Similarity) -> list[list[Entry]]:
    """Groups of lessons that say the same."""
    groups = []
    for of_one_layer in _by_layer(lessons):
        groups += similarity.repeats.groups(of_one_layer, _are_told_apart)
    return groups


def on_one_subject(lessons: list[Entry], similarity: Similarity) -> list[list[Entry]]:
    groups = []
    for of_one_layer in _by_layer(lessons):
        groups += similarity.groups(of_one_layer, SIMILAR, _are_told_apart)
    return groups


def comparisons(entry: Entry, similarity: Similarity, replacements: list[Replacement]) -> list[Comparison]:
    """The lessons that this one still has to be compared with, the most pressing first."""
    if not entry.is_lesson or not entry.is_active:
        return []
    found = [Comparison(old, "replaces") for old, new, _, _ in replacements if new.ref == entry.ref]
    found += [Comparison(new, "replaced") for old, new, _, _ in replacements if old.ref == entry.ref]
    stated = {comparison.other.ref for comparison in found}
    return found + [comparison for comparison in _alike(entry, similarity) if comparison.other.ref not in stated]


def _alike(entry: Entry, similarity: Similarity) -> Iterator[Comparison]:
    def is_open(other: Entry) -> bool:
        return other.is_lesson and other.is_active and not are_distinct(entry, other)

    corrected = []
    # An anti-pattern that resembles a pattern may repeat it or refute it.
    if entry.kind is Kind.ANTI_PATTERN and entry.layer is Layer.PROJECT:
        corrected = [other for other, _ in similarity.like(entry) if other.kind is not Kind.ANTI_PATTERN]
    yield from (Comparison(other, "corrects") for other in corrected if is_open(other))
    repeats = (other for other in similarity.repeats.of(entry) if other.layer is entry.layer and other not in corrected)
    yield from (Comparison(other, "similar") for other in islice(filter(is_open, repeats), _MOST_REPEATS))


def partners(entries: list[Entry], similarity: Similarity, replacements: list[Replacement]) -> dict[str, list[str]]:
    """Map each entry's ref to the refs of those that it is to be compared with, in both directions."""
    linked: dict[str, list[str]] = {}
    for entry in entries:
        for other, _ in comparisons(entry, similarity, replacements):
            linked.setdefault(entry.ref, []).append(other.ref)
            linked.setdefault(other.ref, []).append(entry.ref)
    return linked


def with_neighbours(queue: list[QueueItem], linked: dict[str, list[str]]) -> list[QueueItem]:
    """The queue, with each entry followed by those that it is to be compared with, which join its section."""
    waiting = {item.entry.ref: item for item in queue}
    arranged = []
    for first in queue:
        following = [first.entry.ref]
        for ref in following:
            if ref in waiting:
                arranged.append(waiting.pop(ref).in_section(first.section))
                following += linked.get(ref, ())
    return arranged

"""Lessons that a person should see side by side."""

from collections.abc import Iterator
from typing import NamedTuple

from ct_tui.analysis.similarity import NEAR_DUPLICATE, SIMILAR, Similarity
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.rules.pairs import Replacement, are_distinct, claims_to_replace
from ct_tui.rules.queue import QueueItem


class Comparison(NamedTuple):
    other: Entry
    why: str  # replaces, replaced, corrects or similar


def _are_told_apart(one: Entry, other: Entry) -> bool:
    return are_distinct(one, other) or claims_to_replace(one, other) or claims_to_replace(other, one)


def near_duplicates(lessons: list[Entry], similarity: Similarity, least: float = NEAR_DUPLICATE) -> list[list[Entry]]:
    """Groups of lessons that say the same.

    Layers are kept apart, since a global copy is meant to resemble its original.
    """
    layers = ([entry for entry in lessons if entry.layer is layer] for layer in Layer)
    return [group for entries in layers for group in similarity.groups(entries, least, _are_told_apart)]


def comparisons(entry: Entry, similarity: Similarity, replacements: list[Replacement]) -> list[Comparison]:
    """The lessons that this one still has to be compared with, the most pressing first."""
    if not entry.is_lesson or not entry.is_active:
        return []
    found = [Comparison(old, "replaces") for old, new, _, _ in replacements if new.ref == entry.ref]
    found += [Comparison(new, "replaced") for old, new, _, _ in replacements if old.ref == entry.ref]
    stated = {comparison.other.ref for comparison in found}
    return found + [comparison for comparison in _alike(entry, similarity) if comparison.other.ref not in stated]


def _alike(entry: Entry, similarity: Similarity) -> Iterator[Comparison]:
    for other, score in similarity.like(entry, SIMILAR):
        if not other.is_lesson or not other.is_active or are_distinct(entry, other):
            continue
        # An anti-pattern that resembles a pattern may repeat it or refute it.
        if entry.kind is Kind.ANTI_PATTERN and other.kind is not Kind.ANTI_PATTERN and entry.layer is Layer.PROJECT:
            yield Comparison(other, "corrects")
        elif score >= NEAR_DUPLICATE and other.layer is entry.layer:
            yield Comparison(other, "similar")


def partners(entries: list[Entry], similarity: Similarity, replacements: list[Replacement]) -> dict[str, list[str]]:
    """Map each entry's ref to the refs of those that it is to be compared with, in both directions."""
    linked: dict[str, list[str]] = {}
    for entry in entries:
        for other, _ in comparisons(entry, similarity, replacements):
            linked.setdefault(entry.ref, []).append(other.ref)
            linked.setdefault(other.ref, []).append(entry.ref)
    return linked


def with_neighbours(queue: list[QueueItem], linked: dict[str, list[str]]) -> list[QueueItem]:
    """The same queue, with each entry followed by its partners."""
    waiting = {item.entry.ref: item for item in queue}
    arranged = []
    for first in queue:
        following = [first.entry.ref]
        for ref in following:
            if ref in waiting:
                arranged.append(waiting.pop(ref))
                following += linked.get(ref, ())
    return arranged

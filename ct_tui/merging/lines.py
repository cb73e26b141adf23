"""Merge the words of one lesson or section, line by line. Every text here has LF endings."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from ct_tui.entries.fields import field_lines

OPENING = "<<<<<<< ours"
DIVIDER = "======="
CLOSING = ">>>>>>> theirs"


class Sides(NamedTuple):
    """Three versions of a text. One that lacks it is empty."""

    base: str
    ours: str
    theirs: str


MergeLines = Callable[[Sides], str]  # git's line merge, which marks a conflict with the three lines above


class _Change(NamedTuple):
    """The lines that a side has in place of a run of the base's."""

    start: int
    end: int
    lines: tuple[str, ...]


def undisputed(sides: Sides) -> str | None:
    """The merged text, unless both sides changed it differently."""
    if sides.theirs in (sides.base, sides.ours):
        return sides.ours
    return sides.theirs if sides.ours == sides.base else None


def in_markers(sides: Sides) -> str:
    return "\n".join(filter(None, [OPENING, sides.ours, DIVIDER, sides.theirs, CLOSING]))


def has_new_markers(text: str, sides: Sides) -> bool:
    return text.count(OPENING) > max(sides.ours.count(OPENING), sides.theirs.count(OPENING))


def merged_by_git(sides: Sides, merge_lines: MergeLines) -> str:
    """git's merge of three texts that have no final line ending."""
    plain = undisputed(sides)
    if plain is not None:
        return plain
    ended = Sides(*(text + "\n" if text else "" for text in sides))
    return merge_lines(ended).removesuffix("\n")


def merged_words(sides: Sides, merge_lines: MergeLines) -> str:
    """git's merge, but for changes that only stand next to each other, which git takes for a conflict."""
    merged = merged_by_git(sides, merge_lines)
    if not has_new_markers(merged, sides):
        return merged
    return _side_by_side(sides) or merged


def _side_by_side(sides: Sides) -> str | None:
    """The text with the changes of both sides, or None if any two of them clash."""
    base = sides.base.split("\n") if sides.base else _shared_opening(sides)
    if not base:
        return None
    ours = _changes(base, sides.ours)
    theirs = [change for change in _changes(base, sides.theirs) if change not in ours]
    if any(_clash(one, other) for one, other in product(ours, theirs)):
        return None
    lines: list[str] = []
    reached = 0
    for change in sorted(ours + theirs, key=lambda change: (change.start, change.end)):
        lines += base[reached : change.start]
        lines += change.lines
        reached = change.end
    return "\n".join(lines + base[reached:])


def _shared_opening(sides: Sides) -> list[str]:
    """What stands for the base of a text that both sides added, if one only goes on further or adds table rows."""
    ours = sides.ours.split("\n")
    theirs = sides.theirs.split("\n")
    shared = []
    while ours and theirs and ours[0] == theirs[0]:
        shared.append(ours.pop(0))
        theirs.pop(0)
    are_rows = all(line.startswith("|") for line in ours + theirs)
    return shared if are_rows or not ours or not theirs else []


def _changes(base: list[str], side: str) -> list[_Change]:
    lines = side.split("\n")
    steps = SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    return [_Change(start, end, tuple(lines[a:b])) for step, start, end, a, b in steps if step != "equal"]


def _clash(one: _Change, other: _Change) -> bool:
    """Whether two changes touch the same lines, or write the same field or line."""
    if one.start < other.end and other.start < one.end:
        return True
    return bool(_subjects(one) & _subjects(other))


def _subjects(change: _Change) -> set[str]:
    """What each line of a change is about: its label, as in `- **Action**: …` or `name: …`, else the whole line."""
    subjects = set()
    for line in filter(str.strip, change.lines):
        field = next(field_lines(f"\n{line}", 0, len(line) + 1), None) or re.match(r"(?P<label>[\w-]+): ", line)
        subjects.add(field["label"] if field else line)
    return subjects

"""A journal or an index as it would be had nothing been taken out: its own text, and what the records hold of it.

A record gives its place in this text, which no rejection or restore changes. So the records agree in whatever order
they are written or used, and none is ever rewritten for another's sake.
"""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from ct_tui.markdown.scan import BOM, eol_near
from ct_tui.markdown.secrets import without_secrets
from ct_tui.markdown.splicing import places_between
from ct_tui.model.changes import Gap
from ct_tui.stores.agents.grammar.documents import Journal, MemoryIndex
from ct_tui.stores.agents.grammar.index_lines import read_line
from ct_tui.stores.agents.grammar.record import Removed, Spot

_LINE = re.compile(r"[^\s\ufeff](?:[^\n]*\S)?")
_UNITS_ABOVE = 3  # since one line alone, such as `---`, may end every lesson


class Absent(NamedTuple):
    """A lesson or an index line that only its record holds."""

    ref: str
    removed: Removed
    line: int = 0  # where it started when it was cut
    is_index_line: bool = False


@dataclass(eq=False)
class _Unit:
    """A line that is not blank, or one memory's part of an index line. The file's end is one with no text."""

    before: str  # all between it and the unit above: white space, an index line's bullet and label, or a separator
    text: str
    owner: Absent | None = None
    before_now: str = ""  # as the file has it today
    digest: int = 0

    def __post_init__(self) -> None:
        self.before_now = self.before
        self.digest = crc32(_squeezed(without_secrets(self.text)).encode(errors="replace"))

    @property
    def starts_a_line(self) -> bool:
        return "\n" in self.before or not self.text


class Uncut:
    """A file's units, with those of its absent lessons and index lines put back among them."""

    def __init__(self, document: Journal, absent: Iterable[Absent]) -> None:
        text = document.text
        self._bom = BOM if text.startswith(BOM) else ""
        self._eol = eol_near(text, 0) if "\n" in text else ""
        spans = _spans_of(document)
        self._starts = [start for start, _ in spans]
        self._present = _units(text, [*spans, (len(text), len(text))], len(self._bom))
        # So that the first line starts as any other does.
        first = self._present[0]
        first.before = first.before_now = (self._eol or "\n") + first.before
        self._units = list(self._present)
        self._placed: list[tuple[Absent, Spot, list[_Unit]]] = []
        self._place_by_spots([(each, spot) for each in absent for spot in each.removed.spots])
        whole = "".join(unit.before + unit.text for unit in self._units).partition("\n")[2]
        self._is_mixed = _has_mixed_endings(whole)
        self._numbers = {unit: number for number, unit in enumerate(self._units)}
        self.as_they_were = {each for each, _, _ in self._placed}
        self.as_they_were -= {each for each, spot, units in self._placed if not self._is_as_it_was(spot, units)}

    def spot_of(self, start: int, end: int) -> Spot:
        """The place of this span of the present text."""
        first = self._numbers[self._present[bisect_left(self._starts, start)]]
        following = self._numbers[self._present[bisect_left(self._starts, end) - 1]] + 1
        next_unit = self._units[following]
        # The next line's bullet and label are its own.
        after = next_unit.before
        if "\n" in after and next_unit.text:
            after = _line_break(after)
        return Spot(
            number=first,
            above=self._above(first),
            below=self._below(following),
            before=self._units[first].before,
            after=after,
            has_mixed_endings=self._is_mixed,
        )

    def has_placed(self, absent: Absent) -> bool:
        return any(each == absent and not spot.rule for each, spot, _ in self._placed)

    def text_with(self, returning: Collection[Absent]) -> tuple[str, dict[Absent, int]]:
        """The present text with the returning lessons and lines back in it, and where each of them starts."""
        wanted = set(returning)
        pieces: list[str] = []
        starts: dict[Absent, int] = {}
        length = 0
        skipped: list[str] = []  # the separators of the units that stay out, since the previous one
        previous = None
        for unit in self._units:
            if unit.owner is not None and unit.owner not in wanted:
                skipped.append(unit.before)
                continue
            if unit.owner is None and (previous is None or previous.owner is None):
                before = unit.before_now
            else:
                before = _joining([*skipped, unit.before], is_first=previous is None, is_end=not unit.text)
            if previous is None:
                before = self._bom + before.partition("\n")[2]
            if unit.owner is not None:
                starts.setdefault(unit.owner, length + len(before))
            pieces += [before, unit.text]
            length += len(before) + len(unit.text)
            skipped = []
            previous = unit
        return "".join(pieces), starts

    def place_by_gaps(self, absent: Iterable[Absent]) -> None:
        """Add the absent texts whose records have no spot, by the text around them when they were cut.

        The last that was cut is the one whose gap is still whole. Those that were cut together go from the top down.
        """
        waiting = [(each, each.removed.gap) for each in sorted(absent, key=lambda each: each.line) if each.removed.gap]
        while found := self._next_by_gap(waiting):
            each, gap, at = found
            waiting.remove((each, gap))
            rule = each.removed.trail.rstrip()
            self._insert(each, self._spot_from_gap(each, gap, at, rule), at, rule)

    def _spot_from_gap(self, absent: Absent, gap: Gap, at: int, rule: str) -> Spot:
        """The spot that a record would have held, for a text that goes before unit `at`."""
        removed = absent.removed
        head = gap.above + removed.lead + removed.text[: _first_unit_at(absent)]
        end_of_text_above = len(gap.above.rstrip().rstrip(BOM))
        before = head[end_of_text_above:].lstrip(BOM)
        if not gap.above.strip().strip(BOM):  # the first line starts as any other does
            before = "\n" + before
        tail = removed.trail + gap.below
        past_the_rule = tail[len(rule) :]
        after = past_the_rule.removesuffix(past_the_rule.lstrip())
        next_line = _squeezed(gap.below.strip().partition("\n")[0])
        next_unit = self._units[at]
        starts_alike = _squeezed(next_unit.before + next_unit.text).startswith(next_line)
        is_old_neighbour = starts_alike and bool(next_line) == bool(next_unit.text)
        return Spot(
            number=at,
            above=self._above(at),
            below=self._below(at) if is_old_neighbour else "",
            before=before,
            after=_line_break(after) or after,
            has_mixed_endings=_has_mixed_endings(head + removed.text + tail),
        )

    def _next_by_gap(self, waiting: Sequence[tuple[Absent, Gap]]) -> tuple[Absent, Gap, int] | None:
        """The first waiting text whose gap is found, and the unit that it goes before. Whole gaps come first."""
        if not waiting:
            return None
        pieces = [_squeezed(unit.before + unit.text) for unit in self._units]
        text = "".join(pieces)
        offsets = accumulate(map(len, pieces), initial=0)
        line_at = {
            at: number
            for number, (unit, at) in enumerate(zip(self._units, offsets, strict=False))
            if unit.starts_a_line
        }
        for is_whole in (True, False):
            for each, gap in waiting:
                above = _squeezed(gap.above)
                below = _squeezed(gap.below) if is_whole else ""
                found = places_between(text, above, below) if above + below else [0]
                places = [line_at[at] for at in found if at in line_at]
                if is_whole and gap.nth < len(places) and above + below:
                    return each, gap, places[gap.nth]
                if len(places) == 1 and (above or not text or not is_whole):
                    return each, gap, places[0]
        return None

    def _place_by_spots(self, waiting: list[tuple[Absent, Spot]]) -> None:
        """Add absent texts from the top down, each under what was above it or else over what was below it."""
        waiting.sort(key=lambda pair: pair[1].number)
        while waiting:
            left = []
            for each, spot in waiting:
                at = self._under_its_neighbours(spot, waiting)
                if at is None:
                    left.append((each, spot))
                else:
                    self._insert(each, spot, at)
            for each, spot in reversed(left):
                at = self._over_its_neighbour(spot)
                if at is not None and len(left) == len(waiting):
                    self._insert(each, spot, at)
                    left.remove((each, spot))
                    break
            if len(left) == len(waiting):
                return
            waiting = left

    def _under_its_neighbours(self, spot: Spot, waiting: Sequence[tuple[Absent, Spot]]) -> int | None:
        if spot.number == 0 and len(waiting) == 1:  # the file may have been given a title since
            if self._below(0) == spot.below:
                return 0
            return self._over_its_neighbour(spot) or 0
        if spot.number < len(self._units) and self._above(spot.number) == spot.above:
            return spot.number
        places = [at for at in range(len(self._units)) if self._above(at) == spot.above]
        return min(places, key=lambda at: (self._below(at) != spot.below, abs(at - spot.number)), default=None)

    def _over_its_neighbour(self, spot: Spot) -> int | None:
        # The file's end is no neighbour: other headings may have come before it.
        places = [at for at, unit in enumerate(self._units) if unit.text and self._below(at) == spot.below]
        return places[0] if len(places) == 1 else None

    def _above(self, at: int) -> str:
        digests = [unit.digest for unit in self._units[max(0, at - _UNITS_ABOVE) : at]]
        return _short(crc32(" ".join(map(str, digests)).encode()))

    def _below(self, at: int) -> str:
        return _short(self._units[at].digest)

    def _is_as_it_was(self, spot: Spot, units: Sequence[_Unit]) -> bool:
        first = self._numbers[units[0]]
        last = self._numbers[units[-1]]
        return self._above(first) == spot.above and self._below(last + 1) == spot.below

    def _insert(self, absent: Absent, spot: Spot, at: int, rule: str = "") -> None:
        """Add an absent text's units before unit `at`. An old separator counts only beside the old neighbour."""
        source = spot.rule or absent.removed.text + rule
        text = self._as_the_file_ends_lines(source, spot)
        before = self._as_the_file_ends_lines(spot.before, spot)
        after = self._as_the_file_ends_lines(spot.after, spot)
        eol = self._eol or "\n"
        part = _part_in(text, absent)
        units = _units(text, [part] if part else _lines_in(text), 0)
        if not units:
            return
        if self._above(at) != spot.above or (at == 0 and "\n" not in before):
            opening = before.rpartition("\n")[2] if "\n" in before else units[0].before
            before = _widest(_line_break(before), _line_break(self._units[at].before), eol) + opening
        while "\n" in before and not self._units[at].starts_a_line and self._below(at) != spot.below:
            at += 1  # it must not part a line that others have come to share
        units[0].before = before
        for unit in units:
            unit.owner = absent
        following = self._units[at]
        is_old_neighbour = self._below(at) == spot.below
        self._units[at:at] = units
        self._placed.append((absent, spot, units))
        self._separate(following, after, is_old_neighbour, at)

    def _separate(self, following: _Unit, after: str, is_old_neighbour: bool, at: int) -> None:
        """Set what parts the units just added at `at` from the following one. `after` is what once came after them."""
        eol = self._eol or "\n"
        line_break, _, opening = following.before.rpartition("\n")
        if not following.text:
            following.before = after if is_old_neighbour else eol
        elif "\n" in after and following.starts_a_line:
            new_break = after if is_old_neighbour else _widest(after, line_break + "\n")
            following.before = new_break + opening
        elif "\n" not in after and is_old_neighbour:
            if following.starts_a_line:  # the two share a line again, which keeps the label that it has today
                head = next(unit for unit in self._units[at::-1] if unit.starts_a_line)
                head.before = _line_break(head.before) + opening
            following.before = after

    def _as_the_file_ends_lines(self, text: str, spot: Spot) -> str:
        """The text with the file's line endings, since a clone on another system has other ones."""
        if spot.has_mixed_endings or not self._eol:
            return text
        return text.replace("\r\n", "\n").replace("\n", self._eol)


def _spans_of(document: Journal) -> list[tuple[int, int]]:
    """The span of each of a document's units."""
    spans = []
    reached = 0
    index_lines = document.lines if isinstance(document, MemoryIndex) else []
    for line in index_lines:
        spans += _lines_in(document.text[: line.start], reached)
        reached = line.start + len(line.opening)
        for part in line.parts:
            reached += len(part.separator)
            spans.append(_stripped(part.text, reached))
            reached += len(part.text)
    return spans + _lines_in(document.text, reached)


def _lines_in(text: str, start: int = 0) -> list[tuple[int, int]]:
    return [match.span() for match in _LINE.finditer(text, start)]


def _stripped(text: str, start: int) -> tuple[int, int]:
    return start + len(text) - len(text.lstrip()), start + len(text.rstrip())


def _part_in(text: str, absent: Absent) -> tuple[int, int] | None:
    """The span of an index line that lists one memory, without its bullet and label."""
    subfolder = posixpath.dirname(absent.removed.index_name)
    line = read_line(text, 0, 1, subfolder) if absent.is_index_line else None
    return _stripped(text[len(line.opening) :], len(line.opening)) if line else None


def _first_unit_at(absent: Absent) -> int:
    part = _part_in(absent.removed.text, absent)
    return part[0] if part else 0


def _units(text: str, spans: Iterable[tuple[int, int]], reached: int) -> list[_Unit]:
    units = []
    for start, end in spans:
        units.append(_Unit(text[reached:start], text[start:end]))
        reached = end
    return units


def _joining(separators: Sequence[str], is_first: bool, is_end: bool) -> str:
    """What parts two units, given the separators around those between them that stay out."""
    breaks = [each for each in separators if "\n" in each]
    if is_end or not breaks:
        return separators[-1]
    first = _line_break(breaks[0])
    last = _line_break(breaks[-1])
    opening = breaks[-1][len(last) :]
    return (first if is_first else _widest(first, last)) + opening


def _line_break(separator: str) -> str:
    """A separator up to where its last line starts."""
    return separator[: separator.rfind("\n") + 1]


def _widest(*line_breaks: str) -> str:
    return max(line_breaks, key=lambda each: each.count("\n"))


def _has_mixed_endings(text: str) -> bool:
    return 0 < text.count("\r\n") < text.count("\n")


def _squeezed(text: str) -> str:
    return "".join(text.replace(BOM, "").split())


def _short(digest: int) -> str:
    return f"{digest & 0xFFFFFF:06x}"

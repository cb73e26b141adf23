"""Merge three versions of a file of ours, unit by unit, and check that nothing is lost."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ct_tui.entries.approval import confirmed_digest
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.language import language_of
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.marked_block import BEGIN, END, find_block, lines_in
from ct_tui.markdown.scan import BOM, eol_near, line_end
from ct_tui.merging.aligning import Versions, aligned
from ct_tui.merging.block import around_block, place_of_block
from ct_tui.merging.lines import (
    CLOSING,
    OPENING,
    MergeLines,
    Sides,
    has_new_markers,
    in_markers,
    merged_by_git,
    merged_words,
    undisputed,
)
from ct_tui.merging.units import ARCHIVE_NOTE, STORIES_NOTE, Unit, cut_block, cut_document
from ct_tui.merging.verdicts import Entries, merged_entry, without_retired_mark
from ct_tui.model.entry import Event
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.snapshot import Document
from ct_tui.stores.agents.grammar.record import Record, RecordDocument
from ct_tui.stores.tower.grammar.archive import ids_in_note, noted_ids, write_note

__all__ = ["Conflict", "MergeLines", "Merged", "Sides", "merge_file"]


class Conflict(NamedTuple):
    line: int  # of a `<<<<<<<` that is left in the text, counting from 1
    reason: Reason


class Merged(NamedTuple):
    text: str
    conflicts: tuple[Conflict, ...]


def merge_file(sides: Sides, parse: Callable[[str], Document], merge_lines: MergeLines) -> Merged:
    """Merge a file as its store reads it. Refuses if a line that either side added would be lost."""
    plain = Sides(*(text.removeprefix(BOM).replace("\r\n", "\n") for text in sides))
    documents = [parse(text) for text in plain]
    merger = _Merger(documents[0].path, merge_lines)
    text = merger.file(plain, documents)
    merger.require_nothing_lost(plain, text)
    return Merged(_saved_like(sides, text), merger.conflicts_in(text))


class _Merger:
    """The merge of one file, whose texts have LF endings and no BOM."""

    def __init__(self, path: Path, merge_lines: MergeLines) -> None:
        self.path = path
        self.merge_lines = merge_lines
        self.archived: set[str] = set()  # the ids that either side's note names
        self.has_stories = False  # whether a lesson is shortened once the sides are merged
        self.replaced: set[str] = set()  # the lines that a rule of merging rewrote or passed over
        self.left: list[tuple[str, Reason]] = []  # each text that has markers, and why

    def file(self, sides: Sides, documents: list[Document]) -> str:
        plain = undisputed(sides)
        if plain is not None:
            return plain
        if isinstance(documents[1], RecordDocument):
            return self._record(sides, [each.record for each in documents if isinstance(each, RecordDocument)])
        if any(entry.is_whole_file for document in documents for entry in document.entries):
            base, ours, theirs = map(_as_one_unit, documents)
            return self._unit(Versions(base, ours, theirs)) + "\n"
        if not documents[1].profile.keeps_records and any(find_block(self.path, text) for text in sides):
            return self._instructions(sides)
        self.archived = {*noted_ids(documents[1]), *noted_ids(documents[2])}
        self.has_stories = _leaves_a_story(documents)
        return self._units(*map(cut_document, documents))

    def _units(self, base: list[Unit], ours: list[Unit], theirs: list[Unit]) -> str:
        merged = ((versions, self._unit(versions)) for versions in aligned(base, ours, theirs))
        kept = {versions: text for versions, text in merged if text}
        if not kept:
            return ""
        following = {one: other for side in (ours, theirs) for one, other in pairwise(side)}
        order = list(kept)
        outermost = ours or theirs
        pieces = [outermost[0].before, kept[order[0]]]
        for above, below in pairwise(order):
            pieces += [_gap(above, below, following), kept[below]]
        return "".join([*pieces, outermost[-1].after])

    def _unit(self, versions: Versions) -> str:
        """A unit's merged text, which is empty if it goes."""
        units = (versions.base, versions.ours, versions.theirs)
        sides = Sides(*(unit.text if unit else "" for unit in units))
        if versions.unit.name == STORIES_NOTE and self.has_stories:
            self._replace(sides.theirs)
            return sides.ours or sides.theirs
        plain = undisputed(sides)
        if plain is None:
            plain = self._apart_from_white_space(sides)
        if plain == "" and versions.heads_an_addition:
            return versions.unit.text  # one side removed it, and the other added under it
        if plain is not None:
            return plain
        if versions.unit.name == ARCHIVE_NOTE:
            return self._archive_note(sides)

        name = _name_of(versions.unit)
        if not sides.ours or not sides.theirs:
            code = "conflict-archived" if versions.unit.name in self.archived else "conflict-taken-out"
            return self._noting_markers(in_markers(sides), sides, because(code, name=name))
        base, ours, theirs = (unit.entry if unit else None for unit in units)
        if ours and theirs and not ours.profile.keeps_records:
            text = self._entry(Entries(base or ours.rewritten(""), ours, theirs))
        else:
            text = merged_words(sides, self.merge_lines)
        return self._noting_markers(text, sides, because("conflict-in-words", name=name))

    def _apart_from_white_space(self, sides: Sides) -> str | None:
        """The merged text, if one side's change was only to white space."""
        base, ours, theirs = map(comparable, sides)
        if theirs in (base, ours):
            self._replace(sides.theirs)
            return sides.ours
        if ours == base:
            self._replace(sides.ours)
            return sides.theirs
        return None

    def _entry(self, entries: Entries, digest: str | None = None) -> str:
        text = merged_entry(entries, self.merge_lines, digest)
        for entry in entries:
            for field in entry.fields:
                is_kept_review = field.meaning == "review" and field.first_line in text
                if is_kept_review or field.meaning in ("status", "count", "sharing"):
                    self._replace(entry.text[field.start : line_end(entry.text, field.value_start)])
        return text

    def _archive_note(self, sides: Sides) -> str:
        base, ours, theirs = map(ids_in_note, sides)
        restored = set(base) - (set(ours) & set(theirs))
        ids = [each for each in ours + theirs if each not in restored]
        self._replace(sides.ours, sides.theirs)
        return write_note(ids, language_of(sides.ours or sides.theirs)) if ids else ""

    def _record(self, sides: Sides, records: list[Record | None]) -> str:
        if not sides.ours or not sides.theirs:
            return sides.ours or sides.theirs  # its new verdict outlives the other side's tidying
        base, ours, theirs = records
        if not ours or not theirs:
            text = merged_by_git(Sides(*(side.removesuffix("\n") for side in sides)), self.merge_lines)
            return self._noting_markers(text, sides, because("conflict-in-words", name=self.path.name)) + "\n"
        our_rest = sides.ours.removeprefix(ours.verdicts.text)
        their_rest = sides.theirs.removeprefix(theirs.verdicts.text)
        self._replace(our_rest, their_rest)
        kept = _record_to_keep(base, ours, theirs)
        confirms = kept.verdicts.reviews_of(Event.CONFIRMED)
        digest = confirmed_digest(confirms[-1]) if confirms else ""
        # Every record begins as its heading and a status of `unrated`.
        old = base.verdicts if base else ours.verdicts.rewritten(f"{ours.verdicts.heading}\n\n- **Status**: unrated")
        verdicts = self._entry(Entries(old, ours.verdicts, theirs.verdicts), digest)
        self._noting_markers(verdicts, sides, because("conflict-in-words", name=kept.lesson_id))
        return verdicts + (our_rest if kept is ours else their_rest)

    def _instructions(self, sides: Sides) -> str:
        """An instruction file: our block merged by rule, in the rest as git merges it."""
        parts = [around_block(self.path, text) for text in sides]
        outsides = Sides(*("\n".join(part.outside) for part in parts))
        outside = merged_by_git(outsides, self.merge_lines)
        lines = outside.split("\n") if outside else []
        inside = self._units(*(cut_block(part.inside) for part in parts))
        block = BEGIN + inside + END
        host = parts[1] if parts[1].inside else parts[2]
        has_new_words = not set(inside.split()) <= set(parts[0].inside.split())
        if lines_in(self.path, block) or has_new_words:
            at = place_of_block(host, lines)
            lines[at:at] = ["", block] if at and host.follows_a_blank else [block]
        text = "\n".join(lines)
        if has_new_markers(outside, outsides):
            self.left.append((text, because("conflict-outside-block")))
        return text + "\n" if text else ""

    def _replace(self, *texts: str) -> None:
        for text in texts:
            self.replaced.update(_squeezed_lines(text))

    def _noting_markers(self, text: str, sides: Sides, reason: Reason) -> str:
        if has_new_markers(text, sides):
            self.left.append((text, reason))
        return text

    def conflicts_in(self, text: str) -> tuple[Conflict, ...]:
        reasons: dict[int, Reason] = {}
        for marked, reason in self.left:
            for place in re.finditer(re.escape(marked), text):
                for marker in re.finditer(f"(?m)^{OPENING}$", marked):
                    line = text.count("\n", 0, place.start() + marker.start()) + 1
                    reasons.setdefault(line, reason)
        return tuple(Conflict(line, reasons[line]) for line in sorted(reasons))

    def require_nothing_lost(self, sides: Sides, text: str) -> None:
        accounted = {*_squeezed_lines(sides.base), *_squeezed_lines(text), *self.replaced}
        for side in (sides.ours, sides.theirs):
            for number, line in enumerate(_squeezed_lines(side), 1):
                if line.strip("-*_") and line not in accounted:
                    raise Refused("resolve-would-lose", path=self.path, line=number)


def _leaves_a_story(documents: list[Document]) -> bool:
    """Whether both sides have kept some lesson shortened, or either has shortened another."""
    base, ours, theirs = ({entry.story_digest for entry in each.entries} - {""} for each in documents)
    return bool(ours & theirs or (ours | theirs) - base)


def _squeezed_lines(text: str) -> list[str]:
    return ["".join(line.split()) for line in without_retired_mark(text).split("\n")]


def _as_one_unit(document: Document) -> Unit | None:
    text = document.text.rstrip("\n")
    if not text:
        return None
    entry = document.entries[0] if document.entries else None
    if not isinstance(entry, MarkdownEntry):
        return Unit(text, document.path.name)
    return Unit(text, entry.id, entry.rewritten(text))


def _name_of(unit: Unit) -> str:
    return f"{unit.name} “{unit.entry.title}”" if unit.entry else unit.name.lstrip("# ")


def _gap(above: Versions, below: Versions, following: dict[Unit, Unit]) -> str:
    """What goes between two units: what a side has there, else a gap that one of them has on that side."""
    for one, other in ((above.ours, below.ours), (above.theirs, below.theirs)):
        if one and other and following.get(one) is other:
            return one.after
    gaps = [gap for gap in (above.unit.after, below.unit.before) if gap.startswith("\n")]
    if above.unit.is_item and below.unit.is_item:
        indent = below.unit.before.rpartition("\n")[2]
        is_loose = bool(gaps) and all("\n\n" in gap for gap in gaps)
        return ("\n\n" if is_loose else "\n") + indent
    return max([*gaps, "\n\n"], key=len)


def _record_to_keep(base: Record | None, ours: Record, theirs: Record) -> Record:
    """The record whose text and place stay: the one with a new removal, else with newer words, else ours."""
    old_removal = base.removal if base else None
    if bool(ours.removal) != bool(theirs.removal):
        removed, other = (ours, theirs) if ours.removal else (theirs, ours)
        is_restored = old_removal and base and removed.verdicts.reviews == base.verdicts.reviews
        return other if is_restored else removed
    if base:
        old_words, our_words, their_words = ((each.written.source, each.hook) for each in (base, ours, theirs))
        return theirs if our_words == old_words != their_words else ours
    return theirs if theirs.written.wording and not ours.written.wording else ours


def _saved_like(sides: Sides, text: str) -> str:
    """The merged text with our side's BOM and last line ending, and each line ending as a side has that line."""
    model = sides.ours or sides.theirs
    if not text.strip():
        return ""
    endings: dict[str, deque[str]] = defaultdict(deque)
    for line in model.removeprefix(BOM).split("\n")[:-1]:
        endings[line.removesuffix("\r")].append("\r\n" if line.endswith("\r") else "\n")
    usual = eol_near(model, 0)
    if not model.endswith("\n") and not text.endswith(f"{CLOSING}\n"):
        text = text.removesuffix("\n")
    *lines, last = text.split("\n")
    ended = [line + (endings[line].popleft() if endings[line] else usual) for line in lines]
    opening = BOM if model.startswith(BOM) else ""
    return "".join([opening, *ended, last])

"""Read a learnings file: its sections, its entries, and notices for whatever is not understood."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import field_lines
from ct_tui.entries.labels import says_something
from ct_tui.entries.status import SAYS_NO_CANDIDATE
from ct_tui.entries.vocabulary import ENTRY_FIELDS, meaning_of
from ct_tui.markdown.dates import first_date
from ct_tui.markdown.language import has_chinese, simplified
from ct_tui.markdown.scan import (
    Heading,
    LineCounter,
    conflict_notices,
    entry_end,
    eol_near,
    scan,
    unclosed_reason,
)
from ct_tui.markdown.tables import read_tables
from ct_tui.model.entry import LESSON_KINDS, Entry, Kind, Layer, Place
from ct_tui.model.errors import Reason, because
from ct_tui.model.ids import canonical_order, cited_ids, is_order
from ct_tui.model.snapshot import Document, Notice, Section
from ct_tui.stores.tower.grammar.tower_entry import TowerEntry

# The id that opens a heading, and its prefix: `P12`, `[GA3]`, `L-cand-7`.
_ID = re.compile(r"[^\w\n]{0,12}((L-cand-|[A-Z]{1,6}-?)\d{1,9}[a-z]?)(?![A-Za-z0-9])")
_ONLY_A_GAP = re.compile(r"(?:\r?\n)+(?:(?<=\n\n)---\n+)?")
_CITED_PREFIXES = ("T", "D", "BUG-", "PLAN-")
# The tower does not match a work order against what stands in these.
UNMATCHED_SECTIONS = ("episodic", "history", "observations", "estimates", "questions", "template", "playbook")
SECTION_HEADINGS = {
    "strategic": "## 🧭 Strategic",
    "tactical": "## 🔧 Tactical",
    "episodic": "## 📜 Episodic",
    "questions": "## Open questions",
    "sequences": "## 工作流程序列",
    "patterns": "## 決策模式",
    "anti-patterns": "## 反模式",
    "history": "## 歷史條目",
}

KINDS = {
    **dict.fromkeys(("P", "GP", "L", "L-cand-", "TL", "TG"), Kind.PATTERN),
    **dict.fromkeys(("A", "GA"), Kind.ANTI_PATTERN),
    **dict.fromkeys(("SEQ", "GSEQ"), Kind.SEQUENCE),
    "E": Kind.EPISODE,
    "Q": Kind.QUESTION,
}

_SECTION_WORDS = {
    "strategic": ("strategic",),
    "tactical": ("tactical",),
    "episodic": ("episodic",),
    "sequences": ("工作流程序列", "sequence"),
    "estimates": ("估時校準", "estimate", "estimation", "calibration"),
    "history": ("歷史條目", "history", "historical"),
    "observations": ("觀察紀錄", "觀察記錄", "observation"),
    "questions": ("開放問題", "open question"),
    "anti-patterns": ("反模式", "anti-pattern", "antipattern"),
    "patterns": ("決策模式", "pattern"),
    "template": ("模板", "template"),
    "playbook": ("playbook：", "playbook:"),
}
_SECTIONS = {simplified(word): name for name, words in _SECTION_WORDS.items() for word in words}

_DATE_COLUMN = ("日期", "時間", "date", "time", "when")


class ListedQuestion(TowerEntry):
    """An open question in CT's own shape, an item of a numbered list."""

    is_list_item = True

    def _read_written_title(self) -> str:
        line = self.heading.partition(".")[2].strip()
        bold = re.match(r"\*\*(.+?)\*\*", line)
        return bold[1] if bold else line


class LearningsFile(Document):
    def heading_for(self, section: str, block: str) -> str | None:
        return "## 開放問題" if section == "questions" and has_chinese(block) else SECTION_HEADINGS.get(section)


class _OpenEntry(NamedTuple):
    """An entry whose end the reader has not reached yet."""

    heading: Heading
    id: str
    kind: Kind


def read_learnings(path: Path, layer: Layer, text: str, previous: Document | None = None, prefix: str = "") -> Document:
    """Read a learnings file. An entry that is unchanged since `previous` keeps all that was worked out from it."""
    return _Reader(path, layer, text, previous.entries if previous else (), prefix).read()


class _Reader:
    def __init__(self, path: Path, layer: Layer, text: str, known: Sequence[Entry], prefix: str) -> None:
        self.path = path
        self.layer = layer
        self.text = text
        self.prefix = prefix
        self.known = {entry.text: entry for entry in known if isinstance(entry, MarkdownEntry)}
        self.known_texts = {entry.id: entry.text for entry in known}
        self.outline = scan(text)
        self.headings = self.outline.headings
        self.lines = LineCounter(text)
        self.entries: list[MarkdownEntry] = []
        self.notices: list[Notice] = []
        self.sections: list[Section] = []
        self.above: list[Heading] = []  # the headings that the open entry stands under, but for the file's title

    def read(self) -> Document:
        self._read_headings()
        self._notice_file_problems()
        return LearningsFile(
            self.path,
            self.layer,
            self.text,
            entries=tuple(self.entries),
            sections=tuple(self.sections),
            notices=tuple(self.notices),
        )

    def _read_headings(self) -> None:
        """Go through the headings in order, opening and closing entries and sections."""
        section = ""
        section_start: int | None = None
        open_entry: _OpenEntry | None = None
        for index, heading in enumerate(self.headings):
            inside = open_entry is not None and heading.level > open_entry.heading.level
            # The steps of a playbook that CT wrote into this file have fields, and are no entries.
            identity = self._identify(index, inside or (section == "playbook" and heading.level > 2))
            if inside and not identity:
                continue
            if open_entry:
                self._add(open_entry.heading.start, heading.start, open_entry.id, open_entry.kind, section)
            open_entry = _OpenEntry(heading, *identity) if identity else None
            self.above = [each for each in self.above if each.level < heading.level]
            if not identity and heading.level > 1:
                self.above.append(heading)
            if heading.level <= 2 and not (section == "history" and self._is_folded(section_start or 0, heading.start)):
                self._close_section(section, section_start, heading.start)
                section = "" if identity or heading.level == 1 else section_named(heading.title)
                section_start = None if identity else heading.start
            if not identity:
                self._read_other(index, section)
        if open_entry:
            self._add(open_entry.heading.start, len(self.text), open_entry.id, open_entry.kind, section)
        self._close_section(section, section_start, len(self.text))

    def _notice_file_problems(self) -> None:
        for start in self.outline.unclosed:
            self._notice(unclosed_reason(self.text, start), start)
        self.notices += conflict_notices(self.path, self.text, self.outline)
        if not self.headings and not self.outline.hidden and self.text.strip("\ufeff \t\r\n"):
            self._notice(because("no-headings"), 0)
        elif not self.entries and not self.notices:
            self._notice_first_stray_field()

    def _notice_first_stray_field(self) -> None:
        for match in field_lines(self.text, 0, len(self.text)):
            if meaning_of(match["label"]) in ENTRY_FIELDS and not self.outline.hides(match.end()):
                self._notice(because("fields-without-entry"), match.end())
                return

    def _is_folded(self, start: int, end: int) -> bool:
        """Whether a `<details>` is still open. CT folds a file's older sections, headings and all, into its history."""
        return self.text.count("<details", start, end) > self.text.count("</details>", start, end)

    def _identify(self, index: int, inside_entry: bool) -> tuple[str, Kind] | None:
        """The id and kind of the entry that a heading opens, or None if it opens none."""
        heading = self.headings[index]
        if not 2 <= heading.level <= 4:
            return None
        if match := _ID.match(heading.title):
            entry_id, prefix = match.groups()
            if prefix in KINDS:  # `### P12: Pin the driver`
                return entry_id, KINDS[prefix]
            if inside_entry and prefix in _CITED_PREFIXES:  # `#### T0012`, about a work order
                return None
            # `### X3: Pin the driver`
            return (entry_id, Kind.PATTERN) if self._has_entry_fields(index) else None
        if inside_entry:  # `#### Why`
            return None
        if heading.level == 2 and section_named(heading.title):  # `## Tactical`
            return None
        if not self._has_entry_fields(index):
            return None
        # `### Pin the driver`. Its id is made from the title, so that it holds still while the file changes.
        title = re.sub(SAYS_NO_CANDIDATE, "", heading.title)
        return f"H-{crc32(title.encode()) & 0xFFFF:04x}", Kind.PATTERN

    def _has_entry_fields(self, index: int) -> bool:
        heading = self.headings[index]
        for below in self.headings[index + 1 : index + 2]:
            if below.level > heading.level and meaning_of(below.title) in ENTRY_FIELDS:
                return True
        for match in field_lines(self.text, heading.end, self._next_start(index)):
            if meaning_of(match["label"]) in ENTRY_FIELDS and not self.outline.hides(match.start() + 1):
                return True
        return False

    def _next_start(self, index: int) -> int:
        return self.headings[index + 1].start if index + 1 < len(self.headings) else len(self.text)

    def _read_other(self, index: int, section: str) -> None:
        """Read a heading that opens no entry: take the questions listed under it, or report it if it is unknown."""
        heading = self.headings[index]
        end = self._next_start(index)
        if heading.level == 2 and section == "questions":
            for number, start, limit in self._list_items(heading.end, end):
                self._add(start, limit, f"Q{number}", Kind.QUESTION, section, ListedQuestion)
            return
        understood = section in ("estimates", "observations", "template", "playbook") or section_named(heading.title)
        groups_others = index + 1 < len(self.headings) and self.headings[index + 1].level > heading.level
        if _ID.match(heading.title) or not (heading.level == 1 or understood or groups_others):
            self._notice(because("unknown-heading", heading=heading.title[:80]), heading.start)

    def _list_items(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        item = re.compile(r"(?m)^(\d{1,4})\. +\S[^\n]*(?:\n(?:[ \t][^\n]*|\r?$))*+")
        for match in item.finditer(self.text, start, end):
            if not self.outline.hides(match.start()):
                yield match[1], match.start(), match.end()

    def _add(
        self, start: int, limit: int, entry_id: str, kind: Kind, section: str, new: type[TowerEntry] = TowerEntry
    ) -> None:
        text = self._text_as_before(entry_id, start, limit) or self.text[start : entry_end(self.text, start, limit)]
        headings = tuple(each.title for each in self.above if _says_something(each.title, kind))
        line = self.lines.at(start)
        place = Place(self.path, self.layer, start, line, section, entry_id, self.prefix, headings)
        eol = eol_near(self.text, start)
        known = self.known.get(text)
        if known and (known.id, known.eol, type(known)) == (entry_id, eol, new):
            self.entries.append(known.at(place))
        else:
            self.entries.append(new(entry_id, kind, text, eol, place))

    def _text_as_before(self, entry_id: str, start: int, limit: int) -> str:
        """The very string that the entry had, if it is unchanged. Nearly all are, and this spares cutting them out."""
        text = self.known_texts.get(entry_id, "")
        is_there = text and self.text.startswith(text, start, limit)
        return text if is_there and _ONLY_A_GAP.fullmatch(self.text, start + len(text), limit) else ""

    def _close_section(self, name: str, start: int | None, end: int) -> None:
        if start is not None:
            self.sections.append(Section(name, start, end))

    def _notice(self, reason: Reason, offset: int) -> None:
        self.notices.append(Notice(reason, self.path, self.lines.at(offset)))


def section_named(title: str) -> str:
    """The section whose word comes first in this heading, or nothing."""
    title = simplified(title.casefold())
    found = [(title.find(word), name) for word, name in _SECTIONS.items() if word in title]
    return min(found)[1] if found else ""


@lru_cache(maxsize=1024)
def _says_something(heading: str, kind: Kind) -> bool:
    """Whether a heading is more than a date or one of CT's own sections, with whatever gloss in brackets."""
    if kind not in LESSON_KINDS:
        return False
    if section_named(heading) == "anti-patterns" and kind is not Kind.ANTI_PATTERN:
        return True  # its id does not say so
    name = simplified(heading.casefold())
    if section_named(heading):
        section_words = "|".join(sorted(_SECTIONS, key=len, reverse=True))
        name = re.sub(rf"[(（].*|(?:{section_words})s?", "", name)
    return says_something(name)


class Observation(NamedTuple):
    day: date | None
    orders: tuple[str, ...]
    text: str


def observations(document: Document, prefix: str = "") -> list[Observation]:
    """The rows of a file's observation tables. These may have any columns: the longest cell is what was seen."""
    found = []
    for section in document.sections:
        if section.name != "observations":
            continue
        for table in read_tables(document.text, section.start, section.end):
            dated = table.column(_DATE_COLUMN)
            for row in table.filled_rows:
                orders = (canonical_order(cited, prefix) for cited in cited_ids(" ".join(row)) if is_order(cited))
                date_cells = row if dated is None else row[dated : dated + 1]
                day = first_date(" ".join(date_cells))
                found.append(Observation(day=day, orders=tuple(dict.fromkeys(orders)), text=max(row, key=len)))
    return found


def waiting_observations(document: Document) -> list[Observation]:
    """The observations that are newer than the file's latest lesson, or all of them while no lesson has a date."""
    latest = max((entry.date for entry in document.entries if entry.is_lesson and entry.date), default=None)
    return [row for row in observations(document) if not latest or (row.day and row.day > latest)]

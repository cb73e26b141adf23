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


def read_learnings(path: Path, layer: Layer, text: str, previous: Document | None = None, prefix: str = "") -> Document:
    """Given the file as it was last read, an unchanged entry keeps all that was worked out from its text."""
    return _Reader(path, layer, text, previous.entries if previous else (), prefix).read()


class _Reader:
    def __init__(self, path: Path, layer: Layer, text: str, known: Sequence[Entry], prefix: str) -> None:
        self.path, self.layer, self.text, self.prefix = path, layer, text, prefix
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
        section, opened = "", None
        open_entry: tuple[Heading, str, Kind] | None = None
        for index, heading in enumerate(self.headings):
            inside = open_entry is not None and heading.level > open_entry[0].level
            # The steps of a playbook that CT wrote into this file have fields, and are no entries.
            identity = self._identify(index, inside or (section == "playbook" and heading.level > 2))
            if inside and not identity:
                continue
            if open_entry:
                self._add(open_entry[0].start, heading.start, *open_entry[1:], section)
            open_entry = (heading, *identity) if identity else None
            self.above = [each for each in self.above if each.level < heading.level]
            if not identity and heading.level > 1:
                self.above.append(heading)
            if heading.level <= 2 and not (section == "history" and self._is_folded(opened or 0, heading.start)):
                self._close_section(section, opened, heading.start)
                section = "" if identity or heading.level == 1 else section_named(heading.title)
                opened = None if identity else heading.start
            if not identity:
                self._read_other(index, section)
        if open_entry:
            self._add(open_entry[0].start, len(self.text), *open_entry[1:], section)
        self._close_section(section, opened, len(self.text))

        for start in self.outline.unclosed:
            self._notice(unclosed_reason(self.text, start), start)
        self.notices += conflict_notices(self.path, self.text, self.outline)
        if not self.headings and not self.outline.hidden and self.text.strip("\ufeff \t\r\n"):
            self._notice(because("no-headings"), 0)
        elif not self.entries and not self.notices:
            found = field_lines(self.text, 0, len(self.text))
            fields = (match.end() for match in found if meaning_of(match[3]) in ENTRY_FIELDS)
            if stray := next((offset for offset in fields if not self.outline.hides(offset)), None):
                self._notice(because("fields-without-entry"), stray)
        return LearningsFile(
            self.path, self.layer, self.text, tuple(self.entries), tuple(self.sections), tuple(self.notices)
        )

    def _is_folded(self, start: int, end: int) -> bool:
        """Whether a `<details>` is still open. CT folds a file's older sections, headings and all, into its history."""
        return self.text.count("<details", start, end) > self.text.count("</details>", start, end)

    def _identify(self, index: int, inside_entry: bool) -> tuple[str, Kind] | None:
        heading = self.headings[index]
        if not 2 <= heading.level <= 4:
            return None
        if match := _ID.match(heading.title):
            if match[2] in KINDS:
                return match[1], KINDS[match[2]]
            about_an_order = inside_entry and match[2] in _CITED_PREFIXES
            return (match[1], Kind.PATTERN) if not about_an_order and self._has_entry_fields(index) else None
        if inside_entry or (heading.level == 2 and section_named(heading.title)) or not self._has_entry_fields(index):
            return None
        # Made from the title, so that it holds still while the file changes.
        title = re.sub(SAYS_NO_CANDIDATE, "", heading.title)
        return f"H-{crc32(title.encode()) & 0xFFFF:04x}", Kind.PATTERN

    def _has_entry_fields(self, index: int) -> bool:
        heading = self.headings[index]
        for below in self.headings[index + 1 : index + 2]:
            if below.level > heading.level and meaning_of(below.title) in ENTRY_FIELDS:
                return True
        found = field_lines(self.text, heading.end, self._next_start(index))
        return any(meaning_of(m[3]) in ENTRY_FIELDS and not self.outline.hides(m.start() + 1) for m in found)

    def _next_start(self, index: int) -> int:
        return self.headings[index + 1].start if index + 1 < len(self.headings) else len(self.text)

    def _read_other(self, index: int, section: str) -> None:
        heading, end = self.headings[index], self._next_start(index)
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
        place = Place(self.path, self.layer, start, self.lines.at(start), section, entry_id, self.prefix, headings)
        known, eol = self.known.get(text), eol_near(self.text, start)
        is_the_same = known and (known.id, known.eol, type(known)) == (entry_id, eol, new)
        self.entries.append(known.at(place) if known and is_the_same else new(entry_id, kind, text, eol, place))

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
        name = re.sub(rf"[(（].*|(?:{'|'.join(sorted(_SECTIONS, key=len, reverse=True))})s?", "", name)
    return says_something(name)


class Observation(NamedTuple):
    day: date | None
    orders: tuple[str, ...]
    text: str


def observations(document: Document, prefix: str = "") -> list[Observation]:
    """The table may have any columns: its longest cell is what was seen."""
    found = []
    for section in (section for section in document.sections if section.name == "observations"):
        for table in read_tables(document.text, section.start, section.end):
            dated = table.column(_DATE_COLUMN)
            for row in table.filled_rows:
                orders = (canonical_order(cited, prefix) for cited in cited_ids(" ".join(row)) if is_order(cited))
                day = first_date(" ".join(row if dated is None else row[dated : dated + 1]))
                found.append(Observation(day, tuple(dict.fromkeys(orders)), max(row, key=len)))
    return found


def waiting_observations(document: Document) -> list[Observation]:
    """The rows that are newer than the file's latest lesson. All of them, while no lesson has a date."""
    latest = max((entry.date for entry in document.entries if entry.is_lesson and entry.date), default=None)
    return [row for row in observations(document) if not latest or (row.day and row.day > latest)]

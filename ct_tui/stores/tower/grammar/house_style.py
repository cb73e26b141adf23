"""Write a new entry in the style of the file that it joins."""

import re
from collections.abc import Iterable
from datetime import date

from ct_tui.entries.editing import Style, default_style, style_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.vocabulary import label_for
from ct_tui.markdown.escape import inline
from ct_tui.markdown.language import Language, has_chinese, language_of
from ct_tui.markdown.scan import replace_spans
from ct_tui.model.entry import FOUR_FIELDS, Entry, Kind, Zone
from ct_tui.model.ids import split_id
from ct_tui.model.snapshot import Document
from ct_tui.stores.tower.grammar.learnings import SECTION_HEADINGS, UNMATCHED_SECTIONS, ListedQuestion

THREE_ZONES = "# Learnings\n" + "".join(f"\n{SECTION_HEADINGS[zone]}\n" for zone in Zone)


class HouseStyle:
    """How a learnings file writes its entries. An empty file takes the template style and the typed text's language."""

    def __init__(self, document: Document | None, typed: str) -> None:
        self.sections = {section.name for section in document.sections} if document else {*Zone}
        entries = document.entries if document else ()
        lessons = [entry for entry in entries if isinstance(entry, MarkdownEntry) and entry.is_lesson]
        self._last_section = _section_at_end(document)
        self.has_zones = bool(self.sections & {*Zone}) or not lessons
        self.lessons = [entry for entry in lessons if entry.zone] if self.has_zones else lessons
        chinese = has_chinese(typed)
        alike = [entry for entry in self.lessons[-40:] if style_of(entry).chinese == chinese]
        self.model = next(reversed(alike or self.lessons), None)
        self.style: Style = style_of(self.model) if self.model else default_style(language_of(typed), "- **")
        self.level = heading_level(self.model) if self.model else 3

    def prefix(self, kind: Kind) -> str:
        """The prefix for a new id of this kind: the one that the file uses most, else CT's own."""
        used = [split_id(entry.id)[0] for entry in self.lessons if entry.kind is kind and entry.id[-1].isdigit()]
        used = [prefix for prefix in used if prefix in ("P", "L", "A", "TL")]
        if used:
            return max(sorted(set(used)), key=used.count)
        return "P" if kind is Kind.PATTERN else kind[0].upper()

    def section(self, kind: Kind, zone: Zone) -> str:
        if self.has_zones:
            return zone
        flat = {Kind.PATTERN: "patterns", Kind.ANTI_PATTERN: "anti-patterns"}.get(kind, "")
        if flat in self.sections:
            return flat
        return zone if self.level > 2 and self._last_section in UNMATCHED_SECTIONS else ""

    def entry(self, entry_id: str, title: str, day: date, fields: Iterable[tuple[str, str]], level: int = 0) -> str:
        level = level or self.level
        if level == 2:
            heading = f"## {entry_id} - {day} — {inline(title)}\n\n"
        else:
            heading = f"{'#' * level} {entry_id}: {inline(title)}\n"
        lines = [self.style.line(self._label(meaning), inline(value)) for meaning, value in fields if value.strip()]
        return heading + "\n".join(lines)

    def _label(self, meaning: str) -> str:
        # CT's template keeps English names for the prose fields, even in a Chinese entry.
        trigger = self.model.field("trigger") if self.model else None
        english = meaning in ("summary", *FOUR_FIELDS) and trigger is not None and trigger.label.isascii()
        return label_for(meaning, Language.ENGLISH if english else self.style.language)


def _section_at_end(document: Document | None) -> str:
    if not document or not document.sections:
        return ""
    last = document.sections[-1]
    return last.name if last.end == len(document.text) else ""


def heading_level(entry: Entry) -> int:
    marks = re.match(r" *(#*)", entry.text)
    return len(marks[1]) if marks and not isinstance(entry, ListedQuestion) else 3


def renamed(entry: MarkdownEntry, new_id: str, level: int) -> str:
    """The entry's whole text under another id, with its headings moved to this level."""
    shift = level - heading_level(entry)
    moved = []
    for below in entry.outline.headings[1:]:
        marks = "#" * min(6, below.level + shift)
        moved.append((below.start, below.end, f"{marks} {below.title}"))
    body = replace_spans(entry.text, moved)[len(entry.heading) :]
    dated = f" ({entry.date})" if entry.date and str(entry.date.year) in entry.heading else ""
    heading = f"{'#' * level} {new_id}: {inline(entry.title)}{dated}"
    return (heading + body).replace("\r\n", "\n")

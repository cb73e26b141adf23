"""A lesson written as one file with front matter, in the global `learnings/`."""

import re
from datetime import date as Date
from pathlib import Path

from ct_tui.entries.fields import read_fields
from ct_tui.entries.file_entry import as_document
from ct_tui.entries.front_matter import FrontMatter, read_front_matter
from ct_tui.entries.titles import title_from_heading, title_from_prose
from ct_tui.entries.vocabulary import BOOKKEEPING, ENTRY_FIELDS
from ct_tui.markdown.dates import first_date
from ct_tui.markdown.scan import Heading, LineCounter, Outline, eol_near
from ct_tui.model.entry import GLOBAL_ID, LESSON_KINDS, Field, Kind, Layer, Place, Zone
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.tower.grammar.learnings import KINDS, LearningsFile, read_learnings
from ct_tui.stores.tower.grammar.playbooks import TowerFile

_COLLECTIONS = ("patterns", "anti-patterns", "tech-gotchas")
_LEADING_ID = rf"[^\w\n]{{0,12}}({GLOBAL_ID})(?![A-Za-z0-9])"


class LessonFile(TowerFile):
    @lazy
    def _body_fields(self) -> tuple[Field, ...]:
        """Labelled lines and sections, as in any entry."""
        end = self.front_matter.end
        sections = [heading for heading in self.body_headings if heading != self.title_heading]
        hidden = [(0, end), *(span for span in self.outline.hidden if span[0] >= end)]
        return read_fields(self.text, Outline(sections, hidden, [], []))

    @property
    def _metadata_end(self) -> int:
        return self._body_fields[0].start if self._body_fields else len(self.text)

    def _read_fields(self) -> tuple[Field, ...]:
        return (*self.front_matter.fields, *self._quoted_fields(self._metadata_end), *self._body_fields)

    @lazy
    def title_heading(self) -> Heading | None:
        first = next(iter(self.body_headings), None)
        if not first:
            return None
        if "**" in self.text[self.front_matter.end : first.start]:  # `**Trigger**: …` stands above it
            return None
        return first if first.level == 1 or self.id in first.title else None

    def _read_written_title(self) -> str:
        named = self.labelled("title", "標題") or title_from_heading(self.heading, self.id) or self.labelled("name")
        return named.partition("\n")[0]

    def _read_title(self) -> str:
        return self.written_title or title_from_prose(self, self.preamble) or self.path.stem

    @lazy
    def date(self) -> Date | None:
        return first_date(self.labelled("date", "日期")) or first_date(self.heading) or first_date(self._sources)

    @property
    def preamble(self) -> str:
        start = self.title_heading.end if self.title_heading else self.front_matter.end
        end = self._metadata_end
        ours = {self.text[field.start : field.end] for field in self.fields if field.style == "quote"}
        lines = (line.rstrip() for line in self.text[start:end].split("\n"))
        return "\n".join(line for line in lines if line and line not in map(str.rstrip, ours))

    @property
    def prose(self) -> str:
        said = (field for field in self.fields if field.meaning or field.style != "yaml")
        values = (field.value for field in said if field.meaning not in (*BOOKKEEPING, "source", "projects"))
        return "\n".join(dict.fromkeys(filter(None, [self.title, self.preamble, *values])))


def read_global_learnings(path: Path, text: str) -> Document:
    """Read a global file that has front matter, which may hold many entries or be one lesson."""
    collection = read_learnings(path, Layer.GLOBAL, text)
    front_matter = read_front_matter(text)
    if not (front_matter.end or front_matter.problem):
        return collection
    entry_id = _id_of(path, front_matter, collection)
    meanings = {field.meaning for field in front_matter.fields}
    describes_a_lesson = bool(_value(front_matter, "id") or meanings & ENTRY_FIELDS - {"summary", "source"})
    other_ids = [entry.id for entry in collection.entries if entry.id != entry_id]
    if describes_a_lesson:
        # A section with fields under it is read as an entry without an id, and may be only a part of the one lesson.
        other_ids = [other for other in other_ids if not other.startswith("H-")]
    is_named_as_a_collection = path.stem.casefold() in _COLLECTIONS and not describes_a_lesson
    if not other_ids and not is_named_as_a_collection:
        return _read_one_lesson(path, text, entry_id, front_matter)
    problem = because("front-matter-among-entries") if describes_a_lesson else front_matter.problem
    notices = collection.notices
    if problem:
        notices = (Notice(problem, path, 1), *notices)
    return LearningsFile(path, Layer.GLOBAL, text, collection.entries, collection.sections, notices)


def _read_one_lesson(path: Path, text: str, entry_id: str, front_matter: FrontMatter) -> Document:
    from ct_tui.stores.tower.grammar.lesson_schema import invalid_fields

    zone = _value(front_matter, "zone").lower()
    section = zone if zone in list(Zone) else ""
    place = Place(path, Layer.GLOBAL, start=0, line=1, section=section, ref=entry_id)
    lines = LineCounter(text)
    invalid = [Notice(why, path, lines.at(field.start)) for field, why in invalid_fields(front_matter)]
    lesson = LessonFile(entry_id, _kind_of(entry_id, front_matter), text, eol_near(text, 0), place)
    return as_document(lesson, invalid)


def _value(front_matter: FrontMatter, key: str) -> str:
    found = (field.value for field in front_matter.fields if field.label.casefold() == key)
    return next(found, "").partition(" #")[0].strip()


def _id_of(path: Path, front_matter: FrontMatter, collection: Document) -> str:
    """A lesson file's id: its `id` key, else the id that opens its name or its title, else its whole name."""
    written = _value(front_matter, "id")
    if re.fullmatch(r"\w[\w.-]{0,63}", written):
        return written
    named = re.match(_LEADING_ID, path.stem)
    heading = re.compile(r"(?m)^# +([^\n]*)").search(collection.text, front_matter.end)
    if heading and not named:
        named = re.match(_LEADING_ID, heading[1])
    return named[1] if named else path.stem


def _kind_of(entry_id: str, front_matter: FrontMatter) -> Kind:
    said = (_value(front_matter, "kind").lower(), _value(front_matter, "type").lower())
    kinds = (*said, KINDS.get(entry_id.rstrip("0123456789"), ""))
    return next((Kind(kind) for kind in kinds if kind in LESSON_KINDS), Kind.PATTERN)

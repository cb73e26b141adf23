"""A record: the verdicts on one lesson of another agent's store. This is a stored format.

An agent obeys whatever text it finds and rewrites its own files, so no verdict and no rejected lesson can stay there.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import inline
from ct_tui.markdown.scan import BOM, conflict_notices, scan
from ct_tui.model.changes import Gap
from ct_tui.model.entry import Kind, Layer, Place
from ct_tui.model.errors import because
from ct_tui.model.profile import RECORDS
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.grammar.lesson_text import LessonText, Shape

VERSION = 1
# The three parts of a record's file, as `write_record` puts them together
_VERDICTS = r"(?P<verdicts>#.*?)\s*\n"
_LESSON = r"## The lesson\s*\n(?P<fence>`{3,})text *\n(?P<text>.*)\n(?P=fence) *\n"
_FACTS = r"\s*## Its place\s*\n```json *\n(?P<facts>.*)\n```\s*"
_PARTS = re.compile(f"(?s){_VERDICTS}{_LESSON}{_FACTS}")
# The opening of the JSON. A lesson that quotes a record has one too, before the record's own.
_FACTS_OPENING = r"(?m)^## Its place\s*\n```json"
# `  "id": "frost",`
_NAMING_ROW = r'(?m)^\s*"(file|id)": *(".*")'


class Spot(NamedTuple):
    """Where a text stands in its file, counting all that other records hold of that file as still there."""

    number: int  # how many lines that are not blank, or parts of index lines, are above it
    above: str  # a digest of the last few of them
    below: str  # and of the next one
    before: str  # the white space on each side or, in an index, a line's opening or the separator of its parts
    after: str
    has_mixed_endings: bool = False  # so that its line endings are not made the file's
    rule: str = ""  # where this is the spot of a horizontal rule that went with the text


class Removed(NamedTuple):
    """Text that we took out of a file, and the gap that it left."""

    text: str
    lead: str = ""
    trail: str = ""
    gap: Gap | None = None
    index_name: str = ""  # for an index line, its file's path in the folder unless that is `MEMORY.md`
    mode: int | None = None  # of a whole file
    link: str = ""  # where that file led, if it was a link
    spots: tuple[Spot, ...] = ()  # earlier releases wrote none


class Removal(NamedTuple):
    """All that putting a lesson back needs."""

    lesson: Removed
    index_lines: tuple[Removed, ...] = ()


class Record(NamedTuple):
    path: Path
    verdicts: MarkdownEntry  # a heading, with our usual status and review lines
    file: str  # the lesson's, relative to the project or to Claude's memory folder
    lesson_id: str
    written: LessonText  # as last reviewed
    line: int
    lookalikes: tuple[str, ...] = ()  # the tags of the lessons that resembled it. None can inherit its verdicts
    neighbours: tuple[str, ...] = ()  # the tags of the lessons above and below it, to tell it from a double
    twins: int = 0  # how many doubles it had. The name is that of the stored key, which stays
    removal: Removal | None = None
    former_ids: tuple[str, ...] = ()  # before its agent renamed it, since a published line may still bear one
    hook: str | None = None  # of a memory's index line, as last reviewed. With None, none is compared


def verdicts_from(text: str, path: Path) -> MarkdownEntry:
    return MarkdownEntry("", Kind.PATTERN, text, "\n", Place(path, Layer.PROJECT, 0, 1, "", ""))


def no_verdicts(lesson_id: str, path: Path) -> MarkdownEntry:
    return verdicts_from(f"# Review of {inline(lesson_id)}\n\n- **Status**: unrated", path)


def write_record(record: Record) -> str:
    """The text of a record's file: the verdicts, the lesson in a fence, and its place as JSON."""
    source = record.written.source
    text = source.lstrip(BOM).replace("\r\n", "\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    facts: dict[str, object] = {
        "format": VERSION,
        "file": record.file,
        "line": record.line,
        "id": record.lesson_id,
        "shape": record.written.shape,
        "under": record.written.under,
        "above": record.written.above,
        "former_ids": record.former_ids,
        "hook": None if record.hook is None else [record.hook],  # in a list, so that an empty one is stored too
        "lookalikes": record.lookalikes,
        "neighbours": record.neighbours,
        "twins": record.twins,
        "masked_from": record.written.masked_from,
    }
    if removal := record.removal:
        # Git and editors change line endings and trailing spaces, so the fence alone may not keep the bytes.
        is_fragile = source != text or bool(re.search(r"[ \t\r](?:\n|\Z)", text))
        facts["removed"] = _as_json(removal.lesson._replace(text=source if is_fragile else ""))
        facts["index_lines"] = list(map(_as_json, removal.index_lines))
    rows = (f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in facts.items() if value)
    place = "{\n" + ",\n".join(rows) + "\n}"
    lesson = f"## The lesson\n\n{fence}text\n{text}\n{fence}"
    return f"{record.verdicts.text}\n\n{lesson}\n\n## Its place\n\n```json\n{place}\n```\n"


def _as_json(removed: Removed) -> dict[str, object]:
    seldom = ("index_name", "mode", "link", "spots")
    stored = {key: value for key, value in removed._asdict().items() if value or key not in seldom}
    if removed.spots:
        stored["spots"] = [{key: value for key, value in spot._asdict().items() if value} for spot in removed.spots]
    stored["gap"] = removed.gap._asdict() if removed.gap else None
    return stored


class RecordDocument(Document):
    """A record's file. It has no entry of its own: its record joins the lesson that it is about."""

    profile = RECORDS
    record: Record | None = None

    def names(self) -> Iterator[tuple[str, str]]:
        """The file and id of each lesson that the JSON names, though a conflict keeps it from being read whole."""
        values: dict[str, list[str]] = {"file": [], "id": []}
        for key, quoted in re.findall(_NAMING_ROW, self.text):
            with suppress(ValueError):
                values[key].append(json.loads(quoted))
        return product(values["file"], values["id"])


def read_record(path: Path, text: str) -> RecordDocument:
    """Read a record's file. One in conflict, damaged or of a newer format gives a notice and no record."""
    document = RecordDocument(path, Layer.PROJECT, text)
    parts = _PARTS.fullmatch(text.lstrip(BOM).replace("\r\n", "\n"))
    conflicts = _conflicts_in(path, text)
    if conflicts:
        document.notices = conflicts
        return document
    try:
        facts = json.loads(parts["facts"] if parts else "")
        if facts["format"] > VERSION:
            document.notices = (Notice(because("newer-format", path=path), path),)
        elif parts:
            document.record = _record(path, parts, facts)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        document.notices = (Notice(because("record-unreadable", path=path), path),)
    return document


def _conflicts_in(path: Path, text: str) -> tuple[Notice, ...]:
    """The notice of a conflict in a record's verdicts or its JSON. The lesson's own text may quote markers."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return ()
    outline = scan(text)
    openings = [found.end() for found in re.finditer(_FACTS_OPENING, text)]
    if openings and not outline.conflicts:
        facts_start = openings[-1]
        in_facts = scan(text[facts_start:]).conflicts
        outline = outline._replace(conflicts=[facts_start + start for start in in_facts])
    return conflict_notices(path, text, outline)


def _record(path: Path, parts: re.Match[str], facts: dict[str, Any]) -> Record:
    removal = None
    source = parts["text"]
    if "removed" in facts:
        lesson = _removed(facts["removed"])
        source = lesson.text or source
        removal = Removal(lesson._replace(text=source), tuple(map(_removed, facts.get("index_lines", ()))))
    under = _text(facts.get("under", ""))
    above = tuple(map(_text, facts.get("above", ())))
    return Record(
        path=path,
        verdicts=verdicts_from(parts["verdicts"], path),
        file=_text(facts["file"]),
        lesson_id=_text(facts["id"]),
        written=LessonText(source, Shape(facts["shape"]), under, above, _text(facts.get("masked_from", ""))),
        line=int(facts.get("line", 1)),
        lookalikes=tuple(map(_text, facts.get("lookalikes", ()))),
        neighbours=tuple(map(_text, facts.get("neighbours", ()))),
        twins=int(facts.get("twins", 0)),
        removal=removal,
        former_ids=tuple(map(_text, facts.get("former_ids", ()))),
        hook=_text(facts["hook"][0]) if facts.get("hook") else None,
    )


def _removed(stored: dict[str, Any]) -> Removed:
    # A record in the project is the repository's word, and may not open a file to everybody's writing.
    mode = int(stored["mode"]) & 0o775 if "mode" in stored else None
    return Removed(
        text=_text(stored["text"]),
        lead=_text(stored["lead"]),
        trail=_text(stored["trail"]),
        gap=_gap(stored["gap"]) if stored["gap"] else None,
        index_name=_text(stored.get("index_name", "")),
        mode=mode,
        link=_text(stored.get("link", "")),
        spots=tuple(map(_spot, stored.get("spots", ()))),
    )


def _gap(stored: dict[str, Any]) -> Gap:
    return Gap(above=_text(stored["above"]), below=_text(stored["below"]), nth=abs(int(stored["nth"])))


def _spot(stored: dict[str, Any]) -> Spot:
    return Spot(
        number=abs(int(stored.get("number", 0))),
        above=_text(stored.get("above", "")),
        below=_text(stored.get("below", "")),
        before=_text(stored.get("before", "")),
        after=_text(stored.get("after", "")),
        has_mixed_endings=bool(stored.get("has_mixed_endings")),
        rule=_text(stored.get("rule", "")),
    )


def _text(value: Any) -> str:
    """A stored value as text. Raises for anything but text that can be saved."""
    return str(value.encode().decode())

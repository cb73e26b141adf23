"""Cut a file into the units that merge whole: its entries, its listed lines, and the headed sections between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.marked_block import ITEM, label_of
from ct_tui.markdown.scan import scan
from ct_tui.model.snapshot import Document
from ct_tui.stores.agents.grammar.documents import MemoryIndex
from ct_tui.stores.agents.grammar.journal_list import LIST_FILE
from ct_tui.stores.tower.grammar.archive import find_note
from ct_tui.stores.tower.grammar.stories import StoriesFile, find_stories_note

ARCHIVE_NOTE = "> archived"  # the name of the line that lists the archived ids
STORIES_NOTE = "> shortened"  # and of the line that tells the tower where the stories are
NO_HEADING = 7  # as a level, below every heading's
_FIRST_WORDS = re.compile(r"(?m)^(?![ \t]*(?:[-*_]{3,}[ \t]*)?$)")  # a line that is neither blank nor `---`


@dataclass(eq=False)
class Unit:
    text: str
    name: str  # by which it is known after an edit: an id, a link, a label or a heading
    entry: MarkdownEntry | None = None
    may_have_namesakes: bool = False  # so two that the sides added under one name are both kept
    before: str = ""  # the blank lines and rules on each side of it
    after: str = ""

    @property
    def level(self) -> int:
        heading = re.match(r"#{1,6}", self.text)
        return heading.end() if heading else NO_HEADING

    @property
    def is_item(self) -> bool:
        return bool(re.match(r"\s*(?:[-*+] |\d+\. |\|)", self.text))


class _Span(NamedTuple):
    start: int
    unit: Unit


def cut_document(document: Document) -> list[Unit]:
    text = document.text
    spans = []
    for entry in document.entries:
        assert isinstance(entry, MarkdownEntry)
        spans.append(_Span(entry.place.start, Unit(entry.text, entry.id, entry, may_have_namesakes=True)))
    if isinstance(document, MemoryIndex):
        for line in document.lines:
            name = line.parts[0].link.key if line.parts else line.text
            spans.append(_Span(line.start, Unit(line.text, name, may_have_namesakes=True)))
    elif document.path.match(LIST_FILE):
        spans += [_Span(item.start(), Unit(item[0], item[0])) for item in ITEM.finditer(text)]
    elif isinstance(document, StoriesFile):
        spans += [_Span(story.start, Unit(story.text, story.digest)) for story in document.stories]
    else:
        for name, note in ((ARCHIVE_NOTE, find_note(document)), (STORIES_NOTE, find_stories_note(document))):
            if note:
                spans.append(_Span(text.index(note), Unit(note, name)))
    return _cut(text, spans)


def cut_block(inside: str) -> list[Unit]:
    """The units of what stands between the markers of our block."""
    spans = [_Span(item.start(), Unit(item[0], label_of(item[0]) or item[0])) for item in ITEM.finditer(inside)]
    return _cut(inside, spans)


def _cut(text: str, known: list[_Span]) -> list[Unit]:
    """The known units and the sections between them, in order, each with the gaps around it."""
    headings = [heading.start for heading in scan(text).headings]
    spans: list[_Span] = []
    reached = 0
    for span in sorted(known, key=lambda span: span.start):
        if span.start < reached:
            continue
        spans += _sections(text, reached, span.start, headings)
        spans.append(span)
        reached = span.start + len(span.unit.text)
    spans += _sections(text, reached, len(text), headings)

    reached = 0
    for number, (start, unit) in enumerate(spans, 1):
        unit.before = text[reached:start]
        reached = start + len(unit.text)
        following = spans[number].start if number < len(spans) else len(text)
        unit.after = text[reached:following]
    return [span.unit for span in spans]


def _sections(text: str, start: int, end: int, headings: list[int]) -> Iterator[_Span]:
    """The text of this stretch, cut at its headings, without the blank lines and rules around each part."""
    inner = headings[bisect_right(headings, start) : bisect_right(headings, end - 1)]
    for first, limit in zip([start, *inner], [*inner, end], strict=True):
        line_starts = [line.start() for line in _FIRST_WORDS.finditer(text, first, limit)]
        if not line_starts:
            continue
        line_end = text.find("\n", line_starts[-1], limit)
        section = text[line_starts[0] : limit if line_end < 0 else line_end]
        yield _Span(line_starts[0], Unit(section, section.partition("\n")[0].strip()))

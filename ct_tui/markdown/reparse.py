"""Read a learnings file again after a change, looking only at the entries around it.

The reader's state at a heading with one of CT's ids is just the section that it stands in, provided that every fence
and comment is closed. So the text between two such headings can be read alone. In any doubt, nothing is returned and
the whole file is read.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence

from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.vocabulary import KINDS
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Document, Notice, Section

_CHUNK = 1 << 15

# Reads a stretch of text that begins in this section, and may reuse these entries.
ReadPart = Callable[[str, Section | None, Sequence[Entry]], Document]


def reparse(old: Document, text: str, read_part: ReadPart) -> Document | None:
    if _has_file_wide_notice(old):
        return None
    entries, growth = old.entries, len(text) - len(old.text)
    same_head = _shared_length(old.text, text, min(len(old.text), len(text)), from_end=False)
    same_tail = _shared_length(old.text, text, min(len(old.text), len(text)) - same_head, from_end=True)

    # From the last heading that stands whole before the change, through the first heading line after it.
    before = reversed(range(bisect_left(entries, same_head, key=_start)))
    first = next((n for n in before if _is_anchor(entries[n]) and _below_heading(old, entries[n]) <= same_head), None)
    if first is None:
        return None
    after = range(bisect_right(entries, len(old.text) - same_tail, key=_start), len(entries))
    last = next((n for n in after if _is_anchor(entries[n])), None)
    start, line = _start(entries[first]), entries[first].place.line
    end = len(text) if last is None else min(len(text), _below_heading(old, entries[last]) + growth)

    opening = _section_at(old, start)
    part = read_part(text[start:end], opening and _moved_section(opening, -start), entries[first:last])
    if _has_file_wide_notice(part) or not part.entries or _start(part.entries[0]):
        return None
    read = _moved(part.entries, start, line - 1)
    sections = [section for section in old.sections if section.end <= start]
    sections += (_moved_section(section, start) for section in part.sections)
    notices = [notice for notice in old.notices if _line(notice) < line]
    notices += (notice._replace(line=_line(notice) + line - 1) for notice in part.notices)

    if last is not None:
        was, now = entries[last].place, read.pop().place
        closing, is_in_a_section = _section_at(old, was.start), bool(sections) and sections[-1].end == end
        if (now.start, now.section, is_in_a_section) != (was.start + growth, was.section, closing is not None):
            return None
        if closing:
            sections[-1] = sections[-1]._replace(end=closing.end + growth)
        lines = now.line - was.line
        read += _moved(entries[last:], growth, lines)
        sections += (_moved_section(section, growth) for section in old.sections if section.start > was.start)
        notices += (notice._replace(line=_line(notice) + lines) for notice in old.notices if _line(notice) > was.line)
    return Document(old.path, old.layer, text, (*entries[:first], *read), tuple(sections), tuple(notices))


def _shared_length(one: str, other: str, most: int, from_end: bool) -> int:
    """How much of their beginning or end two texts share. Compared in pieces, so that neither is copied whole."""

    def piece(text: str, start: int, size: int) -> str:
        return text[len(text) - start - size : len(text) - start] if from_end else text[start : start + size]

    shared, size = 0, _CHUNK
    while size := min(size, most - shared):
        if piece(one, shared, size) == piece(other, shared, size):
            shared += size
        else:
            size //= 2
    return shared


def _has_file_wide_notice(document: Document) -> bool:
    return any(notice.reason.code != "unknown-heading" for notice in document.notices)


def _is_anchor(entry: Entry) -> bool:
    """Whether it is an entry by its heading line alone."""
    return entry.text.startswith("#") and entry.id.rstrip("0123456789") in KINDS


def _below_heading(document: Document, entry: Entry) -> int:
    return document.text.find("\n", _start(entry)) + 1 or len(document.text) + 1


def _section_at(document: Document, offset: int) -> Section | None:
    return next((section for section in document.sections if section.start < offset < section.end), None)


def _moved(entries: Iterable[Entry], characters: int, lines: int) -> list[Entry]:
    if not (characters or lines):
        return list(entries)
    return [entry.moved(characters, lines) for entry in entries if isinstance(entry, MarkdownEntry)]


def _moved_section(section: Section, characters: int) -> Section:
    return Section(section.name, section.start + characters, section.end + characters)


def _start(entry: Entry) -> int:
    return entry.place.start


def _line(notice: Notice) -> int:
    return notice.line or 0

"""The files of these stores as documents: a journal, a lesson that is one file, and a memory's index."""

import re
from collections.abc import Iterator

from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.markdown.definitions import definitions_in
from ct_tui.markdown.scan import (
    BOM,
    LineCounter,
    conflict_notices,
    content_end,
    eol_near,
    scan,
    unclosed_reason,
)
from ct_tui.model.entry import Place
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.grammar.cutting import cut_journal
from ct_tui.stores.agents.grammar.index_limit import loaded_until
from ct_tui.stores.agents.grammar.index_lines import BULLET, IndexLine, Link, is_pointer, links_in, read_line
from ct_tui.stores.agents.grammar.labels import is_topic
from ct_tui.stores.agents.grammar.lesson import INDEX, AgentLesson, StoreFile, id_of
from ct_tui.stores.agents.grammar.lesson_text import LessonText, Shape, is_dated, written_id

_FENCES = ("```", "~~~")
_CONTINUATION = rf"\r?\n[ \t]+(?!{BULLET})\S[^\r\n]*"  # an indented line that is no item itself
_INDEX_LINE = re.compile(rf"(?m)^\ufeff?([ \t]*\S[^\r\n]*(?:{_CONTINUATION})*)")


class StoreDocument(Document):
    has_loose_structure = True
    entries: tuple[AgentLesson, ...]

    def __init__(self, file: StoreFile, text: str) -> None:
        super().__init__(file.path, file.layer, text)
        self.file = file
        self.profile = file.profile

    @lazy
    def links(self) -> list[Link]:
        return links_in(self.text, self.file.subfolder)

    @lazy
    def _footnotes(self) -> tuple[str, ...]:
        notes = [each for each in definitions_in(self.text) if each.is_footnote]
        return tuple(self.text[each.start : each.end].replace("\r\n", "\n") for each in notes)

    def _lesson(self, written: LessonText, start: int, line: int) -> AgentLesson:
        lesson_id = id_of(written, self.file)
        place = Place(
            path=self.path,
            layer=self.layer,
            start=start,
            line=line,
            section=written.under,
            ref=lesson_id,
            headings=written.headings,
        )
        if "[^" in written.source and not written.is_whole_file:
            place = place._replace(footnotes=self._footnotes)
        return AgentLesson(lesson_id, written, self.file, eol_near(self.text, start), place)


class LessonFile(StoreDocument):
    def __init__(self, file: StoreFile, text: str) -> None:
        super().__init__(file, text)
        problem = quick_front_matter(text)[2]
        is_too_large = problem is not None and problem.code == "front-matter-too-large"
        is_empty = not text.strip(f"{BOM} \t\r\n")
        notices = []
        if is_empty:
            notices.append(Notice(because("empty-file"), self.path, 1))
        if problem:
            notices.append(Notice(problem, self.path, 1, unreadable=is_too_large))
        if "<<<<<<<" in text:
            notices += conflict_notices(self.path, text, scan(text))
        self.notices = tuple(notices)
        if not is_too_large and not is_empty:
            shape = Shape.MEMORY if file.profile.leads_with_its_rule else Shape.SOLUTION
            self.entries = (self._lesson(LessonText(text, shape), 0, 1),)


def _is_one_fence(text: str) -> bool:
    """Whether the whole text is fenced, as when an agent saves its answer. Inner fences would seem to close it."""
    inside = text.strip(f"{BOM} \t\r\n")
    return inside.startswith(_FENCES) and inside.endswith(_FENCES) and "\n" in inside


class Journal(StoreDocument):
    def __init__(self, file: StoreFile, text: str, previous: Document | None = None) -> None:
        super().__init__(file, text)
        _, start, problem = quick_front_matter(text)
        pieces, unread = cut_journal(text, start)
        old = (lesson.written for lesson in previous.entries) if isinstance(previous, Journal) else ()
        known = {(each.source, each.shape, each.under, each.above): each for each in old}
        lines = LineCounter(text)
        outline = scan(text)
        lessons = []
        for start, end, shape, under, above in pieces:
            source = text[start:end]
            written = known.get((source, shape, under, above)) or LessonText(source, shape, under, above)
            lessons.append(self._lesson(written, start, lines.at(start)))
        self.entries = tuple(lessons)
        notices = [Notice(problem, self.path, 1)] if problem else []
        notices += [Notice(because("lesson-shape-unknown"), self.path, lines.at(at)) for at in unread]
        notices += [Notice(unclosed_reason(text, at), self.path, lines.at(at)) for at in outline.unclosed]
        if _is_one_fence(text):
            notices.append(Notice(because("all-in-a-fence"), self.path, 1))
        notices += conflict_notices(self.path, text, outline)
        self.notices = tuple(notices)

    def starts_at_its_title(self, lesson: AgentLesson) -> bool:
        """True of a first lesson that is headed `# Frost`, but not `# 2026-01-02 - Frost`."""
        is_first = lesson.place.start == self.entries[0].place.start
        is_filed = is_dated(lesson.heading) or bool(written_id(lesson.heading))
        return is_first and lesson.written.has_a_top_heading and not is_filed

    def with_text(self, text: str) -> "Journal":
        return type(self)(self.file, text, self)

    def place_for(self, section: str, block: str) -> tuple[int, str]:
        return next(self.places_for(section, block))

    def places_for(self, under: str, block: str) -> Iterator[tuple[int, str]]:
        """Where a lesson can go, and what must come before it: after those under the same heading, else at the end."""
        is_section = not re.match(rf"{BULLET}|\|", block)
        siblings = [lesson for lesson in self.entries if lesson.place.section == under]
        if siblings and is_section == (siblings[-1].written.shape is Shape.SECTION):
            last = siblings[-1]
            separator = "\n\n" if is_section else "\n"
            yield last.place.start + len(last.text), separator
        end = content_end(self.text, 0, len(self.text))
        blank = "\n\n" if self.text[:end].strip(BOM) else ""
        if block.startswith("|"):  # a row needs its table's header too
            heading, _, header = under.rpartition("\n\n")
            header += "\n"
        else:
            heading = under
            header = ""
        lines = r"[ \t]*\r?\n".join(re.escape(line.rstrip()) for line in heading.splitlines())
        found = re.search(rf"(?m)^\ufeff?{lines}[ \t]*(?=\r?$)", self.text) if heading else None
        if found:
            yield found.end(), f"\n\n{header}"
        if heading and not found:
            yield end, f"{blank}{heading}\n\n{header}"
        yield end, blank + header
        if not found:
            yield end, f"{blank}## Lessons\n\n{header}"


class MemoryIndex(Journal):
    """`MEMORY.md`. Beside the lines that list the memories, it may hold notes of its own."""

    @property
    def is_main(self) -> bool:
        """Whether this is the index that its agent loads at every start."""
        return not self.file.subfolder and self.path.name.casefold() == INDEX

    @lazy
    def lines(self) -> list[IndexLine]:
        outline = scan(self.text)
        counter = LineCounter(self.text)
        found = []
        notes = [(lesson.place.start, lesson.place.start + len(lesson.text)) for lesson in self.entries]
        for match in _INDEX_LINE.finditer(self.text):
            start = match.start(1)
            if not outline.hides(start) and not any(first <= start < last for first, last in notes):
                found.append(read_line(match[1], start, counter.at(start), self.file.subfolder))
        return [line for line in found if line]

    @lazy
    def named_at(self) -> dict[str, int]:
        """Where each memory is first named, by its link's key. A mention in a note leads an agent there too."""
        return {link.key: link.start for link in reversed(self.links)}

    @lazy
    def hooks(self) -> dict[str, str]:
        """What the index says after each link, by the link's key."""
        return {part.link.key: part.hook for line in reversed(self.lines) for part in line.parts}

    def names(self, memory: AgentLesson) -> int | None:
        """Where the index first names this memory, if it does."""
        return min((self.named_at[key] for key in memory.link_keys if key in self.named_at), default=None)

    @lazy
    def loaded_until(self) -> int:
        return loaded_until(self.text)

    def places_for(self, under: str, block: str) -> Iterator[tuple[int, str]]:
        if not is_pointer(block.lstrip()):
            yield from super().places_for(under, block)
            return
        end = content_end(self.text, 0, len(self.text))
        alike = [line for line in self.lines if line.text.startswith("|") == block.startswith("|")]
        if alike:
            yield alike[-1].start + len(alike[-1].text), "\n"
        else:
            yield end, self._before_a_first_line(end)

    def _before_a_first_line(self, end: int) -> str:
        if self.entries:  # the line must not read as a part of the last note
            return "\n\n## Memories\n\n"
        return "\n\n" if self.text[:end].strip(BOM) else ""


class SecondIndex(MemoryIndex):
    """A file among the memories that is only a list of links to others."""

    def __init__(self, file: StoreFile, text: str, previous: Document | None = None) -> None:
        StoreDocument.__init__(self, file, text)


def read_memory(file: StoreFile, text: str) -> StoreDocument:
    return SecondIndex(file, text) if _is_only_a_list(file, text) else LessonFile(file, text)


def _is_only_a_list(file: StoreFile, text: str) -> bool:
    """Whether a file is only a list of links. Once the last of them has gone, its headings are still no lesson."""
    if "](" not in text and "[[" not in text and not text.lstrip(f"{BOM} \t\r\n").startswith("#"):
        return False
    body_start = quick_front_matter(text)[1]
    body = text[body_start:].lstrip(BOM)
    lines = [line.strip() for line in body.split("\n") if line.strip()]
    listing = [line for line in lines if not line.startswith("#")]
    # `- [Hoses](hoses.md)`, under any headings
    if listing:
        return all(is_pointer(line) and links_in(line, file.subfolder) for line in listing)
    # `# Watering` alone, but not `# Never water at noon`
    return bool(lines) and all(is_topic(line.lstrip("# ")) for line in lines)

"""Cut a journal into its lessons: headings with their text, list items, and the rows of tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ct_tui.markdown.definitions import definitions_in
from ct_tui.markdown.language import simplified
from ct_tui.markdown.scan import (
    BOM,
    Heading,
    Outline,
    content_end,
    entry_end,
    line_end,
    line_start,
    replace_spans,
    scan,
)
from ct_tui.markdown.tables import split_row
from ct_tui.stores.agents.grammar.index_lines import BULLET, is_pointer
from ct_tui.stores.agents.grammar.labels import ADVICE, is_topic, labels_in, role_of
from ct_tui.stores.agents.grammar.lesson_text import Shape, bare_title, is_dated, written_id
from ct_tui.stores.agents.grammar.lists import ITEM_GOES_ON, as_filler, story_in
from ct_tui.stores.agents.grammar.underlined import underlined_headings

# Headings that only gather lessons, and those under which a journal explains itself.
_GATHERS = simplified(
    r"(?i)\b(?:lessons|learnings|journal|memory|log|entries|patterns|rules|gotchas|mistakes|corrections|notes|tips|"
    r"pitfalls|conventions|preferences)\b|教訓|經驗|紀錄|記錄|心得"
)
# Names of parts that, in the plural, are a section of many lessons.
_MANY_PARTS = r"(?i)\b(?:fixes|solutions|workarounds|problems|issues|errors|insights|takeaways)\b"
_EXPLAINS = simplified(
    r"(?i)\W*(?:(?:entry |lesson |log )?(?:template|format)(?: for .*)?|how to (?:use|add|read).*|usage|instructions|"
    r"purpose|about(?: this .*)?|(?:table of )?contents|index|legend|status definitions|skill extraction.*|"
    r"模板|範本|格式|使用說明|目錄)\W*"
)
_PLACEHOLDER = simplified(
    r"(?i)[\W_]*(?:(?:none|nothing|empty|no \w+(?: \w+)?)(?: (?:yet|so far))?|tbd|todo|n/a|add \w+(?: \w+)? here|"
    r"尚?無|暫無|待補)?[\W_]*|<[^>]*>|\[[^]]*]"
)
_BLOCK_START = re.compile(rf"(?m)^(?:{BULLET}\S|\|)")
_ITEM_GOES_ON = re.compile(ITEM_GOES_ON)
_TABLE = re.compile(r"(\|[^\r\n]*\r?\n\|[ \t:|]*-[-:| \t]*)((?:\r?\n\|[^\r\n]*)*)")
_RULE_BELOW = re.compile(r"(?:\r?\n[ \t]*)+(?:-{3,}|\*{3,}|_{3,})[ \t]*(?=\r?\n|\Z)")
_PRE = r"(?m)(?:^|(?<=\A\ufeff)) {0,3}<pre\b(?:(?!<pre\b)[\s\S])*?</pre>"
_EMPTY_FOLD = r"<details[^<>]*>\s*(?:<summary>(?:(?!</summary>)[\s\S])*</summary>)?(?:\s*</details>)*\s*"
_LONGEST_PREAMBLE = 600


class Piece(NamedTuple):
    start: int
    end: int
    shape: Shape
    under: str  # the heading above it and, for a row, its table's header
    headings: tuple[str, ...]  # the titles of all the headings above it, outermost first


class Cut(NamedTuple):
    lessons: list[Piece]
    unread: list[int]  # where text starts that may be a lesson, and has none of the known shapes


def cut_journal(text: str, start: int = 0) -> Cut:
    """`start` is where any front matter ends."""
    cutter = _Cutter(text, max(start, int(text.startswith(BOM))))
    cutter.read()
    return Cut(cutter.lessons, cutter.unread)


def _with_pre_hidden(text: str, outline: Outline) -> Outline:
    """`<pre>` holds code, as a fence does."""
    found = (match.span() for match in re.finditer(_PRE, text)) if "</pre>" in text else ()
    if not (
        blocks := [(start, end) for start, end in found if not outline.hides(start) and not outline.hides(end - 1)]
    ):
        return outline
    others = [span for span in outline.hidden if not any(start <= span[0] < end for start, end in blocks)]
    outline = outline._replace(hidden=sorted([*blocks, *others]))
    return outline._replace(headings=[heading for heading in outline.headings if not outline.hides(heading.start)])


def _plain_text(text: str, outline: Outline) -> str:
    """The text at the same offsets, with code reduced to filler, and comments and definitions to blanks."""
    plain = replace_spans(text, ((start, end, as_filler(text[start:end])) for start, end in outline.hidden))
    definitions = [each for each in definitions_in(text) if not outline.hides(each.start)]
    blanks = ((start, end, re.sub(r"\S", " ", text[start:end])) for start, end, _ in definitions)
    return replace_spans(plain, blanks).replace(BOM, "\n", 1)


def _names_one_part(title: str) -> bool:
    """True of `Problem` and `Fix`, but not of `Corrections`, under which many lessons are listed."""
    return bool(role_of(title)) and not re.search(_GATHERS, title) and not re.search(_MANY_PARTS, title)


class _Cutter:
    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self._start = start
        self._outline = _with_pre_hidden(text, scan(text))
        with_hashes = [heading for heading in self._outline.headings if heading.start >= start]
        self._headings = sorted([*with_hashes, *underlined_headings(text, self._outline, start)])
        self._plain = _plain_text(text, self._outline)
        self.lessons: list[Piece] = []
        self.unread: list[int] = []
        self._open: list[Heading] = []  # the headings that are no lessons, above the place that is being read

    def read(self) -> None:
        self._read_loose(self._start, self._start_of(0), "", is_top=True)
        index = 0
        while index < len(self._headings):
            heading, parts_end = self._headings[index], self._end_of_parts(index)
            self._open = [each for each in self._open if each.level < heading.level]
            if re.fullmatch(_EXPLAINS, heading.title) and heading.level > 1:
                index = parts_end
            elif self._is_lesson(index, parts_end):
                self._add_section(index, self._start_of(parts_end))
                index = parts_end
            else:
                index += 1
                self._open.append(heading)
                if "YYYY" not in heading.title:
                    self._read_loose(heading.end, self._start_of(index), self._line(heading), is_top=index == 1)

    def _start_of(self, index: int) -> int:
        return self._headings[index].start if index < len(self._headings) else len(self.text)

    def _own_text(self, index: int) -> str:
        """What stands under a heading, before the next one of any level."""
        start, end = self._headings[index].end, self._start_of(index + 1)
        return re.sub(r"(?m)^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$", "", self._plain[start:end]).strip()

    def _end_of_parts(self, index: int) -> int:
        """The first heading after this one that cannot be a part of its lesson."""
        level, below = self._headings[index].level, index + 1
        while below < len(self._headings) and self._headings[below].level > level and not self._stands_alone(below):
            below += 1
        return below

    def _stands_alone(self, index: int) -> bool:
        """Whether the heading opens a lesson whatever is above it: it has a date, an id, or parts of its own."""
        heading = self._headings[index]
        if role_of(heading.title) or re.fullmatch(_EXPLAINS, heading.title):
            return False
        labels = set(map(role_of, labels_in(self._own_text(index)))) - {"filing"}
        return is_dated(heading.title) or bool(written_id(heading.title)) or len(labels) >= 2

    def _is_lesson(self, index: int, parts_end: int) -> bool:
        heading, own = self._headings[index], self._own_text(index)
        title, below = bare_title(heading.title), self._headings[index + 1 : parts_end]
        if "\\n**" in heading.title:
            return True
        has_text = own or any(self._own_text(each) for each in range(index + 1, parts_end))
        if not has_text or "YYYY" in heading.title or (not below and re.fullmatch(_PLACEHOLDER, own)):
            return False
        if written_id(heading.title):
            return True
        is_dated_lesson = bool(title) and is_dated(heading.title)
        is_file_title = index == 0 and heading.level == 1 and not is_dated_lesson
        gathers = not is_dated_lesson and bool(re.search(_GATHERS, title)) and (is_file_title or is_topic(title))
        if below and not gathers and self._are_parts(index + 1, parts_end, is_file_title):
            return True
        if not own and any(map(self._is_numbered_with_a_rule, range(index + 1, parts_end))):
            return False
        if is_file_title or not own:
            return is_dated_lesson and all(role_of(each.title.partition(":")[0]) for each in below)
        if self._has_parts(own):
            return not gathers or not re.match(BULLET, own)
        blocks = list(self._blocks(heading.end, self._start_of(index + 1)))
        if any(is_pointer(self._plain[start:end]) for start, end in blocks) and not is_dated_lesson:
            return False
        is_mere_topic = not title or gathers or (not is_dated_lesson and is_topic(title))
        if any(self._is_table_of_lessons(start) for start, _ in blocks) and not is_dated_lesson:
            return False
        opens_with_list = bool(re.match(rf"(?:(?:>|[_*][^\s*]).*\s+)*{BULLET}", own))
        has_list = any(not self._plain.startswith("|", start) for start, _ in blocks)
        if is_mere_topic and (opens_with_list or (has_list and (gathers or not title))):
            return not below and self._tells_a_story(own, is_under_a_topic=bool(title) and not gathers)
        has_lessons_below = parts_end < len(self._headings) and self._headings[parts_end].level > heading.level
        return not (gathers and (below or has_lessons_below)) and not (is_mere_topic and has_lessons_below)

    def _is_numbered_with_a_rule(self, index: int) -> bool:
        """True of `Cause 2: No nets` over `**Rule:** …`, which is a lesson even when it is the last of its kind."""
        name, colon, _ = self._headings[index].title.partition(":")
        has_advice = any(role_of(label) in ADVICE for label in labels_in(self._own_text(index)))
        return bool(colon) and name[-1:].isdigit() and has_advice

    def _are_parts(self, first: int, end: int, is_under_the_files_title: bool) -> bool:
        """Whether these headings are the parts of one lesson, as against sections that each hold lessons."""
        opening = self._headings[first]
        if not role_of(opening.title):
            return False
        # `Corrections`, over `| What went wrong | Rule |`
        blocks = self._blocks(opening.end, self._start_of(first + 1))
        if not _names_one_part(opening.title) and any(self._is_table_of_lessons(start) for start, _ in blocks):
            return False
        if not is_under_the_files_title:
            return True
        # `Problem`, `Fix` and `Affected beds` are one lesson. `Context`, `Corrections` and `Preferences` are a journal.
        sections = [each.title for each in self._headings[first:end] if each.level <= opening.level]
        parts = sum(map(_names_one_part, sections))
        return parts == len(sections) or (parts >= 2 and 2 * parts >= len(sections))

    def _tells_a_story(self, own: str, is_under_a_topic: bool) -> bool:
        """Whether a paragraph closes a short list. Under a date or `Gotchas`, it needs a label such as `Rule:`."""
        _, closing = story_in(own)
        if re.fullmatch(_PLACEHOLDER, closing):
            return False
        return is_under_a_topic or any(role_of(label) in ADVICE for label in labels_in(closing))

    def _has_parts(self, own: str) -> bool:
        """Whether the text is labelled as one lesson's, as against a list in which each item has one label."""
        labels = labels_in(own)
        items = len(re.findall(rf"(?m)^{BULLET}", own))
        is_list = bool(re.match(BULLET, own))
        return len(set(labels)) >= 2 and 2 * len(labels) >= items if is_list else len(set(labels)) >= 2

    def _add_section(self, index: int, limit: int) -> None:
        heading = self._headings[index]
        end = self._end_of_section(heading.start, limit)
        # The rule under a lesson goes with it, or each removal would leave two in a row.
        end = rule.end() if (rule := _RULE_BELOW.match(self.text, end, limit)) else end
        above = next((each for each in reversed(self._headings[:index]) if each.level < heading.level), None)
        self.lessons.append(Piece(heading.start, end, Shape.SECTION, self._line(above) if above else "", self._titles))

    def _end_of_section(self, start: int, limit: int) -> int:
        """Before any fold that opens for the next lesson, or that was left empty when that lesson went."""
        end = entry_end(self._plain, start, limit)
        while (opens := self._plain.rfind("<details", start, end)) > start:
            if not re.fullmatch(_EMPTY_FOLD, self._plain[opens:end]):
                break
            end = entry_end(self._plain, start, opens)
        return end

    @property
    def _titles(self) -> tuple[str, ...]:
        return tuple(heading.title for heading in self._open)

    def _line(self, heading: Heading) -> str:
        return self.text[heading.start : heading.end].strip().replace("\r\n", "\n")

    def _blocks(self, start: int, limit: int) -> Iterator[tuple[int, int]]:
        """Each top-level list item, and each table."""
        while found := _BLOCK_START.search(self._plain, start, limit):
            table = _TABLE.match(self._plain, found.start(), limit)
            start = table.end() if table else min(line_end(self._plain, found.start()), limit)
            while not found[0].startswith("|") and (more := _ITEM_GOES_ON.match(self._plain, start, limit)):
                start = more.end()
                start = max([start, *(end for opened, end in self._outline.hidden if opened < start < end)])
            if table or not found[0].startswith("|"):
                yield found.start(), content_end(self.text, found.start(), start)

    def _is_table_of_lessons(self, start: int) -> bool:
        if not self._plain.startswith("|", start):
            return False
        roles = {role_of(cell) for cell in split_row(self._plain[start : line_end(self._plain, start)])}
        return bool(roles & {"rule", "lesson", "fix", "learning"})

    def _read_loose(self, start: int, limit: int, under: str, is_top: bool) -> None:
        """Read what stands under a heading that is no lesson itself."""
        blocks, labels = list(self._blocks(start, limit)), list[str]()
        is_template = False
        for (begin, end), before in zip(blocks, [start, *(end for _, end in blocks)], strict=False):
            if between := self._plain[before:begin].strip():
                is_template, labels = bool(re.search(r"(?i)(?:format|template|entry|格式)[^\n]*[:：]\W*$", between)), []
            if self._plain.startswith("|", begin):
                self._read_table(begin, under)
                continue
            item = self._plain[begin:end]
            if is_template or is_pointer(item) or re.fullmatch(_PLACEHOLDER, re.sub(f"^{BULLET}", "", item)):
                continue
            label = labels_in(item.partition("\n")[0])
            if label and labels and label[0] not in labels:  # the next part of the lesson that the last item began
                self.lessons[-1], labels = self.lessons[-1]._replace(end=end), labels + label
            else:
                self.lessons.append(Piece(begin, end, Shape.ITEM, under, self._titles))
                labels = label
        self._note_prose(start, limit, blocks, is_top)

    def _read_table(self, start: int, under: str) -> None:
        table = _TABLE.match(self._plain, start)
        assert table is not None
        header = f"{under}\n\n{table[1]}".replace("\r", "").strip()
        for row in re.compile(r"\|[^\r\n]*").finditer(self._plain, *table.span(2)):
            if is_pointer(row[0]) or all(
                re.fullmatch(_PLACEHOLDER, cell) or "YYYY" in cell for cell in split_row(row[0])
            ):
                continue
            if not self._is_table_of_lessons(start):
                self.unread.append(start)
                return
            self.lessons.append(Piece(row.start(), row.end(), Shape.ROW, header, self._titles))

    def _note_prose(self, start: int, limit: int, blocks: list[tuple[int, int]], is_top: bool) -> None:
        """A few lines of introduction are no news. More, a lesson's parts or a list must not pass in silence."""
        prose = replace_spans(self._plain[start:limit], ((a - start, b - start, " " * (b - a)) for a, b in blocks))
        said = re.sub(r"(?m)^[^\S\n]*(?:>.*|[-*_]{3,}|[x ]+|</?\w+>)[^\S\n]*$", "", prose).strip()
        has_parts = len(set(map(role_of, labels_in(said))) - {"filing"}) >= 2
        has_an_indented_list = re.search(rf"(?m)^ {{1,3}}{BULLET}\S", prose) and not blocks
        if has_parts or has_an_indented_list or len(said) > _LONGEST_PREAMBLE * (2 if is_top else 1):
            self.unread.append(line_start(self.text, start + prose.index(said.partition("\n")[0])))

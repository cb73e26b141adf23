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

# Headings that only gather lessons, such as `Gotchas` or `Lessons learned`.
_GATHERS = simplified(
    r"(?i)\b(?:lessons|learnings|journal|memory|log|entries|patterns|rules|gotchas|mistakes|corrections|notes|tips|"
    r"pitfalls|conventions|preferences)\b|教訓|經驗|紀錄|記錄|心得"
)
# Names of parts that, in the plural, are a section of many lessons.
_MANY_PARTS = r"(?i)\b(?:fixes|solutions|workarounds|problems|issues|errors|insights|takeaways)\b"
# Headings under which a journal explains itself, such as `Entry format` or `How to use this file`.
_EXPLAINS = simplified(
    r"(?i)\W*(?:(?:entry |lesson |log )?(?:template|format)(?: for .*)?|how to (?:use|add|read).*|usage|instructions|"
    r"purpose|about(?: this .*)?|(?:table of )?contents|index|legend|status definitions|skill extraction.*|"
    r"模板|範本|格式|使用說明|目錄)\W*"
)
# Text that only holds a place: `(none yet)`, `TBD`, `Add lessons here`, `<what happened>` or `[rule]`.
_PLACEHOLDER = simplified(
    r"(?i)[\W_]*(?:(?:none|nothing|empty|no \w+(?: \w+)?)(?: (?:yet|so far))?|tbd|todo|n/a|add \w+(?: \w+)? here|"
    r"尚?無|暫無|待補)?[\W_]*|<[^>]*>|\[[^]]*]"
)
# The line above a specimen of a lesson, such as `Entry format:`
_LEADS_TO_A_TEMPLATE = r"(?i)(?:format|template|entry|格式)[^\n]*[:：]\W*$"
# A list, after any lines such as `> Newest first.` or `_Read before sowing._`
_OPENS_WITH_A_LIST = rf"(?:(?:>|[_*][^\s*]).*\s+)*{BULLET}"
# A line that is a quotation, a rule, code that was reduced to filler, or a tag such as `<details>`
_NO_PROSE = r"(?m)^[^\S\n]*(?:>.*|[-*_]{3,}|[x ]+|</?\w+>)[^\S\n]*$"
_BLOCK_START = re.compile(rf"(?m)^(?:{BULLET}\S|\|)")
_ITEM_GOES_ON = re.compile(ITEM_GOES_ON)
_TABLE_HEADER = r"\|[^\r\n]*\r?\n\|[ \t:|]*-[-:| \t]*"  # `| Bed | Rule |` over `|---|---|`
_ROW = re.compile(r"\|[^\r\n]*")
_TABLE = re.compile(rf"(?P<header>{_TABLE_HEADER})(?P<rows>(?:\r?\n{_ROW.pattern})*)")
_RULE = r"(?:-{3,}|\*{3,}|_{3,})"  # `---`, `***` or `___`
_RULE_LINE = rf"(?m)^ {{0,3}}{_RULE}\s*$"
_RULE_BELOW = re.compile(rf"(?:\r?\n[ \t]*)+{_RULE}[ \t]*(?=\r?\n|\Z)")
# `<pre>…</pre>` at the start of a line
_PRE = r"(?m)(?:^|(?<=\A\ufeff)) {0,3}<pre\b(?:(?!<pre\b)[\s\S])*?</pre>"
_SUMMARY = r"<summary>(?:(?!</summary>)[\s\S])*</summary>"
# `<details><summary>Older</summary>`, with nothing after it but closing tags
_EMPTY_FOLD = rf"<details[^<>]*>\s*(?:{_SUMMARY})?(?:\s*</details>)*\s*"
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
    """Find a journal's lessons, and the text that was not understood. `start` is where any front matter ends."""
    cutter = _Cutter(text, max(start, int(text.startswith(BOM))))
    cutter.read()
    return Cut(cutter.lessons, cutter.unread)


def _with_pre_hidden(text: str, outline: Outline) -> Outline:
    """The outline with each `<pre>` block hidden, since it holds code as a fence does."""
    if "</pre>" not in text:
        return outline
    found = (match.span() for match in re.finditer(_PRE, text))
    blocks = [(start, end) for start, end in found if not outline.hides(start) and not outline.hides(end - 1)]
    if not blocks:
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


def _count_kinds_of_parts(text: str) -> int:
    """How many kinds of part a text labels. `Problem:` and `Fix:` are two, and filing such as `Date:` is none."""
    roles = {role_of(label) for label in labels_in(text)}
    return len(roles - {"filing"})


def _is_placeholder(text: str) -> bool:
    return bool(re.fullmatch(_PLACEHOLDER, text))


class _Cutter:
    """One pass over a journal. An `index` is a heading's place among all the headings."""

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
        """Go down the headings, taking each as a lesson with its parts, or as a section that may hold lessons."""
        self._read_loose(self._start, self._start_of(0), "", is_top=True)
        index = 0
        while index < len(self._headings):
            heading = self._headings[index]
            parts_end = self._end_of_parts(index)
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
        start = self._headings[index].end
        end = self._start_of(index + 1)
        return re.sub(_RULE_LINE, "", self._plain[start:end]).strip()

    def _end_of_parts(self, index: int) -> int:
        """The index of the first later heading that cannot be a part of this heading's lesson."""
        level = self._headings[index].level
        below = index + 1
        while below < len(self._headings) and self._headings[below].level > level and not self._stands_alone(below):
            below += 1
        return below

    def _stands_alone(self, index: int) -> bool:
        """Whether the heading opens a lesson whatever is above it: it has a date, an id, or parts of its own."""
        heading = self._headings[index]
        # `Fix` or `Entry format`
        if role_of(heading.title) or re.fullmatch(_EXPLAINS, heading.title):
            return False
        # `2026-01-02 - Frost` or `[L-12] Frost`
        if is_dated(heading.title) or written_id(heading.title):
            return True
        # `Frost`, over `**Problem:** …` and `**Fix:** …`
        return _count_kinds_of_parts(self._own_text(index)) >= 2

    def _is_lesson(self, index: int, parts_end: int) -> bool:
        """Whether a heading opens one lesson, which takes in the headings before `parts_end`."""
        heading = self._headings[index]
        own = self._own_text(index)
        below = self._headings[index + 1 : parts_end]
        indexes_below = range(index + 1, parts_end)
        # `## Frost\n**Action:** Drain it.`, all on one line with the `\n` spelt out
        if "\\n**" in heading.title:
            return True
        # `## Frost`, with no text under it or under its parts
        if not own and not any(map(self._own_text, indexes_below)):
            return False
        # `## YYYY-MM-DD - Title`
        if "YYYY" in heading.title:
            return False
        # `## Frost`, over `(none yet)`
        if not below and _is_placeholder(own):
            return False
        # `## [L-12] Frost`
        if written_id(heading.title):
            return True

        title = bare_title(heading.title)
        is_dated_lesson = bool(title) and is_dated(heading.title)  # `2026-01-02 - Frost`, but not a date alone
        is_file_title = index == 0 and heading.level == 1 and not is_dated_lesson
        may_gather = not is_dated_lesson and bool(re.search(_GATHERS, title))
        gathers = may_gather and (is_file_title or is_topic(title))  # `Gotchas`, but not `Never trust old notes`
        # `## Frost`, over `### Problem` and `### Fix`
        if below and not gathers and self._are_parts(index + 1, parts_end, is_file_title):
            return True
        # `## Lost crops`, straight over `### Cause 2: No nets` and its `**Rule:** …`
        if not own and any(map(self._is_numbered_with_a_rule, indexes_below)):
            return False
        # `# Allotment`, at the top of the file
        if is_file_title:
            return False
        # `## 2026-01-02 - Frost`, straight over `### Cause: a full hose` and `### Fix: drain it`
        if not own:
            return is_dated_lesson and all(role_of(each.title.partition(":")[0]) for each in below)
        # `## Frost`, over `**Problem:** …` and `**Fix:** …`
        if self._has_parts(own):
            # Under `## Gotchas`, the items `- Problem: …` and `- Fix: …` are read as a list.
            is_a_list_of_lessons = gathers and bool(re.match(BULLET, own))
            return not is_a_list_of_lessons
        # `## 2026-01-02 - Frost`, over any text
        if is_dated_lesson:
            return True
        return self._is_unlabelled_lesson(index, parts_end, title, own, gathers)

    def _is_unlabelled_lesson(self, index: int, parts_end: int, title: str, own: str, gathers: bool) -> bool:
        """Whether a heading is a lesson although neither a dated title, an id nor labelled parts say so."""
        heading = self._headings[index]
        has_headings_below = parts_end > index + 1
        blocks = list(self._blocks(heading.end, self._start_of(index + 1)))
        # `## Watering`, over `- [Hoses](hoses.md)`
        if any(is_pointer(self._plain[start:end]) for start, end in blocks):
            return False
        # `## Watering`, over `| Mistake | Rule |`
        if any(self._is_table_of_lessons(start) for start, _ in blocks):
            return False
        only_files = gathers or not title  # `Gotchas`, or a date alone
        # `## Drain the hose before the first frost`, whose title is advice
        if not only_files and not is_topic(title):
            return True
        # `## Watering` straight over a list, or `## Gotchas` with one anywhere: each item is a lesson, or all a story
        has_list = any(not self._plain.startswith("|", start) for start, _ in blocks)
        if re.match(_OPENS_WITH_A_LIST, own) or (has_list and only_files):
            return not has_headings_below and self._tells_a_story(own, is_under_a_topic=not only_files)
        # `## Gotchas`, over an introduction and `### Frost`
        if gathers and has_headings_below:
            return False
        # `## Watering` over a paragraph is a lesson, unless one such as `### 2026-01-02 - Frost` is filed under it
        has_lessons_below = parts_end < len(self._headings) and self._headings[parts_end].level > heading.level
        return not has_lessons_below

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
        if _is_placeholder(closing):
            return False
        return is_under_a_topic or any(role_of(label) in ADVICE for label in labels_in(closing))

    def _has_parts(self, own: str) -> bool:
        """Whether the text is labelled as one lesson's, as against a list in which each item has one label."""
        labels = labels_in(own)
        # Prose, or `- Rule: …` and `- Rule: …`
        if len(set(labels)) < 2:
            return False
        # `**Problem:** …` and `**Fix:** …`
        if not re.match(BULLET, own):
            return True
        # `- Problem: …` and `- Fix: …`, unless most items have no label
        items = len(re.findall(rf"(?m)^{BULLET}", own))
        return 2 * len(labels) >= items

    def _add_section(self, index: int, limit: int) -> None:
        heading = self._headings[index]
        end = self._end_of_section(heading.start, limit)
        # The rule under a lesson goes with it, or each removal would leave two in a row.
        if rule := _RULE_BELOW.match(self.text, end, limit):
            end = rule.end()
        above = next((each for each in reversed(self._headings[:index]) if each.level < heading.level), None)
        under = self._line(above) if above else ""
        self.lessons.append(Piece(heading.start, end, Shape.SECTION, under, self._titles))

    def _end_of_section(self, start: int, limit: int) -> int:
        """Where a section ends: before any fold that opens for the next lesson, or that it left empty."""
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
        """The span of each top-level list item, and of each table."""
        while found := _BLOCK_START.search(self._plain, start, limit):
            begin = found.start()
            if table := _TABLE.match(self._plain, begin, limit):
                start = table.end()
            else:
                start = min(line_end(self._plain, begin), limit)
                if found[0].startswith("|"):  # a stray row, with no header
                    continue
                start = self._end_of_item(start, limit)
            yield begin, content_end(self.text, begin, start)

    def _end_of_item(self, first_line_end: int, limit: int) -> int:
        """Where a list item ends, with its further lines and the whole of any fence or comment that they open."""
        end = first_line_end
        while more := _ITEM_GOES_ON.match(self._plain, end, limit):
            reached = more.end()
            hidden_ends = [closed for opened, closed in self._outline.hidden if opened < reached < closed]
            end = max(hidden_ends, default=reached)
        return end

    def _is_table_of_lessons(self, start: int) -> bool:
        if not self._plain.startswith("|", start):
            return False
        roles = {role_of(cell) for cell in split_row(self._plain[start : line_end(self._plain, start)])}
        return bool(roles & {"rule", "lesson", "fix", "learning"})

    def _read_loose(self, start: int, limit: int, under: str, is_top: bool) -> None:
        """Read what stands under a heading that is no lesson itself."""
        blocks = list(self._blocks(start, limit))
        labels: list[str] = []  # of the parts that the last lesson has so far
        is_template = False
        previous_end = start
        for begin, end in blocks:
            between = self._plain[previous_end:begin].strip()
            previous_end = end
            if between:
                is_template = bool(re.search(_LEADS_TO_A_TEMPLATE, between))
                labels = []
            if self._plain.startswith("|", begin):
                self._read_table(begin, under)
                continue
            item = self._plain[begin:end]
            # An item under `Entry format:`, `- [Hoses](hoses.md)` or `- (none yet)`
            if is_template or is_pointer(item) or _is_placeholder(re.sub(f"^{BULLET}", "", item)):
                continue
            label = labels_in(item.partition("\n")[0])
            # `- Fix: …` after `- Problem: …` is the next part of the same lesson.
            if label and labels and label[0] not in labels:
                self.lessons[-1] = self.lessons[-1]._replace(end=end)
                labels = labels + label
            else:
                self.lessons.append(Piece(begin, end, Shape.ITEM, under, self._titles))
                labels = label
        self._note_prose(start, limit, blocks, is_top)

    def _read_table(self, start: int, under: str) -> None:
        """Take each row of a table as a lesson or, if no column holds advice, note the table as unread."""
        table = _TABLE.match(self._plain, start)
        assert table is not None
        header = f"{under}\n\n{table['header']}".replace("\r", "").strip()
        for row in _ROW.finditer(self._plain, *table.span("rows")):
            # `| [Hoses](hoses.md) | Draining them |`
            if is_pointer(row[0]):
                continue
            # `| YYYY-MM-DD | <mistake> | TBD |`
            if all(_is_placeholder(cell) or "YYYY" in cell for cell in split_row(row[0])):
                continue
            if not self._is_table_of_lessons(start):
                self.unread.append(start)
                return
            self.lessons.append(Piece(row.start(), row.end(), Shape.ROW, header, self._titles))

    def _note_prose(self, start: int, limit: int, blocks: list[tuple[int, int]], is_top: bool) -> None:
        """Note the text outside lists and tables as unread if it may be a lesson. A short introduction is none."""
        blanks = ((begin - start, end - start, " " * (end - begin)) for begin, end in blocks)
        prose = replace_spans(self._plain[start:limit], blanks)
        said = re.sub(_NO_PROSE, "", prose).strip()
        has_parts = _count_kinds_of_parts(said) >= 2
        has_an_indented_list = not blocks and bool(re.search(rf"(?m)^ {{1,3}}{BULLET}\S", prose))
        longest = 2 * _LONGEST_PREAMBLE if is_top else _LONGEST_PREAMBLE
        if has_parts or has_an_indented_list or len(said) > longest:
            first_line = said.partition("\n")[0]
            self.unread.append(line_start(self.text, start + prose.index(first_line)))

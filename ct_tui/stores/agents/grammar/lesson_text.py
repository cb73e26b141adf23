"""What one lesson's source says: its title, its parts, and what it is known by."""

import json
import re
from datetime import date
from enum import StrEnum
from textwrap import dedent
from zlib import crc32

from ct_tui.entries.fields import read_fields
from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.entries.labels import says_something
from ct_tui.entries.wording import LABEL, find_wording, without_wording
from ct_tui.markdown.dates import DATE, first_date
from ct_tui.markdown.definitions import definitions_in
from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.markdown.scan import BOM, entry_end, replace_spans, scan
from ct_tui.markdown.secrets import without_secrets
from ct_tui.markdown.tables import split_row
from ct_tui.model.entry import Field
from ct_tui.model.lazy import lazy
from ct_tui.stores.agents.grammar.index_lines import BULLET
from ct_tui.stores.agents.grammar.labels import ADVICE, is_topic, labels_in, role_of
from ct_tui.stores.agents.grammar.lists import story_in
from ct_tui.stores.agents.grammar.underlined import with_hashes

_ID_IN_BRACKETS = r"\[([A-Z]{1,8}-?\d[A-Za-z0-9-]*)]"  # `[BED-7]`
_BARE_ID = r"([A-Z]{1,8}-\d\d[A-Za-z0-9-]*|L\d{1,4})(?= ?[:：—–.-]| *$)"  # `BED-07:` or `L7.`
_WRITTEN_ID = f"{_ID_IN_BRACKETS}|{_BARE_ID}"
_TIME = r"(?:[T ]\d\d:\d\d[\d:.+Z-]*)?"  # `T09:30:00Z`
_MONTH = r"\d{4}-\d\d(?![\d-])"  # `2026-01`
_UNEXPANDED_DATE = r"\$\(date[^)]*\)"  # `$(date +%F)`
# Any of these at the start, perhaps in brackets or in bold
_DATE_FIRST = rf"^[\[(（*]*(?:{DATE}{_TIME}|{_MONTH}|{_UNEXPANDED_DATE})[])）*]*"
# The summary of a fold that holds a lesson's own material, such as `Full output`
_FOLDED_AWAY = r"(?i)\b(?:logs?|output|trace|details?|examples?|more|diff)\b|日誌|日志|輸出|输出|詳|详|範例|示例"
_AROUND_A_HEADING = "# \t\xa0\u3000"
_SEPARATORS = " \t:：—–|·,-"
_ENDS_NO_SENTENCE = r"`[^`]*`|e\.g\.|i\.e\.|vs\."
_SENTENCE = re.compile(rf"(?:{_ENDS_NO_SENTENCE}|.)+?(?=[.!?](?:\s|$)|[。！？]|$)")
_BLANK_LINES = r"\ufeff?(?:[ \t]*\r?\n)+"
# The line under a table's header, and two rows
_SEVERAL_ROWS = r"(?m)^[ \t]*\|[ \t:|]*-[-:| \t]*(?:\n[ \t]*\|.*){2}"
_LONGEST_TITLE = 140


class Shape(StrEnum):
    """How a lesson is written. Records store these values."""

    SECTION = "section"
    ITEM = "item"
    ROW = "row"
    MEMORY = "memory"
    SOLUTION = "solution"


def written_id(heading: str) -> str:
    found = re.match(_WRITTEN_ID, heading)
    if not found:
        return ""
    return found[1] or found[2]


def is_dated(heading: str) -> bool:
    return bool(re.match(_DATE_FIRST, heading))


def bare_title(heading: str) -> str:
    """A heading without its id, date and number."""
    title = re.sub(rf"^(?:{_WRITTEN_ID})", "", heading.rstrip("# ")).lstrip(_SEPARATORS)
    title = re.sub(rf"{_DATE_FIRST}|[(（]{DATE}[)）]$", "", title).strip(_SEPARATORS)
    title = re.sub(r"(?i)^(?:\d{1,3}[.)] |(?:lesson|learning) #?\d+ ?[:：—–-]?)", "", title).strip(_SEPARATORS)
    return re.sub(r"^\[([^]]*)]$|^\*\*([^*]*)\*\*$", r"\1\2", title)


def short_digest(text: str) -> str:
    return f"{crc32(comparable(text).encode(errors='replace')) & 0xFFFF:04x}"


class LessonText:
    """One lesson's source. Each fact about it is worked out when first asked for, and then kept."""

    def __init__(
        self, source: str, shape: Shape, under: str = "", above: tuple[str, ...] = (), masked_from: str = ""
    ) -> None:
        """`under` is the heading above the lesson and, for a row, its table's header. `above` has every such title.

        A source whose secrets were masked goes by the tag that it had, which is `masked_from`.
        """
        self.masked_from = masked_from
        self.source = source
        self.shape = shape
        self.under = under
        self.above = above
        self.is_whole_file = shape in (Shape.MEMORY, Shape.SOLUTION)

    def rewritten(self, source: str) -> "LessonText":
        return LessonText(source, self.shape, self.under, self.above)

    def with_substance(self, substance: str) -> "LessonText":
        """A lesson of this shape that has this `substance`, from which its source is put together again."""
        wording = ""
        text = substance
        if substance.startswith("**Approved rule**: "):
            wording, _, text = substance.partition("\n\n")
        if self.shape is Shape.MEMORY and self._front_matter[0].get("description"):
            description, _, body = text.partition("\n\n")
            text = f"---\ndescription: {json.dumps(description, ensure_ascii=False)}\n---\n{body}"
        return self.rewritten(f"{text}\n\n{wording}\n" if wording else text)

    @lazy
    def masked(self) -> "LessonText":
        """The lesson as a record in the project holds it. One with no secret is itself."""
        source = without_secrets(self.source)
        under = without_secrets(self.under)
        above = tuple(map(without_secrets, self.above))
        if (source, under, above) == (self.source, self.under, self.above):
            return self
        masked_from = self.masked_from if source == self.source else self.tag
        return LessonText(source, self.shape, under, above, masked_from)

    def reads_as(self, recorded: "LessonText") -> bool:
        """Whether this lesson is the text that a record holds, which may be masked."""
        if self.tag != recorded.tag:
            return False
        own = self.masked if recorded.masked_from else self
        return says_the_same(own.substance, recorded.substance)

    @lazy
    def headings(self) -> tuple[str, ...]:
        """The titles of the headings above the lesson that say something."""
        return _meaningful(self.above or (self._nearest_heading,))

    @property
    def _nearest_heading(self) -> str:
        under = with_hashes(self.under)
        return under.partition("\n")[0].strip(_AROUND_A_HEADING) if under.startswith("#") else ""

    def stands_as(self, earlier: "LessonText") -> bool:
        """Whether the headings above both texts say the same. A record of format 3 kept only the nearest."""
        if earlier.above or not earlier.under:
            return self.headings == earlier.headings
        return _meaningful((self._nearest_heading,)) == earlier.headings

    @lazy
    def wording(self) -> str:
        if self.shape is Shape.ROW:
            return ""
        found = find_wording(self.source)
        return found.words if found else ""

    @lazy
    def _own_source(self) -> str:
        """The source without a person's wording, so that giving one changes no id, title or part."""
        return without_wording(self.source) if self.wording else self.source

    @property
    def body_start(self) -> int:
        """Where any front matter ends."""
        return self._front_matter[1]

    @lazy
    def _front_matter(self) -> tuple[dict[str, str], int]:
        blank_lines = re.match(_BLANK_LINES, self.source)
        start = blank_lines.end() if blank_lines else 0
        keys, length, _ = quick_front_matter(self.source[start:], "title", "description", "name", "date")
        end = start + length if length else 0
        return keys, end

    @lazy
    def _text(self) -> str:
        """The lesson's text without front matter, a bullet, or the rule that parts it from the next lesson."""
        if self.is_whole_file:
            return self._own_source[self.body_start :].lstrip(BOM).replace("\r\n", "\n").strip()
        text = self._own_source[: entry_end(self._own_source, 0, len(self._own_source))].replace("\r\n", "\n")
        if self.shape is Shape.SECTION:
            # Jules sometimes writes a whole lesson on one line, with `\n` spelt out.
            return text.replace("\\n", "\n") if "\\n**" in text.partition("\n")[0] else text
        if self.shape is Shape.ITEM and not re.search(r"\n[-*+] ", text):
            first, _, rest = re.sub(rf"^{BULLET}(?:\[[ xX]] )?", "", text).partition("\n")
            return f"{first}\n{dedent(rest)}".strip()
        return text

    @lazy
    def _read_text(self) -> str:
        """The text with every heading in one form, and without the definitions that only other lessons use."""
        text = self._text
        if not self.is_whole_file:
            unused = [each for each in definitions_in(text) if not each.is_used_in(text)]
            text = replace_spans(text, ((each.start, each.end, "") for each in unused))
        return text if self.shape in (Shape.ITEM, Shape.ROW) else with_hashes(text)

    @property
    def has_a_top_heading(self) -> bool:
        return self._read_text.startswith(("# ", "#\xa0", "#\u3000"))

    @lazy
    def heading(self) -> str:
        is_headed = self.shape is Shape.SECTION or (self.is_whole_file and self.has_a_top_heading)
        return self._read_text.partition("\n")[0].strip(_AROUND_A_HEADING) if is_headed else ""

    @lazy
    def body(self) -> str:
        return self._read_text.partition("\n")[2].strip() if self.heading else self._read_text

    @lazy
    def story(self) -> list[str]:
        """The items that lead up to the lesson's closing paragraph, if its heading is a mere topic or date."""
        if self.shape is not Shape.SECTION or not is_topic(bare_title(self.heading)):
            return []
        if is_dated(self.heading) and bare_title(self.heading):
            return []
        # After `It went like this:` or `**Problem:**`, the list is plainly a part of one lesson.
        first_line = self.body.partition("\n")[0]
        if not re.match(rf"{BULLET}|>|[_*][^\s*]", first_line):
            return []
        return story_in(self.body)[0]

    @lazy
    def substance(self) -> str:
        """What must be the same for the lesson to be unchanged."""
        return f"**Approved rule**: {self.wording}\n\n{self._own_substance}" if self.wording else self._own_substance

    @property
    def _own_substance(self) -> str:
        """The substance without a person's wording. Of a memory's front matter, only the description is stable."""
        if self.shape is Shape.MEMORY:
            return f"{self._front_matter[0].get('description', '')}\n\n{self._text}".strip()
        return self._own_source.lstrip(BOM).replace("\r\n", "\n") if self.shape is Shape.SOLUTION else self._text

    @lazy
    def tag(self) -> str:
        """A digest that tells a lesson from another of the same id or title."""
        return self.masked_from or short_digest(self._own_substance)

    @lazy
    def name(self) -> str:
        """What an id is made from: the heading or bold opening if there is one, and otherwise the whole text."""
        if self.shape is Shape.SECTION:
            return self.heading
        return self._bold_opening or self._text

    @lazy
    def _bold_opening(self) -> str:
        found = re.match(r"\*\*([^*\n]+)\*\*", self._text) if self.shape is Shape.ITEM else None
        return found[1] if found and not role_of(found[1]) and bare_title(found[1]) else ""

    @lazy
    def title(self) -> str:
        title = self._title_in_front or bare_title(self.heading or self._bold_opening)
        if written_id(self.heading) and " " not in title:  # such a heading names only a category
            title = _first_sentence(self._labelled("title")) or title
        if not title and self.shape is Shape.SOLUTION:
            title = next((heading.title for heading in scan(self._read_text).headings), "")
        return " ".join((title or _first_sentence(self._opening_words)).split())

    @property
    def _opening_words(self) -> str:
        """The text whose first sentence stands in for a missing title."""
        actions = (field.value for field in self.fields if field.meaning == "action" and field.value)
        return self._labelled("title") or self.preamble or next(actions, "") or self._first_value

    @lazy
    def written_title(self) -> str:
        """The title that the agent gave, if any. A bold opening is none, since an item's text begins with it."""
        title = self._title_in_front or bare_title(self.heading)
        if not title or (written_id(self.heading) and " " not in title):
            title = self._labelled("title") or title
        return " ".join(title.split())

    @property
    def _title_in_front(self) -> str:
        """The title in the front matter. A memory's `name` is often a slug, so it is no title."""
        keys = self._front_matter[0] if self.is_whole_file else {}
        names = ("description", "title") if self.shape is Shape.MEMORY else ("title", "name")
        return next(filter(None, map(keys.get, names)), "")

    @property
    def memory_name(self) -> str:
        return self._front_matter[0].get("name", "")

    @property
    def _first_value(self) -> str:
        return next((field.value for field in self.fields if field.meaning != "source" and field.value), self.body)

    def _labelled(self, role: str) -> str:
        return next((field.value for field in self.fields if role_of(field.label) == role), "")

    @lazy
    def date(self) -> date | None:
        """The date that the agent wrote, which is often wrong."""
        if not re.search(DATE, f"{self.under}\n{self.source}"):
            return None  # without reading its fields, as for most memories
        filed = [field.value for field in self.fields if field.label.casefold() in ("date", "logged", "日期")]
        own = self._front_matter[0].get("date", "") if self.is_whole_file else self._text[:16]
        places = (self.heading, own, *filed, self.under.partition("\n")[0])
        return next(filter(None, map(first_date, places)), None)

    @property
    def preamble(self) -> str:
        return self._parts[0]

    @property
    def fields(self) -> tuple[Field, ...]:
        return self._parts[1]

    @lazy
    def _parts(self) -> tuple[str, tuple[Field, ...]]:
        """The lesson's preamble and its fields."""
        if self.shape is Shape.ROW:
            header = split_row(self.under.split("\n")[-2]) if "\n" in self.under else []
            cells = zip(header, split_row(self._text), strict=False)
            return "", _with_meanings([_part(label.strip("* "), value, "bullet") for label, value in cells if value])
        preamble, parts = _labelled_parts(self.body)
        fields = _with_meanings(parts)
        lacks_advice = bool(fields) and not any(field.meaning == "action" for field in fields)
        if preamble and (self.shape is Shape.MEMORY or lacks_advice):  # a memory always leads with its rule
            rule = _part("", preamble, "heading")._replace(meaning="action")
            return "", (rule, *fields)
        return preamble, fields

    @lazy
    def prose(self) -> str:
        values = (field.value for field in self.fields if field.meaning != "source")
        return "\n".join(filter(None, [self.title, self.preamble, *values]))

    @lazy
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"[a-z0-9]{3,}|[^\x00-\x7f]", self._text.casefold()))

    def overlap(self, other: "LessonText") -> float:
        shared = len(self.words & other.words)
        in_either = len(self.words) + len(other.words) - shared
        return shared / (in_either or 1)

    @lazy
    def may_hold_another(self) -> bool:
        """Whether the lesson may end in another, whose heading its agent forgot."""
        if self.shape in (Shape.ROW, Shape.SOLUTION):
            return False
        outline = scan(self.body)
        text = replace_spans(self.body, ((start, end, "") for start, end in outline.hidden))
        headings = [heading.title.casefold() for heading in outline.headings]
        bold = [label.casefold() for label in re.findall(r"(?m)^\*\*([^*\n]+?)(?:[:：]\*\*|\*\*[:：])", text)]
        # `**Fix:** …` twice, or `### Fix` twice
        if any(len(labels) != len(set(labels)) for labels in (labels_in(text), headings, bold)):
            return True
        if self.is_whole_file:
            return False
        # A list under `## Watering`, or a table: each item or row may be a lesson
        if self.story or re.search(_SEVERAL_ROWS, text):
            return True
        # `---`, with more text below it
        if re.search(r"(?m)^ {0,3}(?:-{3,}|\*{3,}|_{3,})[ \t]*$", text):
            return True
        # A list that starts at `4.`
        first_number = re.search(r"(?m)^(\d+)[.)] ", text)
        if first_number and int(first_number[1]) > 1:
            return True
        # `**Fix:** Drain it.`, and then `- Net the peas.`
        if self.shape is Shape.SECTION and _trails_off(self.body):
            return True
        return _has_a_strange_fold(text)


def _has_a_strange_fold(text: str) -> bool:
    """Whether a `<details>` fold began above the lesson, or has a summary that is no name for a part of it."""
    if "</details>" not in text:
        return False
    if "<details" not in text.partition("</details>")[0]:
        return True
    for summary in re.findall(r"(?s)<summary>(.{0,300}?)</summary>", text):
        words = re.sub(r"<[^<>]*>", "", summary).strip()
        # `Net the peas`, but not `Cause` or `Full output`
        if not role_of(words) and not re.search(_FOLDED_AWAY, words):
            return True
    return False


def _trails_off(body: str) -> bool:
    """Whether a list, or after the last part a paragraph, follows text that does not lead into it."""
    lines = replace_spans(body, ((start, end, " code") for start, end in scan(body).hidden)).split("\n")
    last_part = max((place for place, line in enumerate(lines) if _is_a_part(line)), default=None)
    above, *below = lines[last_part or 0 :]
    is_in_list = last_part is None and bool(re.match(BULLET, above))
    follows_blank = False
    for line in below:
        if not line.strip():
            follows_blank = True
            continue
        if not line[0].isspace():
            is_item = bool(re.match(BULLET, line))
            # `### Steps` or `Do this:`
            is_led_into = above.startswith("#") or above.rstrip("*_ ").endswith((":", "："))
            starts_a_list = is_item and not is_in_list
            starts_a_paragraph = not is_item and follows_blank and last_part is not None
            if (starts_a_list or starts_a_paragraph) and not is_led_into:
                return True
            is_in_list = is_item or (is_in_list and not follows_blank)
        above = line
        follows_blank = False
    return False


def _is_a_part(line: str) -> bool:
    """Whether a line starts a part of a lesson. In a list of bold phrases, only a known label does."""
    return bool(labels_in(line) or re.match(rf"#|{LABEL}", line))


def _labelled_parts(body: str) -> tuple[str, list[Field]]:
    """The text before the first part, and the parts. Deeper headings stay in their part."""
    headings = scan(body).headings
    headings = [heading for heading in headings if heading.level == min(each.level for each in headings)]
    starts = [heading.start for heading in headings] + [len(body)]
    opening = "\n" + re.sub(r"(?m)^((?:[-*+] )?)([^\n:：*`|>]{1,40})[:：]", _in_bold, body[: starts[0]])
    lines = read_fields(opening, scan(opening))
    parts = [
        field._replace(style="heading") if "\n" in opening[field.start : field.value_start] else field
        for field in lines
    ]
    for heading, end in zip(headings, starts[1:], strict=True):
        parts.append(_part(heading.title, body[heading.end : end].strip(), "heading"))
    # A list of bold phrases is a list, unless one of them names a part.
    if all(field.style == "bullet" and not role_of(field.label) for field in lines):
        return body[: starts[0]].strip(), parts[len(lines) :]
    return opening[: lines[0].start].strip(), parts


def _in_bold(line: re.Match[str]) -> str:
    """`Fix:` as `**Fix:**`, if it is a known label outside code."""
    is_a_label = role_of(line[2]) and not scan(line.string[: line.start()]).unclosed
    return f"{line[1]}**{line[2]}:**" if is_a_label else line[0]


def _part(label: str, value: str, style: str) -> Field:
    return Field(label=label, meaning=None, value=value, style=style, start=0, value_start=0, end=0)


def _meaningful(titles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(bare_title(title) or title for title in titles if says_something(title))


def _with_meanings(parts: list[Field]) -> tuple[Field, ...]:
    """The parts with their meanings. The most direct advice is the action; an agent's `Status` is never ours."""
    roles = [role_of(part.label) if part.value else None for part in parts]
    best = next((role for role in ADVICE if role in roles), "")
    meanings: dict[str | None, str] = {best: "action", "trigger": "trigger", "filing": "source"}
    return tuple(
        part._replace(meaning=meanings.get(role, "example"), start=0, value_start=0, end=0)
        for part, role in zip(parts, roles, strict=True)
    )


def _first_sentence(text: str) -> str:
    unbulleted = re.sub(rf"^{BULLET}", "", text.strip())
    paragraph = re.split(rf"\n\s*(?:\n|{BULLET}|```)", unbulleted)[0]
    one_line = " ".join(paragraph.split())
    found = _SENTENCE.match(bare_title(one_line[:1000]))
    sentence = found[0].rstrip(":： ") if found else ""
    if len(sentence) <= _LONGEST_TITLE:
        return sentence
    return re.sub(r" \S{0,20}$", "", sentence[:_LONGEST_TITLE]) + "…"

"""Split an entry's text into its labelled fields."""

import re
from collections.abc import Iterator

from ct_tui.entries.vocabulary import BOOKKEEPING, meaning_of
from ct_tui.entries.wording import without_wording
from ct_tui.markdown.scan import Outline, content_end, line_end, line_start
from ct_tui.model.entry import Field

# `- **Trigger**: `, `**狀態：**` or `**Action** (on Windows): `
_FIELD_LINE = (
    r"\n(?P<indent>[ \t]{0,16}+)"
    r"(?P<bullet>[-*+][ \t\xa0]{1,4})?"
    r"\*\*(?P<label>[^*\n]{1,80})\*\*"
    r"(?:(?<=[:：]\*\*)"  # the colon is inside the bold,
    r"|[ \t\xa0]?(?:[(（][^\n]{0,160}?[)）])?[ \t\xa0]?[:：])"  # or after it and any remark
    r"[ \t\xa0\u3000]*"
)
_BLANKS = re.compile(r"\s*")
_DEPTH = {"heading": 0, "plain": 1, "bullet": 2}
# A label's start, end, style, text and indentation. A plain tuple, since one is made for every field that is read.
_Label = tuple[int, int, str, str, int]


def field_lines(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    # Compiled on first use, which `status` seldom reaches.
    return re.compile(_FIELD_LINE).finditer(text, start, end)


def read_fields(text: str, outline: Outline, meaning: str | None = None) -> tuple[Field, ...]:
    """The fields below the first line, or only those with this meaning.

    A labelled list item under a broader field is part of that field.
    """
    kept: list[_Label] = []
    for found in _labels_in(text, outline):
        if not kept or not _is_nested(text, kept[-1], found):
            kept.append(found)
    limits = [found[0] for found in kept[1:]] + [len(text)]
    return tuple(
        make_field(text, label, style, start, label_end, limit)
        for (start, label_end, style, label, _), limit in zip(kept, limits, strict=False)
        if meaning is None or meaning_of(label) == meaning
    )


def _labels_in(text: str, outline: Outline) -> list[_Label]:
    """Every heading and bold label below the first line that could open a field, in order."""
    labels = [(each.start, each.end, "heading", each.title, 0) for each in outline.headings if each.start]
    for match in field_lines(text, 0, len(text)):
        start = match.start() + 1
        if outline.hidden and outline.hides(start):
            continue
        style = "bullet" if match["bullet"] else "plain"
        label = match["label"].strip(":： ")
        indent = len(match["indent"])
        if indent and style == "plain" and _was_indented_by_a_formatter(text, match.start(), label, indent):
            indent = 0
        if indent <= 4:
            labels.append((start, match.end(), style, label, indent))
    labels.sort()
    return labels


def _was_indented_by_a_formatter(text: str, newline: int, label: str, indent: int) -> bool:
    """Prettier takes a line straight under a list for part of the last item. After a blank line, indenting is meant."""
    return bool(text[line_start(text, newline) : newline].strip()) or (indent < 4 and meaning_of(label) in BOOKKEEPING)


def _is_nested(text: str, outer: _Label, inner: _Label) -> bool:
    """Whether a label belongs to the value of the field above it, as `- **Linux**: …` does under `**Action**:`."""
    _, outer_end, outer_style, outer_label, outer_indent = outer
    _, _, style, label, indent = inner
    if indent > outer_indent + 1:
        return True
    if _DEPTH[style] <= _DEPTH[outer_style] or meaning_of(outer_label) in BOOKKEEPING:
        return False
    meaning = meaning_of(label)
    opens_a_list = style == "bullet" and text[outer_end : outer_end + 1] in "\r\n"
    return meaning is None or (opens_a_list and meaning not in BOOKKEEPING)


def make_field(text: str, label: str, style: str, start: int, label_end: int, limit: int) -> Field:
    """The field whose label runs from `start` to `label_end`, and whose value ends by `limit`."""
    value = text[label_end:limit].strip()
    remark = "" if style == "heading" else text[start:label_end].rpartition("**")[2].strip(" \t\xa0\u3000:：")
    remark = remark if remark.startswith(("(", "（")) else ""
    if not value:
        at = label_end if style != "heading" else line_end(text, start)
        return Field(label, meaning_of(label), "", style, start, at, line_end(text, at), remark)
    blanks = _BLANKS.match(text, label_end)
    value_start = blanks.end() if blanks else label_end
    end = content_end(text, value_start, limit)
    indent = value_start - line_start(text, value_start) if "\n" in text[label_end:value_start] else 0
    return Field(label, meaning_of(label), value.replace("\r\n", "\n"), style, start, value_start, end, remark, indent)


def first_paragraph(value: str) -> str:
    """A value's first paragraph, and the list under it. Prose after that is no longer part of the field."""
    return re.split(r"\n[ \t]*\n(?!\s*(?:[-*+]|\d+\.) )", value, maxsplit=1)[0]


def prose_after(field: Field) -> str:
    """The lesson's own text that follows a field which only files the lesson, such as its status or source."""
    if field.meaning == "wording":
        return without_wording(f"**{field.label}**: {field.value}").strip()
    is_a_block = field.style in ("heading", "yaml") or re.match(r"(?:[-*+]|\d+\.) ", field.value)
    return field.value.removeprefix(first_paragraph(field.value) if is_a_block else field.first_line).strip()

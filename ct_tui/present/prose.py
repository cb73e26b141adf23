"""Markdown for reading, a line at a time. A full renderer is too slow for a held key, and hides `<name>`."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, zip_longest

from ct_tui.markdown.escape import unescape
from ct_tui.markdown.inline import bold_spans
from ct_tui.markdown.invisible import invisible_spans
from ct_tui.markdown.secrets import without_secrets
from ct_tui.markdown.tables import split_row
from ct_tui.present.layout import beside, width_of
from ct_tui.present.lines import BLANK, Line, Span, line, muted

_CODE = re.compile(r"`([^`\n]{1,300})`")
# What opens a list item or a quotation: "- ", "  12. ", "> ".
_ITEM = re.compile(r"(?P<indent> *)(?:(?P<bullet>[-*+])|(?P<number>\d{1,3}[.)])|(?P<quote>>)) +")
_FENCE = re.compile(r" *(?:```|~~~)")
# How a line may start in the middle of a sentence.
_MID_SENTENCE = re.compile(
    r"[^\W\d①-⑳]"  # a letter: "then run"
    r"""|[`("'“‘「（\[$~/—–]"""  # code, a bracket, a quotation, a path or a dash: "(see above)"
    r"|\*\*?\w"  # emphasis: "**never**"
    r"|\.\w"  # a dotted name: ".env"
    r"|\d(?!\d{0,2}[.)、] ?\D)"  # a figure that numbers no item: "30 seconds", but not "3. Run"
)
# A label, which starts a line on purpose.
_OPENS_A_PART = re.compile(
    r"\*\*[^*]{1,40}(?:[:：]\*\*|\*\* ?(?:\([^)]*\))?[:：])"  # "**Why:**", "**Why** (short):"
    r"|[A-Z][\w -]{0,20}: "  # "Next step: "
    r"|[^\x00-\x7f，。]{1,8}："  # "原因："
)
_OF_A_COMMAND = re.compile(r" --\w| && |^\s*\$ ")  # "git push --tags", "make && make test", "$ ls"
_NARROWEST_MARGIN = 60
_WIDEST_MARGIN = 125
_LONGEST_LINE = 4000
_TABLE_GAP = 3
_NARROWEST_CELL = 6


def inline_spans(text: str, style: str = "") -> list[Span]:
    """One line of Markdown as spans, with its bold and its code styled."""
    ellipsis = "…" if len(text) > _LONGEST_LINE else ""
    text = unescape(text[:_LONGEST_LINE]) + ellipsis
    spans: list[Span] = []
    reached = 0
    for start, end in bold_spans(text):
        spans += _code_spans(text[reached:start], style)
        spans += _code_spans(text[start + 2 : end - 2], style or "strong")
        reached = end
    spans += _code_spans(text[reached:], style)
    return spans


def _code_spans(text: str, style: str) -> Iterator[Span]:
    for place, part in enumerate(_CODE.split(text)):
        yield from _marked(part, "code" if place % 2 else style)


def _marked(text: str, style: str) -> Iterator[Span]:
    """A text as spans, with a mark such as `<U+200B>` wherever characters stand that print nothing."""
    reached = 0
    for start, end in invisible_spans(text):
        more = f" +{end - start - 1}" if end - start > 1 else ""
        yield Span(text[reached:start], style)
        yield Span(f"<U+{ord(text[start]):04X}{more}>", "bad")
        reached = end
    yield Span(text[reached:], style)


def plain_title(title: str) -> str:
    if "`" not in title and "**" not in title:
        return title
    return "".join(span.text for span in inline_spans(title))


def reflowed(text: str) -> str:
    """A text with the lines joined that an editor or an agent broke at its own margin. Other breaks were meant."""
    if "\n" not in text:
        return text
    rows: list[str] = []
    last = ""
    in_fence = False
    is_wrapped = False
    for row in text.split("\n"):
        is_fence = _is_fence(row)
        words = row.strip()
        if last.lstrip().startswith("> "):
            words = words.removeprefix("> ")
        is_wrapped = not (in_fence or is_fence) and _goes_on(last, words, is_wrapped)
        if is_wrapped:
            rows[-1] = _joined(rows[-1].rstrip(), words)
        else:
            rows.append(row)
        if is_fence:
            in_fence = not in_fence
            last = ""
        else:
            last = row.rstrip("\r")
    return "\n".join(rows)


def _is_fence(row: str) -> bool:
    """Whether a row opens or closes a block of code. One that does both, as in ```ls```, is inline code."""
    return bool(_FENCE.match(row)) and row.count("`") < 6


def _joined(before: str, words: str) -> str:
    if width_of(before[-1] + words[0]) == 4:  # two wide characters: "先備" and "份"
        return before + words
    if re.search(r"[^\W\d]-\Z", before[-2:]):  # a hyphen: "read-" and "only"
        return before + words
    return f"{before} {words}"


def _goes_on(last: str, words: str, is_wrapped: bool) -> bool:
    """Whether these words continue the last line. `is_wrapped` says that the break before that one was taken out."""
    if not words or not _MID_SENTENCE.match(words):
        return False
    if last.endswith(("  ", "\\")):  # Markdown's own line breaks
        return False
    if last.lstrip().startswith(("#", "|")):  # "## Tests", "| a | b |"
        return False
    size = width_of(last)
    if size > _WIDEST_MARGIN or _OPENS_A_PART.match(words):
        return False
    if last.split()[:1] == words.split()[:1]:  # commands in a row: "git fetch", then "git rebase"
        return False
    if "`" not in last and _OF_A_COMMAND.search(last):
        return False
    ends_a_sentence = last.rstrip('*`)）」" ').endswith(tuple(".!?:;。！？：；"))
    if ends_a_sentence:  # "Run it twice.", where the next word would not have fitted
        return is_wrapped and size + width_of(words.partition(" ")[0]) >= _NARROWEST_MARGIN
    if words[0].isascii() or words[0].islower():  # "and then"
        return size >= _NARROWEST_MARGIN // 2
    return size >= _NARROWEST_MARGIN  # "然後"


def block(text: str, width: int, indent: int = 0) -> Iterator[Line]:
    """Markdown of several lines, with its tables, code and lists laid out."""
    margin = " " * indent
    in_fence = False
    text = without_secrets(text)  # a private key has many lines, and no single one shows what it is
    every_row = reflowed(text).expandtabs(4).split("\n")
    for is_table, rows in groupby(every_row, key=lambda row: row.lstrip().startswith("|")):
        if is_table and not in_fence:
            yield from _table([split_row(row) for row in rows], width - indent, margin)
            continue
        for row in map(str.rstrip, rows):
            if _is_fence(row):
                in_fence = not in_fence
            elif in_fence:
                yield line(muted(margin + "▏"), *_marked(row[:_LONGEST_LINE], "code"), hang=indent + 3)
            else:
                yield _prose_line(row, margin)


def _prose_line(row: str, margin: str) -> Line:
    if not row:
        return BLANK
    if title := re.match(r"#{1,6} +(.*)", row):
        return line(margin, *inline_spans(title[1], "label"), hang=len(margin))
    if item := _ITEM.match(row):
        lead = margin + item["indent"] + _item_sign(item)
        return line(muted(lead), *inline_spans(row[item.end() :]), hang=len(lead))
    return line(margin, *inline_spans(row), hang=len(margin) + len(row) - len(row.lstrip()))


def _item_sign(item: re.Match[str]) -> str:
    if item["bullet"]:
        return "• "
    if item["quote"]:
        return "▏"
    return f"{item['number']} "


def _table(rows: list[list[str]], width: int, margin: str) -> Iterator[Line]:
    """A table whose cells wrap within their columns. With too many columns for that, it is shown a row a line."""
    cells = [row for row in rows if "".join(row).strip("-: ")]
    has_a_rule = len(cells) < len(rows)
    columns = islice(zip_longest(*cells, fillvalue=""), max(2, width))
    sizes = [_column_width(column) for column in columns]
    cap = _widest_cell(sizes, width)
    sizes = [min(cap, size) for size in sizes]
    for number, row in enumerate(cells):
        is_header = number == 0
        style = "label" if is_header else ""
        if not cap:
            joined = " · ".join(cell for cell in row if cell != "—")
            yield line(margin, *inline_spans(joined, style), hang=len(margin) + 2)
            continue
        texts = []
        for at, size in enumerate(sizes):
            cell = row[at] if at < len(row) else ""
            texts.append(([line(*inline_spans(cell, style))], size))
        for part in beside(texts, _TABLE_GAP, "│"):
            yield line(margin, *part.spans, clip=True)
        if is_header and has_a_rule:
            yield line(margin, Span("─┼─".join("─" * size for size in sizes), "faint"))


def _column_width(column: tuple[str, ...]) -> int:
    return max(1, *(width_of(plain_title(cell[:_LONGEST_LINE])) for cell in column))


def _widest_cell(sizes: list[int], width: int) -> int:
    """The widest that a cell may be for columns of these sizes to fit, or 0 if even the narrowest would not."""
    room = width - _TABLE_GAP * (len(sizes) - 1)
    for cap in range(width, _NARROWEST_CELL - 1, -1):
        if sum(min(cap, size) for size in sizes) <= room:
            return cap
    return 0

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
_ITEM = re.compile(r"( *)(?:([-*+])|(\d{1,3}[.)])|(>)) +")
_FENCE = re.compile(r" *(?:```|~~~)")
_MID_SENTENCE = re.compile(r"""[^\W\d①-⑳]|[`("'“‘「（\[$~/—–]|\*\*?\w|\.\w|\d(?!\d{0,2}[.)、] ?\D)""")
_OPENS_A_PART = re.compile(
    r"\*\*[^*]{1,40}(?:[:：]\*\*|\*\* ?(?:\([^)]*\))?[:：])|[A-Z][\w -]{0,20}: |[^\x00-\x7f，。]{1,8}："
)
_OF_A_COMMAND = re.compile(r" --\w| && |^\s*\$ ")
_NARROWEST_MARGIN, _WIDEST_MARGIN = 60, 125
_LONGEST_LINE = 4000
_TABLE_GAP, _NARROWEST_CELL = 3, 6


def inline_spans(text: str, style: str = "") -> list[Span]:
    spans, reached, text = [], 0, unescape(text[:_LONGEST_LINE]) + ("…" if len(text) > _LONGEST_LINE else "")
    for start, end in bold_spans(text):
        spans += [*_code_spans(text[reached:start], style), *_code_spans(text[start + 2 : end - 2], style or "strong")]
        reached = end
    return [*spans, *_code_spans(text[reached:], style)]


def _code_spans(text: str, style: str) -> Iterator[Span]:
    for place, part in enumerate(_CODE.split(text)):
        yield from _marked(part, "code" if place % 2 else style)


def _marked(text: str, style: str) -> Iterator[Span]:
    """With a mark wherever characters stand that print nothing."""
    reached = 0
    for start, end in invisible_spans(text):
        more = f" +{end - start - 1}" if end - start > 1 else ""
        yield from (Span(text[reached:start], style), Span(f"<U+{ord(text[start]):04X}{more}>", "bad"))
        reached = end
    yield Span(text[reached:], style)


def plain_title(title: str) -> str:
    return "".join(span.text for span in inline_spans(title)) if "`" in title or "**" in title else title


def reflowed(text: str) -> str:
    """With the lines joined that an editor or an agent broke at its own margin. Other breaks were meant."""
    if "\n" not in text:
        return text
    rows, last, in_fence, is_wrapped = list[str](), "", False, False
    for row in text.split("\n"):
        is_fence = bool(_FENCE.match(row)) and row.count("`") < 6
        words = row.strip().removeprefix("> ") if last.lstrip().startswith("> ") else row.strip()
        if is_wrapped := not (in_fence or is_fence) and _goes_on(last, words, is_wrapped):
            before = rows[-1].rstrip()
            needs_no_space = width_of(before[-1] + words[0]) == 4 or re.search(r"[^\W\d]-\Z", before[-2:])
            rows[-1] = before + ("" if needs_no_space else " ") + words
        else:
            rows.append(row)
        last, in_fence = "" if is_fence else row.rstrip("\r"), in_fence != is_fence
    return "\n".join(rows)


def _goes_on(last: str, words: str, is_wrapped: bool) -> bool:
    """`is_wrapped` says that the paragraph's last break was one to take out."""
    if (
        not words
        or last.endswith(("  ", "\\"))
        or last.lstrip().startswith(("#", "|"))
        or not _MID_SENTENCE.match(words)
    ):
        return False
    size, ends_a_sentence = width_of(last), last.rstrip('*`)）」" ').endswith(tuple(".!?:;。！？：；"))
    is_a_command = last.split()[:1] == words.split()[:1] or ("`" not in last and _OF_A_COMMAND.search(last))
    if size > _WIDEST_MARGIN or is_a_command or _OPENS_A_PART.match(words):
        return False
    if ends_a_sentence:
        return is_wrapped and size + width_of(words.partition(" ")[0]) >= _NARROWEST_MARGIN
    return size >= (_NARROWEST_MARGIN // 2 if words[0].isascii() or words[0].islower() else _NARROWEST_MARGIN)


def block(text: str, width: int, indent: int = 0) -> Iterator[Line]:
    margin, in_fence = " " * indent, False
    text = without_secrets(text)  # a private key has many lines, and no single one shows what it is
    for is_table, rows in groupby(
        reflowed(text).expandtabs(4).split("\n"), key=lambda row: row.lstrip().startswith("|")
    ):
        if is_table and not in_fence:
            yield from _table([split_row(row) for row in rows], width - indent, margin)
            continue
        for row in (row.rstrip() for row in rows):
            if _FENCE.match(row) and row.count("`") < 6:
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
        lead = margin + item[1] + ("• " if item[2] else "▏" if item[4] else f"{item[3]} ")
        return line(muted(lead), *inline_spans(row[item.end() :]), hang=len(lead))
    return line(margin, *inline_spans(row), hang=len(margin) + len(row) - len(row.lstrip()))


def _table(rows: list[list[str]], width: int, margin: str) -> Iterator[Line]:
    """Cells wrap within their columns. Only a table with too many columns for that is shown a row a line."""
    cells = [row for row in rows if "".join(row).strip("-: ")]
    columns = list(islice(zip_longest(*cells, fillvalue=""), max(2, width)))
    sizes = [max(1, *(width_of(plain_title(cell[:_LONGEST_LINE])) for cell in column)) for column in columns]
    room = width - _TABLE_GAP * (len(sizes) - 1)
    cap = next((cap for cap in range(width, _NARROWEST_CELL - 1, -1) if sum(min(cap, n) for n in sizes) <= room), 0)
    sizes = [min(cap, size) for size in sizes]
    for number, row in enumerate(cells):
        style = "" if number else "label"
        if not cap:
            yield line(
                margin, *inline_spans(" · ".join(cell for cell in row if cell != "—"), style), hang=len(margin) + 2
            )
            continue
        texts = [([line(*inline_spans("".join(row[at : at + 1]), style))], size) for at, size in enumerate(sizes)]
        yield from (line(margin, *part.spans, clip=True) for part in beside(texts, _TABLE_GAP, "│"))
        if not number and len(cells) < len(rows):
            yield line(margin, Span("─┼─".join("─" * size for size in sizes), "faint"))

"""Fit lines to a width. Chinese breaks between any two characters, which a word wrapper would not do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from ct_tui.present.lines import Line, Span, harmless

_WIDE = "\u2e80-\ua4cf\uac00-\ud7af\uff00-\uffef"
# Punctuation stays with the word that it opens or closes.
_PIECE = re.compile(f"[「（『]?(?:[^ {_WIDE}]+|[^ ])[，。、；：！？）」』”]{{0,2}}| +")


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def pad(text: str, width: int) -> str:
    return text + " " * (width - width_of(harmless(text)))


def shorten(text: str, width: int) -> str:
    return text if width_of(text) <= width else set_cell_size(text, max(0, width - 1)).rstrip() + "…"


def clipped(line: Line, width: int) -> list[Span]:
    """One row of exactly this width."""
    right = [span._replace(text=harmless(span.text)) for span in line.right]
    taken = sum(width_of(span.text) for span in right)
    if taken > width * 2 // 3:
        right, taken = [], 0
    room, row = width - taken - bool(taken), []
    for span in line.spans:
        text = harmless(span.text[: 4 * width])
        fitted = shorten(text, room) if room > 0 else ""
        row.append(Span(fitted, span.style, span.link))
        room -= width_of(fitted)
        if fitted != text:
            break
    return [*row, Span(" " * (room + bool(taken))), *right]


def wrapped(lines: Iterable[Line], width: int) -> Iterator[list[Span]]:
    for line in lines:
        if line.clip or line.right:
            yield clipped(line, width)
            continue
        spans = [Span(harmless(span.text), span.style, span.link) for span in line.spans]
        if sum(width_of(span.text) for span in spans) <= width:
            yield spans
        else:
            yield from _fold(spans, max(width, 4), min(line.hang, width // 2))


def _fold(spans: list[Span], width: int, hang: int) -> Iterator[list[Span]]:
    row: list[Span] = []
    used = 0
    for span in spans:
        text = ""
        for word in _PIECE.findall(span.text):
            size = width_of(word)
            for piece in _broken_up(word, width - hang) if size > width - hang else (word,):
                size = size if piece is word else width_of(piece)
                if used + size > width:
                    yield [*row, Span(text, span.style, span.link)]
                    row, text, used = [Span(" " * hang)], "", hang
                    if piece[0] == " ":
                        continue
                text += piece
                used += size
        row.append(Span(text, span.style, span.link))
    if used > hang:
        yield row


def _broken_up(word: str, width: int) -> list[str]:
    """A word that is wider than a line, such as a path: after its slashes and dashes where that is enough."""
    return [piece for part in re.split(r"(?<=[/\\-])", word) for piece in chop_cells(part, width)]


def beside(columns: Sequence[tuple[Iterable[Line], int]], gap: int, rule: str = "") -> list[Line]:
    """Columns of these widths, side by side."""
    between, rows = Span(rule.center(gap), "faint"), []
    blank: list[Span] = []
    for parts in zip_longest(*(wrapped(lines, width) for lines, width in columns), fillvalue=blank):
        spans: list[Span] = []
        for part, (_, width) in zip(parts, columns, strict=True):
            spans += [*part, Span(" " * (width - sum(width_of(span.text) for span in part))), between]
        rows.append(Line(tuple(spans[:-2]), clip=True))
    return rows

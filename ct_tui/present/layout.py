"""Fit lines to a width. Chinese breaks between any two characters, which a word wrapper would not do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from ct_tui.markdown.escape import without_accents
from ct_tui.present.lines import Line, Span, harmless

_SPACED_SCRIPTS = "!-\u1fff"  # those that put spaces between words
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_OPENING = "「（『【《〈〔［“‘„‚"
_CLOSING = "，。、；：！？）」』】》〉〕］”’…％"
_ASCII_CLOSING = r"[,.;:!?)\]}]"
_GERMAN_CLOSING = rf"(?<=[{_SPACED_SCRIPTS}])[“‘](?!\w)"  # the marks that open a quotation in English
_OPENERS = rf"[{_OPENING}(\[]*"
_WORD_OR_CHARACTER = rf"(?:[{_SPACED_SCRIPTS}]+|[^ ])"
_CLOSES_UNSPACED = rf"(?:(?<=[^ -~])|(?<=[)\]])){_ASCII_CLOSING}"  # the commas of "完成,Go" and "(輕量),Go"
_CLOSERS = rf"(?: *[{_CLOSING}]|{_ASCII_CLOSING}(?![A-Za-z0-9])|{_CLOSES_UNSPACED}|{_GERMAN_CLOSING})*"
# What is never split: a run of spaces, or a word or wide character with its punctuation, as in "(npm)," and "「用".
_PIECE = rf"{_OPENERS}{_WORD_OR_CHARACTER}{_CLOSERS}| +"


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def pad(text: str, width: int) -> str:
    return text + " " * (width - width_of(harmless(text)))


def shorten(text: str, width: int) -> str:
    return text if width_of(text) <= width else set_cell_size(text, max(0, width - 1)).rstrip() + "…"


def clipped(line: Line, width: int) -> list[Span]:
    """The line cut or padded to one row of exactly this width."""
    right = [span._replace(text=harmless(span.text)) for span in line.right]
    taken = sum(width_of(span.text) for span in right)
    if taken > width * 2 // 3:
        right = []
        taken = 0
    gap = 1 if taken else 0
    room = width - taken - gap
    row = []
    for span in line.spans:
        text = harmless(span.text[: 4 * width])
        fitted = shorten(text, room) if room > 0 else ""
        row.append(Span(fitted, span.style, span.link))
        room -= width_of(fitted)
        if fitted != text:
            break
    return [*row, Span(" " * (room + gap)), *right]


def wrapped(lines: Iterable[Line], width: int) -> Iterator[list[Span]]:
    for line in lines:
        if line.clip or line.right:
            yield clipped(line, width)
            continue
        spans = [Span(harmless(span.text), span.style, span.link) for span in line.spans]
        if sum(width_of(span.text) for span in spans) <= width:
            yield spans
        else:
            yield from _fold(spans, max(width, 4), min(line.hang, width // 2), line.gutter)


def _fold(spans: list[Span], width: int, hang: int, gutter: bool) -> Iterator[list[Span]]:
    """Break one line into rows. Breaks are sought in the whole text, as punctuation may close another style's word."""
    text = "".join(span.text for span in spans)
    lead: list[Span] = []
    start = end = used = 0
    for word in re.findall(_PIECE, text):
        pieces = _broken_up(word, width - hang) if width_of(word) > width - hang else (word,)
        for piece in pieces:
            size = width_of(piece)
            if used + size > width:
                yield lead + _between(spans, start, end)
                lead = _between(spans, 0, hang) if gutter else [Span(" " * hang)]
                start = end
                used = hang
                if piece[0] == " ":  # no row starts with the spaces at which it was broken
                    start += len(piece)
                    size = 0
            end += len(piece)
            used += size
    if end > start:
        yield lead + _between(spans, start, end)


def _between(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    """The parts of the spans that lie between two offsets of their joined text."""
    found = []
    for text, style, link in spans:
        if end <= 0:
            break
        if part := text[max(start, 0) : end]:
            found.append(Span(part, style, link))
        start -= len(text)
        end -= len(text)
    return found


def restyled(spans: Sequence[Span], words: Iterable[str], style: str) -> list[Span]:
    """The spans with these words in this style, wherever they occur, whatever their case and width."""
    wanted = sorted((without_accents(word.translate(_HALF_WIDTH)) for word in words if word), key=len, reverse=True)
    text = without_accents("".join(span.text for span in spans).translate(_HALF_WIDTH))
    hits = re.finditer("|".join(map(re.escape, wanted)), text, re.IGNORECASE) if wanted else ()
    found = []
    reached = 0
    for hit in hits:
        found += _between(spans, reached, hit.start())
        found += [span._replace(style=style) for span in _between(spans, *hit.span())]
        reached = hit.end()
    return found + _between(spans, reached, len(text))


def highlighted(lines: Iterable[Line], words: Sequence[str], style: str) -> Iterable[Line]:
    if not words:
        return lines
    return (line._replace(spans=tuple(restyled(line.spans, words, style))) for line in lines)


def _broken_up(word: str, width: int) -> list[str]:
    """A word that is wider than a line, such as a path: after its slashes and dashes where that is enough."""
    pieces = []
    for part in re.split(r"(?<=[/\\-])", word):
        pieces += chop_cells(part, width)
    return pieces


def beside(columns: Sequence[tuple[Iterable[Line], int]], gap: int, rule: str = "") -> list[Line]:
    """Columns of these widths, side by side."""
    between = Span(rule.center(gap), "faint")
    rows = []
    blank: list[Span] = []
    for parts in zip_longest(*(wrapped(lines, width) for lines, width in columns), fillvalue=blank):
        spans: list[Span] = []
        for part, (_, width) in zip(parts, columns, strict=True):
            used = sum(width_of(span.text) for span in part)
            spans += [*part, Span(" " * (width - used)), between]
        rows.append(Line(tuple(spans[:-2]), clip=True))
    return rows

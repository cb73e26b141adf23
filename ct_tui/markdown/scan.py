"""Find the headings, fences, comments and conflict markers of a text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.errors import Reason, because
from ct_tui.model.snapshot import Notice

BOM = "\ufeff"

# Searching from a literal newline is several times faster than a multi-line anchor, and most lines fail at once.
_MAY_BE_MARKED = r"\n(?=[-*+.0-9 \t]*+[#`~<>])"
# `## Watering`, and `###P4` without its space
_HEADING = r" {0,3}(#{1,6})(?:[ \t\xa0\u3000]+|(?=[\r\n]|\Z)|(?<=##)(?=[A-Z]+\d))([^\n]*)"
# `~~~sh` or `<!--`, also as the start of a list item
_FENCE_OR_COMMENT = r"[ \t]*+(?:(?:[-*+]|\d{1,3}\.) +)?(?:(`{3,}+|~{3,}+)([^\n]*)|(<!--))"
# The seven `<` or `>` with which git marks the sides of a conflict
_CONFLICT = r"(<{7}(?=\s|\Z)|>{7} (?=\S))"
_MARK = re.compile(f"{_MAY_BE_MARKED}(?:{_HEADING}|{_FENCE_OR_COMMENT}|{_CONFLICT})")
_COMMENT_END = re.compile("-->")
# `P4: Water at dawn`, `[GP-12] Mulch`
_ID_FIRST = re.compile(r"\W{0,8}[A-Z][A-Za-z-]{0,8}\d")
_UNCLOSED_COST = 1 << 30
# `---`, `</details>`, `<details><summary>Older</summary>`
_TRAILER = re.compile(r"(?i)\s*(?:[-*_]{3,}|</details>|(?:<details[^>]*>)?(?:<summary>.*</summary>)?)\s*")
_LONGEST_TRAILER = 300


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str


class Outline(NamedTuple):
    headings: list[Heading]
    hidden: list[tuple[int, int]]  # fences and comments, in order
    unclosed: list[int]
    conflicts: list[int]  # git's markers, outside fences

    def hides(self, offset: int) -> bool:
        index = bisect_right(self.hidden, (offset, 1 << 62)) - 1
        return index >= 0 and offset < self.hidden[index][1]


class _Opener(NamedTuple):
    start: int
    end: int
    marker: str
    can_close: bool


def _marks(text: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each line that may be a heading, fence, comment or conflict marker, with its start and end."""
    shift = int(text.startswith(BOM))
    first_line = text[shift : text.find("\n") + 1 or None]
    if first := _MARK.match("\n" + first_line):
        yield first, shift, first.end() + shift - 1
    for match in _MARK.finditer(text):
        yield match, match.start() + 1, match.end()


def scan(text: str) -> Outline:
    """The outline of a text. A heading inside a fence or a comment is none."""
    headings = []
    openers = []
    markers = []
    for match, start, end in _marks(text):
        hashes, title, fence, info, comment, marker = match.groups()
        if hashes:
            headings.append(Heading(start, end, len(hashes), title.strip()))
        elif marker:
            markers.append(start)
        elif comment:
            openers.append(_Opener(start, end, comment, can_close=False))
        elif fence[0] == "~" or "`" not in info:
            openers.append(_Opener(start, end, fence, can_close=not info.strip()))
    if not openers:
        return Outline(headings, hidden=[], unclosed=[], conflicts=markers)
    entry_starts = [heading.start for heading in headings if _ID_FIRST.match(heading.title)]
    hidden, unclosed = _pair(text, openers, entry_starts)
    outline = Outline(headings=[], hidden=hidden, unclosed=unclosed, conflicts=markers)
    outline.headings.extend(heading for heading in headings if not outline.hides(heading.start))
    if markers:
        comments = {opener.start for opener in openers if opener.marker == "<!--"}
        fences = outline._replace(hidden=[span for span in outline.hidden if span[0] not in comments])
        return outline._replace(conflicts=[start for start in markers if not fences.hides(start)])
    return outline


def _pair(text: str, openers: list[_Opener], entry_starts: list[int]) -> tuple[list[tuple[int, int]], list[int]]:
    """Pair openers with closers. Where one must be unclosed, blame the one that lets the most entries show.

    CommonMark would close a forgotten fence with the next entry's fence, and turn the rest of the file inside out.
    """
    starts = [opener.start for opener in openers]
    comment_ends = [match.end() for match in _COMMENT_END.finditer(text)]
    cost = [0] * (len(openers) + 1)  # of the best pairing from each opener on: the entries that it hides
    closes: list[int | None] = [None] * len(openers)
    next_closer: dict[str, int] = {}
    next_opener: dict[str, int] = {}
    for index in reversed(range(len(openers))):
        start, end, marker, can_close = openers[index]
        if marker == "<!--":
            found = bisect_left(comment_ends, end + 1)
            close = comment_ends[found] if found < len(comment_ends) else None
        else:
            close = min((at for closer, at in next_closer.items() if closer.startswith(marker)), default=None)
        cost[index] = _UNCLOSED_COST + cost[index + 1]
        if close is not None:
            swallowed = bisect_left(entry_starts, close) - bisect_left(entry_starts, start)
            reopened = swallowed > 0 and next_opener.get(marker, close) < close
            paired = swallowed + cost[bisect_left(starts, close)]
            if paired <= cost[index] and not reopened:
                cost[index] = paired
                closes[index] = close
        if can_close:
            next_closer[marker] = end
        else:
            next_opener[marker] = start
    return _hidden_and_unclosed(starts, closes)


def _hidden_and_unclosed(starts: list[int], closes: list[int | None]) -> tuple[list[tuple[int, int]], list[int]]:
    """The spans of the openers that close, and the starts of the others. An opener inside a span is only text."""
    hidden = []
    unclosed = []
    reached = 0
    for start, close in zip(starts, closes, strict=True):
        if start < reached:
            continue
        if close is None:
            unclosed.append(start)
        else:
            hidden.append((start, close))
            reached = close
    return hidden, unclosed


def unclosed_reason(text: str, start: int) -> Reason:
    return because("unclosed-comment" if "<!--" in text[start : line_end(text, start)] else "unclosed-fence")


def conflict_notices(path: Path, text: str, outline: Outline) -> tuple[Notice, ...]:
    """One notice, at the first marker, if the file has an unresolved git merge."""
    if not outline.conflicts:
        return ()
    line = text.count("\n", 0, outline.conflicts[0]) + 1
    return (Notice(because("merge-conflict"), path, line),)


def line_end(text: str, offset: int) -> int:
    """Where the line at this offset ends, before its line ending."""
    end = text.find("\n", offset)
    if end < 0:
        return len(text)
    return end - 1 if end > offset and text[end - 1] == "\r" else end


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def eol_near(text: str, offset: int) -> str:
    """The line ending in use at this offset."""
    at = text.find("\n", offset)
    if at < 0:
        at = text.rfind("\n")
    return "\r\n" if at > 0 and text[at - 1] == "\r" else "\n"


def content_end(text: str, start: int, end: int) -> int:
    """The end of the last line in this span that is not blank."""
    while end > start and text[end - 1] in " \t\r\n\u3000":
        end -= 1
    return line_end(text, end) if end > start else start


def replace_spans(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """Put new text in place of each span, in one pass. The spans come in order."""
    pieces = []
    reached = 0
    for start, end, new in spans:
        pieces += [text[reached:start], new]
        reached = end
    return "".join([*pieces, text[reached:]])


class LineCounter:
    """Line numbers for offsets that mostly come in rising order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1

    def at(self, offset: int) -> int:
        if offset < self._offset:
            self._line -= self._text.count("\n", offset, self._offset)
        else:
            self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return self._line


def entry_end(text: str, start: int, limit: int) -> int:
    """Where an entry stops: before trailing blank lines, rules, and the tags of a fold that is not its own."""
    end = content_end(text, start, limit)
    own_folds = None
    while (last := line_start(text, end)) > start:
        if end - last > _LONGEST_TRAILER or not _TRAILER.fullmatch(text, last, end):
            break
        if "</details>" in text[last:end]:
            if own_folds is None:
                own_folds = text.count("<details", start, end) - text.count("</details>", start, end)
            if own_folds >= 0:
                break
            own_folds += 1
        end = content_end(text, start, last)
    return max(end, line_end(text, start))

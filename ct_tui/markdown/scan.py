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
_MARK = re.compile(
    r"\n(?=[-*+.0-9 \t]*+[#`~<>])"
    r"(?: {0,3}(#{1,6})(?:[ \t\xa0\u3000]+|(?=[\r\n]|\Z)|(?<=##)(?=[A-Z]+\d))([^\n]*)"
    r"|[ \t]*+(?:(?:[-*+]|\d{1,3}\.) +)?(?:(`{3,}+|~{3,}+)([^\n]*)|(<!--))|(<{7}(?=\s|\Z)|>{7} (?=\S)))"
)
_COMMENT_END = re.compile("-->")
_ID_FIRST = re.compile(r"\W{0,8}[A-Z][A-Za-z-]{0,8}\d")
_UNCLOSED_COST = 1 << 30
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
    if first := _MARK.match("\n" + text[shift : text.find("\n") + 1 or None]):
        yield first, shift, first.end() + shift - 1
    for match in _MARK.finditer(text):
        yield match, match.start() + 1, match.end()


def scan(text: str) -> Outline:
    headings, openers, markers = [], [], []
    for match, start, end in _marks(text):
        hashes, title, fence, info, comment, marker = match.groups()
        if hashes:
            headings.append(Heading(start, end, len(hashes), title.strip()))
        elif marker:
            markers.append(start)
        elif comment:
            openers.append(_Opener(start, end, comment, False))
        elif fence[0] == "~" or "`" not in info:
            openers.append(_Opener(start, end, fence, not info.strip()))
    if not openers:
        return Outline(headings, [], [], markers)
    outline = Outline([], *_pair(text, openers, [h.start for h in headings if _ID_FIRST.match(h.title)]), markers)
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
    cost = [0] * (len(openers) + 1)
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
            reopened = swallowed and next_opener.get(marker, close) < close
            paired = swallowed + cost[bisect_left(starts, close)]
            if paired <= cost[index] and not reopened:
                cost[index], closes[index] = paired, close
        if can_close:
            next_closer[marker] = end
        else:
            next_opener[marker] = start
    hidden, unclosed, reached = [], [], 0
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
    return tuple(Notice(because("merge-conflict"), path, text.count("\n", 0, at) + 1) for at in outline.conflicts[:1])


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
    pieces, reached = [], 0
    for start, end, new in spans:
        pieces += [text[reached:start], new]
        reached = end
    return "".join([*pieces, text[reached:]])


class LineCounter:
    """Line numbers for offsets that mostly come in rising order."""

    def __init__(self, text: str) -> None:
        self._text, self._offset, self._line = text, 0, 1

    def at(self, offset: int) -> int:
        if offset < self._offset:
            self._line -= self._text.count("\n", offset, self._offset)
        else:
            self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return self._line


def entry_end(text: str, start: int, limit: int) -> int:
    """Where an entry stops: before trailing blank lines, rules, and the tags of a fold that is not its own."""
    end, own_folds = content_end(text, start, limit), None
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

"""Find git's conflicts in a file, and read the two sides from between their markers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ct_tui.markdown.scan import replace_spans
from ct_tui.model.errors import Refused

# `<<<<<<< HEAD`, `||||||| 1a2b3c4`, `=======` and `>>>>>>> topic`. `conflict-marker-size` sets their length.
_MARKER = re.compile(r"(?m)^(?:(<{3,}|\|{3,}|>{3,})(?: ([^\r\n]*))?|(={3,}))(?:\r?\n|\Z)")
_USUAL_SIZE = 7


class Hunk(NamedTuple):
    """One conflict, from its first marker to the end of its last."""

    start: int
    end: int
    ours: str
    theirs: str
    label: str  # the `HEAD` of `<<<<<<< HEAD`

    @property
    def sides(self) -> tuple[str, str]:
        return self.ours, self.theirs


class _Marker(NamedTuple):
    start: int
    end: int
    signs: str
    label: str


def find_hunks(text: str, own_texts: Sequence[str] = ()) -> list[Hunk]:
    """The text's conflicts. A marker that one of `own_texts` has is only text. Refuses markers that do not pair."""
    markers = [marker for marker in _markers(text) if not _is_quoted(marker, text, own_texts)]
    hunks: list[Hunk] = []
    for index, marker in enumerate(markers):
        if hunks and marker.start < hunks[-1].end:
            continue
        hunk = _hunk_opened_by(marker, markers[index + 1 :], text, own_texts)
        if hunk:
            hunks.append(hunk)
        elif marker.signs[0] in "<>" and len(marker.signs) >= _USUAL_SIZE:
            raise Refused("markers-unpaired", line=line_at(text, marker.start))
    return hunks


def both_sides(text: str, hunks: Sequence[Hunk]) -> tuple[str, str]:
    """The text with our side of every conflict, and with theirs."""
    ours = replace_spans(text, [(hunk.start, hunk.end, hunk.ours) for hunk in hunks])
    theirs = replace_spans(text, [(hunk.start, hunk.end, hunk.theirs) for hunk in hunks])
    return ours, theirs


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _markers(text: str) -> Iterator[_Marker]:
    for match in _MARKER.finditer(text):
        yield _Marker(match.start(), match.end(), signs=match[1] or match[3], label=match[2] or "")


def _is_quoted(marker: _Marker, text: str, own_texts: Sequence[str]) -> bool:
    """Whether a side has this opening or closing marker with the same line inside it, as a lesson about merges may."""
    if marker.signs[0] == "<":
        next_line_end = text.find("\n", marker.end) + 1 or len(text)
        lines = text[marker.start : next_line_end]
    elif marker.signs[0] == ">":
        lines = _with_line_above(marker, text)
    else:
        return False
    return any(lines in own for own in own_texts)


def _with_line_above(marker: _Marker, text: str) -> str:
    above = text.rfind("\n", 0, max(marker.start - 1, 0)) + 1
    return text[above : marker.end]


def _hunk_opened_by(opener: _Marker, later: Sequence[_Marker], text: str, own_texts: Sequence[str]) -> Hunk | None:
    if opener.signs[0] != "<":
        return None
    inside: list[_Marker] = []
    for marker in later:
        if len(marker.signs) != len(opener.signs):
            continue
        if marker.signs[0] == "<":
            return None
        if marker.signs[0] == ">":
            return _hunk_between(opener, inside, marker, text, own_texts)
        inside.append(marker)
    return None


def _hunk_between(
    opener: _Marker, inside: list[_Marker], closer: _Marker, text: str, own_texts: Sequence[str]
) -> Hunk | None:
    """The conflict between two markers. None unless just one line can be the one that divides its sides."""
    ancestors = (marker for marker in inside if marker.signs[0] == "|" and marker.label)
    ancestor = next((marker for marker in ancestors if not _is_own(_with_line_above(marker, text), own_texts)), None)
    dividers = [marker for marker in inside if marker.signs[0] == "="]
    if ancestor:
        dividers = [marker for marker in dividers if marker.start > ancestor.start]
    hunks = []
    for divider in dividers:
        ours = text[opener.end : (ancestor or divider).start]
        theirs = text[divider.end : closer.start]
        hunks.append(Hunk(opener.start, closer.end, ours, theirs, opener.label))
    if len(hunks) > 1:  # a heading may be underlined with `=======`
        hunks = [hunk for hunk in hunks if _is_own(hunk.ours, own_texts) and _is_own(hunk.theirs, own_texts)]
    return hunks[0] if len(hunks) == 1 else None


def _is_own(lines: str, own_texts: Sequence[str]) -> bool:
    # git ends a side's last line even where its file did not.
    return any(lines.rstrip("\r\n") in own for own in own_texts)

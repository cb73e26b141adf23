"""Take a span out of a text with the separator that belongs to it, and find the gap again."""

import re
from collections.abc import Iterator
from itertools import islice

from ct_tui.markdown.scan import BOM, eol_near
from ct_tui.model.changes import Edit, Gap

_CONTEXT = 160
_LINE_END = r"[ \t]*(?:\r?\n|\Z)"
_BLANK_LINES = r"(?:[ \t]*\r?\n)*"
_RULE = rf" {{0,3}}(?:-+|=+|\*{{3,}}|_{{3,}}){_LINE_END}"


def cut(text: str, start: int, end: int, edit: Edit, twins_left: int) -> tuple[str, Edit]:
    """The text without this span, and the edit with all that its inverse needs."""
    above = text[max(0, start - _CONTEXT) : start]
    if above.strip(BOM) and not re.search(r"\n[ \t]*\r?\n\Z", above):
        # A rule that came to stand straight under the line above would turn that line into a heading.
        separator = rf"{_LINE_END}(?:{_RULE})*"
    elif re.search(rf"\n{_RULE}{_BLANK_LINES}\Z", above):
        separator = rf"{_LINE_END}{_BLANK_LINES}(?:{_RULE}{_BLANK_LINES})?"
    else:
        separator = _LINE_END + _BLANK_LINES
    trail = found[0] if (found := re.compile(separator).match(text, end)) else ""
    spare = re.search(r"(?<=\n)(?:\r?\n)+\Z", above) if end + len(trail) == len(text) else None
    lead = spare[0] if spare else ""
    at = start - len(lead)
    rest = text[:at] + text[end + len(trail) :]
    gap = Gap(rest[max(0, at - _CONTEXT) : at], rest[at : at + _CONTEXT], twins_left=twins_left)
    nth = next(number for number, place in enumerate(_between(rest, gap.above, gap.below)) if place == at)
    return rest, edit._replace(before=text[start:end], lead=lead, trail=trail, gap=gap._replace(nth=nth))


def refilled(text: str, edit: Edit) -> Iterator[str]:
    """The text with what was cut put back: in its very gap, then beside each neighbour that can still be found."""
    gap, block = edit.gap, edit.after or ""
    assert gap is not None
    for at in islice(_between(text, gap.above, gap.below), gap.nth, gap.nth + 1):
        # The file may have ended here without a line ending, and gone on since.
        unended = at < len(text) and not edit.trail.endswith("\n")
        yield text[:at] + edit.lead + block + edit.trail + eol_near(text, at) * unended + text[at:]
    next_line = gap.below.strip().partition("\n")[0].rstrip()
    for above, below in ((gap.above, ""), ("\n", next_line)):
        if (above + below).strip() and len(places := list(islice(_between(text, above, below), 2))) == 1:
            at, eol = places[0], eol_near(text, places[0])
            moved = (edit.lead + block + edit.trail).replace("\r\n", "\n").replace("\n", eol)
            yield text[:at] + moved + eol * (not moved.endswith("\n")) + text[at:]


def _between(text: str, above: str, below: str) -> Iterator[int]:
    at = -1
    while (at := text.find(above + below, at + 1)) >= 0:
        yield at + len(above)

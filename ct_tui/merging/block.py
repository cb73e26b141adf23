"""Lift our block out of an instruction file, and find its place again once the rest is merged."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.marked_block import find_block
from ct_tui.markdown.scan import line_end, line_start
from ct_tui.merging.lines import CLOSING, OPENING


class AroundBlock(NamedTuple):
    outside: list[str]  # the file's lines without the block and the blank line above it
    inside: str = ""
    at: int = 0  # how many of those lines are above the block
    follows_a_blank: bool = True


def around_block(path: Path, text: str) -> AroundBlock:
    block = find_block(path, text)
    if not block:
        return AroundBlock(_lines_of(text))
    above = _lines_of(text[: line_start(text, block.start)])
    below = _lines_of(text[line_end(text, block.end) + 1 :])
    follows_a_blank = not above or not above[-1]
    if above and follows_a_blank:
        above.pop()
    return AroundBlock(above + below, text[block.inside_start : block.inside_end], len(above), follows_a_blank)


def _lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def place_of_block(host: AroundBlock, lines: list[str]) -> int:
    """Where the block goes among the merged lines: above what followed it on its side, and outside any conflict."""
    runs = SequenceMatcher(None, host.outside, lines, autojunk=False).get_matching_blocks()
    below = (run.b + max(0, host.at - run.a) for run in runs if run.a + run.size > host.at)
    at = next(below, len(lines))
    if lines[:at].count(OPENING) > lines[:at].count(CLOSING) and CLOSING in lines[at:]:
        return lines.index(CLOSING, at) + 1
    return at

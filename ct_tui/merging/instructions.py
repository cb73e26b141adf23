"""Merge an instruction file: our block by its rules, and the person's text around it as git would."""

from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.marked_block import find_block, lines_in
from ct_tui.markdown.scan import eol_near, line_start
from ct_tui.merging.merge import Conflict, Merged, MergeLines, Sides, merge_file
from ct_tui.model.snapshot import Document


class _Parts(NamedTuple):
    above: str
    block: str  # whole lines
    below: str


def block_of(path: Path, text: str) -> str:
    """The lines of our block, or nothing."""
    return _parts(path, text).block


def merge_instructions(path: Path, sides: Sides, parse: Callable[[str], Document], merge_lines: MergeLines) -> Merged:
    """The merged file, with the conflicts that are left in our block. Those around it only keep their markers."""
    with_block = next(parts for text in (sides.ours, sides.theirs) if (parts := _parts(path, text)).block)
    base, ours, theirs = (_parts_like(with_block, path, text) for text in sides)
    # Whether a deleted file's other text should go is for the person to say.
    if not sides.ours:
        ours = base._replace(block=ours.block)
    if not sides.theirs:
        theirs = base._replace(block=theirs.block)
    above = merge_lines(Sides(base.above, ours.above, theirs.above))
    below = merge_lines(Sides(base.below, ours.below, theirs.below))
    block = merge_file(Sides(base.block, ours.block, theirs.block), parse, merge_lines)
    if not block.conflicts and not lines_in(path, block.text):  # the block goes with its last rule
        return Merged(above + below, ())
    lines_above = above.count("\n")
    conflicts = tuple(Conflict(each.line + lines_above, each.reason) for each in block.conflicts)
    return Merged(above + block.text + below, conflicts)


def _parts(path: Path, text: str) -> _Parts:
    block = find_block(path, text)
    if block is None:
        return _Parts(text, "", "")
    start = line_start(text, block.start)
    end = text.find("\n", block.end) + 1 or len(text)
    return _Parts(text[:start], _ended(text[start:end]), text[end:])


def _parts_like(model: _Parts, path: Path, text: str) -> _Parts:
    """The text's parts. One without our block gets an empty block, where the model has its own."""
    parts = _parts(path, text)
    if parts.block:
        return parts
    empty_block = model.block
    eol = eol_near(empty_block, 0)
    for rule in lines_in(path, model.block):
        empty_block = empty_block.replace(rule + eol, "", 1)
    lines = text.splitlines(keepends=True)
    model_above = model.above.splitlines(keepends=True)
    model_lines = model_above + model.below.splitlines(keepends=True)
    # The text is divided at the first of its lines that the model has below the block.
    cut = len(lines)
    for in_model, in_text, size in SequenceMatcher(None, model_lines, lines, autojunk=False).get_matching_blocks():
        if size and in_model + size > len(model_above):
            cut = in_text + max(len(model_above) - in_model, 0)
            break
    above = _ended("".join(lines[:cut]))
    if above and model.above.endswith(eol * 2) and not above.endswith(eol * 2):
        above += eol  # the blank line that comes with a block
    return _Parts(above, empty_block, "".join(lines[cut:]))


def _ended(text: str) -> str:
    return text + eol_near(text, 0) if text and not text.endswith("\n") else text

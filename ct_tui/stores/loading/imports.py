"""Find the `@path` imports of an instruction file."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ct_tui.markdown.scan import BOM, LineCounter, replace_spans, scan

_MAY_BE_CODE = ("`", "~~~", "    ", "\t")
_RULES = ("code", "fence", "blockquote", "hr", "list", "heading", "lheading", "backticks", "escape")
# The parser stops at this depth and length, to spare the stack and the wait. The rest is taken for prose.
_DEEPEST = 100
_LONGEST = 256 << 10


class ImportSyntax(NamedTuple):
    """How one agent reads imports."""

    pattern: re.Pattern[str]  # starts at the `@`, and has the path as its group
    hops: int
    skips_comments: bool


class Import(NamedTuple):
    name: str
    written: str
    line: int


@lru_cache(maxsize=64)
def imports_in(text: str, syntax: ImportSyntax) -> list[Import]:
    """The imports that an agent with this syntax finds in a text. Code holds none."""
    text = text.lstrip(BOM)
    if not syntax.pattern.search(text):
        return []
    text = re.sub(r"\r\n?", "\n", text)
    if syntax.skips_comments:
        text = _without_comments(text)
    in_code = _signs_in_code(text[:_LONGEST])
    lines = LineCounter(text)
    return [
        Import(match[1].replace("\\ ", " "), match[0], lines.at(match.start()))
        for match in syntax.pattern.finditer(text)
        if match.start() not in in_code
    ]


def _without_comments(text: str) -> str:
    """The text with its block comments blanked, and every other line at its old number."""
    blanks = []
    for start, end in scan(text).hidden:
        block = text[start:end]
        if block.lstrip("-*+.0123456789 \t").startswith("<!--"):
            blanks.append((start, end, "\n" * block.count("\n")))
    return replace_spans(text, blanks)


def _signs_in_code(text: str) -> set[int]:
    """The offset of each `@` that stands in code."""
    if not any(mark in text for mark in _MAY_BE_CODE):
        return set()
    offsets = [match.start() for match in re.finditer("@", text)]
    return {offsets[number] for numbers in _numbers_in_code(text) for number in numbers}


def _numbers_in_code(text: str) -> Iterator[range]:
    """Which of the text's `@` signs each piece of code holds. The parser gives no offsets, so the signs are counted."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"maxNesting": _DEEPEST}).enable(_RULES)
    block_parser = MarkdownIt("zero", {"maxNesting": _DEEPEST}).enable(_RULES).disable("inline")
    before_line = [0, *accumulate(line.count("@") for line in text.split("\n"))]
    for block in block_parser.parse(text):
        if block.map is None:
            continue
        number = before_line[block.map[0]]
        if block.type in ("fence", "code_block"):
            yield range(number, before_line[block.map[1]])
        elif "@" in block.content and "`" in block.content:
            for piece in parser.parseInline(block.content)[0].children or ():
                signs = piece.content.count("@")
                if piece.type == "code_inline":
                    yield range(number, number + signs)
                number += signs

"""Code spans and bold text within a line. A `**` in a glob or in code is neither."""

import re
from collections.abc import Iterator

from ct_tui.markdown.scan import replace_spans

CODE_SPAN = r"(?<!`)(`++).+?(?<!`)\1(?!`)"
_BOLD = (
    r"(?<![A-Za-z0-9_*/\\])\*\*(?![\s*/])(?:[^*\n]|\*(?!\*)){1,300}?"
    r"(?<![\s/\\(])\*\*(?:(?<=[:：]\*\*)|(?![*A-Za-z0-9]))"
)
_MASK = "\ue000"


def masked(text: str, pattern: str = CODE_SPAN) -> str:
    """The same length, with nothing left to match inside code."""
    return re.sub(pattern, lambda match: _MASK * len(match[0]), text)


def bold_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each bold stretch, with its marks."""
    return (match.span() for match in re.finditer(_BOLD, masked(text))) if "**" in text else iter(())


def without_bold(text: str) -> str:
    return replace_spans(text, ((start, end, text[start + 2 : end - 2]) for start, end in bold_spans(text)))

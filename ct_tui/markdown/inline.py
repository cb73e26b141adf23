"""Code spans and bold text within a line. A `**` in a glob or in code is neither."""

import re
from collections.abc import Iterator

from ct_tui.markdown.scan import replace_spans

CODE_SPAN = r"(?<!`)(`++).+?(?<!`)\1(?!`)"
# `**never**` and `**Note:**water first`, but not `src/**/beds/**`
_BOLD_OPENS = r"(?<![A-Za-z0-9_*/\\])\*\*(?![\s*/])"
_BOLD_WORDS = r"(?:[^*\n]|\*(?!\*)){1,300}?"
_BOLD_CLOSES = r"(?<![\s/\\(])\*\*(?:(?<=[:：]\*\*)|(?![*A-Za-z0-9]))"
_BOLD = _BOLD_OPENS + _BOLD_WORDS + _BOLD_CLOSES
_MASK = "\ue000"


def masked(text: str, pattern: str = CODE_SPAN) -> str:
    """The text at the same length, with nothing left to match inside code."""
    return re.sub(pattern, lambda match: _MASK * len(match[0]), text)


def bold_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each bold stretch, with its marks."""
    if "**" not in text:
        return iter(())
    return (match.span() for match in re.finditer(_BOLD, masked(text)))


def without_bold(text: str) -> str:
    return replace_spans(text, ((start, end, text[start + 2 : end - 2]) for start, end in bold_spans(text)))

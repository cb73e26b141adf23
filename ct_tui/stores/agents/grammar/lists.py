"""Where a journal's list items end, and which lists only tell the story of the paragraph below them."""

import re

from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.stores.agents.grammar.index_lines import BULLET

_INDENTED_LINE = r"(?:[ \t]*+\r?\n)++[ \t]+\S[^\r\n]*"  # even after blank ones
# The very next line, unless it starts a block or a bold label such as `**Fix:**`
_WRAPPED_LINE = rf"\r?\n(?!{BULLET}|[#|>`<]|[-*_]{{3}}|\*\*)\S[^\r\n]*"
ITEM_GOES_ON = f"{_INDENTED_LINE}|{_WRAPPED_LINE}"
_ITEM = rf"(?m)^{BULLET}\S[^\r\n]*(?:{ITEM_GOES_ON})*"
# Code, a table, a tag, a heading or a rule
_NO_PARAGRAPH = r"xxx|[|<#]|[-*_]{3,}\s*(?:\n|\Z)"
_MOST_STORY_ITEMS = 5


def as_filler(hidden: str) -> str:
    """Code as a run of `x`, and a comment as blanks, with the same length and lines."""
    is_comment = "<!--" in hidden.partition("\n")[0]
    return re.sub(r"\S", " " if is_comment else "x", hidden)


def story_in(section: str) -> tuple[list[str], str]:
    """The items of a short list and the paragraph that closes it. Both are empty for any other text.

    `- The hose split.` and `- The shed flooded.` are the story of `Drain it in autumn.` below them.
    """
    fillers = ((start, end, as_filler(section[start:end])) for start, end in scan(section).hidden)
    plain = replace_spans(section, fillers)
    items = list(re.finditer(_ITEM, plain))
    if not 1 <= len(items) <= _MOST_STORY_ITEMS:
        return [], ""
    closing = plain[items[-1].end() :].strip()
    if not closing or re.match(_NO_PARAGRAPH, closing):
        return [], ""
    return [section[item.start() : item.end()] for item in items], closing

"""Compare texts as they read. Formatters, git and editors move white space without changing what an entry says."""

import re

from ct_tui.markdown.scan import scan


def says_the_same(one: str, other: str) -> bool:
    return one == other or comparable(one) == comparable(other)


def comparable(text: str) -> str:
    """The text without the white space that means nothing. Inside a fence, indentation and blank lines count."""
    pieces, reached = [], 0
    for start, end in scan(text).hidden:
        if "<!--" not in first_line(text[start:end]):
            pieces += [_prose(text[reached:start]), _code(text[start:end])]
            reached = end
    return "\n".join([*pieces, _prose(text[reached:])])


def first_line(text: str) -> str:
    """Without any white space."""
    end = text.find("\n")
    return "".join((text if end < 0 else text[:end]).split())


def _prose(text: str) -> str:
    # A space between two words stays, since "now here" is not "nowhere".
    tight = re.sub(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])", "", " ".join(text.removeprefix("\ufeff").split()))
    # A formatter that pads a table's cells lengthens the dashes under them.
    return re.sub(r"(\|:?)-+(?=:?\|)", r"\1-", tight) if "|" in tight else tight


def _code(fence: str) -> str:
    """A formatter may indent a whole fence under a list item."""
    opener, *lines = (line.rstrip() for line in fence.split("\n"))
    closer = lines[-1] if lines else ""
    indent = closer[: len(closer) - len(closer.lstrip())]
    return "\n".join([first_line(opener), *(line.removeprefix(indent) for line in lines)])

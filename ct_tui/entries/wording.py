"""The line in a lesson that holds a person's wording of its rule. This is a stored format."""

import re
from typing import NamedTuple

from ct_tui.markdown.escape import one_line, unescape
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.scan import scan

LABEL = r"\*\*[^*\n]+(?:\*\* ?[(（:：]|[:：]\*\*)"
# `- **Approved rule**: Pin the driver.`
_LINE = (
    r"(?im)^(?P<lead>\ufeff?[ \t]*(?:[-*+][ \t\xa0]+|> ?)?)\*\*(?:Approved rule|核定[規规][則则])"
    r"(?:\*\*[ \xa0]?[:：]|[:：]\*\*)[ \t\xa0\u3000]*(?P<first>[^\r\n]*)"
    # The lines onto which a formatter has wrapped it.
    rf"(?P<rest>(?:\r?\n[ \t]*+(?![-*+] |\d+[.)] |[#>|<]|```|~~~|---|{LABEL})\S[^\r\n]*)*)"
)


class WordingLine(NamedTuple):
    words: str
    start: int
    words_start: int
    line_end: int
    end: int  # of the last line that goes with it


def find_wording(text: str) -> WordingLine | None:
    """The first `Approved rule` line outside fences and comments, with its wrapped lines joined."""
    if "核定" not in text and "pproved " not in text:
        return None
    outline = scan(text)
    match = next((each for each in re.finditer(_LINE, text) if not outline.hides(each.end("lead"))), None)
    if match is None:
        return None
    words = match["first"]
    for line in map(str.strip, match["rest"].split("\n")[1:]):
        words += line if has_chinese(words[-1:] + line[0]) else f" {line}"
    start = match.start() + match[0].startswith("\ufeff")
    return WordingLine(
        words=unescape(one_line(words)),
        start=start,
        words_start=match.start("first"),
        line_end=match.end("first"),
        end=match.end(),
    )


def without_wording(text: str) -> str:
    """The text as its agent wrote it."""
    if not (found := find_wording(text)):
        return text
    before, after = text[: found.start], text[found.end :]
    if not after.strip():
        return before.rstrip("\r\n") + after
    # A nested line came without a blank line of its own.
    is_in_a_list = text[found.start :].lstrip().startswith(("- ", "* ", "+ "))
    return before + re.sub(r"\A\r?\n" if is_in_a_list else r"\A(?:[ \t]*\r?\n)+", "", after)

"""Find the link and footnote definitions of a text. They serve the whole file, wherever they stand."""

import re
from typing import NamedTuple

from ct_tui.markdown.scan import scan

_LINE_START = r"(?m)(?:^|(?<=\A\ufeff)) {0,3}"
# `[^1]: Not for pears.`, with the lines that run on from it and the paragraphs that are indented under it
_RUNS_ON = r"\r?\n(?![-*+] |\d+[.)] |[#|>`~<[]|[-*_=]{2})\S[^\r\n]*"
_INDENTED = r"(?:\r?\n[ \t]++|(?:\r?\n[ \t]*+(?=\r?\n))++\r?\n(?: {2}|\t)[ \t]*+)(?!\[[^]\n]+]:)\S[^\r\n]*"
_FOOTNOTE = rf"(?P<note>\[\^[^]\s]+]):[^\r\n]*(?:{_RUNS_ON}|{_INDENTED})*"
# `[chart]: https://example.org/chart "Frost dates"`, whose target and title may each be on the next line
_GAP = r"[ \t]*+(?:\r?\n[ \t]*+)?"
_TITLE = r"""(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\))"""
_LINK = rf"(?P<link>\[[^][\n]+]):{_GAP}(?P<target><[^>\n]*>|\S++)(?:{_GAP}{_TITLE})?[ \t]*(?=\r?$)"
_DEFINITION = rf"{_LINE_START}(?:{_FOOTNOTE}|{_LINK})"
# `https://example.org`, `chart.png`, `#frost`, `<a b>`
_AN_ADDRESS = r"(?a)[\w.]*[/#<]|\w+:\S|[\w-]+\.\w"


class Definition(NamedTuple):
    start: int
    end: int
    mark: str  # `[^1]` or `[chart]`

    @property
    def is_footnote(self) -> bool:
        return self.mark.startswith("[^")

    def is_used_in(self, text: str) -> bool:
        mark = re.escape(self.mark)
        use = rf"{mark}(?!:)|\S{mark}"  # `see [chart]`, `pears[^1]: never`
        return bool(re.search(use, text, re.IGNORECASE))


def definitions_in(text: str) -> list[Definition]:
    if "]:" not in text:
        return []
    outline = scan(text)
    found = []
    for match in re.finditer(_DEFINITION, text):
        definition = Definition(match.start(), match.end(), match["note"] or match["link"])
        if outline.hides(definition.start):
            continue
        # `[注意]: 雨天不要修剪` has the form of one, but is a remark unless something refers to it.
        if definition.is_footnote or re.match(_AN_ADDRESS, match["target"]) or definition.is_used_in(text):
            found.append(definition)
    return found


def only_definitions(text: str) -> str:
    """The definitions of a text, each as it is written, with nothing between them but a line ending."""
    eol = "\r\n" if "\r\n" in text else "\n"
    return eol.join(text[each.start : each.end] for each in definitions_in(text))

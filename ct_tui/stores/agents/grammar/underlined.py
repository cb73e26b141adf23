"""Headings that are a line over `===` or `---`. CT's own files have none: there, dashes are always a rule."""

import re

from ct_tui.entries.wording import LABEL
from ct_tui.markdown.definitions import definitions_in
from ct_tui.markdown.scan import BOM, Heading, Outline, line_start, replace_spans, scan
from ct_tui.stores.agents.grammar.index_lines import BULLET
from ct_tui.stores.agents.grammar.labels import labels_in

_UNDERLINE = re.compile(r"\n {0,3}(={2,}|-{2,})[ \t]*(?=\r?\n|\Z)")
_OTHER_BLOCK = rf"\s|{BULLET}|#{{1,6}}\s|[>|<]|```|~~~|[-*_= ]+$"
_NOTHING_BELOW = re.compile(r"\s*+(?:#{1,6}\s|\Z)")


def underlined_headings(text: str, outline: Outline, start: int = 0) -> list[Heading]:
    """The underlined headings. Each is one line, after a blank one or at `start`, where any front matter ends."""
    start = max(start, int(text.startswith(BOM)))
    underlines = list(_UNDERLINE.finditer(text, start))
    definitions = {each.start for each in definitions_in(text)} if underlines else set()
    headings = []
    for underline in underlines:
        at = max(start, line_start(text, underline.start()))
        title = text[at : underline.start()].rstrip()
        line_above = text[max(start, line_start(text, at - 1)) : at] if at > start else ""
        if line_above.strip() or outline.hides(at) or at in definitions or not _may_be_a_title(title):
            continue
        if not _closes_a_section(title, underline, outline):
            level = 1 if underline[1].startswith("=") else 2
            headings.append(Heading(at, underline.end(), level, title))
    return headings


def _may_be_a_title(line: str) -> bool:
    """True of `Frost` and `Lesson 2: Frost`, but not of a part such as `**Action:** Drain it.`"""
    if not line or re.match(_OTHER_BLOCK, line) or re.match(LABEL, line):
        return False
    return all(label[-1].isdigit() for label in labels_in(line))


def _closes_a_section(line: str, underline: re.Match[str], outline: Outline) -> bool:
    """Whether a line ends a section over a rule, as `Drain it.` is over `---` when `## Nets` comes next."""
    if underline[1].startswith("=") or not _NOTHING_BELOW.match(underline.string, underline.end()):
        return False
    if line.endswith((".", "!", "。", "！")):
        return True
    is_in_a_section = any(each.level > 1 and each.start < underline.start() for each in outline.headings)
    return is_in_a_section and underline[1] == "---"


def with_hashes(text: str) -> str:
    """The text with `## Frost` in place of an underlined `Frost`."""
    if not _UNDERLINE.search(text):
        return text
    headings = underlined_headings(text, scan(text))
    return replace_spans(text, ((each.start, each.end, f"{'#' * each.level} {each.title}") for each in headings))


def end_of_underline(text: str, line_end: int) -> int:
    """Where a heading ends whose first line ends here: at the end of its underline, if it has one."""
    underline = _UNDERLINE.match(text, line_end + text.startswith("\r", line_end))
    return underline.end() if underline else line_end

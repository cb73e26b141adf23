"""How much of a memory's index Claude Code loads."""

from functools import lru_cache

from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.markdown.scan import BOM, replace_spans, scan

INDEX_LINES, INDEX_UNITS = 200, 25_000


def _dropped(text: str) -> list[tuple[int, int]]:
    """Its front matter, and the comments that start a line, each with the line ending that follows."""
    body, spans = quick_front_matter(text)[1], []
    for start, end in scan(text).hidden if "<!--" in text else ():
        if start >= body and text[start:end].lstrip(f"{BOM} \t").startswith("<!--"):
            spans.append((start, text.find("-->", start) + len("-->") if "-->" in text[start:end] else end))
    return [(start, _past_line_end(text, end)) for start, end in [*([(0, body)] if body else []), *spans]]


def _past_line_end(text: str, at: int) -> int:
    end = text.find("\n", at) + 1 or len(text)
    return at if text[at - 1] == "\n" or text[at:end].strip() else end


@lru_cache(maxsize=64)
def as_loaded(text: str) -> str:
    return replace_spans(text, ((start, end, "") for start, end in _dropped(text))).lstrip(BOM)


@lru_cache(maxsize=8)
def loaded_until(text: str) -> int:
    """Where the first line that does not load starts. Claude counts as JavaScript does, in UTF-16 units."""
    blanked = replace_spans(text, ((start, end, "\0" * (end - start)) for start, end in _dropped(text)))
    at, units = len(blanked) - len(blanked.lstrip(f"{BOM}\0 \t\r\n")), 0
    for line in blanked[at:].split("\n")[:INDEX_LINES]:
        units += len(line.replace("\0", "").encode("utf-16-le", "surrogatepass")) // 2 + 1
        if units - 1 > INDEX_UNITS:
            break
        at += len(line) + 1
    return min(at, len(text))

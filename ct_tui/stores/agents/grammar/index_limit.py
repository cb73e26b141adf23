"""How much of a memory's index Claude Code loads."""

from functools import lru_cache

from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.markdown.scan import BOM, replace_spans, scan

INDEX_LINES = 200
INDEX_UNITS = 25_000


def _dropped(text: str) -> list[tuple[int, int]]:
    """The spans that Claude leaves out: front matter and comments that start a line, each with its line ending."""
    body = quick_front_matter(text)[1]
    spans = [(0, body)] if body else []
    hidden = scan(text).hidden if "<!--" in text else []
    for start, end in hidden:
        block = text[start:end]
        if start < body or not block.lstrip(f"{BOM} \t").startswith("<!--"):
            continue
        if "-->" in block:
            end = text.find("-->", start) + len("-->")
        spans.append((start, end))
    return [(start, _past_line_end(text, end)) for start, end in spans]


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
    at = len(blanked) - len(blanked.lstrip(f"{BOM}\0 \t\r\n"))
    units = 0
    for line in blanked[at:].split("\n")[:INDEX_LINES]:
        units += len(line.replace("\0", "").encode("utf-16-le", "surrogatepass")) // 2 + 1
        if units - 1 > INDEX_UNITS:
            break
        at += len(line) + 1
    return min(at, len(text))

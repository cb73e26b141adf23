"""Keep a text's relative links working when it moves to another folder."""

import posixpath
import re
from pathlib import Path

from ct_tui.markdown.scan import replace_spans, scan

_CODE = r"(`+)[^\n]*?\1"  # matched so as to be passed over
_IN_A_LINK = r"\]\( *"  # `[chart](`
_IN_A_DEFINITION = r"^ {0,3}\[(?!\^)[^]\n]+]: +(?=\S+(?: +\".*\")?\s*$)"  # `[chart]: `
_ADDRESS = r"<([^>\n]+)>|([^\s<)]+)"  # `<frost dates.md>`, `frost.md`
_TARGET = re.compile(f"(?m){_CODE}|(?:{_IN_A_LINK}|{_IN_A_DEFINITION})(?:{_ADDRESS})")
# `https:`, `/etc`, `#frost`, `~/notes`, `$HOME`
_NOT_RELATIVE = r"[A-Za-z][\w+.-]*:|[/\\#~$]"


def with_links_moved(text: str, old_folder: Path, new_folder: Path) -> str:
    """The text with each relative link leading from the new folder to where it led from the old one."""
    if old_folder == new_folder:
        return text
    spans = []
    for start, end in relative_links(text):
        target = _seen_from(new_folder, old_folder, text[start:end])
        if text[start - 1] != "<":
            target = target.replace(" ", "%20")
        spans.append((start, end, target))
    return replace_spans(text, spans)


def without_targets(text: str) -> str:
    """The text as it reads in any folder."""
    return _TARGET.sub(lambda match: match[0] if match[1] else "]", text)


def with_bare_targets(text: str) -> str:
    """The text with only the file's name left of each relative link, which is the same from any folder."""
    names = ((start, end, posixpath.basename(text[start:end])) for start, end in relative_links(text))
    return replace_spans(text, names)


def relative_links(text: str) -> list[tuple[int, int]]:
    """Where the target of each relative link stands."""
    if "]" not in text:
        return []
    outline = scan(text)
    spans = (match.span(2 if match[2] else 3) for match in _TARGET.finditer(text) if not match[1])
    return [
        (start, end)
        for start, end in spans
        if not re.match(_NOT_RELATIVE, text[start:end]) and not outline.hides(start)
    ]


def _seen_from(new_folder: Path, old_folder: Path, link: str) -> str:
    name, mark, fragment = link.partition("#")
    whole = posixpath.normpath(posixpath.join(old_folder.as_posix(), name))
    if old_folder.anchor == new_folder.anchor:  # on Windows, no relative path leads to another drive
        whole = posixpath.relpath(f"/{whole}", f"/{new_folder.as_posix()}")
    return whole + ("/" if name.endswith("/") else "") + mark + fragment

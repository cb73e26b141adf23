"""Keep a text's relative links working when it moves to another folder."""

import posixpath
import re
from pathlib import Path

from ct_tui.markdown.scan import replace_spans, scan

# Code is matched so as to be passed over. Then an inline link's target, or that of a reference's definition.
_TARGET = re.compile(
    r"(?m)(`+)[^\n]*?\1|(?:\]\( *|^ {0,3}\[(?!\^)[^]\n]+]: +(?=\S+(?: +\".*\")?\s*$))(?:<([^>\n]+)>|([^\s<)]+))"
)
_NOT_RELATIVE = r"[A-Za-z][\w+.-]*:|[/\\#~$]"


def with_links_moved(text: str, old_folder: Path, new_folder: Path) -> str:
    """The text with each relative link leading from the new folder to where it led from the old one."""
    if old_folder == new_folder or "]" not in text:
        return text
    outline, spans = scan(text), []
    for match in _TARGET.finditer(text):
        group = 2 if match[2] else 3
        if match[group] and not re.match(_NOT_RELATIVE, match[group]) and not outline.hides(match.start()):
            target = _seen_from(new_folder, old_folder, match[group])
            spans.append((*match.span(group), target if group == 2 else target.replace(" ", "%20")))
    return replace_spans(text, spans)


def without_targets(text: str) -> str:
    """The text as it reads in any folder."""
    return _TARGET.sub(lambda match: match[0] if match[1] else "]", text)


def _seen_from(new_folder: Path, old_folder: Path, link: str) -> str:
    name, mark, fragment = link.partition("#")
    whole = posixpath.normpath(posixpath.join(old_folder.as_posix(), name))
    if old_folder.anchor == new_folder.anchor:  # on Windows, no relative path leads to another drive
        whole = posixpath.relpath(f"/{whole}", f"/{new_folder.as_posix()}")
    return whole + ("/" if name.endswith("/") else "") + mark + fragment

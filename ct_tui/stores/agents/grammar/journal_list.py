"""The project's list of further journals, with a list item for each. This is a stored format."""

import re
from collections.abc import Iterator

from ct_tui.markdown.scan import BOM, eol_near

LIST_FILE = "stores/journals.md"  # in a folder of records, and not among them: those are the files at the top
_OPENING = "# Further journals\n\nct-tui reads each of these files as a journal of lessons.\n\n"
# `- docs/frost.md`, with or without backticks around the path
_ITEM = r"(?m)^\ufeff?[-*+][ \t]+`?([^`\r\n]+?)`?[ \t]*(?:\r?\n|\Z)"


def _name(item: re.Match[str]) -> str:
    return item[1].replace("\\", "/").removeprefix("./")


def listed_in(text: str) -> Iterator[tuple[str, int]]:
    """Each listed journal's path from the project's root, with its line in the list."""
    if not text:
        return
    for item in re.finditer(_ITEM, text):
        yield _name(item), text.count("\n", 0, item.start()) + 1


def lists(text: str, name: str) -> bool:
    return any(each.casefold() == name.casefold() for each, _ in listed_in(text))


def with_listed(text: str, name: str) -> str:
    text = text if text.strip(BOM) else _OPENING
    eol = eol_near(text, len(text))
    if not text.endswith("\n"):
        text += eol
    return f"{text}- `{name}`{eol}"


def without_listed(text: str, name: str) -> str:
    return re.sub(_ITEM, lambda item: "" if _name(item).casefold() == name.casefold() else item[0], text)

"""The one line that tells the tower which ids were moved to the archive. This is a stored format."""

import re
from collections.abc import Iterable

from ct_tui.markdown.language import Language
from ct_tui.model.entry import RETIRED_FILE
from ct_tui.model.snapshot import Document

_PLACE = f"_archive/{RETIRED_FILE}"
_NOTE = rf"(?m)(?:^|(?<=\A\ufeff))> [^\n]{{0,40}}`{re.escape(_PLACE)}`[^\r\n]*"


def write_note(ids: Iterable[str], language: Language) -> str:
    listed = language.pick(", ", "、").join(dict.fromkeys(ids))
    return language.pick(f"> Archived in `{_PLACE}`: ", f"> 已封存於 `{_PLACE}`：") + listed


def find_note(document: Document) -> str | None:
    end = document.entries[0].place.start if document.entries else len(document.text)
    found = re.compile(_NOTE).search(document.text, 0, end)
    return found[0].rstrip() if found else None


def noted_ids(document: Document) -> list[str]:
    return re.findall(r"[\w-]+", (find_note(document) or "").rpartition("`")[2])

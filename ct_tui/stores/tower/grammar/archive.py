"""The line that tells the tower which ids were archived, which is a stored format, and entries left in both files."""

import re
from collections.abc import Iterable

from ct_tui.markdown.language import Language
from ct_tui.markdown.links import without_targets
from ct_tui.markdown.locating import says_the_same
from ct_tui.model.entry import Entry
from ct_tui.model.paths import RETIRED_FILE
from ct_tui.model.snapshot import Document

_PLACE = f"_archive/{RETIRED_FILE}"
# The line that `write_note` makes, in either language.
_NOTE = rf"(?m)(?:^|(?<=\A\ufeff))> [^\n]{{0,40}}`{re.escape(_PLACE)}`[^\r\n]*"


def write_note(ids: Iterable[str], language: Language) -> str:
    listed = language.pick(", ", "、").join(dict.fromkeys(ids))
    return language.pick(f"> Archived in `{_PLACE}`: ", f"> 已封存於 `{_PLACE}`：") + listed


def find_note(document: Document) -> str | None:
    end = document.entries[0].place.start if document.entries else len(document.text)
    found = re.compile(_NOTE).search(document.text, 0, end)
    return found[0].rstrip() if found else None


def noted_ids(document: Document) -> list[str]:
    return ids_in_note(find_note(document) or "")


def ids_in_note(note: str) -> list[str]:
    listed = note.rpartition("`")[2]
    return re.findall(r"[\w-]+", listed)


def left_in_the_archive(learnings: Document | None, archive: Document | None) -> dict[Entry, Entry]:
    """Each archived entry that is only a second copy, with the entry in the learnings that it doubles.

    That happens when a move stops half way, or the learnings go back to a version from before it. Either way their
    note does not name the id, as it would if one of two real namesakes had been archived.
    """
    if not learnings or not archive:
        return {}
    pairs: list[tuple[Entry, Entry]] = []
    for old in archive.entries:
        for namesake in learnings.by_id.get(old.id, ()):
            pairs.append((old, namesake))
    noted = noted_ids(learnings) if pairs else []
    doubled: dict[Entry, Entry] = {}
    for old, entry in pairs:
        is_free = old not in doubled and entry not in doubled.values()
        if is_free and old.id not in noted and says_the_same(without_targets(old.prose), without_targets(entry.prose)):
            doubled[old] = entry
    return doubled

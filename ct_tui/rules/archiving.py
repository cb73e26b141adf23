"""An entry that stands both in the learnings and in their archive."""

from ct_tui.markdown.archive_note import noted_ids
from ct_tui.markdown.spacing import says_the_same
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Document


def left_in_the_archive(learnings: Document | None, archive: Document | None) -> dict[Entry, Entry]:
    """Each archived entry that is only a second copy, with the entry in the learnings that it doubles.

    That happens when a move stops half way, or the learnings go back to a version from before it. Either way their
    note does not name the id, as it would if one of two real twins had been archived.
    """
    if not learnings or not archive:
        return {}
    pairs = [(old, entry) for old in archive.entries for entry in learnings.by_id.get(old.id, ())]
    noted = noted_ids(learnings) if pairs else []
    doubled: dict[Entry, Entry] = {}
    for old, entry in pairs:
        is_free = old not in doubled and entry not in doubled.values()
        if is_free and old.id not in noted and says_the_same(old.prose, entry.prose):
            doubled[old] = entry
    return doubled

"""What has happened to an entry since a sprint began."""

from collections import ChainMap, Counter
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Entry, ReviewLine
from ct_tui.model.errors import Reason
from ct_tui.model.paths import LEARNINGS_FILE
from ct_tui.rules.changed import differs_in_more_than_bookkeeping
from ct_tui.rules.origins import ids_of

LAST = "last"
_MOST_NAMESAKES = 20


class Sprint(NamedTuple):
    """Where a sprint began: a day, and the entries as they then were if git or a finished review knows them."""

    label: str
    day: date
    earlier: dict[str, Entry] | None = None
    is_date: bool = False
    fallback: Reason | None = None  # why it cannot go by the texts
    earlier_of_others: dict[str, Entry] | None = None  # the lessons of other agents, as git knows them
    untracked: frozenset[Path] = frozenset()  # their files that it does not
    earlier_learnings: str | None = None  # the whole text of the project's learnings

    @property
    def is_last(self) -> bool:
        return self.label == LAST

    @property
    def all_earlier(self) -> Mapping[str, Entry]:
        return ChainMap(self.earlier or {}, self.earlier_of_others or {})

    def knows(self, entry: Entry) -> bool:
        """Whether the entry's file is known as it was when the sprint began.

        Of CT's files, git is asked about the project's learnings alone. A finished review recorded every file.
        """
        if entry.profile.keeps_records and not self.is_last:
            return self.earlier_of_others is not None and entry.path not in self.untracked
        return self.earlier is not None and (self.is_last or entry.key.startswith(f"{LEARNINGS_FILE}:"))


def _as_it_was(entry: Entry, sprint: Sprint) -> Entry | None:
    """The entry as it was when the sprint began. It is found by title where it was renumbered or has namesakes."""
    earlier = sprint.all_earlier
    if entry.profile.keeps_records:
        # Its ref changes when a namesake comes or goes.
        alike = (old for old in earlier.values() if old.path == entry.path and old.substance == entry.substance)
        renamed = (earlier.get(entry.key.replace(entry.id, name)) for name in entry.former_ids)
        return earlier.get(entry.key) or next(alike, None) or next(filter(None, renamed), None)
    file, _, _ = entry.key.rpartition(":")
    ids = ids_of(entry)
    if len(ids) == 1 and "#" not in entry.ref and f"{entry.key}#2" not in earlier:
        return earlier.get(entry.key)
    for each in ids:
        for number in range(1, _MOST_NAMESAKES):
            key = f"{file}:{each}" if number == 1 else f"{file}:{each}#{number}"
            if key in earlier and earlier[key].title == entry.title:
                return earlier[key]
    return earlier.get(entry.key)


def sprint_change(entry: Entry, sprint: Sprint) -> tuple[str | None, Entry | None]:
    """Whether the entry is "new" or "changed" in the sprint, or neither, and the entry as it was before, if known."""
    if not sprint.knows(entry):
        if entry.date and entry.date >= sprint.day:
            return "new", None
        return None, None
    earlier = _as_it_was(entry, sprint)
    if earlier is None:
        # It may have been written before the day, and only committed after it.
        if sprint.is_date and entry.date and entry.date < sprint.day:
            return None, None
        return "new", None
    if differs_in_more_than_bookkeeping(entry, earlier) or earlier.state is not entry.state:
        return "changed", earlier
    return None, earlier


def reviews_since(entry: Entry, sprint: Sprint) -> list[ReviewLine]:
    """The review lines that the entry gained in the sprint: by its earlier text if known, or else by their days."""
    if not entry.reviews:
        return []
    earlier = _as_it_was(entry, sprint)
    if earlier is None:
        return [review for review in entry.reviews if review.day and review.day >= sprint.day]
    return list((Counter(entry.reviews) - Counter(earlier.reviews)).elements())

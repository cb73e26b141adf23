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
_MOST_TWINS = 20


class Sprint(NamedTuple):
    """Where a sprint began: a day, and the entries as they then were if git or a finished review knows them."""

    label: str
    day: date
    earlier: dict[str, Entry] | None = None
    is_date: bool = False
    fallback: Reason | None = None  # why it cannot go by the texts
    earlier_of_others: dict[str, Entry] | None = None  # the lessons of other agents, as git knows them
    untracked: frozenset[Path] = frozenset()  # their files that it does not

    @property
    def is_last(self) -> bool:
        return self.label == LAST

    @property
    def all_earlier(self) -> Mapping[str, Entry]:
        return ChainMap(self.earlier or {}, self.earlier_of_others or {})

    def knows(self, entry: Entry) -> bool:
        """Of CT's files, git is asked about the project's learnings alone. A finished review recorded every file."""
        if entry.profile.keeps_records and not self.is_last:
            return self.earlier_of_others is not None and entry.path not in self.untracked
        return self.earlier is not None and (self.is_last or entry.key.startswith(f"{LEARNINGS_FILE}:"))


def _as_it_was(entry: Entry, sprint: Sprint) -> Entry | None:
    """The entry as it was when the sprint began. It is found by title where it was renumbered or has twins."""
    earlier = sprint.all_earlier
    if entry.profile.keeps_records:
        # Its ref changes when a twin comes or goes.
        alike = (old for old in earlier.values() if old.path == entry.path and old.substance == entry.substance)
        renamed = (earlier.get(entry.key.replace(entry.id, name)) for name in entry.former_ids)
        return earlier.get(entry.key) or next(alike, None) or next(filter(None, renamed), None)
    file, _, _ = entry.key.rpartition(":")
    ids = ids_of(entry)
    if len(ids) == 1 and "#" not in entry.ref and f"{entry.key}#2" not in earlier:
        return earlier.get(entry.key)
    keys = (f"{file}:{each}" if n == 1 else f"{file}:{each}#{n}" for each in ids for n in range(1, _MOST_TWINS))
    twins = [earlier[key] for key in keys if key in earlier]
    return next((twin for twin in twins if twin.title == entry.title), earlier.get(entry.key))


def sprint_change(entry: Entry, sprint: Sprint) -> tuple[str | None, Entry | None]:
    if not sprint.knows(entry):
        return ("new" if entry.date and entry.date >= sprint.day else None), None
    if (earlier := _as_it_was(entry, sprint)) is None:
        # It may have been written before the day, and only committed after it.
        return (None if sprint.is_date and entry.date and entry.date < sprint.day else "new"), None
    has_changed = differs_in_more_than_bookkeeping(entry, earlier) or earlier.state is not entry.state
    return ("changed" if has_changed else None), earlier


def reviews_since(entry: Entry, sprint: Sprint) -> list[ReviewLine]:
    if not entry.reviews or not (earlier := _as_it_was(entry, sprint)):
        return [review for review in entry.reviews if review.day and review.day >= sprint.day]
    return list((Counter(entry.reviews) - Counter(earlier.reviews)).elements())

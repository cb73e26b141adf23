"""Lessons that were marked as promoted to global with no decision of ours, as the tower's evolve does."""

from collections.abc import Callable
from datetime import date

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.dates import first_date
from ct_tui.model.entry import Entry, Event, Sharing
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import ReviewedTexts, last_reviewed
from ct_tui.rules.sprints import Sprint, sprint_change
from ct_tui.rules.standing import retirement


def is_promoted_by_others(entry: Entry) -> bool:
    if not entry.is_lesson or entry.sharing is not Sharing.PROMOTED:
        return False
    return not entry.reviews_of(Event.COPIED_TO_GLOBAL)


def promoted_in(sprint: Sprint, snapshot: Snapshot) -> list[Entry]:
    """The lessons that others promoted in the sprint. The retired ones come first, since nobody wanted those shared."""
    marked = filter(is_promoted_by_others, snapshot.entries)
    promoted = [entry for entry in marked if _was_marked_in(sprint, entry)]
    return sorted(promoted, key=lambda entry: entry.is_active)


def _was_marked_in(sprint: Sprint, entry: Entry) -> bool:
    change, earlier = sprint_change(entry, sprint)
    if earlier:
        return earlier.sharing is not Sharing.PROMOTED
    if change == "new":
        return True
    marked_on = _day_of_the_mark(entry)
    return marked_on is not None and marked_on >= sprint.day


def _day_of_the_mark(entry: Entry) -> date | None:
    """The day in a mark such as `promoted to global (GP012, 2026-03-09)`."""
    mark = entry.field("sharing")
    return first_date(mark.first_line) if mark else None


def was_promoted_when_retired(entry: Entry, reviewed: ReviewedTexts, last_sprint: Callable[[], Sprint | None]) -> bool:
    """Whether a retired lesson is known to have got its mark afterwards: by the dates, or by an earlier text."""
    if entry.is_active or not is_promoted_by_others(entry):
        return False
    marked_on = _day_of_the_mark(entry)
    retired_on = retirement(entry).day
    if marked_on and retired_on and marked_on > retired_on:
        return True
    last = last_reviewed(entry, reviewed)
    if last and isinstance(entry, MarkdownEntry) and _is_retired_and_unmarked(entry.rewritten(last.text)):
        return True
    sprint = last_sprint()
    if sprint is None:
        return False
    _, earlier = sprint_change(entry, sprint)
    return earlier is not None and _is_retired_and_unmarked(earlier)


def _is_retired_and_unmarked(entry: Entry) -> bool:
    return not entry.is_active and entry.sharing is not Sharing.PROMOTED

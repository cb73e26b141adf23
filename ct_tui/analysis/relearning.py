"""Lessons that a person turned down, and that an agent has since written again."""

from datetime import date

from ct_tui.analysis.similarity import Similarity
from ct_tui.model.entry import Entry, Event, State
from ct_tui.model.errors import Reason, because
from ct_tui.model.ids import split_id
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.origins import is_a_copy
from ct_tui.rules.pairs import are_distinct, claims_to_replace
from ct_tui.rules.standing import retirement
from ct_tui.stores.agents.grammar.lesson import AgentLesson


def was_turned_down(entry: Entry) -> bool:
    """Whether the lesson was rejected or withdrawn. One that was merged or superseded lives on in another."""
    if not entry.is_lesson or entry.state not in (State.DEPRECATED, State.WITHDRAWN):
        return False
    return retirement(entry).event in (Event.REJECTED, Event.WITHDRAWN, Event.UNRECORDED)


def old_verdict(rejected: Entry) -> Reason:
    verdict = retirement(rejected)
    said = because("verdict-withdrawn" if rejected.state is State.WITHDRAWN else "verdict-rejected")
    if verdict.day:
        said = because("verdict-on", said=said, day=verdict.day)
    if verdict.detail:
        said = because("verdict-because", said=said, reason=verdict.detail)
    return because("was-turned-down", ref=rejected.ref, title=rejected.title, said=said)


def relearned(snapshot: Snapshot, similarity: Similarity, project: str) -> dict[str, Entry]:
    """By the ref of each active lesson that repeats one, the rejected or withdrawn lesson."""
    found = {}
    for rejected in filter(was_turned_down, snapshot.entries):
        for entry in similarity.repeats.of(rejected):
            if entry.is_lesson and entry.is_active and not _is_settled(entry, rejected, snapshot, project):
                found[entry.ref] = rejected
    return found


def _is_settled(entry: Entry, rejected: Entry, snapshot: Snapshot, project: str) -> bool:
    """Whether the entry is no relearning of the rejected lesson: it was there first, or a person has kept it."""
    since = retirement(rejected).day or date.min
    if any((line.day or date.min) >= since for line in entry.reviews_of(Event.CONFIRMED, Event.RESTORED)):
        return True
    if _stood_beside(entry, rejected) or _is_older(entry, rejected) or is_a_copy(entry, rejected, snapshot, project):
        return True
    return are_distinct(entry, rejected) or claims_to_replace(entry, rejected)


def _stood_beside(entry: Entry, rejected: Entry) -> bool:
    verdict = retirement(rejected)
    if verdict.event is not Event.UNRECORDED and not verdict.subject:  # earlier releases named none
        return bool(entry.date and verdict.day and entry.date <= verdict.day)
    own = (name for line in entry.reviews_of(Event.STOOD_BESIDE) for name in line.names)
    return any(map(entry.answers_to, verdict.names)) or any(map(rejected.answers_to, own))


def _is_older(entry: Entry, other: Entry) -> bool:
    """Whether the entry is the older, by date, else by number. An archived entry's place in its file says nothing."""
    if isinstance(entry, AgentLesson) and isinstance(other, AgentLesson):
        return _was_added_before(entry, other)
    if entry.date and other.date and entry.date != other.date:
        return entry.date < other.date
    prefix, digits = split_id(entry.id)
    other_prefix, other_digits = split_id(other.id)
    if prefix == other_prefix and digits and other_digits and digits != other_digits:
        return int(digits) < int(other_digits)
    return entry.path == other.path and entry.place.start < other.place.start


def _was_added_before(lesson: AgentLesson, removed: AgentLesson) -> bool:
    """Whether the lesson came before the removed one: by their commits, else their dates, else where they stood."""
    # The very words again are never the older.
    if lesson.written.tag == removed.written.tag:
        return False
    if lesson.commit != removed.commit:
        if lesson.commit is None:
            return False
        return removed.commit is None or lesson.commit.time < removed.commit.time
    ours = lesson.written.date
    theirs = removed.written.date
    if ours and theirs and ours != theirs:
        return ours < theirs
    return lesson.path == removed.path and lesson.place.line < removed.place.line

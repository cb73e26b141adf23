"""Find the lesson that each record is about. A verdict never passes to a lookalike: in doubt, a record finds none."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.record import Record

# Shares of the words of two lessons
_ALIKE = 0.4
STILL_THE_SAME = 0.6


def lookalikes_of(lesson: AgentLesson, others: Iterable[AgentLesson]) -> tuple[str, ...]:
    """The tags of the lessons that could later be taken for this one."""
    home = _home(lesson)
    return tuple(other.written.tag for other in others if _looks_like(lesson, home, other))


def _looks_like(lesson: AgentLesson, home: Path, other: AgentLesson) -> bool:
    if other.written is lesson.written:
        return False
    if (other.written.body or other.text) == (lesson.written.body or lesson.text):
        return True
    if _home(other) != home:
        return False
    return _has_its_name(other, lesson) or lesson.written.overlap(other.written) >= _ALIKE


def neighbours_of(lesson: AgentLesson, in_file: Sequence[AgentLesson]) -> tuple[str, str]:
    """The tags of the lessons above and below this one. Each is empty at that end of the file."""
    place = next(number for number, other in enumerate(in_file) if other.written is lesson.written)
    above = in_file[place - 1].written.tag if place > 0 else ""
    below = in_file[place + 1].written.tag if place + 1 < len(in_file) else ""
    return above, below


def _home(lesson: AgentLesson) -> Path:
    return lesson.path.parent if lesson.is_whole_file else lesson.path


def _has_its_name(one: AgentLesson, other: AgentLesson) -> bool:
    return one.path == other.path and (one.id == other.id or one.written.masked.title == other.written.masked.title)


def pair(
    lessons: Sequence[AgentLesson], recorded: Sequence[AgentLesson]
) -> tuple[dict[AgentLesson, Record], list[AgentLesson]]:
    """Each store lesson's record, and the `recorded` lessons that are no longer anywhere in a store.

    A `recorded` lesson is one as its record has it. One that we removed stays apart from whatever is written later.
    """
    removed = Counter(each.written.tag for each in recorded if _record(each).removal)
    waiting = sorted((each for each in recorded if not _record(each).removal), key=lambda each: -len(each.reviews))
    by_file: dict[Path, list[AgentLesson]] = {}
    for lesson in lessons:
        by_file.setdefault(lesson.path, []).append(lesson)
    paired: dict[AgentLesson, Record] = {}
    changed = []
    for old in waiting:
        in_file = by_file.get(old.path, [])
        same = [lesson for lesson in in_file if lesson.written.reads_as(old.written)]
        if not same:
            changed.append(old)
            continue
        found = _among_doubles(old, same, in_file, removed)
        if found and found not in paired:
            paired[found] = _record(old)
    if not changed:
        return paired, []

    tags = Counter(lesson.written.tag for lesson in lessons) + removed
    gone = []
    for old in changed:
        lookalikes = _record(old).lookalikes
        free = [each for each in lessons if each not in paired and each.written.tag not in lookalikes]
        # A lookalike that is missing too may have become any of these.
        is_clear = all(tags[tag] for tag in lookalikes)
        found = _as_it_is_now(old, free) if is_clear else None
        if found:
            paired[found] = _record(old)
        else:
            gone.append(old)
    return paired, gone


def _record(lesson: AgentLesson) -> Record:
    assert lesson.record is not None
    return lesson.record


def _among_doubles(
    old: AgentLesson, same: list[AgentLesson], in_file: list[AgentLesson], removed: Counter[str]
) -> AgentLesson | None:
    """Which of the lessons with a record's very text is the recorded one, if that can be told."""
    record = _record(old)
    if len(same) == 1 and removed[old.written.tag] >= record.twins:
        return same[0]
    in_place = [lesson for lesson in same if neighbours_of(lesson, in_file) == record.neighbours]
    return in_place[0] if len(in_place) == 1 else None


def _as_it_is_now(old: AgentLesson, free: list[AgentLesson]) -> AgentLesson | None:
    """The one free lesson that has the old one's body, else its id or title, else most of its words.

    The body comes first, because the name of a renamed lesson may have passed to another.
    """

    def has_its_body(new: AgentLesson) -> bool:
        return bool(old.written.body) and new.written.masked.body == old.written.masked.body

    tests: list[Callable[[AgentLesson], bool]] = [
        lambda new: has_its_body(new) and _has_its_name(new, old),
        has_its_body,
        lambda new: _has_its_name(new, old),
        lambda new: _home(new) == _home(old) and old.written.masked.overlap(new.written.masked) >= STILL_THE_SAME,
    ]
    for test in tests:
        if found := list(filter(test, free)):
            return found[0] if len(found) == 1 else None
    return None

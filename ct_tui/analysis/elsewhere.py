"""The same lesson in other projects, whichever store holds it there."""

from collections.abc import Sequence
from typing import NamedTuple

from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.vectors import Keeper
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.identity import project_key
from ct_tui.rules.track_record import is_disputed


class LearnedIn(NamedTuple):
    project: str
    lesson: Entry

    @property
    def label(self) -> str:
        """The label of the lesson's line in a global file."""
        return f"{self.project}/{self.lesson.ref}"


def can_be_shared(entry: Entry) -> bool:
    return entry.layer is Layer.PROJECT and entry.is_lesson and entry.is_active and not is_disputed(entry)


class LessonsElsewhere:
    """An index of the other projects' lessons. A lesson is looked up by the test for a repeat within one project."""

    def __init__(self, lessons: Sequence[LearnedIn], keeper: Keeper) -> None:
        self._lessons = [each for each in lessons if can_be_shared(each.lesson)]
        self._similarity = Similarity([each.lesson for each in self._lessons], keeper)
        self._repeats = self._similarity.repeats  # built now, and not while a card is drawn
        self._found: dict[str, list[LearnedIn]] = {}

    def of(self, lesson: Entry, at_home: Similarity | None = None) -> list[LearnedIn]:
        """The likeliest repeat of this lesson in each project. Its own project's index spares reading it again."""
        if not self._lessons or not can_be_shared(lesson):
            return []
        if lesson.text not in self._found:
            best: dict[str, LearnedIn] = {}
            counts = (at_home or self._similarity).counts_of(lesson)
            for place in self._repeats.of_an_outsider(lesson, counts):
                repeat = self._lessons[place]
                best.setdefault(project_key(repeat.project), repeat)
            self._found[lesson.text] = list(best.values())
        return self._found[lesson.text]

"""Put back a journal's text that cannot simply be inserted as one lesson."""

from collections import Counter
from collections.abc import Iterable

from ct_tui.markdown.definitions import only_definitions
from ct_tui.markdown.locating import says_the_same, spans_saying
from ct_tui.markdown.scan import eol_near, replace_spans
from ct_tui.stores.agents.grammar.documents import Journal
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape

Place = tuple[int, str, str, str]  # the offset, what comes before the text, the text, and what comes after it


def around_its_definitions(journal: Journal, lesson: AgentLesson) -> Journal | None:
    """The journal with the lesson in place of the link and footnote definitions that it left behind, if any."""
    removal = lesson.record.removal if lesson.record else None
    definitions = only_definitions(lesson.text)
    if not definitions or not removal or removal.lesson.gap:
        return None
    for start, end in spans_saying(journal, definitions):
        text = lesson.text
        if ("\r\n" in text) != ("\r\n" in journal.text):  # a clone on another system
            text = text.replace("\r\n", "\n").replace("\n", eol_near(journal.text, start))
        result = journal.with_text(replace_spans(journal.text, [(start, end, text)]))
        if _reads_whole(result, lesson, start) and _keeps_every_lesson(journal, result):
            return result
    return None


def as_it_is_cut_now(journal: Journal, lesson: AgentLesson, places: Iterable[Place]) -> Journal | None:
    """The journal with a text that was one lesson when it went, and is several, a part of one, or none today.

    An earlier release may have taken a whole napkin for one lesson, or an item of a story.
    """
    alone = [each.text for each in journal.with_text(lesson.text).entries]
    is_no_single_lesson = lesson.written.shape is not Shape.ROW and alone != [lesson.text]
    for at, lead, block, trail in places:
        result = journal.with_text(journal.text[:at] + lead + block + trail + journal.text[at:])
        start = at + len(lead)
        is_in_a_story = _is_in_a_story(journal, at) or _is_in_a_story(result, start)
        if lesson.written.shape is Shape.ITEM and is_in_a_story:
            return result
        if not is_no_single_lesson or _reads_whole(result, lesson, start):
            return None
        if _keeps_every_lesson(journal, result):
            return result
    return None


def _is_in_a_story(journal: Journal, at: int) -> bool:
    around = (each for each in journal.entries if each.place.start < at < each.place.start + len(each.text))
    return any(each.written.story for each in around)


def _reads_whole(journal: Journal, lesson: AgentLesson, start: int) -> bool:
    there = (each for each in journal.entries if each.place.start == start)
    return any(says_the_same(each.substance, lesson.substance) for each in there)


def _keeps_every_lesson(before: Journal, after: Journal) -> bool:
    return not Counter(each.substance for each in before.entries) - Counter(each.substance for each in after.entries)

"""Note where a text stands among all that its file has held, and plan its return to that place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ct_tui.actions.context import Context
from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.markdown.locating import says_the_same
from ct_tui.markdown.splicing import cut, gap_at, splice
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Refused
from ct_tui.stores.agents.grammar.documents import Journal, MemoryIndex
from ct_tui.stores.agents.grammar.index_lines import IndexLine, Part
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.record import Spot
from ct_tui.stores.agents.grammar.uncut import Absent, Uncut

Span = tuple[int, int]
Returning = Mapping[Absent, AgentLesson | None]  # with None for an index line

# A line without the space around it: "---" in "  ---  \n".
_LINE_CONTENT = r"\S(?:[^\n]*\S)?"


def absent_from(context: Context, document: Journal, former_names: Sequence[str] = ()) -> tuple[Absent, ...]:
    """The texts and index lines that records say were cut from this file, which they may know by a former name."""
    found = []
    for lesson in context.snapshot.entries:
        if not (isinstance(lesson, AgentLesson) and lesson.record and lesson.record.removal):
            continue
        removal = lesson.record.removal
        if not lesson.is_whole_file and (lesson.path == document.path or lesson.record.file in former_names):
            found.append(Absent(lesson.ref, removal.lesson, lesson.place.line))
        if isinstance(document, MemoryIndex) and lesson.file.folder == document.file.folder:
            name = "" if document.is_main else document.file.name_in_folder
            lines = (line for line in removal.index_lines if line.index_name == name)
            found += [Absent(lesson.ref, line, is_index_line=True) for line in lines]
    return tuple(found)


def spots_of_lesson(context: Context, document: Journal, lesson: AgentLesson) -> tuple[Spot, ...]:
    """The spot of a lesson that is about to be cut, and that of each horizontal rule that goes with it."""
    uncut = _uncut(document, absent_from(context, document))
    leaving = [each for each in (lesson, *context.leaving) if each.path == lesson.path and each.is_in_store]
    spans = frozenset((each.place.start, each.place.start + len(each.text)) for each in leaving)
    rules = _rules_cut(document, spans)[lesson.place.start]
    own = uncut.spot_of(lesson.place.start, lesson.place.start + len(lesson.text))
    of_rules = [uncut.spot_of(start, end)._replace(rule=document.text[start:end]) for start, end in rules]
    return own, *of_rules


def spot_of_part(context: Context, index: MemoryIndex, line: IndexLine, part: Part) -> Spot:
    earlier = line.parts[: line.parts.index(part)]
    start = line.start + len(line.opening) + sum(len(each.separator + each.text) for each in earlier)
    start += len(part.separator)
    return _uncut(index, absent_from(context, index)).spot_of(start, start + len(part.text))


# Each lesson of one decision asks about the same file.
_uncut = lru_cache(maxsize=4)(Uncut)


@lru_cache(maxsize=4)
def _rules_cut(document: Journal, spans: frozenset[Span]) -> dict[int, list[Span]]:
    """By each span's start, the horizontal rules that go with it when the writer cuts them all, from the end."""
    text = document.text
    staying = [match.span() for match in re.finditer(_LINE_CONTENT, text)]
    rules = {}
    for start, end in sorted(spans, reverse=True):
        text, made = cut(text, start, end, Edit(document.path, "cut", text[start:end], None), 0)
        below = [line for line in staying if line[0] >= end]
        count = len(made.trail.split())
        rules[start] = below[:count]
        staying = [line for line in staying if line[1] <= start] + below[count:]
    return rules


def back_in_place(
    context: Context, document: Journal, returning: Returning
) -> tuple[Journal, list[Edit], list[Absent]]:
    """The file with these texts in their old places, the edits that make it so, and the texts whose place has gone."""
    names = [lesson.record.file for lesson in returning.values() if lesson and lesson.record]
    absent = absent_from(context, document, names)
    uncut = Uncut(document, absent)
    uncut.place_by_gaps(each for each in absent if not each.removed.spots)
    starts = uncut.text_with(returning)[1]
    edits: list[Edit] = []
    back: list[Absent] = []
    now = document
    for each in sorted(filter(uncut.has_placed, returning), key=starts.__getitem__):
        text, starts_now = uncut.text_with([*back, each])
        result = now.with_text(text)
        # Between its old neighbours it is right, even if the file reads otherwise while some are still out.
        if each in uncut.as_they_were or reads_as_meant(now, result, starts_now[each], returning[each]):
            edits += _edit_between(now, result, starts_now[each], returning[each])
            back.append(each)
            now = result
    if not _gives(document, edits, now.text):
        edits = [Edit(document.path, "file", document.text, now.text)]
    return now, edits, [each for each in returning if each not in back]


def reads_as_meant(document: Journal, result: Journal, start: int, lesson: AgentLesson | None) -> bool:
    """Whether what was added at `start` reads as this lesson, or as no lesson, and all the others as they did."""
    added = next((each for each in result.entries if each.place.start == start), None)
    others = [each.substance for each in result.entries if each is not added]
    if others != [each.substance for each in document.entries]:
        return False
    if quick_front_matter(result.text)[1] != quick_front_matter(document.text)[1]:
        return False
    if lesson is None:
        return added is None
    return added is not None and says_the_same(added.substance, lesson.substance)


def insertion(document: Journal, result: Journal, at: int, lead: str, block: str, trail: str) -> Edit:
    """The edit that adds a block at this offset, with all that its undo needs."""
    doubles = document.by_text.get(block, ())
    doubles_above = sum(each.place.start < at for each in doubles)
    start = at + len(lead)
    section = next((each.place.section for each in result.entries if each.place.start == start), "")
    # `twin` and `twins_left` are stored names. Both count doubles.
    gap = gap_at(document.text, at)._replace(twins_left=len(doubles))
    return Edit(document.path, "cut", None, block, twin=doubles_above, section=section, lead=lead, trail=trail, gap=gap)


def _edit_between(document: Journal, result: Journal, start: int, lesson: AgentLesson | None) -> Iterator[Edit]:
    """An edit of one lesson or line, which unlike one of the whole file can be undone after an agent has written."""
    old = document.text
    new = result.text
    block = next((each.text for each in result.entries if each.place.start == start), "")
    if lesson is None and isinstance(result, MemoryIndex) and isinstance(document, MemoryIndex):
        for line in result.lines:
            if not line.start <= start < line.start + len(line.text):
                continue
            start = line.start
            block = line.text
            shared = next((each for each in document.lines if each.start == start), None)
            if shared and len(line.parts) > 1:
                yield Edit(document.path, "block", shared.text, block)
                return
    if block:
        at = next(at for at in range(start, -1, -1) if old.startswith(new[:at]))
        trail = new[start + len(block) : at + len(new) - len(old)]
        yield insertion(document, result, at, new[at:start], block, trail)


def _gives(document: Journal, edits: list[Edit], text: str) -> bool:
    try:
        result = splice(document, edits, document.with_text)[0]
    except Refused:
        return False
    return result is not None and result.text == text

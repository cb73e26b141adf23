"""Take a lesson's text out of another agent's store, and keep the store's indexes in step."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, takewhile
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.old_places import spot_of_part, spots_of_lesson
from ct_tui.analysis.store_health import every_index, mentions
from ct_tui.markdown.definitions import only_definitions
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.splicing import cut, splice
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Reason, because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.documents import Journal, MemoryIndex, SecondIndex
from ct_tui.stores.agents.grammar.index_lines import IndexLine
from ct_tui.stores.agents.grammar.lesson import INDEX, AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape
from ct_tui.stores.agents.grammar.record import Removal, Removed


def index_of(context: Context, memory: AgentLesson) -> MemoryIndex | None:
    """The index that lists a memory. One that cannot be read refuses the decision."""
    if memory.written.shape is not Shape.MEMORY:
        return None
    known = chain(context.snapshot.documents, (notice.path for notice in context.snapshot.notices))
    path = next((path for path in known if path.name.casefold() == INDEX and path.parent == memory.file.folder), None)
    document = context.files.document(path) if path else None
    return document if isinstance(document, MemoryIndex) else None


def unlisting(index: MemoryIndex, keys: Collection[str], lines: Iterable[IndexLine] | None = None) -> list[Edit]:
    """Take these memories out of an index. A line that lists others too loses only their parts."""
    edits = []
    for line in index.lines if lines is None else lines:
        if line.lists(keys):
            rest = line.without(lambda link: link.key in keys)
            edits.append(Edit(index.path, "cut" if rest is None else "block", line.text, rest))
    if isinstance(index, SecondIndex) and edits:
        # Without its last link it reads as a lesson, which no edit of a part may make of a file.
        text = splice(index, edits, index.with_text)[0]
        return [Edit(index.path, "file", index.text, text.text if text else None)]
    return edits


def _out_of_indexes(context: Context, memory: AgentLesson) -> tuple[list[Edit], list[Removed]]:
    """The edits that take a memory out of its indexes, and what its record keeps of the lines.

    Where memories leave together and share a line or a second index, the first of them makes the edit.
    """
    index_of(context, memory)  # which refuses if it cannot be read
    if not memory.link_keys:
        return [], []
    leaving = [each for each in context.leaving if isinstance(each, AgentLesson) and each.is_in_store]
    leaving = [each for each in leaving if each.file.folder == memory.file.folder]
    if not any(each.path == memory.path for each in leaving):
        leaving = [memory]
    keys = _link_keys(leaving)
    before = _link_keys(takewhile(lambda each: each.path != memory.path, leaving))
    edits: list[Edit] = []
    removed: list[Removed] = []
    for index in every_index(context.snapshot, memory.file.folder):
        name = "" if index.is_main else index.file.name_in_folder
        own = [line for line in index.lines if line.lists(memory.link_keys)]
        for line in own:
            removed += [kept._replace(index_name=name) for kept in _parts_as_removed(context, memory, index, line)]
        if not isinstance(index, SecondIndex):
            edits += unlisting(index, keys, (line for line in own if not line.lists(before)))
        elif own and not any(line.lists(before) for line in index.lines):
            edits += unlisting(index, keys)
    return edits, removed


def _link_keys(memories: Iterable[AgentLesson]) -> set[str]:
    return {key for memory in memories for key in memory.link_keys}


def _parts_as_removed(context: Context, memory: AgentLesson, index: MemoryIndex, line: IndexLine) -> Iterator[Removed]:
    """What a memory's record keeps of each part of this index line that lists it."""
    # The lines around it, and the label of a line that it shares, may be about private memories.
    is_quotable = may_quote(context, memory, index.path)
    for part in line.parts:
        if part.link.key not in memory.link_keys:
            continue
        spot = spot_of_part(context, index, line, part)
        if len(line.parts) > 1:
            kept = Removed("- " + part.text)
            if not is_quotable and "\n" in spot.before:
                spot = spot._replace(before=spot.before.rpartition("\n")[0] + "\n- ")
        elif is_quotable:
            kept = _as_removed(index.text, line.start, Edit(index.path, "cut", line.text, None))
        else:
            kept = Removed(line.text)
        yield kept._replace(spots=(spot,))


def _links_that_stay(context: Context, memory: AgentLesson) -> list[Reason]:
    leaving = {memory.ref, *(each.ref for each in context.leaving)}
    found = mentions(context.snapshot, memory.file.folder, memory.link_keys) if memory.link_keys else ()
    staying = (each for each in found if not (each.lesson and each.lesson.ref in leaving))
    places = list(dict.fromkeys(f"{each.path.name}:{each.line}" for each in staying))
    return [because("links-stay", ref=memory.ref, places=places)] if places else []


def take_out(context: Context, lesson: AgentLesson) -> tuple[Removal, Plan]:
    """What a lesson's record needs to put its text back, and the plan that takes the text out of its store."""
    document = context.snapshot.documents[lesson.path]
    edits, index_lines = _out_of_indexes(context, lesson)
    if lesson.is_whole_file:
        link = context.files.link_at(lesson.path)
        edits.append(Edit(lesson.path, "file", lesson.text, None, link=link))
        removed = Removed(lesson.text, mode=context.files.mode_of(lesson.path), link=link)
    elif definitions := only_definitions(lesson.text):  # they belong to the file
        edits.append(Edit(lesson.path, "block", lesson.text, definitions))
        removed = Removed(lesson.text)
    else:
        starts = [double.place.start for double in document.by_text[lesson.text]]
        # `twin` is a stored name. It says which of the doubles is meant.
        edits.append(Edit(lesson.path, "cut", lesson.text, None, twin=starts.index(lesson.place.start)))
        removed = _as_removed(document.text, lesson.place.start, edits[-1])
        assert isinstance(document, Journal)
        removed = removed._replace(spots=spots_of_lesson(context, document, lesson))
    outcomes = [because("text-removed", ref=lesson.ref, path=lesson.path), *_links_that_stay(context, lesson)]
    if doubles := _doubles_in_stores(context, lesson):
        outcomes.append(because("twin-stays", refs=doubles))  # a stored code
    starts_at_the_title = isinstance(document, Journal) and document.starts_at_its_title(lesson)
    is_doubtful = starts_at_the_title or lesson.written.may_hold_another
    if is_doubtful:
        outcomes.append(because("may-hold-another", ref=lesson.ref))
    return Removal(removed, tuple(index_lines)), Plan(tuple(outcomes), tuple(edits), needs_consent=is_doubtful)


def _doubles_in_stores(context: Context, lesson: AgentLesson) -> list[str]:
    """The refs of the other lessons in agents' stores that have this one's title and words."""
    refs = []
    for other in context.snapshot.entries:
        if not isinstance(other, AgentLesson) or not other.is_in_store or other.ref == lesson.ref:
            continue
        if other.title == lesson.title and other.own_words == lesson.own_words:
            refs.append(other.ref)
    return refs


def _as_removed(text: str, start: int, edit: Edit) -> Removed:
    made = cut(text, start, start + len(edit.before or ""), edit, 0)[1]
    return Removed(made.before or "", lead=made.lead, trail=made.trail, gap=made.gap)


def may_quote(context: Context, memory: AgentLesson, index: Path) -> bool:
    """Whether a memory's record may quote this index. No word of a private index enters a shared record."""
    return context.files.is_private(memory) or not context.files.is_private_file(index)


def may_list(context: Context, memory: AgentLesson, index: Path) -> bool:
    return not context.files.is_private(memory) or context.files.is_private_file(index)


def index_line(memory: AgentLesson) -> str:
    name = one_line(memory.written.memory_name or memory.id).replace("[", "(").replace("]", ")")
    target = memory.file.name_in_folder.replace("%", "%25").replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    return f"- [{inline(name)}]({target}) — {inline(memory.title)}"

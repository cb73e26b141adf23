"""Put a lesson's text back in another agent's store, with its index lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.old_places import Returning, back_in_place, insertion, reads_as_meant
from ct_tui.actions.store_text import index_line, index_of, may_list
from ct_tui.analysis.store_health import every_index
from ct_tui.markdown.definitions import only_definitions
from ct_tui.markdown.locating import says_the_same, spans_saying
from ct_tui.markdown.scan import eol_near, replace_spans
from ct_tui.markdown.secrets import MASK, without_secrets
from ct_tui.markdown.splicing import refills
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.documents import Journal
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape
from ct_tui.stores.agents.grammar.record import Removal, Removed
from ct_tui.stores.agents.grammar.uncut import Absent

Place = tuple[int, str, str, str]  # the offset, what comes before the text, the text, and what comes after it


def put_back(context: Context, lessons: Sequence[AgentLesson]) -> Plan:
    """Return these lessons to their stores. Nothing that is there now is written over."""
    returning: dict[Path, dict[Absent, AgentLesson | None]] = {}  # by journal or index
    edits: list[Edit] = []
    for lesson in sorted(lessons, key=lambda lesson: lesson.place.line):
        removed = _removal_of(lesson).lesson
        if not lesson.is_whole_file:
            absent = Absent(lesson.ref, removed, lesson.place.line)
            returning.setdefault(lesson.path, {})[absent] = lesson
            continue
        if context.files.exists(lesson.path) or any(edit.path == lesson.path for edit in edits):
            raise Refused("file-in-use-again", ref=lesson.ref, path=lesson.path, record=lesson.written_at[0])
        edits.append(_file_back(context, lesson, removed))
        for index, line in _lines_due(context, lesson):
            absent = Absent(lesson.ref, line, is_index_line=True)
            returning.setdefault(index, {})[absent] = None
    for path, texts in returning.items():
        edits += _all_into(context, path, texts)
    outcomes = [because("text-back", ref=each.ref, path=each.path) for each in lessons]
    linked = {edit.path for edit in edits if edit.link}
    masked = [each for each in lessons if _is_masked(each) and each.path not in linked]
    outcomes += [because("back-masked", ref=each.ref) for each in masked]
    return Plan(tuple(outcomes), tuple(edits))


def _is_masked(lesson: AgentLesson) -> bool:
    return bool(lesson.written.masked_from) or any(MASK in line.text for line in _removal_of(lesson).index_lines)


def _removal_of(lesson: AgentLesson) -> Removal:
    """How a lesson was taken out. A lesson that its agent dropped has no removal on record, only its text."""
    if lesson.record and lesson.record.removal:
        return lesson.record.removal
    return Removal(Removed(lesson.text))


def _file_back(context: Context, lesson: AgentLesson, removed: Removed) -> Edit:
    # A link comes back only to the text that it had, so that a record cannot name any other file.
    behind = context.files.text_behind(lesson.path, removed.link) if removed.link else None
    if behind is not None and lesson.text in (behind, without_secrets(behind)):
        return Edit(lesson.path, "file", None, behind, link=removed.link, mode=removed.mode)
    return Edit(lesson.path, "file", None, lesson.text, mode=removed.mode)


def _lines_due(context: Context, memory: AgentLesson) -> list[tuple[Path, Removed]]:
    """The index lines that a returning memory needs, each with its file."""
    indexes = every_index(context.snapshot, memory.file.folder)
    if not memory.link_keys or any(line.lists(memory.link_keys) for each in indexes for line in each.lines):
        return []
    main = index_of(context, memory)
    main_path = main.path if main else memory.file.folder / "MEMORY.md"
    if lines := _removal_of(memory).index_lines:
        by_name = {each.file.name_in_folder: each.path for each in indexes}
        # A line of a subfolder's index would lead nowhere from the main one.
        fitting = (line for line in lines if line.index_name in by_name or "/" not in line.index_name)
        due = [(by_name.get(line.index_name, main_path), line) for line in fitting]
        return due or [(main_path, Removed(index_line(memory)))]
    # A memory that vanished took its line along, and without an index a folder is no store.
    has_vanished = not (memory.record and memory.record.removal)
    is_due = (has_vanished or not main) and may_list(context, memory, main_path)
    return [(main_path, Removed(index_line(memory)))] if is_due else []


def _all_into(context: Context, path: Path, returning: Returning) -> list[Edit]:
    existing = context.files.document(path)
    document = existing or context.files.empty_document(path)
    assert isinstance(document, Journal)
    document, edits, placeless = back_in_place(context, document, returning)
    for absent in placeless:
        document, edit = _into(document, absent.removed, returning[absent])
        edits.append(edit)
    # A journal or an index that has gone is made anew, in one piece.
    return edits if existing else [Edit(path, "file", None, document.text)]


def _into(document: Journal, removed: Removed, lesson: AgentLesson | None) -> tuple[Journal, Edit]:
    """Put a lesson or an index line whose old place has gone in the first place where no other lesson changes by it."""
    edit = Edit(document.path, "cut", None, removed.text, lead=removed.lead, trail=removed.trail, gap=removed.gap)
    if lesson:
        rewritten = _around_its_definitions(document, lesson)
        rewritten = rewritten or _as_it_is_cut_now(document, lesson, _places(document, edit, lesson))
        if rewritten:
            return rewritten, Edit(document.path, "file", document.text, rewritten.text)
    for at, lead, block, trail in _places(document, edit, lesson):
        result = document.with_text(document.text[:at] + lead + block + trail + document.text[at:])
        if reads_as_meant(document, result, at + len(lead), lesson):
            return result, insertion(document, result, at, lead, block, trail)
    raise Refused("unsafe-edit", path=document.path)


def _places(document: Journal, edit: Edit, lesson: AgentLesson | None) -> Iterator[Place]:
    """Each place where the edit's text could go, the best first."""
    text = document.text
    block = edit.after or ""
    if edit.gap:
        yield from refills(text, edit)
    for at, lead in document.places_for(lesson.written.under if lesson else "", block):
        eol = eol_near(text, at)
        with_files_eol = block.replace("\r\n", "\n").replace("\n", eol)
        trail = eol if at == len(text) else ""
        yield at, lead.replace("\n", eol), with_files_eol, trail


def _around_its_definitions(journal: Journal, lesson: AgentLesson) -> Journal | None:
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


def _as_it_is_cut_now(journal: Journal, lesson: AgentLesson, places: Iterable[Place]) -> Journal | None:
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
    had = Counter(each.substance for each in before.entries)
    has = Counter(each.substance for each in after.entries)
    return had <= has

"""Take a lesson's text out of another agent's store, with its index lines, and put it back."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.old_places import Returning, back_in_place, insertion, reads_as_meant, spot_of_part, spots_of_lesson
from ct_tui.actions.returning_text import around_its_definitions, as_it_is_cut_now
from ct_tui.analysis.store_health import every_index, mentions
from ct_tui.markdown.definitions import only_definitions
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.scan import eol_near
from ct_tui.markdown.secrets import MASK, without_secrets
from ct_tui.markdown.splicing import cut, refills, splice
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan
from ct_tui.stores.agents.grammar.documents import Journal, MemoryIndex, SecondIndex
from ct_tui.stores.agents.grammar.index_lines import IndexLine
from ct_tui.stores.agents.grammar.lesson import INDEX, AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape
from ct_tui.stores.agents.grammar.record import Removal, Removed
from ct_tui.stores.agents.grammar.uncut import Absent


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
    lines = [line for line in (index.lines if lines is None else lines) if line.lists(keys)]
    edits = [Edit(index.path, "cut", line.text, line.without(lambda link: link.key in keys)) for line in lines]
    edits = [edit if edit.after is None else edit._replace(unit="block") for edit in edits]
    if isinstance(index, SecondIndex) and edits:
        # Without its last link it reads as a lesson, which no edit of a part may make of a file.
        text = splice(index, edits, index.with_text)[0]
        return [Edit(index.path, "file", index.text, text.text if text else None)]
    return edits


def _out_of_indexes(context: Context, memory: AgentLesson) -> tuple[list[Edit], list[Removed]]:
    """Where memories leave together and share a line or a second index, the first of them makes the edit."""
    index_of(context, memory)  # which refuses if it cannot be read
    edits, removed = list[Edit](), list[Removed]()
    leaving = [each for each in context.leaving if isinstance(each, AgentLesson) and each.is_in_store]
    leaving = [each for each in leaving if each.file.folder == memory.file.folder]
    leaving = leaving if any(each.path == memory.path for each in leaving) else [memory]
    keys = {key for each in leaving for key in each.link_keys}
    for index in every_index(context.snapshot, memory.file.folder) if memory.link_keys else ():
        own = [line for line in index.lines if line.lists(memory.link_keys)]
        for line in own:
            name = "" if index.is_main else index.file.name_in_folder
            removed += [kept._replace(index_name=name) for kept in _parts_as_removed(context, memory, index, line)]
        before = {key for each in takewhile(lambda each: each.path != memory.path, leaving) for key in each.link_keys}
        if not isinstance(index, SecondIndex):
            edits += unlisting(index, keys, (line for line in own if not line.lists(before)))
        elif own and not any(line.lists(before) for line in index.lines):
            edits += unlisting(index, keys)
    return edits, removed


def _parts_as_removed(context: Context, memory: AgentLesson, index: MemoryIndex, line: IndexLine) -> Iterator[Removed]:
    # The lines around it, and the label of a line that it shares, may be about private memories.
    is_quotable = may_quote(context, memory, index.path)
    for part in (part for part in line.parts if part.link.key in memory.link_keys):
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
        twin = [each.place.start for each in document.by_text[lesson.text]].index(lesson.place.start)
        edits.append(Edit(lesson.path, "cut", lesson.text, None, twin=twin))
        removed = _as_removed(document.text, lesson.place.start, edits[-1])
        assert isinstance(document, Journal)
        removed = removed._replace(spots=spots_of_lesson(context, document, lesson))
    outcomes = [because("text-removed", ref=lesson.ref, path=lesson.path), *_links_that_stay(context, lesson)]
    others = (
        e for e in context.snapshot.entries if isinstance(e, AgentLesson) and e.is_in_store and e.ref != lesson.ref
    )
    if twins := [e.ref for e in others if e.title == lesson.title and e.own_words == lesson.own_words]:
        outcomes.append(because("twin-stays", refs=twins))
    starts_at_the_title = isinstance(document, Journal) and document.starts_at_its_title(lesson)
    is_doubtful = starts_at_the_title or lesson.written.may_hold_another
    if is_doubtful:
        outcomes.append(because("may-hold-another", ref=lesson.ref))
    return Removal(removed, tuple(index_lines)), Plan(tuple(outcomes), tuple(edits), needs_consent=is_doubtful)


def _as_removed(text: str, start: int, edit: Edit) -> Removed:
    made = cut(text, start, start + len(edit.before or ""), edit, 0)[1]
    return Removed(made.before or "", made.lead, made.trail, made.gap)


def put_back(context: Context, lessons: Sequence[AgentLesson]) -> Plan:
    """Return these lessons to their stores. Nothing that is there now is written over."""
    returning: dict[Path, dict[Absent, AgentLesson | None]] = {}  # by journal or index
    edits: list[Edit] = []
    for lesson in sorted(lessons, key=lambda lesson: lesson.place.line):
        removed = _removal_of(lesson).lesson
        if not lesson.is_whole_file:
            returning.setdefault(lesson.path, {})[Absent(lesson.ref, removed, lesson.place.line)] = lesson
            continue
        if context.files.exists(lesson.path) or any(edit.path == lesson.path for edit in edits):
            raise Refused("file-in-use-again", ref=lesson.ref, path=lesson.path, record=lesson.written_at[0])
        edits.append(_file_back(context, lesson, removed))
        for index, line in _lines_due(context, lesson):
            returning.setdefault(index, {})[Absent(lesson.ref, line, is_index_line=True)] = None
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
    """One that its agent dropped has none on record."""
    return (lesson.record and lesson.record.removal) or Removal(Removed(lesson.text))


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


def may_quote(context: Context, memory: AgentLesson, index: Path) -> bool:
    """No word of a private index enters a shared record."""
    return context.files.is_private(memory) or not context.files.is_private_file(index)


def may_list(context: Context, memory: AgentLesson, index: Path) -> bool:
    return not context.files.is_private(memory) or context.files.is_private_file(index)


def index_line(memory: AgentLesson) -> str:
    name = one_line(memory.written.memory_name or memory.id).replace("[", "(").replace("]", ")")
    target = memory.file.name_in_folder.replace("%", "%25").replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    return f"- [{inline(name)}]({target}) — {inline(memory.title)}"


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
        rewritten = around_its_definitions(document, lesson)
        rewritten = rewritten or as_it_is_cut_now(document, lesson, _places(document, edit, lesson))
        if rewritten:
            return rewritten, Edit(document.path, "file", document.text, rewritten.text)
    for at, lead, block, trail in _places(document, edit, lesson):
        result = document.with_text(document.text[:at] + lead + block + trail + document.text[at:])
        if reads_as_meant(document, result, at + len(lead), lesson):
            return result, insertion(document, result, at, lead, block, trail)
    raise Refused("unsafe-edit", path=document.path)


def _places(document: Journal, edit: Edit, lesson: AgentLesson | None) -> Iterator[tuple[int, str, str, str]]:
    text, block = document.text, edit.after or ""
    if edit.gap:
        yield from refills(text, edit)
    for at, lead in document.places_for(lesson.written.under if lesson else "", block):
        eol = eol_near(text, at)
        yield (
            at,
            lead.replace("\n", eol),
            block.replace("\r\n", "\n").replace("\n", eol),
            eol if at == len(text) else "",
        )

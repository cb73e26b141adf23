"""A decision on another agent's lesson: write its record, and take its text out of the store or put it back."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.entries.approval import is_newly_confirmed
from ct_tui.markdown.escape import inline, one_line, slug
from ct_tui.markdown.locating import says_the_same, twins_of
from ct_tui.markdown.scan import eol_near
from ct_tui.markdown.splicing import cut, gap_at, refills
from ct_tui.model.changes import Edit, ReviewedTextChange
from ct_tui.model.entry import Entry, State
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.changed import awaits_approval
from ct_tui.stores.agents.grammar.documents import Journal, MemoryIndex, StoreDocument
from ct_tui.stores.agents.grammar.lesson import INDEX, AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape
from ct_tui.stores.agents.grammar.pairing import lookalikes_of, neighbours_of
from ct_tui.stores.agents.grammar.record import Record, Removal, Removed, write_record

# In place of its ref, in a file of the project. This is a stored format.
A_PRIVATE_LESSON = "a private lesson"


def name_in(context: Context, named: Entry, noting: Entry) -> str:
    """What a review line of one entry may call another. No word of a private lesson enters the project."""
    return A_PRIVATE_LESSON if context.files.is_private(named) and not context.files.is_private(noting) else named.ref


def recorded(context: Context, old: AgentLesson, new: AgentLesson, is_verdict: bool) -> Plan:
    """Write the new verdicts to the lesson's record. If they retire it, its text then leaves the store."""
    skip = context.reviewed[old.layer].get(old.key) if is_verdict else None
    plan = Plan(remembered=(ReviewedTextChange(old.layer, old.key, skip, None),) if skip else ())
    if new.verdicts.text == old.verdicts.text:
        return plan
    # The record keeps the text that was approved, until a confirm accepts the change or the lesson leaves its store.
    is_reviewed = is_newly_confirmed(old, new) or not new.is_active or not awaits_approval(old, context.reviewed)
    is_kept = not (is_verdict and is_reviewed and old.is_in_store)
    record = old.record if old.record and is_kept else _as_it_stands(context, old)._replace(written=new.written)
    in_store = Plan(edits=() if new.text == old.text else (entry_edit(context, old, new),))
    if new.state is State.ACTIVE:
        record = record._replace(removal=None)
    elif not record.removal:
        removal, in_store = _take_out(context, old) if old.is_in_store else (Removal(Removed(old.text)), Plan())
        record = record._replace(removal=removal)
    return Plan.of([plan, Plan(edits=tuple(_saving(context, old, record._replace(verdicts=new.verdicts)))), in_store])


def entry_edit(context: Context, old: Entry, new: Entry) -> Edit:
    """The edit from one text to the other, which knows which of several identical entries is meant."""
    edit = Edit(old.path, "entry", old.text, new.text)
    twins = twins_of(context.snapshot.documents[old.path], edit)
    return edit._replace(twin=bisect_left(twins, old.place.start, key=lambda entry: entry.place.start))


def _in_stores(context: Context) -> Iterator[AgentLesson]:
    documents = (each for each in context.snapshot.documents.values() if isinstance(each, StoreDocument))
    return (lesson for document in documents for lesson in document.entries)


def _as_it_stands(context: Context, lesson: AgentLesson) -> Record:
    document = context.snapshot.documents[lesson.path]
    assert isinstance(document, StoreDocument)
    twins = sum(other.written.tag == lesson.written.tag for other in document.entries if other.id == lesson.id) - 1
    return Record(
        Path(),
        lesson.verdicts,
        lesson.file.name,
        lesson.id,
        lesson.written,
        lesson.place.line,
        lookalikes_of(lesson, _in_stores(context)),
        () if lesson.is_whole_file else neighbours_of(lesson, document.entries),
        twins,
        former_ids=lesson.former_ids,
    )


def _saving(context: Context, lesson: AgentLesson, record: Record) -> Iterator[Edit]:
    folder, text = context.files.records_folder(lesson), write_record(record)
    before = context.snapshot.documents[lesson.record.path] if lesson.record else None
    if before and before.path.parent == folder:
        yield Edit(before.path, "file", before.text, text.replace("\n", eol_near(before.text, 0)))
        return
    # Two identical twins can be decided at once, and then differ only in their refs.
    stem = slug(f"{lesson.id[:40]} {lesson.written.tag} {lesson.ref.partition('#')[2].partition('.')[2]}", 60)
    paths = (folder / f"{stem}{f'-again-{number}' if number else ''}.md" for number in count())
    yield Edit(next(path for path in paths if not context.files.exists(path)), "file", None, text)
    if before:  # the lesson has since become private, or stopped being so
        yield Edit(before.path, "file", before.text, None)


def index_of(context: Context, memory: AgentLesson) -> MemoryIndex | None:
    """The index that lists a memory. One that cannot be read refuses the decision."""
    if memory.written.shape is not Shape.MEMORY:
        return None
    known = chain(context.snapshot.documents, (notice.path for notice in context.snapshot.notices))
    path = next((path for path in known if path.name.casefold() == INDEX and path.parent == memory.path.parent), None)
    document = context.files.document(path) if path else None
    return document if isinstance(document, MemoryIndex) else None


def _take_out(context: Context, lesson: AgentLesson) -> tuple[Removal, Plan]:
    document, edits, index_lines = context.snapshot.documents[lesson.path], [], []
    if index := index_of(context, lesson):
        # The lines around it may list private memories.
        is_shared = context.files.is_private(lesson) or not context.files.is_private_file(index.path)
        for line in index.lines:
            if [name.casefold() for name in line.files] == [lesson.path.name.casefold()]:
                edits.append(Edit(index.path, "cut", line.text, None))
                removed = _as_removed(index.text, line.start, edits[-1])
                index_lines.append(removed if is_shared else Removed(line.text))
    if lesson.is_whole_file:
        edits.append(Edit(lesson.path, "file", lesson.text, None, link=context.files.link_at(lesson.path)))
        removed = Removed(lesson.text)
    else:
        twin = [each.place.start for each in document.by_text[lesson.text]].index(lesson.place.start)
        edits.append(Edit(lesson.path, "cut", lesson.text, None, twin=twin))
        removed = _as_removed(document.text, lesson.place.start, edits[-1])
    outcomes = [because("text-removed", ref=lesson.ref, path=lesson.path)]
    others = (
        e for e in context.snapshot.entries if isinstance(e, AgentLesson) and e.is_in_store and e.ref != lesson.ref
    )
    if twins := [e.ref for e in others if e.title == lesson.title and says_the_same(e.substance, lesson.substance)]:
        outcomes.append(because("twin-stays", refs=twins))
    if is_doubtful := lesson.written.may_hold_another:
        outcomes.append(because("may-hold-another", ref=lesson.ref))
    return Removal(removed, tuple(index_lines)), Plan(tuple(outcomes), tuple(edits), needs_consent=is_doubtful)


def _as_removed(text: str, start: int, edit: Edit) -> Removed:
    made = cut(text, start, start + len(edit.before or ""), edit, 0)[1]
    return Removed(made.before or "", made.lead, made.trail, made.gap)


def put_back(context: Context, lessons: Sequence[AgentLesson]) -> Plan:
    """Return these lessons to their stores. Nothing that is there now is written over."""
    edited: dict[Path, Journal] = {}
    edits: list[Edit] = []
    for lesson in sorted(lessons, key=lambda lesson: lesson.place.line):
        removal = (lesson.record and lesson.record.removal) or Removal(Removed(lesson.text))
        if not lesson.is_whole_file:
            edits += _into(context, edited, lesson.path, removal.lesson, lesson)
            continue
        if context.files.exists(lesson.path) or any(edit.path == lesson.path for edit in edits):
            raise Refused(
                "file-in-use-again", ref=lesson.ref, path=lesson.path, record=lesson.record and lesson.record.path
            )
        edits.append(Edit(lesson.path, "file", None, lesson.text))
        if lesson.written.shape is Shape.MEMORY:
            index = index_of(context, lesson)
            path = index.path if index else lesson.path.with_name("MEMORY.md")
            is_listed = index and lesson.path.name.casefold() in index.named_at
            # A memory that vanished took its line along, and without an index a folder is no store.
            is_due = (lesson.is_active or not index) and may_list(context, lesson, path)
            lines = removal.index_lines or ((Removed(index_line(lesson)),) if is_due else ())
            edits += (
                edit for line in (() if is_listed else lines) for edit in _into(context, edited, path, line, None)
            )
    gone = [path for path in edited if context.files.document(path) is None]
    edits = [edit for edit in edits if edit.path not in gone] + [
        Edit(path, "file", None, edited[path].text) for path in gone
    ]
    return Plan(tuple(because("text-back", ref=each.ref, path=each.path) for each in lessons), tuple(edits))


def may_list(context: Context, memory: AgentLesson, index: Path) -> bool:
    return not context.files.is_private(memory) or context.files.is_private_file(index)


def index_line(memory: AgentLesson) -> str:
    name = one_line(memory.written.memory_name or memory.id).replace("[", "(").replace("]", ")")
    target = memory.path.name.replace("%", "%25").replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    return f"- [{inline(name)}]({target}) — {inline(memory.title)}"


def _into(
    context: Context, edited: dict[Path, Journal], path: Path, removed: Removed, lesson: AgentLesson | None
) -> Iterator[Edit]:
    """Put a lesson or an index line where it was, else in the first place where no other lesson changes by it."""
    document = edited.get(path) or context.files.document(path) or context.files.empty_document(path)
    assert isinstance(document, Journal)
    edit = Edit(path, "cut", None, removed.text, lead=removed.lead, trail=removed.trail, gap=removed.gap)
    for at, lead, block, trail in _places(document, edit, lesson):
        result = document.with_text(document.text[:at] + lead + block + trail + document.text[at:])
        added = next((each for each in result.entries if each.place.start == at + len(lead)), None)
        others = [each.substance for each in result.entries if each is not added]
        is_whole = (
            added is None if lesson is None else added is not None and says_the_same(added.substance, lesson.substance)
        )
        if is_whole and others == [each.substance for each in document.entries]:
            edited[path] = result
            gap = gap_at(document.text, at)._replace(twins_left=len(document.by_text.get(block, ())))
            twin = sum(each.place.start < at for each in document.by_text.get(block, ()))
            yield Edit(path, "cut", None, block, twin, added.place.section if added else "", lead, trail, gap=gap)
            return
    raise Refused("unsafe-edit", path=path)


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

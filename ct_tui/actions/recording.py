"""A decision on another agent's lesson: write its record, with whatever that does to its store."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.store_text import index_of, may_quote, take_out
from ct_tui.analysis.store_health import every_index
from ct_tui.entries.approval import is_newly_confirmed
from ct_tui.markdown.escape import slug
from ct_tui.markdown.locating import doubles_of
from ct_tui.markdown.scan import eol_near
from ct_tui.model.changes import Edit, ReviewedTextChange
from ct_tui.model.entry import Entry, State
from ct_tui.model.plans import Plan
from ct_tui.rules.changed import awaits_approval
from ct_tui.stores.agents.grammar.documents import StoreDocument
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.masking import masked_record, with_masked_verdicts
from ct_tui.stores.agents.grammar.pairing import lookalikes_of, neighbours_of
from ct_tui.stores.agents.grammar.record import Record, Removal, Removed, no_verdicts, verdicts_from, write_record

# In place of its ref, in a file of the project. This is a stored format.
A_PRIVATE_LESSON = "a private lesson"


def would_reveal(context: Context, named: Entry, noting: Entry) -> bool:
    """No word of a private lesson enters the project, not even its ref in another's review line."""
    return context.files.is_private(named) and not context.files.is_private(noting)


def name_in(context: Context, named: Entry, noting: Entry) -> str:
    """What a review line of one entry may call another."""
    return A_PRIVATE_LESSON if would_reveal(context, named, noting) else named.ref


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
    record = record._replace(file=new.file.name) if new.file != old.file else record
    in_store = Plan(edits=() if new.text == old.text else (entry_edit(context, old, new),))
    if new.state is State.ACTIVE:
        record = record._replace(removal=None)
        if not old.is_in_store:  # a masked text that goes back is the lesson from now on
            record = record._replace(written=record.written.rewritten(record.written.source))
    elif not record.removal:
        removal, in_store = take_out(context, old) if old.is_in_store else (Removal(Removed(old.text)), Plan())
        record = record._replace(removal=removal)
    return Plan.of([plan, Plan(edits=tuple(_saving(context, old, record._replace(verdicts=new.verdicts)))), in_store])


def entry_edit(context: Context, old: Entry, new: Entry) -> Edit:
    """The edit from one text to the other, which knows which of several identical entries is meant."""
    edit = Edit(old.path, "entry", old.text, new.text)
    twins = doubles_of(context.snapshot.documents[old.path], edit)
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
        hook=_hook_to_keep(context, lesson),
    )


def _hook_to_keep(context: Context, lesson: AgentLesson) -> str | None:
    index = index_of(context, lesson)
    return lesson.hook if index and may_quote(context, lesson, index.path) else None


def _has_left_a_private_file(context: Context, lesson: AgentLesson) -> bool:
    record = lesson.record
    if record is None or record.path.parent == context.files.shared_records():
        return False
    return record.file != lesson.file.name


def _without_its_former_name(record: Record) -> Record:
    """An id is made from its file's name, and a record's first line has the id."""
    heading = no_verdicts(record.lesson_id, record.path).text.partition("\n")[0]
    reviews = record.verdicts.text.partition("\n")[2]
    return record._replace(verdicts=verdicts_from(f"{heading}\n{reviews}", record.path), former_ids=())


def _masked(context: Context, lesson: AgentLesson, record: Record) -> Record:
    sources = [context.snapshot.documents.get(lesson.path)] if record.removal else []
    if record.removal and record.removal.index_lines:
        sources += every_index(context.snapshot, lesson.file.folder)
    record = masked_record(record, [document.text for document in sources if document])
    return with_masked_verdicts(record, lesson.verdicts.text)


def _saving(context: Context, lesson: AgentLesson, record: Record) -> Iterator[Edit]:
    folder = context.files.records_folder(lesson)
    if folder == context.files.shared_records() and lesson.record and _has_left_a_private_file(context, lesson):
        if record.file == lesson.record.file:  # it still has that file's name and words
            folder = lesson.record.path.parent
        else:
            record = _without_its_former_name(record)
    if folder == context.files.shared_records():
        record = _masked(context, lesson, record)
    text = write_record(record)
    mode = context.files.mode_for_copy(lesson.path)
    before = context.snapshot.documents[lesson.record.path] if lesson.record else None
    if before and before.path.parent == folder:
        yield Edit(before.path, "file", before.text, text.replace("\n", eol_near(before.text, 0)), mode=mode)
        return
    # Two identical twins can be decided at once, and then differ only in their refs.
    stem = slug(f"{lesson.id[:40]} {lesson.written.tag} {lesson.ref.partition('#')[2].partition('.')[2]}", 60)
    paths = (folder / f"{stem}{f'-again-{number}' if number else ''}.md" for number in count())
    yield Edit(next(path for path in paths if not context.files.exists(path)), "file", None, text, mode=mode)
    if before:  # the lesson has since become private, or stopped being so
        yield Edit(before.path, "file", before.text, None)

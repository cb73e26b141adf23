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
    """Whether naming one entry in another's review line would bring a private lesson's ref into the project."""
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
    record = old.record
    if not record or not is_kept:
        record = _as_it_stands(context, old)._replace(written=new.written)
    if new.file != old.file:
        record = record._replace(file=new.file.name)
    in_store = Plan()
    if new.text != old.text:
        in_store = Plan(edits=(entry_edit(context, old, new),))
    if new.state is State.ACTIVE:
        record = record._replace(removal=None)
        if not old.is_in_store:  # a masked text that goes back is the lesson from now on
            record = record._replace(written=record.written.rewritten(record.written.source))
    elif not record.removal:
        if old.is_in_store:
            removal, in_store = take_out(context, old)
        else:
            removal = Removal(Removed(old.text))
            in_store = Plan()
        record = record._replace(removal=removal)
    record = record._replace(verdicts=new.verdicts)
    saving = Plan(edits=tuple(_saving(context, old, record)))
    return Plan.of([plan, saving, in_store])


def entry_edit(context: Context, old: Entry, new: Entry) -> Edit:
    """The edit from one text to the other, which knows which of several identical entries is meant."""
    edit = Edit(old.path, "entry", old.text, new.text)
    doubles = doubles_of(context.snapshot.documents[old.path], edit)
    doubles_above = bisect_left(doubles, old.place.start, key=lambda entry: entry.place.start)
    return edit._replace(twin=doubles_above)  # `twin` is a stored name


def _in_stores(context: Context) -> Iterator[AgentLesson]:
    for document in context.snapshot.documents.values():
        if isinstance(document, StoreDocument):
            yield from document.entries


def _as_it_stands(context: Context, lesson: AgentLesson) -> Record:
    """A record of the lesson as its store has it now. It has no path until it is saved."""
    document = context.snapshot.documents[lesson.path]
    assert isinstance(document, StoreDocument)
    namesakes = (other for other in document.entries if other.id == lesson.id)
    doubles = sum(other.written.tag == lesson.written.tag for other in namesakes) - 1
    return Record(
        path=Path(),
        verdicts=lesson.verdicts,
        file=lesson.file.name,
        lesson_id=lesson.id,
        written=lesson.written,
        line=lesson.place.line,
        lookalikes=lookalikes_of(lesson, _in_stores(context)),
        neighbours=() if lesson.is_whole_file else neighbours_of(lesson, document.entries),
        twins=doubles,  # a stored name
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
    """The record without its former ids, which were made from a private file's name. Its first line had one too."""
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
    """The edits that write a lesson's record in its folder, masked if that folder is shared."""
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
    yield Edit(_free_path(context, lesson, folder), "file", None, text, mode=mode)
    if before:  # the lesson has since become private, or stopped being so
        yield Edit(before.path, "file", before.text, None)


def _free_path(context: Context, lesson: AgentLesson, folder: Path) -> Path:
    # Two doubles can be decided at once, and then differ only in the end of their refs.
    after_hash = lesson.ref.partition("#")[2]
    which_double = after_hash.partition(".")[2]
    stem = slug(f"{lesson.id[:40]} {lesson.written.tag} {which_double}", 60)
    path = folder / f"{stem}.md"
    numbers = count(1)
    while context.files.exists(path):
        path = folder / f"{stem}-again-{next(numbers)}.md"
    return path

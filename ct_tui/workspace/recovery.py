"""Finish or undo a write that was interrupted, without harm to anything that was edited since."""

from functools import partial

from ct_tui.markdown.finding import is_applied, namesakes, was_edited_since
from ct_tui.model.changes import Edit
from ct_tui.model.errors import Refused
from ct_tui.store import writing
from ct_tui.store.journal import Operation
from ct_tui.workspace.writer import Writer


def finish(writer: Writer, operation: Operation) -> None:
    writer.rewrite(partial(edits_to_finish, writer, operation))
    writer.complete(operation)


def take_back(writer: Writer, operation: Operation) -> None:
    writer.rewrite(partial(edits_to_take_back, writer, operation))
    memory = writer.reviewed.load()
    made = (remark for remark in operation.remarks if memory[remark.layer].get(remark.key) == remark.after)
    writer.reviewed.update(tuple(remark.inverse() for remark in made))
    writing.remove_empty_folders(list(operation.folders))
    writer.journal.abandon(operation)


def edits_to_finish(writer: Writer, operation: Operation) -> list[Edit]:
    due = []
    for edit in operation.edits:
        document = writer.document(edit)
        if is_applied(document, edit) or _was_made_and_edited(writer, edit):
            continue
        is_new_entry = (edit.unit, edit.before) == ("block", None) and not _is_moved(operation, edit)
        if is_new_entry and document and namesakes(document, edit.after or ""):
            raise Refused("id-taken-since", path=edit.path)
        due.append(edit)
    return due


def edits_to_take_back(writer: Writer, operation: Operation) -> list[Edit]:
    due = []
    for edit in reversed(operation.edits):
        if writer.is_applied(edit):
            due.append(edit.inverse())
        elif _was_made_and_edited(writer, edit):
            raise Refused("edited-since-interrupted", path=edit.path)
    return due


def _was_made_and_edited(writer: Writer, edit: Edit) -> bool:
    document = writer.document(edit)
    is_untouched = edit.before is not None and is_applied(document, edit.inverse())
    return not is_untouched and was_edited_since(document, edit)


def _is_moved(operation: Operation, edit: Edit) -> bool:
    """An entry that moves keeps its id, whoever else has it."""
    return any(other.unit == "cut" and other.path != edit.path for other in operation.edits)

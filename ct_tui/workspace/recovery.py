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
    # The crash may have come between a file's write and our record of it.
    for path in dict.fromkeys(edit.path for edit in operation.edits):
        writer.losses.wrote(path, [edit for edit in operation.edits if edit.path == path], writer.loader.verbatim(path))
    writer.losses.settle(writer.losses.undone_by(operation.edits), (), operation.edits)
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
        if is_applied(document, edit):
            continue
        is_added = (edit.unit, edit.before) == ("block", None)
        is_moved = is_added and _takes_from_another_file(operation, edit)
        if _was_made_and_edited(writer, edit):
            if is_moved:  # a likeness is not enough to take the original out of its file
                raise Refused("file-changed", path=edit.path)
            continue
        if is_added and not is_moved and document and namesakes(document, edit.after or ""):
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
    return not is_applied(document, edit.inverse()) and was_edited_since(document, edit)


def _takes_from_another_file(operation: Operation, edit: Edit) -> bool:
    return any(other.unit == "cut" and other.path != edit.path for other in operation.edits)

"""Finish or undo a write that was interrupted, without harm to anything that was edited since."""

from functools import partial

from ct_tui.disk import saving
from ct_tui.markdown.locating import is_applied, namesakes, was_edited_since
from ct_tui.model.changes import Edit, Operation, describe
from ct_tui.model.errors import FileError, Refused, because
from ct_tui.model.plans import Plan, Result
from ct_tui.writing.last_writes import LastWrite
from ct_tui.writing.writer import Writer


class Recovery:
    """The operations that began and never ended, and the three ways to deal with them."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._undo_log = writer.undo_log

    def was_interrupted(self) -> bool:
        # Under the lock, since a live writer's record is pending too.
        with saving.locked(self._writer.state):
            return any(self._undo_log.pending())

    def interrupted(self) -> list[Operation]:
        """The operations that never ended. Fails, naming the record, if one of them cannot be read."""
        with saving.locked(self._writer.state):
            return self._pending()

    def recover(self, finish: bool, dry_run: bool = False) -> Result:
        """Finish every interrupted operation, oldest first, or else take each back, newest first."""
        writer = self._writer
        outcomes = []
        with writer.session(dry_run) as warnings:
            pending = self._pending()
            if not dry_run:
                writer.clear_leftovers(edit.path for operation in pending for edit in operation.edits)
            in_order = pending if finish else reversed(pending)
            for operation in in_order:
                outcomes.append(because("finished" if finish else "undone", what=describe(operation)))
                self._recover_one(operation, finish, dry_run)
        outcomes.extend(warnings)
        if not outcomes:
            outcomes.append(because("nothing-to-recover"))
        return Result(Plan(tuple(outcomes)))

    def _recover_one(self, operation: Operation, finish: bool, dry_run: bool) -> None:
        if dry_run:
            # Working out the edits is enough to raise a refusal.
            find_edits = _edits_to_finish if finish else _edits_to_take_back
            find_edits(self._writer, operation)
            return
        try:
            if finish:
                _finish(self._writer, operation)
            else:
                _take_back(self._writer, operation)
        except Refused as error:
            if error.reason.code != "file-changed":
                raise
            raise Refused("changed-since-interrupted", **error.reason.values) from error

    def discard(self, dry_run: bool = False) -> Result:
        """Give up the records that are interrupted or cannot be read, and leave every file as it is."""
        with self._writer.session(dry_run) as warnings:
            pending = self._undo_log.pending().operations
            numbers = sorted([op.number for op in pending] + [record.number for record in self._undo_log.unreadable()])
            if not dry_run:
                edited = [edit.path for operation in pending for edit in operation.edits]
                self._writer.clear_leftovers([*edited, *self._writer.project_reader.snapshot().documents])
                for number in numbers:
                    self._undo_log.discard(number)
        outcome = because("records-discarded", numbers=numbers) if numbers else because("nothing-to-recover")
        return Result(Plan((outcome, *warnings)))

    def _pending(self) -> list[Operation]:
        operations, unreadable = self._undo_log.pending()
        if unreadable:
            raise FileError("cannot-recover", record=unreadable[0].reason)
        return operations


def _finish(writer: Writer, operation: Operation) -> None:
    writer.rewrite(partial(_edits_to_finish, writer, operation))
    # The crash may have come between a file's write and our record of it.
    for path in dict.fromkeys(edit.path for edit in operation.edits):
        edits = [edit for edit in operation.edits if edit.path == path]
        document = writer.project_reader.verbatim(path)
        data = document.text.encode(errors="surrogateescape") if document else None
        last = writer.last_writes.get(path) or LastWrite()
        writer.losses.wrote(path, edits, document, data, last)
    writer.losses.settle(writer.losses.undone_by(operation.edits), (), operation.edits)
    writer.complete(operation)


def _take_back(writer: Writer, operation: Operation) -> None:
    writer.rewrite(partial(_edits_to_take_back, writer, operation))
    reviewed = writer.reviewed.load()
    made = (remark for remark in operation.remarks if reviewed[remark.layer].get(remark.key) == remark.after)
    writer.reviewed.update(tuple(remark.inverse() for remark in made))
    saving.remove_empty_folders(list(operation.folders))
    writer.undo_log.abandon(operation)


def _edits_to_finish(writer: Writer, operation: Operation) -> list[Edit]:
    """The edits of an interrupted operation that are still to be made. Refuses where a later change leaves doubt."""
    due = []
    for edit in operation.edits:
        document = writer.document(edit)
        if is_applied(document, edit):
            continue
        is_added = edit.unit == "block" and edit.before is None
        is_moved = is_added and _takes_from_another_file(operation, edit)
        if _was_made_and_edited(writer, edit):
            if is_moved:  # a likeness is not enough to take the original out of its file
                raise Refused("file-changed", path=edit.path)
            continue
        if is_added and not is_moved and document and namesakes(document, edit.after or ""):
            raise Refused("id-taken-since", path=edit.path)
        due.append(edit)
    return due


def _edits_to_take_back(writer: Writer, operation: Operation) -> list[Edit]:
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

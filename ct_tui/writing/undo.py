"""Undo and redo. An undo is a new operation that applies the inverse of an earlier one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from ct_tui.model.changes import Logged, Operation, describe
from ct_tui.model.errors import FileError, Refused, UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.writing.restoring import Backups
from ct_tui.writing.undo_log import UnreadableOperation
from ct_tui.writing.writer import Intent, Writer


class History:
    """The operations of one project, newest first, and the way back and forth through them."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._undo_log = writer.undo_log
        self._backups = Backups(writer)

    def log(self) -> list[Logged]:
        """The project's operations, newest first."""
        operations = self._undo_log.finished().operations
        in_effect = {operation.number for operation in _replay(operations).in_effect}
        return [Logged(op, op.target is None and op.number not in in_effect) for op in reversed(operations)]

    def next_step_back(self, is_redo: bool) -> datetime | None:
        """When the operation was written that an undo, or a redo, would now reverse."""
        in_effect, undone, latest = _replay(self._undo_log.finished().operations)
        candidates = undone if is_redo else in_effect
        return latest[candidates[-1].number].time if candidates else None

    def last_written(self) -> datetime | None:
        return self._undo_log.last_written()

    def unreadable(self) -> list[UnreadableOperation]:
        return self._undo_log.unreadable()

    def undo(self, number: int | None = None, dry_run: bool = False) -> Result:
        return self._carry_out(partial(self._undo, number), dry_run)

    def redo(self, dry_run: bool = False) -> Result:
        return self._carry_out(self._redo, dry_run)

    def _refuse_to_step_over(self, number: int, unreadable: list[UnreadableOperation]) -> None:
        """Refuse if a later record is unreadable or unfinished: it may be the very decision that the person means."""
        pending = self._undo_log.pending()
        if later := [record for record in unreadable + pending.unreadable if record.number > number]:
            raise FileError("record-in-the-way", record=max(later).reason)
        if any(operation.number > number for operation in pending.operations):
            raise Refused("was-interrupted")

    def _carry_out(self, intend: Callable[[], Intent], dry_run: bool) -> Result:
        """Carry out an undo or redo. If a file has changed since, the refusal names the operation."""
        intended: list[Intent] = []

        def remembering() -> Intent:
            intended.append(intend())
            return intended[-1]

        try:
            return self._writer.carry_out(remembering, dry_run)
        except Refused as error:
            if error.reason.code != "file-changed":
                raise
            intent = intended[-1]
            if not intent.target:
                raise
            raise Refused(f"cannot-{intent.verb}", what=describe(intent.target), **error.reason.values) from error

    def _undo(self, number: int | None) -> Intent:
        """Plan the undo of the operation with this number, or else of the last one that is in effect."""
        operations, unreadable = self._undo_log.finished()
        in_effect, _, latest = _replay(operations)
        if number is None:
            last_number = latest[in_effect[-1].number].number if in_effect else 0
            self._refuse_to_step_over(last_number, unreadable)
        for record in unreadable:
            if record.number == number:
                raise FileError(record.reason.code, **record.reason.values)
        if number is None and not in_effect:
            return Intent(Plan((because("nothing-to-undo"),)), "undo", ())
        target = next((op for op in reversed(in_effect) if number in (None, op.number)), None)
        if target is None:
            if any(op.number == number for op in operations):
                raise Refused("not-undoable", number=number)
            raise UsageError("unknown-operation", number=number)
        if branch := self._writer.losses.branch_with(latest[target.number].edits):
            raise Refused("on-another-branch", what=describe(target), branch=branch)
        return self._reverse(latest[target.number], target, "undo", "undone")

    def _redo(self) -> Intent:
        operations, unreadable = self._undo_log.finished()
        _, undone, latest = _replay(operations)
        last = latest[undone[-1].number] if undone else next(reversed(operations), None)
        self._refuse_to_step_over(last.number if last else 0, unreadable)
        if not undone:
            return Intent(Plan((because("nothing-to-redo"),)), "redo", ())
        return self._reverse(latest[undone[-1].number], undone[-1], "redo", "redone")

    def _reverse(self, last: Operation, target: Operation, verb: str, outcome: str) -> Intent:
        """Plan an undo or redo of `target`, which `last` was the last operation to write."""
        is_redo = verb == "redo"
        if is_redo:
            # A redo starts from the original, since an undo leaves out whatever the tower had already reverted.
            edits = target.edits
            remarks = target.remarks
        else:
            edits = tuple(edit.inverse() for edit in reversed(last.edits))
            remarks = tuple(remark.inverse() for remark in target.remarks)
        if target.verb == "backups":
            restore = target.edits[0] if is_redo else target.edits[0].inverse()
            edits = tuple(self._backups.keeping_additions(restore))
            due = () if self._writer.is_applied(restore) else edits
        else:
            due = tuple(edit for edit in edits if not self._writer.is_applied(edit))
        plan = Plan(
            outcomes=(because(outcome, what=describe(target)),),
            edits=due,
            remembered=remarks,
            subject=target.refs[0] if target.refs else "",
            settles=(*last.reopened, *self._writer.losses.undone_by(edits)),
            reopens=last.settled,
        )
        return Intent(plan, verb, target.refs, target)


class _Standing(NamedTuple):
    """Where a project's decisions stand after all its undos and redos."""

    in_effect: list[Operation]
    undone: list[Operation]  # the decisions that can be redone
    latest: dict[int, Operation]  # by a decision's number, the operation that last wrote it


def _replay(operations: list[Operation]) -> _Standing:
    in_effect: dict[int, Operation] = {}
    undone: dict[int, Operation] = {}
    latest: dict[int, Operation] = {}
    for operation in operations:
        if operation.target is None:
            in_effect[operation.number] = operation
            undone = {}
        elif operation.verb == "undo":
            if operation.target in in_effect:
                undone[operation.target] = in_effect.pop(operation.target)
        elif operation.target in undone:
            in_effect[operation.target] = undone.pop(operation.target)
        latest[operation.target or operation.number] = operation
    return _Standing(list(in_effect.values()), list(undone.values()), latest)

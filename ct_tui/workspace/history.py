"""Undo, redo and recovery. An undo is a new operation that applies the inverse of an earlier one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ct_tui.model.errors import FileError, Reason, Refused, UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.store import writing
from ct_tui.store.journal import Operation, UnreadableRecord
from ct_tui.workspace import recovery
from ct_tui.workspace.backups import Backups
from ct_tui.workspace.writer import Intent, Writer


class Logged(NamedTuple):
    operation: Operation
    undone: bool


def describe(operation: Operation) -> Reason:
    return because("operation", verb=because(f"verb-{operation.verb}"), refs=list(operation.refs))


class History:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._journal = writer, writer.journal
        self.backups = Backups(writer)

    def log(self) -> list[Logged]:
        """Newest first."""
        operations = self._journal.finished().operations
        in_effect = {operation.number for operation in _replay(operations)[0]}
        return [Logged(op, op.target is None and op.number not in in_effect) for op in reversed(operations)]

    def undo(self, number: int | None = None, dry_run: bool = False) -> Result:
        return self._carry_out(partial(self._undo, number), dry_run)

    def redo(self, dry_run: bool = False) -> Result:
        return self._carry_out(self._redo, dry_run)

    def unreadable(self) -> list[UnreadableRecord]:
        return self._journal.finished().unreadable + self._journal.pending().unreadable

    def was_interrupted(self) -> bool:
        # Under the lock, since a live writer's record is pending too.
        with writing.locked(self._writer.state):
            return any(self._journal.pending())

    def interrupted(self) -> list[Operation]:
        """Fails, naming the record, if one that is pending cannot be read."""
        with writing.locked(self._writer.state):
            return self._pending()

    def recover(self, finish: bool, dry_run: bool = False) -> Result:
        outcomes, writer = [], self._writer
        with writer.session(dry_run) as warnings:
            pending = self._pending()
            if not dry_run:
                writer.clear_leftovers(edit.path for operation in pending for edit in operation.edits)
            for operation in pending if finish else reversed(pending):
                outcomes.append(because("finished" if finish else "undone", what=describe(operation)))
                if dry_run:
                    (recovery.edits_to_finish if finish else recovery.edits_to_take_back)(writer, operation)
                    continue
                try:
                    (recovery.finish if finish else recovery.take_back)(writer, operation)
                except Refused as error:
                    if error.reason.code != "file-changed":
                        raise
                    raise Refused("changed-since-interrupted", **error.reason.values) from error
        return Result(Plan((*outcomes, *warnings) or (because("nothing-to-recover"),)))

    def discard(self, dry_run: bool = False) -> Result:
        """Give up the records that are interrupted or cannot be read, and leave every file as it is."""
        with self._writer.session(dry_run) as warnings:
            pending = self._journal.pending().operations
            numbers = sorted([op.number for op in pending] + [record.number for record in self.unreadable()])
            if not dry_run:
                edited = [edit.path for operation in pending for edit in operation.edits]
                self._writer.clear_leftovers([*edited, *self._writer.loader.snapshot().documents])
                for number in numbers:
                    self._journal.discard(number)
        outcome = because("records-discarded", numbers=numbers) if numbers else because("nothing-to-recover")
        return Result(Plan((outcome, *warnings)))

    def _pending(self) -> list[Operation]:
        operations, unreadable = self._journal.pending()
        if unreadable:
            raise FileError("cannot-recover", record=unreadable[0].reason)
        return operations

    def _refuse_to_step_over(self, number: int, unreadable: list[UnreadableRecord]) -> None:
        """What came after this operation may be the very decision that the person means."""
        pending = self._journal.pending()
        if later := [record for record in unreadable + pending.unreadable if record.number > number]:
            raise FileError("record-in-the-way", record=max(later).reason)
        if any(operation.number > number for operation in pending.operations):
            raise Refused("was-interrupted")

    def _carry_out(self, intend: Callable[[], Intent], dry_run: bool) -> Result:
        intended: list[Intent] = []

        def remembering() -> Intent:
            intended.append(intend())
            return intended[-1]

        try:
            return self._writer.carry_out(remembering, dry_run)
        except Refused as error:
            if error.reason.code != "file-changed" or not (target := intended[-1].target):
                raise
            raise Refused(f"cannot-{intended[-1].verb}", what=describe(target), **error.reason.values) from error

    def _undo(self, number: int | None) -> Intent:
        operations, unreadable = self._journal.finished()
        in_effect, _, latest = _replay(operations)
        if number is None:
            self._refuse_to_step_over(latest[in_effect[-1].number].number if in_effect else 0, unreadable)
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
        operations, unreadable = self._journal.finished()
        _, undone, latest = _replay(operations)
        last = latest[undone[-1].number] if undone else next(reversed(operations), None)
        self._refuse_to_step_over(last.number if last else 0, unreadable)
        if not undone:
            return Intent(Plan((because("nothing-to-redo"),)), "redo", ())
        return self._reverse(latest[undone[-1].number], undone[-1], "redo", "redone")

    def _reverse(self, last: Operation, target: Operation, verb: str, outcome: str) -> Intent:
        # A redo starts from the original, since an undo leaves out whatever the tower had already reverted.
        edits = target.edits if verb == "redo" else tuple(edit.inverse() for edit in reversed(last.edits))
        remarks = target.remarks if verb == "redo" else tuple(remark.inverse() for remark in target.remarks)
        if target.verb == "backups":
            restore = target.edits[0] if verb == "redo" else target.edits[0].inverse()
            edits = tuple(self.backups.keeping_additions(restore))
            due = () if self._writer.is_applied(restore) else edits
        else:
            due = tuple(edit for edit in edits if not self._writer.is_applied(edit))
        plan = Plan((because(outcome, what=describe(target)),), due, remarks, subject="".join(target.refs[:1]))
        plan = plan._replace(settles=(*last.reopened, *self._writer.losses.undone_by(edits)), reopens=last.settled)
        return Intent(plan, verb, target.refs, target)


def _replay(operations: list[Operation]) -> tuple[list[Operation], list[Operation], dict[int, Operation]]:
    """The decisions in effect, those that can be redone, and the operation that last wrote each."""
    in_effect: dict[int, Operation] = {}
    undone: dict[int, Operation] = {}
    latest: dict[int, Operation] = {}
    for operation in operations:
        if operation.target is None:
            in_effect[operation.number], undone = operation, {}
        else:
            source, destination = (in_effect, undone) if operation.verb == "undo" else (undone, in_effect)
            if operation.target in source:
                destination[operation.target] = source.pop(operation.target)
        latest[operation.target or operation.number] = operation
    return list(in_effect.values()), list(undone.values()), latest

"""Undo, redo and recovery. An undo is a new operation that applies the inverse of an earlier one."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.store import writing
from ct_tui.store.journal import Operation
from ct_tui.workspace.writer import Intent, Writer


class Logged(NamedTuple):
    operation: Operation
    undone: bool


def describe(operation: Operation) -> Reason:
    return because("operation", verb=because(f"verb-{operation.verb}"), refs=list(operation.refs))


class History:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._journal = writer, writer.journal

    def log(self) -> list[Logged]:
        """Newest first."""
        operations = self._journal.finished()
        in_effect = {operation.number for operation in _replay(operations)[0]}
        return [Logged(op, op.target is None and op.number not in in_effect) for op in reversed(operations)]

    def undo(self, number: int | None = None, dry_run: bool = False) -> Result:
        return self._carry_out(partial(self._undo, number), dry_run)

    def redo(self, dry_run: bool = False) -> Result:
        return self._carry_out(self._redo, dry_run)

    def interrupted(self) -> list[Operation]:
        # Under the lock, since a live writer's record is pending too.
        with writing.locked(self._writer.state):
            return self._journal.pending()

    def recover(self, finish: bool, dry_run: bool = False) -> Result:
        outcomes, writer = [], self._writer
        with nullcontext() if dry_run else writing.locked(writer.state):
            pending = self._journal.pending()
            for operation in pending if finish else reversed(pending):
                outcomes.append(because("finished" if finish else "undone", what=describe(operation)))
                if dry_run:
                    continue
                if finish:
                    writer.rewrite([edit for edit in operation.edits if not writer.is_applied(edit)])
                    writer.complete(operation)
                else:
                    writer.rewrite([edit.inverse() for edit in reversed(operation.edits) if writer.is_applied(edit)])
                    memory = writer.reviewed.load()
                    made = (r for r in operation.remarks if memory[r.layer].get(r.key) == r.after)
                    writer.reviewed.update(tuple(remark.inverse() for remark in made))
                    writing.remove_empty_folders(list(operation.folders))
                    self._journal.abandon(operation)
        return Result(Plan(tuple(outcomes) or (because("nothing-to-recover"),)))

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
        operations = self._journal.finished()
        in_effect, _, latest = _replay(operations)
        if number is None and not in_effect:
            return Intent(Plan((because("nothing-to-undo"),)), "undo", ())
        target = next((op for op in reversed(in_effect) if number in (None, op.number)), None)
        if target is None:
            if any(op.number == number for op in operations):
                raise Refused("not-undoable", number=number)
            raise UsageError("unknown-operation", number=number)
        return self._reverse(latest[target.number], target, "undo", "undone")

    def _redo(self) -> Intent:
        _, undone, latest = _replay(self._journal.finished())
        if not undone:
            return Intent(Plan((because("nothing-to-redo"),)), "redo", ())
        return self._reverse(latest[undone[-1].number], undone[-1], "redo", "redone")

    def _reverse(self, last: Operation, target: Operation, verb: str, outcome: str) -> Intent:
        # A redo starts from the original, since an undo leaves out whatever the tower had already reverted.
        edits = target.edits if verb == "redo" else tuple(edit.inverse() for edit in reversed(last.edits))
        remarks = target.remarks if verb == "redo" else tuple(remark.inverse() for remark in target.remarks)
        due = tuple(edit for edit in edits if not self._writer.is_applied(edit))
        plan = Plan((because(outcome, what=describe(target)),), due, remarks, subject="".join(target.refs[:1]))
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

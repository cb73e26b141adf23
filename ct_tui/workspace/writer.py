"""Carry out a plan: journal first, then each file, and start again if someone else wrote meanwhile."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.finding import is_applied
from ct_tui.markdown.splice import splice
from ct_tui.model.changes import Edit, FileChange
from ct_tui.model.errors import CtError, FileError
from ct_tui.model.plans import Plan, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.store import writing
from ct_tui.store.guard import writable_target
from ct_tui.store.journal import Journal, Operation
from ct_tui.store.loader import Loader
from ct_tui.store.state import Reviewed, journal_dir

_ATTEMPTS = 8


class Intent(NamedTuple):
    """A plan, and how the journal will describe it."""

    plan: Plan
    verb: str
    refs: tuple[str, ...]
    target: Operation | None = None


class Writer:
    def __init__(self, loader: Loader, reviewed: Reviewed, state: Path, clock: Callable[[], datetime]) -> None:
        self.loader, self.reviewed, self.state = loader, reviewed, state
        self._clock, self._roots = clock, loader.roots
        self.journal = Journal(journal_dir(state, self._roots))

    def carry_out(self, intend: Callable[[], Intent], dry_run: bool = False) -> Result:
        with nullcontext() if dry_run else writing.locked(self.state):
            for attempt in range(_ATTEMPTS):
                writing.wait_while_empty(self._roots.learnings)
                intent = intend()
                files, edits = self._splice(intent.plan.edits)
                result = Result(intent.plan._replace(edits=edits), files)
                targets = [writable_target(file.path, self._roots) for file in files]
                if dry_run or not (files or intent.plan.remarks or intent.target):
                    return result
                with suppress(writing.Conflict):
                    return result._replace(operation=self._commit(intent, result, targets))
                time.sleep(0.01 * attempt)
        raise FileError("busy", path=files[0].path)

    def settled(self) -> Snapshot:
        """The files once nobody seems to be in the middle of saving them."""
        writing.wait_while_empty(self._roots.learnings)
        return self.loader.snapshot()

    def is_applied(self, edit: Edit) -> bool:
        return is_applied(self.loader.document(edit.path), edit)

    def _splice(self, edits: tuple[Edit, ...]) -> tuple[tuple[FileChange, ...], tuple[Edit, ...]]:
        """Files in the order of their last edits, so that a destination is written before its source is marked."""
        by_path: dict[Path, list[Edit]] = {}
        for edit in edits:
            by_path[edit.path] = by_path.pop(edit.path, [])
            by_path[edit.path].append(edit)
        files, placed = [], []
        for path, group in by_path.items():
            before = self.loader.document(path)
            after, done = splice(before, group, partial(self.loader.parse, path))
            files.append(FileChange(path, before.text if before else None, after.text if after else None))
            placed += done
        return tuple(files), tuple(placed)

    def _commit(self, intent: Intent, result: Result, targets: list[Path]) -> int:
        created = [target for target, file in zip(targets, result.files, strict=True) if file.before is None]
        folders = list(dict.fromkeys(folder for target in created for folder in writing.missing_folders(target)))
        operation = Operation(
            number=self.journal.next_number(),
            time=self._clock(),
            project=self._roots.folder,
            verb=intent.verb,
            refs=intent.refs,
            edits=result.plan.edits,
            remarks=result.plan.remarks,
            folders=tuple(folders),
            target=intent.target.number if intent.target else None,
        )
        self.journal.begin(operation)
        written: list[Path] = []
        try:
            writing.make_folders(folders)
            for target, file in zip(targets, result.files, strict=True):
                self._swap(target, file)
                written.append(file.path)
        except (writing.Conflict, FileError) as error:
            self._roll_back(operation, written, error)
            raise
        self.complete(operation)
        if intent.target and intent.verb == "undo":
            writing.remove_empty_folders(list(intent.target.folders))
        return operation.number

    def complete(self, operation: Operation) -> None:
        try:
            self.reviewed.update(operation.remarks)
            self.journal.finish(operation)
        except FileError as error:
            raise FileError("interrupted", cause=error.reason) from error

    def rewrite(self, edits: list[Edit]) -> None:
        """Apply edits outside the journal, for an operation that is already in it."""
        for path in dict.fromkeys(edit.path for edit in edits):
            for attempt in range(_ATTEMPTS):
                (file,), _ = self._splice(tuple(edit for edit in edits if edit.path == path))
                target = writable_target(path, self._roots)
                writing.make_folders(writing.missing_folders(target))
                with suppress(writing.Conflict):
                    self._swap(target, file)
                    break
                time.sleep(0.01 * attempt)
            else:
                raise FileError("busy", path=path)

    def _swap(self, target: Path, file: FileChange) -> None:
        writing.swap(target, self.loader.encode(file.path, file.before), self.loader.encode(file.path, file.after))

    def _roll_back(self, operation: Operation, written: list[Path], cause: Exception) -> None:
        try:
            self.rewrite([edit.inverse() for edit in reversed(operation.edits) if edit.path in written])
        except CtError as error:
            # The record stays pending, and recovery will offer to finish or undo it.
            raise FileError("interrupted", cause=(cause if isinstance(cause, CtError) else error).reason) from error
        writing.remove_empty_folders(list(operation.folders))
        self.journal.abandon(operation)

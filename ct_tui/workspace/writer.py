"""Carry out a plan: journal first, then each file, and start again if someone else wrote meanwhile."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ct_tui.actions.context import Context
from ct_tui.actions.verbs import VERBS
from ct_tui.changes import Decision, Edit, FileChange, Plan, Result
from ct_tui.errors import CtError, FileError, Refused
from ct_tui.markdown.splice import is_applied, splice
from ct_tui.model import Entry
from ct_tui.snapshot import Snapshot
from ct_tui.store import writing
from ct_tui.store.guard import writable_target
from ct_tui.store.journal import Journal, Operation
from ct_tui.store.learnings import Loader
from ct_tui.store.state import Reviewed, journal_dir
from ct_tui.workspace.surroundings import Surroundings

_ATTEMPTS = 8
_OWN_EDITS_KEPT = 256


class Intent(NamedTuple):
    """A plan, and how the journal will describe it."""

    plan: Plan
    verb: str
    refs: tuple[str, ...]
    target: Operation | None = None


class Writer:
    def __init__(
        self, loader: Loader, around: Surroundings, reviewed: Reviewed, state: Path, clock: Callable[[], datetime]
    ) -> None:
        self.loader, self.reviewed, self.state = loader, reviewed, state
        self._around, self._clock, self._roots = around, clock, loader.roots
        self.journal = Journal(journal_dir(state, self._roots))
        self._own_edits: dict[str, str] = {}

    def decide(self, decision: Decision, dry_run: bool = False) -> Result:
        return self.carry_out(partial(self._plan, decision), dry_run)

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

    def is_applied(self, edit: Edit) -> bool:
        return is_applied(self.loader.document(edit.path), edit)

    def _plan(self, decision: Decision) -> Intent:
        snapshot = self.loader.snapshot()
        found = {entry.ref: entry for entry in (self._as_seen(snapshot, entry) for entry in decision.entries)}
        into = decision.into and self._as_seen(snapshot, decision.into)
        context = Context(self._roots, snapshot, self.reviewed.load(), self._clock().date(), self._around)
        plan = VERBS[decision.verb](context, decision._replace(entries=tuple(found.values()), into=into))
        named = [outcome.values["ref"] for outcome in plan.outcomes if "ref" in outcome.values]
        return Intent(plan, decision.verb, tuple(found or named[: 1 if plan.subject else None]))

    def _as_seen(self, snapshot: Snapshot, seen: Entry) -> Entry:
        """The entry with the text that the person saw, or that our own last decisions made of it."""
        document = snapshot.documents.get(seen.path) or self.loader.document(seen.path)
        text = seen.text
        for _ in range(_ATTEMPTS):
            if document and text in document.by_text:
                namesakes = chain([snapshot.by_ref.get(seen.ref)], snapshot.with_id(seen.id))
                return next(entry for entry in namesakes if entry and (entry.path, entry.text) == (seen.path, text))
            text = self._own_edits.get(text, text)
        now = next((entry for entry in snapshot.with_id(seen.id) if entry.key == seen.key), None)
        if now is None:
            raise Refused("entry-gone", ref=seen.ref)
        raise Refused("entry-changed", ref=seen.ref, text=now.text)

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
        self._own_edits |= {e.before: e.after for e in operation.edits if e.unit == "entry" and e.before and e.after}
        self._own_edits = dict(list(self._own_edits.items())[-_OWN_EDITS_KEPT:])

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

"""Carry out a plan: journal first, then each file, and start again if someone else wrote meanwhile."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk import access, reading, saving
from ct_tui.markdown.locating import is_applied
from ct_tui.markdown.splicing import splice
from ct_tui.model.changes import IN_BLOCK, MERGED, Edit, FileChange, Operation
from ct_tui.model.errors import CtError, FileError, Reason, Refused, because
from ct_tui.model.plans import Plan, Result
from ct_tui.model.snapshot import Document, Snapshot
from ct_tui.stores.agents.moved import forget_place, note_place
from ct_tui.writing.guard import writable_target
from ct_tui.writing.last_writes import LastWrite
from ct_tui.writing.loss_watch import LossWatch
from ct_tui.writing.project_reader import FileReading, ProjectReader
from ct_tui.writing.reviewed import ReviewedTextStore
from ct_tui.writing.secret_guard import VERBS_THAT_COPY_NOTHING, require_no_new_secret
from ct_tui.writing.settling import SAVE_SECONDS, Ending, stamp_of
from ct_tui.writing.swapping import Conflict, Swap, Unfinished, clear_leftovers
from ct_tui.writing.undo_log import UndoLog, undo_log_folder

_ATTEMPTS = 8


class Intent(NamedTuple):
    """A plan, and how the journal will describe it."""

    plan: Plan
    verb: str
    refs: tuple[str, ...]
    target: Operation | None = None


class _Rewrite(NamedTuple):
    """One file's part of a plan, checked and ready to write."""

    change: FileChange
    target: Path
    edits: list[Edit]
    found: FileReading
    data: bytes | None
    document: Document | None


class Writer:
    """Writes plans to a project's files, under our lock and through the undo journal."""

    def __init__(
        self, project_reader: ProjectReader, reviewed: ReviewedTextStore, losses: LossWatch, state: Path
    ) -> None:
        self.project_reader = project_reader
        self.reviewed = reviewed
        self.losses = losses
        self.state = state
        self._clock = project_reader.clock
        self._roots = project_reader.roots
        self._records = project_reader.stores.records
        self.undo_log = UndoLog(undo_log_folder(state, self._roots))
        self.copies = losses.copies
        self.last_writes = losses.last_writes
        self._warnings: list[Reason] = []

    def carry_out(self, intend: Callable[[], Intent], dry_run: bool = False) -> Result:
        """Write the plan that `intend` makes. It is called again each time that someone else wrote meanwhile."""
        with self.session(dry_run) as warnings:
            for attempt in range(_ATTEMPTS):
                with self.project_reader.holding():
                    intent = intend()
                    rewrites = self._prepare(intent.plan.edits)
                    self._keep_secrets_out(intent.verb, rewrites)
                    plan = intent.plan._replace(edits=tuple(edit for each in rewrites for edit in each.edits))
                    files = tuple(each.change for each in rewrites)
                    if dry_run or not (files or plan.remembered or plan.settles or intent.target):
                        return Result(plan, files)
                    if self.losses.record_new([file.path for file in files]):
                        continue  # the plan may have given out the id of an entry that was lost
                    with suppress(Conflict):
                        number = self._commit(intent._replace(plan=plan), rewrites)
                        return Result(plan._replace(outcomes=(*plan.outcomes, *warnings)), files, number)
                self._clock.sleep(0.01 * attempt)
            raise FileError("busy", path=files[0].path)

    @contextmanager
    def session(self, dry_run: bool = False) -> Iterator[list[Reason]]:
        """Holds our lock, and gathers what the person has to be told even if the write then fails."""
        lock = nullcontext() if dry_run else saving.locked(self.state)
        with lock:
            warnings: list[Reason] = []
            self._warnings = warnings
            if not dry_run:
                self.losses.record_new()
                access.close_tree(self._records.private_root)  # earlier releases left it open
            try:
                yield warnings
            except CtError as error:
                if not warnings:
                    raise
                raise FileError("failed-after-rescue", cause=error.reason, warning=warnings[-1]) from error

    def settled(self) -> Snapshot:
        """The files once nobody seems to be in the middle of saving them."""
        with self.project_reader.holding():
            return self.project_reader.snapshot()

    def document(self, edit: Edit) -> Document | None:
        if edit.unit == "file":
            return self.project_reader.verbatim(edit.path)
        return self.project_reader.document(edit.path)

    def is_applied(self, edit: Edit) -> bool:
        return is_applied(self.document(edit), edit)

    def rewrite(self, due: Callable[[], Iterable[Edit]]) -> None:
        """Apply edits outside the journal, for an operation that is already in it. All are checked before any."""
        for attempt in range(_ATTEMPTS):
            with self.project_reader.holding(), suppress(Conflict):
                rewrites = self._prepare(due())
                self.losses.record_new([rewrite.change.path for rewrite in rewrites])
                for rewrite in rewrites:
                    saving.make_folders(saving.missing_folders(rewrite.target), self._records.private_root)
                    self._swap(rewrite)
                return
            self._clock.sleep(0.01 * attempt)
        raise FileError("busy", path=rewrites[0].change.path)

    def complete(self, operation: Operation) -> None:
        try:
            self.reviewed.update(operation.remarks)
            self.losses.settle(operation.settled, operation.reopened, operation.edits)
            self.undo_log.finish(operation)
        except FileError as error:
            raise FileError("interrupted", cause=error.reason) from error

    def clear_leftovers(self, paths: Iterable[Path]) -> None:
        for path in set(paths):
            with suppress(CtError):
                target = writable_target(path, self.project_reader.stores, holds_our_block=True)
                clear_leftovers(target, partial(self._keep, path))

    def _prepare(self, edits: Iterable[Edit]) -> list[_Rewrite]:
        """Each file's rewrite, in the order of their last edits, so that a destination is written before its source."""
        by_path: dict[Path, list[Edit]] = {}
        for edit in edits:
            by_path[edit.path] = by_path.pop(edit.path, [])  # moves the file to the end
            by_path[edit.path].append(edit)
        has_closed_source = any(
            access.is_closed(path) for path in by_path if self.project_reader.stores.tower.owns(path)
        )
        return [self._prepare_file(path, self._with_mode(group, has_closed_source)) for path, group in by_path.items()]

    def _keep_secrets_out(self, verb: str, rewrites: list[_Rewrite]) -> None:
        if verb in VERBS_THAT_COPY_NOTHING:
            return
        learnings = next((each.change.before for each in rewrites if each.change.path == self._roots.learnings), None)
        for rewrite in rewrites:
            path = rewrite.change.path
            if path == self._roots.stories:
                require_no_new_secret(rewrite.change, rewrite.edits, moved_from=learnings or "")
            elif not self._records.is_private(path):
                require_no_new_secret(rewrite.change, rewrite.edits)

    def _with_mode(self, edits: list[Edit], has_closed_source: bool) -> list[Edit]:
        """The edits of one file, with the mode that it is to have if that is not the one that it has."""
        first = edits[0]
        path = first.path
        mode = first.mode
        if self._records.is_private(path):
            mode = access.OWNER_ONLY
        elif first.unit == "file" and first.after is None:
            mode = access.mode_of(path)
        elif mode is None and not os.path.lexists(path):
            is_towers = any(map(path.is_relative_to, (self._roots.folder, self._roots.global_dir)))
            mode = access.OWNER_ONLY if has_closed_source and is_towers else None
        return [first._replace(mode=mode), *edits[1:]]

    def _prepare_file(self, path: Path, edits: list[Edit]) -> _Rewrite:
        """Check that a file may be written, and work out its bytes after these edits."""
        stores = self.project_reader.stores
        is_whole_file = edits[0].unit == "file"
        is_in_block = all(edit.section == IN_BLOCK for edit in edits)
        named = stores.published_by_name(self.project_reader.last_snapshot()) if is_whole_file else []
        is_merge = is_whole_file and edits[0].section == MERGED
        holds_our_block = is_in_block or is_merge or any(each.path == path for each in named)
        target = writable_target(path, stores, is_link=bool(edits[0].link), holds_our_block=holds_our_block)
        before = self.document(edits[0])
        notices = before.notices if before else ()
        for notice in notices:
            if notice.reason.code == "merge-conflict" and not is_merge:
                raise Refused("unresolved-merge", path=path, line=notice.line)
        after, placed = splice(before, edits, partial(self.project_reader.parse, path))
        found = self.project_reader.reading(path)
        # Only a whole file that is put back as it was may hold bytes that are not UTF-8.
        errors = "surrogateescape" if is_whole_file else "strict"
        data = after.text.encode(errors=errors) if after else None
        if data and len(data) > reading.LIMIT_MIB << 20:
            raise FileError("would-be-too-large", path=path, limit=reading.LIMIT_MIB)
        change = FileChange(path, before.text if before else None, after.text if after else None)
        return _Rewrite(change=change, target=target, edits=placed, found=found, data=data, document=after)

    def _commit(self, intent: Intent, rewrites: list[_Rewrite]) -> int:
        """Journal the operation, write its files and return its number. If a file fails, the others are rolled back."""
        created = [rewrite.target for rewrite in rewrites if rewrite.change.before is None]
        folders = list(dict.fromkeys(folder for target in created for folder in saving.missing_folders(target)))
        mended = (lost for each in rewrites for lost in self.losses.mended_in(each.change.path, each.document))
        operation = Operation(
            number=self.undo_log.next_number(),
            time=self._clock.now(),
            project=self._roots.folder,
            verb=intent.verb,
            refs=intent.refs,
            edits=intent.plan.edits,
            remarks=intent.plan.remembered,
            folders=tuple(folders),
            target=intent.target.number if intent.target else None,
            settled=tuple(dict.fromkeys([*intent.plan.settles, *mended])),
            reopened=intent.plan.reopens,
        )
        self.undo_log.begin(operation)
        written: list[Path] = []
        try:
            saving.make_folders(folders, self._records.private_root)
            for rewrite in rewrites:
                self._swap(rewrite)
                written.append(rewrite.change.path)
        except Unfinished:
            raise
        except (Conflict, CtError) as error:
            self._roll_back(operation, written, error)
            raise
        self.complete(operation)
        self._note_where_records_belong(written)
        self._warn_of_stale_copy(written)
        if intent.target and intent.verb == "undo":
            saving.remove_empty_folders(list(intent.target.folders))
        return operation.number

    def _note_where_records_belong(self, written: list[Path]) -> None:
        """After a write to private records, note the project's place, so that they are found if it moves."""
        if not any(map(self._records.is_private, written)) or self._roots.is_memory_folder:
            return
        if self._records.private_files():
            note_place(self._records.private_root, self._roots.project)
        else:
            forget_place(self._records.private_root, self._roots.project)

    def _warn_of_stale_copy(self, written: list[Path]) -> None:
        if not any(path.is_relative_to(self._roots.folder) for path in written):
            return
        if stale := self.project_reader.stores.tower.stale_copy:
            self._warnings.append(stale)

    def _swap(self, rewrite: _Rewrite) -> None:
        """Replace one file, and record how we left it."""
        path = rewrite.change.path
        found = rewrite.found
        document = rewrite.document
        if link := rewrite.edits[0].link:
            saving.change_link(rewrite.target, link, is_wanted=document is not None)
            self.project_reader.wrote(path, None, None)
            return
        last = self.last_writes.get(path) or LastWrite()
        outside_at = last.outside_at
        if found.status and stamp_of(found.status) != last.stamp:
            outside_at = found.status.st_mtime
        is_in_use = self._clock.time() - outside_at < SAVE_SECONDS
        mode = rewrite.edits[0].mode
        if found.data is None and mode is None and rewrite.edits[0].unit == "file":
            mode = last.mode
        mode_before = access.mode_of(path)
        swap = Swap(
            rewrite.target,
            expected=found.data,
            wanted=rewrite.data,
            keep=partial(self._keep, path),
            is_cut_short=partial(self.project_reader.saves.is_cut_short, path),
            is_in_use=is_in_use,
            clock=self._clock,
            mode=mode,
        )
        swap.run()
        if swap.warning:
            self._warnings.append(swap.warning)
        if rewrite.edits[0].unit != "file" or document is None:  # a whole file is read like anyone else's
            self.project_reader.wrote(path, rewrite.data, document)
        ending = Ending.of(document, len(rewrite.data or b"")) if document else Ending()
        if swap.is_in_use and not is_in_use:  # someone appended while we wrote
            outside_at = self._clock.time()
        last = last._replace(mode=access.mode_of(path) if document else mode_before)
        last = last._replace(stamp=stamp_of(swap.written), ending=ending, outside_at=outside_at)
        self.losses.wrote(path, rewrite.edits, document, rewrite.data, last)

    def _keep(self, path: Path, content: Path | bytes, rescued: bool = False, size: int | None = None) -> None:
        number = self.copies.keep(path, content, self._clock.now(), rescued, size)
        if rescued:
            self._warnings.append(because("copy-rescued", path=path, number=number))

    def _roll_back(self, operation: Operation, written: list[Path], cause: Exception) -> None:
        inverses = [edit.inverse() for edit in reversed(operation.edits) if edit.path in written]
        try:
            self.rewrite(lambda: [edit for edit in inverses if not self.is_applied(edit)])
        except CtError as error:
            # The record stays pending, and recovery will offer to finish or undo it.
            raise FileError("interrupted", cause=(cause if isinstance(cause, CtError) else error).reason) from error
        saving.remove_empty_folders(list(operation.folders))
        self.undo_log.abandon(operation)

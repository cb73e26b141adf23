"""The whole copies, and bringing back what someone else's save took away."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from ct_tui.model.changes import Edit, WholeCopy
from ct_tui.model.errors import FileError, UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.store import writing
from ct_tui.store.last_writes import LastWrite
from ct_tui.store.loader import lost_most
from ct_tui.workspace.losses import ErasedEntry, Losses, ShrunkFile, erased_from
from ct_tui.workspace.writer import Intent, Writer


class Backups:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._loader, self._last_writes = writer, writer.loader, writer.last_writes

    def copies(self) -> list[WholeCopy]:
        """Of this project's files and the global ones, newest first."""
        return self._writer.copies.under(self._loader.roots.folder, self._loader.roots.global_dir)

    def restore(self, number: int, dry_run: bool = False, shown: Result | None = None) -> Result:
        """Given the preview that was `shown`, it refuses if the file has changed since."""
        return self._writer.carry_out(partial(self._restoring, number, shown), dry_run)

    def losses(self, snapshot: Snapshot) -> Losses:
        self._keep_what_was_seen()
        shrunk: list[ShrunkFile] = []
        erased: list[ErasedEntry] = []
        unread = {notice.path for notice in snapshot.notices if notice.unreadable}
        for path in {self._loader.roots.learnings, *snapshot.documents} - unread:
            last, document = self._last_writes.get(path) or LastWrite(), snapshot.documents.get(path)
            now = len(document.entries) if document else 0
            if lost_most(last.entries, now):
                shrunk.append(ShrunkFile(path, last.entries, now, self._last_copy(path)))
            elif document:
                erased += erased_from(snapshot, document, last.additions, self._writer.clock())
        return Losses(tuple(sorted(shrunk)), tuple(sorted(erased, key=lambda entry: entry.entry_id)))

    def plan_putting_back(self, snapshot: Snapshot) -> Plan:
        erased = self.losses(snapshot).erased
        refs = tuple(entry.entry_id for entry in erased)
        outcomes = tuple(because("entry-put-back", ref=ref) for ref in refs)
        return Plan(outcomes, tuple(entry.edit for entry in erased), refs=refs)

    def put_back_erased(self, dry_run: bool = False) -> Result:
        def intend() -> Intent:
            plan = self.plan_putting_back(self._loader.snapshot())
            return Intent(plan if plan.edits else Plan((because("nothing-erased"),)), "reapply", plan.refs)

        return self._writer.carry_out(intend, dry_run)

    def accept(self, losses: Losses) -> None:
        """They were meant, so they are not reported again."""
        with writing.locked(self._writer.state):
            for file in losses.shrunk:
                if last := self._last_writes.get(file.path):
                    self._last_writes.put(file.path, last._replace(entries=file.now, additions=()))
            for _, edit in losses.erased:
                if last := self._last_writes.get(edit.path):
                    others = tuple(addition for addition in last.additions if addition.text != edit.after)
                    self._last_writes.put(edit.path, last._replace(additions=others))

    def _restoring(self, number: int, shown: Result | None) -> Intent:
        copy = next((copy for copy in self.copies() if copy.number == number), None)
        if copy is None or (data := self._writer.copies.read(copy)) is None:
            raise UsageError("unknown-backup", number=number)
        document, text = self._loader.verbatim(copy.path), data.decode(errors="surrogateescape")
        before = shown.files[0].before if shown and shown.files else document.text if document else None
        if before == text:
            return Intent(Plan((because("backup-is-current", number=number, path=copy.path),)), "backups", ())
        outcome = because("backup-restored", number=number, path=copy.path)
        return Intent(Plan((outcome,), (Edit(copy.path, "file", before, text),)), "backups", (copy.path.name,))

    def _last_copy(self, path: Path) -> WholeCopy | None:
        size = len(self._loader.reading(path).data or b"")
        return next((copy for copy in self.copies() if copy.path == path and copy.size > size), None)

    def _keep_what_was_seen(self) -> None:
        """The version that the dashboard last showed is newer than any copy that a decision made."""
        while self._loader.shrunk and not self._writer.is_writing:
            path, shrinkage = self._loader.shrunk.popitem()
            with suppress(FileError), writing.locked(self._writer.state):
                if self._loader.saves.is_ours(path, self._loader.reading(path).status):
                    continue  # another ct-tui was archiving, and has since said so
                self._writer.copies.keep(path, shrinkage.data, self._writer.clock(), rescued=True)
                last = self._last_writes.get(path) or LastWrite()
                self._last_writes.put(path, last._replace(entries=shrinkage.entries))

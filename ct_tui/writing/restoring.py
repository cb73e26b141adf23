"""List the whole copies, and bring one back."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ct_tui.markdown.locating import says_the_same
from ct_tui.markdown.scan import eol_near, replace_spans
from ct_tui.model.changes import Edit, WholeCopy
from ct_tui.model.errors import UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.writing.writer import Intent, Writer


class Backups:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._project_reader = writer.project_reader

    def copies(self) -> list[WholeCopy]:
        """The whole copies of this project's files and of the global ones, newest first."""
        roots = self._project_reader.roots
        named = self._project_reader.stores.published_by_name(self._project_reader.last_snapshot())
        published = [each.path for each in (*roots.destinations, *named)]

        def is_ours(path: Path) -> bool:
            return (
                any(map(path.is_relative_to, roots.tower_folders))
                or path in published
                or bool(self._project_reader.stores.other_owner(path))
            )

        return self._writer.copies.where(is_ours)

    def restore(self, number: int, dry_run: bool = False, shown: Result | None = None) -> Result:
        """Bring back the whole copy of this number. Refuses if the file has changed since the preview was `shown`."""
        return self._writer.carry_out(partial(self._restoring, number, shown), dry_run)

    def keeping_additions(self, edit: Edit) -> Iterator[Edit]:
        """The undo or redo of a restore, changed so that it keeps whatever has only been added to the file since."""
        document = self._project_reader.verbatim(edit.path)
        was = edit.before
        if edit.unit != "file" or document is None or was is None or document.text == was:
            yield edit
        elif document.text.startswith(was):
            wanted = edit.after or ""
            tail = document.text[len(was) :]
            gap = eol_near(tail, 0) if wanted and not wanted.endswith("\n") else ""
            yield edit._replace(before=document.text, after=wanted + gap + tail)
        else:
            known = self._project_reader.parse_other_version(edit.path, was).by_id
            added = [entry for entry in document.entries if entry.id not in known]
            spans = ((entry.place.start, entry.place.start + len(entry.text), "") for entry in added)
            if not says_the_same(replace_spans(document.text, spans), was):
                yield edit  # which the writer refuses, since the file has changed
                return
            yield edit._replace(before=document.text)
            for entry in added:
                yield Edit(edit.path, "block", None, entry.text, section=entry.place.section)

    def _restoring(self, number: int, shown: Result | None) -> Intent:
        copy = next((copy for copy in self.copies() if copy.number == number), None)
        data = self._writer.copies.read(copy) if copy else None
        if copy is None or data is None:
            raise UsageError("unknown-backup", number=number)
        document = self._project_reader.verbatim(copy.path)
        text = data.decode(errors="surrogateescape")
        current = document.text if document else None
        before = shown.files[0].before if shown and shown.files else current
        if before == text:
            outcome = because("backup-is-current", number=number, path=copy.path)
            return Intent(Plan((outcome,)), verb="backups", refs=())
        outcome = because("backup-restored", number=number, path=copy.path)
        edit = Edit(copy.path, "file", before, text)
        return Intent(Plan((outcome,), (edit,)), verb="backups", refs=(copy.path.name,))

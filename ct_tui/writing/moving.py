"""Bring a project's past to its new place: its private records, undo history, sprint and dismissals."""

import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ct_tui.disk import access, saving
from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import cause_of, read_bytes, read_text
from ct_tui.model.changes import ReviewedTextChange
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, Refused
from ct_tui.stores.agents.grammar.journal_list import LIST_FILE, listed_in, lists, with_listed
from ct_tui.stores.agents.grammar.record import read_record
from ct_tui.stores.agents.moved import forget_place, note_place
from ct_tui.stores.agents.record_folders import RecordFolders
from ct_tui.writing.reviewed import ReviewedTextStore
from ct_tui.writing.undo_log import operation_names, undo_log_folder
from ct_tui.writing.writer import Writer

_LIMIT_MIB = 1024
_HOLD_PATHS = ("project", "path", "folders")


class LeftBehind(NamedTuple):
    project: Path
    records: int
    only_copies: int  # the lessons that nothing but these records still hold
    operations: int


def only_copies(records: RecordFolders) -> int:
    """How many lessons nothing but these private records still hold."""
    found = (read_record(path, read_text(path) or "").record for path in records.private_files())
    return sum(1 for record in found if record and record.removal)


class Move:
    """A project's move from its old place. Each step can be taken again, so repeating an interrupted move ends it."""

    def __init__(self, writer: Writer, old: Path) -> None:
        self._writer = writer
        self._state = writer.state
        self._old = old
        self._roots = writer.project_reader.roots
        self._old_roots = self._roots._replace(folder=old / self._roots.folder.name)
        self._records = writer.project_reader.stores.records
        self._old_records = self._records.at(old)
        self._old_journal = undo_log_folder(writer.state, self._old_roots)
        self._old_reviewed = ReviewedTextStore(writer.state, self._old_roots)

    def left_behind(self) -> LeftBehind:
        if os.path.exists(self._old):
            raise Refused("still-there", path=self._old)
        files = self._old_records.private_files()
        operations = operation_names(self._old_journal)
        if not (files or operations or self._old_reviewed.load()[Layer.PROJECT]):
            raise Refused("nothing-left-there", path=self._old)
        return LeftBehind(
            project=self._old,
            records=len(files),
            only_copies=only_copies(self._old_records),
            operations=len(operations),
        )

    def carry_out(self) -> LeftBehind:
        with saving.locked(self._state):
            found = self.left_behind()
            try:
                self._move_journal()
                self._move_reviews()
                self._move_records()
            except OSError as error:
                path = Path(error.filename or self._state)
                raise FileError("cannot-write", path=path, cause=cause_of(error)) from error
            return found

    def _new_folders(self) -> dict[Path, Path]:
        """The new place of each old folder, with the project's own folder last."""
        old = self._old_records
        new = self._records
        folders = dict(zip(old.filed_by_path(), (new.private, new.of_claudes_folder), strict=False))
        if old.of_claudes_folder in folders:
            folders[old.memory_folder] = new.memory_folder
        folders[self._old] = self._roots.project
        return folders

    def _move_records(self) -> None:
        root = self._records.private_root
        folders = self._new_folders()
        access.close_tree(root)
        self._move_list()
        for path in self._old_records.private_files():
            place = _free_place(path, folders[path.parent])
            saving.make_folders(saving.missing_folders(place), root)
            saving.rename(path, place)
            note_place(root, self._roots.project)
        saving.remove_empty_folders(self._old_records.filed_by_path())
        forget_place(root, self._old)

    def _move_list(self) -> None:
        """Join the old place's list of ignored files that were added as journals with the list that is here."""
        old = self._old_records.private / LIST_FILE
        new = self._records.private / LIST_FILE
        text = read_text(old)
        if text is None:
            return
        for name, _ in listed_in(read_text(new) or ""):
            if not lists(text, name):
                text = with_listed(text, name)
        saving.save(new, text.encode())
        note_place(self._records.private_root, self._roots.project)
        old.unlink()
        saving.remove_empty_folders([old.parent])

    def _move_journal(self) -> None:
        """Merge the two undo journals. The old place's operations come first, so those made here are numbered anew."""
        journal = self._writer.undo_log.folder
        merged = journal.with_suffix(".moving")
        replaced = journal.with_suffix(".replaced")
        if names := operation_names(self._old_journal):
            saving.remove_own_folder(merged)
            earlier = list(self._rewritten(self._old_journal, offset=0))
            later = list(self._rewritten(journal, offset=_number(names[-1])))
            for name, data in earlier + later:
                saving.save(merged / name, data, sync=False)
            # From here on the merged folder is whole, and the only one that counts.
            saving.rename(self._old_journal, replaced)
        if replaced.exists():
            if merged.exists():
                saving.remove_own_folder(journal)
                saving.rename(merged, journal)
            saving.remove_own_folder(replaced)

    def _rewritten(self, folder: Path, offset: int) -> Iterator[tuple[str, bytes]]:
        """The new name and bytes of each operation in a journal, with its paths moved and `offset` added to numbers."""
        folders = self._new_folders()

        def moved(value: Any, holds_paths: bool = False) -> Any:
            if isinstance(value, dict):
                return {key: moved(each, key in _HOLD_PATHS) for key, each in value.items()}
            if isinstance(value, list):
                return [moved(each, holds_paths) for each in value]
            if holds_paths:
                for old, new in folders.items():
                    if Path(value).is_relative_to(old):
                        return str(new / Path(value).relative_to(old))
            return value

        for name in operation_names(folder):
            data = read_bytes(folder / name, _LIMIT_MIB) or b""
            number = _number(name) + offset
            try:
                stored = moved(json.loads(data))
                if stored["target"]:
                    stored["target"] += offset
                stored["number"] = number
                data = json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass")
            except (ValueError, KeyError, TypeError, RecursionError):
                pass  # a damaged record stays as it is, and still stops an undo
            yield f"{number:08}.{name.partition('.')[2]}", data

    def _move_reviews(self) -> None:
        """Bring over the finished reviews and the reviewed texts. What was decided here since the move stands."""
        old = self._state / "sprints" / folder_key(self._old_roots.folder)
        new = self._state / "sprints" / folder_key(self._roots.folder)
        if old.exists() and not new.exists():
            saving.rename(old, new)
        known = self._writer.reviewed.load()[Layer.PROJECT]
        earlier = self._old_reviewed.load()[Layer.PROJECT]
        changes = (ReviewedTextChange(Layer.PROJECT, key, None, earlier[key]) for key in earlier.keys() - known.keys())
        self._writer.reviewed.update(tuple(changes))
        self._old_reviewed.paths[Layer.PROJECT].unlink(missing_ok=True)


def _free_place(record: Path, folder: Path) -> Path:
    """A path in the folder that nothing has yet: `notes.md`, or else `notes-moved-1.md` and so on."""
    place = folder / record.name
    numbers = count(1)
    while os.path.lexists(place):
        place = folder / f"{record.stem}-moved-{next(numbers)}.md"
    return place


def _number(name: str) -> int:
    return int(name.partition(".")[0])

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
    found = (read_record(path, read_text(path) or "").record for path in records.private_files())
    return sum(bool(record and record.removal) for record in found)


class Move:
    """Each step can be taken again, so a move that was interrupted is finished by repeating it."""

    def __init__(self, writer: Writer, old: Path) -> None:
        self._writer, self._state, self._old, self._roots = writer, writer.state, old, writer.project_reader.roots
        self._old_roots = self._roots._replace(folder=old / self._roots.folder.name)
        self._records = writer.project_reader.stores.records
        self._old_records, self._old_journal = self._records.at(old), undo_log_folder(writer.state, self._old_roots)
        self._old_reviewed = ReviewedTextStore(writer.state, self._old_roots)

    def left_behind(self) -> LeftBehind:
        if os.path.exists(self._old):
            raise Refused("still-there", path=self._old)
        files, operations = self._old_records.private_files(), operation_names(self._old_journal)
        if not (files or operations or self._old_reviewed.load()[Layer.PROJECT]):
            raise Refused("nothing-left-there", path=self._old)
        return LeftBehind(self._old, len(files), only_copies(self._old_records), len(operations))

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
        old, new = self._old_records, self._records
        folders = dict(zip(old.filed_by_path(), (new.private, new.of_claudes_folder), strict=False))
        memory = {old.memory_folder: new.memory_folder} if old.of_claudes_folder in folders else {}
        return folders | memory | {self._old: self._roots.project}

    def _move_records(self) -> None:
        root, folders = self._records.private_root, self._new_folders()
        access.close_tree(root)
        self._move_list()
        for path in self._old_records.private_files():
            names = (path.name if number == 0 else f"{path.stem}-moved-{number}.md" for number in count())
            place = next(place for name in names if not os.path.lexists(place := folders[path.parent] / name))
            saving.make_folders(saving.missing_folders(place), root)
            saving.rename(path, place)
            note_place(root, self._roots.project)
        saving.remove_empty_folders(self._old_records.filed_by_path())
        forget_place(root, self._old)

    def _move_list(self) -> None:
        """The ignored files that were added as journals there join any that were added here since."""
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
        """The old place's operations come first, so those made here since are numbered anew."""
        journal = self._writer.undo_log.folder
        merged, replaced = journal.with_suffix(".moving"), journal.with_suffix(".replaced")
        if names := operation_names(self._old_journal):
            saving.remove_own_folder(merged)
            for name, data in (*self._rewritten(self._old_journal, 0), *self._rewritten(journal, _number(names[-1]))):
                saving.save(merged / name, data, sync=False)
            # From here on the merged folder is whole, and the only one that counts.
            saving.rename(self._old_journal, replaced)
        if replaced.exists():
            if merged.exists():
                saving.remove_own_folder(journal)
                saving.rename(merged, journal)
            saving.remove_own_folder(replaced)

    def _rewritten(self, folder: Path, offset: int) -> Iterator[tuple[str, bytes]]:
        folders = self._new_folders()

        def moved(value: Any, holds_paths: bool = False) -> Any:
            if isinstance(value, dict):
                return {key: moved(each, key in _HOLD_PATHS) for key, each in value.items()}
            if isinstance(value, list):
                return [moved(each, holds_paths) for each in value]
            old = next((old for old in folders if holds_paths and Path(value).is_relative_to(old)), None)
            return str(folders[old] / Path(value).relative_to(old)) if old else value

        for name in operation_names(folder):
            data, number = read_bytes(folder / name, _LIMIT_MIB) or b"", _number(name) + offset
            try:
                stored = moved(json.loads(data))
                stored |= {"number": number, "target": stored["target"] and stored["target"] + offset}
                data = json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass")
            except (ValueError, KeyError, TypeError, RecursionError):
                pass  # a damaged record stays as it is, and still stops an undo
            yield f"{number:08}.{name.partition('.')[2]}", data

    def _move_reviews(self) -> None:
        """What was decided here since the move stands."""
        old, new = (self._state / "sprints" / folder_key(roots.folder) for roots in (self._old_roots, self._roots))
        if old.exists() and not new.exists():
            saving.rename(old, new)
        known, earlier = self._writer.reviewed.load()[Layer.PROJECT], self._old_reviewed.load()[Layer.PROJECT]
        changes = (ReviewedTextChange(Layer.PROJECT, key, None, earlier[key]) for key in earlier.keys() - known.keys())
        self._writer.reviewed.update(tuple(changes))
        self._old_reviewed.paths[Layer.PROJECT].unlink(missing_ok=True)


def _number(name: str) -> int:
    return int(name.partition(".")[0])

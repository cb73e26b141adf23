"""The undo journal: one versioned JSON file for each operation, written before the files that it describes."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import cause_of, read_bytes
from ct_tui.disk.saving import rename, save
from ct_tui.model.changes import Edit, Operation
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.paths import Roots

KEPT = 500
_LIMIT_MIB = 1024
_DISCARDED = ".discarded"
PENDING = ".pending"


class UnreadableOperation(NamedTuple):
    """A record that is damaged or from a newer version. Nobody can say what it did, so it is never stepped over."""

    number: int
    path: Path
    is_newer: bool = False

    @property
    def reason(self) -> Reason:
        return because("record-newer" if self.is_newer else "record-damaged", path=self.path)


class LoggedOperations(NamedTuple):
    operations: list[Operation]
    unreadable: list[UnreadableOperation]


def _with_names(value: object) -> object:
    """The value with each NamedTuple in it as a dict. JSON would store a NamedTuple as a bare array."""
    if not isinstance(value, tuple):
        return value
    items = list(map(_with_names, value))
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


@cache
def _validator() -> Callable[[object], Operation]:
    # Only reading needs pydantic, so a decision never waits for its import.
    from pydantic import TypeAdapter

    return TypeAdapter(Operation).validate_python


class UndoLog:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, tuple[bytes, Operation | UnreadableOperation]] = {}

    def next_number(self) -> int:
        return max((int(name.partition(".")[0]) for name in operation_names(self.folder)), default=0) + 1

    def finished(self) -> LoggedOperations:
        return self._load(".json")

    def last_written(self) -> datetime | None:
        """When the newest readable operation was written. The older records are not read."""
        records = map(self._record, reversed(operation_names(self.folder)))
        return next((record.time for record in records if isinstance(record, Operation)), None)

    def pending(self) -> LoggedOperations:
        return self._load(PENDING)

    def unreadable(self) -> list[UnreadableOperation]:
        return self.finished().unreadable + self.pending().unreadable

    def begin(self, operation: Operation) -> None:
        text = json.dumps(_with_names(operation), ensure_ascii=False, default=str)
        save(self._path(operation, PENDING), text.encode("utf-8", "surrogatepass"))

    def finish(self, operation: Operation) -> None:
        try:
            rename(self._path(operation, PENDING), self._path(operation, ".json"))
        except OSError as error:
            raise FileError("cannot-write", path=self.folder, cause=cause_of(error)) from error
        ended = [name for name in operation_names(self.folder) if not name.endswith(PENDING)]
        for name in ended[:-KEPT]:
            with suppress(OSError):
                (self.folder / name).unlink()

    def abandon(self, operation: Operation) -> None:
        with suppress(OSError):
            self._path(operation, PENDING).unlink()

    def discard(self, number: int) -> None:
        """Give up the record of this number. It stays in the folder, but no longer counts."""
        for suffix in (".json", PENDING):
            path = self.folder / f"{number:08}{suffix}"
            try:
                with suppress(FileNotFoundError):
                    rename(path, path.with_suffix(_DISCARDED))
            except OSError as error:
                raise FileError("cannot-write", path=path, cause=cause_of(error)) from error

    def _path(self, operation: Operation, suffix: str) -> Path:
        return self.folder / f"{operation.number:08}{suffix}"

    def _load(self, suffix: str) -> LoggedOperations:
        names = [name for name in operation_names(self.folder) if name.partition(".")[2] == suffix[1:]]
        records = list(map(self._record, names))
        self._read = {name: read for name, read in self._read.items() if name in names or not name.endswith(suffix)}
        return LoggedOperations(
            [record for record in records if isinstance(record, Operation)],
            [record for record in records if isinstance(record, UnreadableOperation)],
        )

    def _record(self, name: str) -> Operation | UnreadableOperation:
        damaged = UnreadableOperation(int(name.partition(".")[0]), self.folder / name)
        try:
            data = read_bytes(damaged.path, _LIMIT_MIB) or b""
        except FileError:
            return damaged
        if name not in self._read or self._read[name][0] != data:
            self._read[name] = data, _parse(data, damaged)
        return self._read[name][1]


def _parse(data: bytes, damaged: UnreadableOperation) -> Operation | UnreadableOperation:
    """The operation in a record, or `damaged` if the record cannot be trusted."""
    try:
        stored = json.loads(data)
        if stored["version"] > 1:
            return damaged._replace(is_newer=True)
        operation = _validator()(stored)
    except (ValueError, KeyError, TypeError, RecursionError):
        return damaged
    is_whole = all(map(_is_whole, operation.edits))
    return operation if is_whole and operation.number == damaged.number else damaged


def _is_whole(edit: Edit) -> bool:
    """Whether a stored edit has all that is needed to reverse it."""
    if edit.unit == "cut":
        return bool(edit.gap)
    if edit.unit == "entry":
        return edit.before is not None and edit.after is not None
    return True


def undo_log_folder(state: Path, roots: Roots) -> Path:
    return state / "journal" / folder_key(roots.folder)


def operation_names(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if name.partition(".")[0].isdecimal())
    except OSError:
        return []

"""The undo journal: one versioned JSON file for each operation, written before the files that it describes."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from ct_tui.model.changes import Edit, Remark
from ct_tui.model.errors import FileError
from ct_tui.store.reading import cause_of, read_bytes
from ct_tui.store.state import PENDING, journal_names
from ct_tui.store.writing import rename, save

KEPT = 500
_LIMIT_MIB = 1024


class Operation(NamedTuple):
    """A stored format, with the edits and remarks inside it: a new field needs a default, and none is renamed."""

    number: int
    time: datetime
    project: Path
    verb: str
    refs: tuple[str, ...]
    edits: tuple[Edit, ...]
    remarks: tuple[Remark, ...]
    folders: tuple[Path, ...] = ()  # those it created
    target: int | None = None  # the operation that an undo or redo is about
    version: Literal[1] = 1


def _with_names(value: object) -> object:
    """JSON would store a NamedTuple as a bare array."""
    if not isinstance(value, tuple):
        return value
    items = list(map(_with_names, value))
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


@cache
def _validator() -> Callable[[object], Operation]:
    # Only reading needs pydantic, so a decision never waits for its import.
    from pydantic import TypeAdapter

    return TypeAdapter(Operation).validate_python


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, tuple[bytes, Operation]] = {}

    def next_number(self) -> int:
        return max((int(name.partition(".")[0]) for name in journal_names(self.folder)), default=0) + 1

    def finished(self) -> list[Operation]:
        return self._load(".json")

    def pending(self) -> list[Operation]:
        return self._load(PENDING)

    def begin(self, operation: Operation) -> None:
        text = json.dumps(_with_names(operation), ensure_ascii=False, default=str)
        save(self._path(operation, PENDING), text.encode("utf-8", "surrogatepass"))

    def finish(self, operation: Operation) -> None:
        try:
            rename(self._path(operation, PENDING), self._path(operation, ".json"))
        except OSError as error:
            raise FileError("cannot-write", path=self.folder, cause=cause_of(error)) from error
        for name in [name for name in journal_names(self.folder) if name.endswith(".json")][:-KEPT]:
            with suppress(OSError):
                (self.folder / name).unlink()

    def abandon(self, operation: Operation) -> None:
        with suppress(OSError):
            self._path(operation, PENDING).unlink()

    def _path(self, operation: Operation, suffix: str) -> Path:
        return self.folder / f"{operation.number:08}{suffix}"

    def _load(self, suffix: str) -> list[Operation]:
        operations = []
        for name in journal_names(self.folder):
            # A damaged record costs its own undo and no other.
            with suppress(ValueError, FileError):
                if name.endswith(suffix) and (data := read_bytes(self.folder / name, _LIMIT_MIB)):
                    if name not in self._read or self._read[name][0] != data:
                        self._read[name] = data, _validator()(json.loads(data))
                    operations.append(self._read[name][1])
        return operations

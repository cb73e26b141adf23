"""Whole copies of the files that we write, as they were just before."""

import os
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ct_tui.model.changes import WholeCopy
from ct_tui.model.errors import FileError
from ct_tui.store.reading import cause_of, read_bytes
from ct_tui.store.state import folder_key
from ct_tui.store.writing import patiently, save

KEPT_PER_FILE = 20
KEPT = 1000
KEPT_MIB = 256
_LIMIT_MIB = 1024
_NAME = re.compile(r"(\d+)-(\d{1,11})-(\w+)-(\d+)(-rescued)?\.md")


class Copies:
    """One folder for all projects, since they share the global files. A copy's name holds all but its file's path."""

    def __init__(self, state: Path) -> None:
        self._folder = state / "copies"

    def under(self, *roots: Path) -> list[WholeCopy]:
        """The copies of files in these folders, newest first."""
        names = self._names()
        paths = {key: self._path_of(key) for key in {name[3] for name in names}}
        return [
            WholeCopy(int(name[1]), datetime.fromtimestamp(int(name[2])).astimezone(), path, size, bool(name[5]), place)
            for name in names
            if (path := paths[name[3]]) and any(map(path.is_relative_to, roots))
            if (size := _size_of(place := self._folder / name[0])) is not None
        ]

    def read(self, copy: WholeCopy) -> bytes | None:
        return read_bytes(copy.location)

    def keep(self, path: Path, content: Path | bytes, time: datetime, rescued: bool = False) -> int:
        """The new copy's number. A file that is given is taken away."""
        names, key = self._names(), folder_key(path)
        if self._path_of(key) != path:
            save(self._folder / f"{key}.path", os.fsencode(path), sync=False)
        number = int(names[0][1]) + 1 if names else 1
        size = len(content) if isinstance(content, bytes) else _size_of(content) or 0
        place = self._folder / f"{number:08}-{int(time.timestamp())}-{key}-{size}{'-rescued' * rescued}.md"
        if isinstance(content, bytes):
            save(place, content, sync=rescued)
        else:
            _move(content, place, sync=rescued)
        self._prune()
        return number

    def _prune(self) -> None:
        """The oldest go first. Size never takes a file's newest copy, and decisions never push out a rescued one."""
        counts, total = Counter[tuple[str, str]](), 0
        for index, name in enumerate(self._names()):
            counts[kind := (name[3], name[5])] += 1
            is_over_size = counts[kind] > 1 and total + int(name[4]) > KEPT_MIB << 20
            if counts[kind] > KEPT_PER_FILE or index >= KEPT or is_over_size:
                with suppress(OSError):
                    (self._folder / name[0]).unlink()
            else:
                total += int(name[4])

    def _names(self) -> list[re.Match[str]]:
        try:
            return list(filter(None, map(_NAME.fullmatch, sorted(os.listdir(self._folder), reverse=True))))
        except OSError:
            return []

    def _path_of(self, key: str) -> Path | None:
        with suppress(FileError, ValueError):
            if data := read_bytes(self._folder / f"{key}.path"):
                return Path(os.fsdecode(data))
        return None


def _size_of(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def _move(source: Path, place: Path, sync: bool) -> None:
    """Keeping the old file itself costs nothing at any size, and catches a write that reaches it late."""
    with suppress(OSError):  # such as a state folder on another drive
        if source.stat().st_nlink == 1:  # else it could still be edited under its other name
            os.replace(source, place)
            return
    save(place, read_bytes(source, _LIMIT_MIB) or b"", sync)
    try:
        patiently(source.unlink)
    except OSError as error:
        raise FileError("cannot-write", path=source, cause=cause_of(error)) from error

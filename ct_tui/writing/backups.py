"""Whole copies of the files that we write, as they were just before."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import cause_of, read_bytes
from ct_tui.disk.saving import patiently, save
from ct_tui.model.changes import WholeCopy
from ct_tui.model.errors import FileError

KEPT_PER_FILE = 20
KEPT = 1000
KEPT_MIB = 256
_LIMIT_MIB = 1024
_NAME = re.compile(r"(\d+)-(\d{1,11})-(\w+)-(\d+)(-rescued)?\.md")


class BackupFolder:
    """One folder for all projects, since they share the global files. A copy's name holds all but its file's path."""

    def __init__(self, state: Path, needed: Callable[[], Collection[int]] = tuple) -> None:
        """`needed` gives the numbers of the copies that hold a loss, which are never pruned."""
        self._folder, self._needed = state / "copies", needed

    def where(self, is_wanted: Callable[[Path], bool]) -> list[WholeCopy]:
        """The copies of the files that pass this test, newest first."""
        names = self._names()
        paths = {key: self._path_of(key) for key in {name[3] for name in names}}
        wanted = ((name, path) for name in names if (path := paths[name[3]]) and is_wanted(path))
        return [copy for name, path in wanted if (copy := self._copy(name, path))]

    def of(self, paths: Collection[Path]) -> list[WholeCopy]:
        """The copies of these files, newest first."""
        by_key = {folder_key(path): path for path in paths}
        return [copy for name in self._names() if name[3] in by_key and (copy := self._copy(name, by_key[name[3]]))]

    def read(self, copy: WholeCopy) -> bytes | None:
        return read_bytes(copy.location)

    def keep(
        self, path: Path, content: Path | bytes, time: datetime, rescued: bool = False, size: int | None = None
    ) -> int:
        """The new copy's number. A file that is given is taken away, and `size` is how much of it we have seen."""
        names, key = self._names(), folder_key(path)
        if self._path_of(key) != path:
            save(self._folder / f"{key}.path", os.fsencode(path), sync=False)
        number = int(names[0][1]) + 1 if names else 1
        if size is None:
            size = len(content) if isinstance(content, bytes) else _size_of(content) or 0
        place = self._place(number, time, key, size, rescued)
        if isinstance(content, bytes):
            save(place, content, sync=rescued)
        else:
            _move(content, place, sync=rescued)
        self._prune()
        return number

    def mark_as_rescued(self, copy: WholeCopy) -> None:
        """Record a copy's new size, once the late write that reached it has been looked at."""
        with suppress(OSError):  # on Windows its writer may still have it open; it is then looked at again
            copy.location.rename(self._place(copy.number, copy.time, folder_key(copy.path), copy.size, rescued=True))

    def _place(self, number: int, time: datetime, key: str, size: int, rescued: bool) -> Path:
        return self._folder / f"{number:08}-{int(time.timestamp())}-{key}-{size}{'-rescued' if rescued else ''}.md"

    def _copy(self, name: re.Match[str], path: Path) -> WholeCopy | None:
        if (size := _size_of(place := self._folder / name[0])) is None:
            return None
        time = datetime.fromtimestamp(int(name[2])).astimezone()
        return WholeCopy(int(name[1]), time, path, size, bool(name[5]), place, int(name[4]))

    def _prune(self) -> None:
        """The oldest go first. Size never takes a file's newest copy, and decisions never push out a rescued one."""
        counts, total, surplus = Counter[tuple[str, str]](), 0, []
        for index, name in enumerate(self._names()):
            counts[kind := (name[3], name[5])] += 1
            is_over_size = counts[kind] > 1 and total + int(name[4]) > KEPT_MIB << 20
            if counts[kind] > KEPT_PER_FILE or index >= KEPT or is_over_size:
                surplus.append(name)
            else:
                total += int(name[4])
        needed = self._needed() if surplus else ()
        for name in surplus:
            was_written_late = (_size_of(self._folder / name[0]) or 0) > int(name[4])
            if int(name[1]) not in needed and not was_written_late:
                with suppress(OSError):
                    (self._folder / name[0]).unlink()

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

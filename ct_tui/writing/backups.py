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
# A copy's name, such as `00000042-1767225600-9f2c41d07be35a68-5120-rescued.md`.
_NAME = re.compile(r"(?P<number>\d+)-(?P<time>\d{1,11})-(?P<key>\w+)-(?P<size>\d+)(?P<rescued>-rescued)?\.md")


class BackupFolder:
    """The whole copies of all projects, which share the global files. A copy's name holds all but its file's path."""

    def __init__(self, state: Path, needed: Callable[[], Collection[int]] = tuple) -> None:
        """`needed` gives the numbers of the copies that hold a loss, which are never pruned."""
        self._folder = state / "copies"
        self._needed = needed

    def where(self, is_wanted: Callable[[Path], bool]) -> list[WholeCopy]:
        """The copies of the files that pass this test, newest first."""
        names = self._names()
        keys = {name["key"] for name in names}
        paths = {key: self._path_of(key) for key in keys}
        return self._copies(names, {key: path for key, path in paths.items() if path and is_wanted(path)})

    def of(self, paths: Collection[Path]) -> list[WholeCopy]:
        """The copies of these files, newest first."""
        names = self._names()
        if not names:
            return []
        return self._copies(names, {folder_key(path): path for path in paths})

    def read(self, copy: WholeCopy) -> bytes | None:
        return read_bytes(copy.location)

    def keep(
        self, path: Path, content: Path | bytes, time: datetime, rescued: bool = False, size: int | None = None
    ) -> int:
        """Keep a whole copy of `path`, and return the copy's number.

        If `content` is a file, that file is taken away, and `size` is how much of it we have seen.
        """
        names = self._names()
        key = folder_key(path)
        if self._path_of(key) != path:
            save(self._folder / f"{key}.path", os.fsencode(path), sync=False)
        number = int(names[0]["number"]) + 1 if names else 1
        if size is None:
            size = len(content) if isinstance(content, bytes) else (_size_of(content) or 0)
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
        mark = "-rescued" if rescued else ""
        return self._folder / f"{number:08}-{int(time.timestamp())}-{key}-{size}{mark}.md"

    def _copies(self, names: list[re.Match[str]], paths_by_key: dict[str, Path]) -> list[WholeCopy]:
        copies = (self._copy(name, paths_by_key[name["key"]]) for name in names if name["key"] in paths_by_key)
        return [copy for copy in copies if copy]

    def _copy(self, name: re.Match[str], path: Path) -> WholeCopy | None:
        place = self._folder / name.string
        size = _size_of(place)
        if size is None:
            return None
        return WholeCopy(
            number=int(name["number"]),
            time=datetime.fromtimestamp(int(name["time"])).astimezone(),
            path=path,
            size=size,
            rescued=bool(name["rescued"]),
            location=place,
            size_when_kept=int(name["size"]),
        )

    def _prune(self) -> None:
        """Delete the surplus copies, except those that hold a loss or were written to after they were kept."""
        surplus = self._surplus()
        needed = self._needed() if surplus else ()
        for name in surplus:
            place = self._folder / name.string
            was_written_late = (_size_of(place) or 0) > int(name["size"])
            if int(name["number"]) not in needed and not was_written_late:
                with suppress(OSError):
                    place.unlink()

    def _surplus(self) -> list[re.Match[str]]:
        """The oldest copies, beyond the limits of number and size.

        Size never takes a file's newest copy. Rescued copies are counted apart, so that decisions do not push them out.
        """
        counts: Counter[tuple[str, str]] = Counter()
        total = 0
        surplus = []
        for index, name in enumerate(self._names()):
            kind = (name["key"], name["rescued"])
            size = int(name["size"])
            counts[kind] += 1
            is_over_size = counts[kind] > 1 and total + size > KEPT_MIB << 20
            if counts[kind] > KEPT_PER_FILE or index >= KEPT or is_over_size:
                surplus.append(name)
            else:
                total += size
        return surplus

    def _names(self) -> list[re.Match[str]]:
        """The names of all the copies, newest first."""
        try:
            listed = sorted(os.listdir(self._folder), reverse=True)
        except OSError:
            return []
        return list(filter(None, map(_NAME.fullmatch, listed)))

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
    """Move an old file among the copies. A rename costs nothing at any size, and catches a write that comes late."""
    with suppress(OSError):  # such as a state folder on another drive
        if source.stat().st_nlink == 1:  # else it could still be edited under its other name
            os.replace(source, place)
            return
    save(place, read_bytes(source, _LIMIT_MIB) or b"", sync)
    try:
        patiently(source.unlink)
    except OSError as error:
        raise FileError("cannot-write", path=source, cause=cause_of(error)) from error

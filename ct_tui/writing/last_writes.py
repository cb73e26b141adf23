"""Each file as we last left it, and what has been lost from it since.

By these a later run knows our own write, a half-written file, or a loss.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import read_bytes
from ct_tui.disk.saving import save
from ct_tui.model.errors import FileError
from ct_tui.model.losses import LossCause, LostText
from ct_tui.model.paths import Roots
from ct_tui.writing.settling import Ending, Recalled, Stamp

_VERSION = 1
_LIMIT_MIB = 1024
_DAMAGE = (FileError, ValueError, KeyError, TypeError, RecursionError, OverflowError)


class Addition(NamedTuple):
    """An entry or a block that we added, as our last decision left it."""

    entry_id: str  # empty for a block that is no entry
    text: str
    section: str
    added_at: float


class LastWrite(NamedTuple):
    stamp: Stamp | None = None  # None when we removed the file
    """What we know of a file from our last write to it."""

    ending: Ending = Ending()
    entries: int = 0
    outside_at: float = 0  # when someone else was last seen to touch it
    additions: tuple[Addition, ...] = ()
    written_at: float = 0
    copies_examined: int = 0  # the number of the last rescued copy that was searched for lost text
    mode: int | None = None  # for when it has gone, and is put back


def _read_json(path: Path) -> Any:
    return json.loads(read_bytes(path, _LIMIT_MIB) or b"")


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=str).encode("utf-8", "surrogatepass")


class LastWrites:
    """The stored `LastWrite` and contents of each file. Losing one loses only a precaution, so nothing here fails."""

    def __init__(self, state: Path, roots: Roots) -> None:
        self._folder = state / "written"
        self._list = self._folder / f"{folder_key(roots.folder)}.paths"
        self._places: dict[Path, Path] = {}

    def paths(self) -> list[Path]:
        """The files that were written from this project, so that one is missed even when it has gone."""
        try:
            return list(map(Path, _read_json(self._list)))
        except _DAMAGE:
            return []

    def get(self, path: Path) -> LastWrite | None:
        try:
            stored = _read_json(self._place(path))
            size, heading, last_line = stored["ending"]
            last = LastWrite(
                stamp=tuple(stored["stamp"]) if stored["stamp"] else None,
                ending=Ending(int(size), str(heading), str(last_line)),
                entries=int(stored["entries"]),
                outside_at=float(stored["outside_at"]),
                additions=tuple(
                    Addition(str(entry_id), str(text), str(section), float(added_at))
                    for entry_id, text, section, added_at in stored["additions"]
                ),
                written_at=float(stored.get("written_at", 0)),
                copies_examined=int(stored.get("copies_examined", 0)),
                mode=None if stored.get("mode") is None else int(stored["mode"]),
            )
            return last if stored["version"] == _VERSION else None
        except _DAMAGE:
            return None

    def recall(self, path: Path) -> Recalled | None:
        last = self.get(path)
        return Recalled(last.stamp, last.ending) if last else None

    def put(self, path: Path, last: LastWrite) -> None:
        with suppress(FileError):
            save(self._place(path), _as_json({"version": _VERSION} | last._asdict()), sync=False)
            paths = self.paths()
            if path not in paths:
                save(self._list, _as_json([*paths, path]), sync=False)

    def contents(self, path: Path) -> bytes | None:
        """What the file held when we last left it. A whole copy is from before that write."""
        with suppress(FileError):
            return read_bytes(self._place(path).with_suffix(".md"))
        return None

    def put_contents(self, path: Path, data: bytes | None) -> None:
        place = self._place(path).with_suffix(".md")
        with suppress(FileError, OSError):
            place.unlink(missing_ok=True)  # on a full disk, none is better than an outdated one
            if data is not None:
                save(place, data, sync=False)

    def _place(self, path: Path) -> Path:
        if path not in self._places:
            self._places[path] = self._folder / f"{folder_key(path)}.json"
        return self._places[path]


class OpenLosses:
    """The losses that were seen and are not yet settled: one stored file for each file that lost something."""

    def __init__(self, state: Path) -> None:
        self._folder = state / "losses"

    def of(self, paths: Iterable[Path]) -> list[LostText]:
        names = self._names()
        if not names:
            return []
        losses: list[LostText] = []
        for path in paths:
            name = f"{folder_key(path)}.json"
            if name in names:
                losses.extend(lost._replace(path=path) for lost in self._read(name))
        return losses

    def copies_needed(self) -> set[int]:
        """The numbers of the whole copies that hold a loss, in any project."""
        return {lost.copy for name in self._names() for lost in self._read(name) if lost.copy}

    def put(self, path: Path, texts: list[LostText]) -> None:
        place = self._folder / f"{folder_key(path)}.json"
        if texts:
            save(place, _as_json({"version": _VERSION, "lost": [lost._asdict() for lost in texts]}))
        else:
            with suppress(OSError):
                place.unlink()

    def _names(self) -> list[str]:
        try:
            return [name for name in os.listdir(self._folder) if name.endswith(".json")]
        except OSError:
            return []

    def _read(self, name: str) -> list[LostText]:
        try:
            stored = _read_json(self._folder / name)
            if stored["version"] <= _VERSION:
                texts = (LostText(**lost) for lost in stored["lost"])
                return [lost._replace(text=str(lost.text), cause=LossCause(lost.cause)) for lost in texts]
        except _DAMAGE:
            return []
        raise FileError("newer-format", path=self._folder / name)

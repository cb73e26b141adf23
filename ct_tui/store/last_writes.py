"""Each file as we last left it, by which a later run knows our own write, a half-written file, or a loss."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.errors import FileError
from ct_tui.store.reading import read_bytes
from ct_tui.store.settling import Ending, Recalled, Stamp
from ct_tui.store.state import folder_key
from ct_tui.store.writing import save

_VERSION = 1


class Addition(NamedTuple):
    """An entry that we added, as our last decision left it."""

    entry_id: str
    text: str
    section: str
    added_at: float


class LastWrite(NamedTuple):
    stamp: Stamp | None = None  # None when we removed the file
    ending: Ending = Ending()
    entries: int = 0
    outside_at: float = 0  # when someone else was last seen to touch it
    additions: tuple[Addition, ...] = ()


class LastWrites:
    """Losing one of these files loses only a precaution, so nothing here fails."""

    def __init__(self, state: Path) -> None:
        self._folder = state / "written"
        self._places: dict[Path, Path] = {}

    def get(self, path: Path) -> LastWrite | None:
        try:
            stored = json.loads(read_bytes(self._place(path)) or b"")
            size, heading, last_line = stored["ending"]
            last = LastWrite(
                tuple(stored["stamp"]) if stored["stamp"] else None,
                Ending(int(size), str(heading), str(last_line)),
                int(stored["entries"]),
                float(stored["outside_at"]),
                tuple(Addition(str(a), str(b), str(c), float(d)) for a, b, c, d in stored["additions"]),
            )
            return last if stored["version"] == _VERSION else None
        except (FileError, ValueError, KeyError, TypeError, RecursionError, OverflowError):
            return None

    def recall(self, path: Path) -> Recalled | None:
        return Recalled(last.stamp, last.ending) if (last := self.get(path)) else None

    def put(self, path: Path, last: LastWrite) -> None:
        with suppress(FileError):
            save(self._place(path), json.dumps({"version": _VERSION} | last._asdict()).encode(), sync=False)

    def _place(self, path: Path) -> Path:
        if path not in self._places:
            self._places[path] = self._folder / f"{folder_key(path)}.json"
        return self._places[path]

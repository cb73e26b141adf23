"""The files as they stood when each review was finished."""

import json
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Roots, Snapshot
from ct_tui.store.reading import read_bytes
from ct_tui.store.state import folder_key
from ct_tui.store.writing import save

VERSION = 1
_KEPT = 5  # so that finishing can be undone
_LIMIT_MIB = 1024


class FinishedReviews:
    def __init__(self, state: Path, roots: Roots) -> None:
        self._folder, self._roots = state / "sprints" / folder_key(roots.folder), roots

    def record(self, snapshot: Snapshot, now: datetime) -> str:
        """The new record's name."""
        files = [
            {"layer": each.layer, "path": path.relative_to(self._roots.root(each.layer)).as_posix(), "text": each.text}
            for path, each in snapshot.documents.items()
        ]
        records = sorted(path for path in self._folder.glob("*.json") if path.stem.isdecimal())
        name = f"{int(records[-1].stem) + 1 if records else 1:08}.json"
        stored = {"version": VERSION, "time": now.isoformat(), "files": files}
        save(self._folder / name, json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass"))
        for old in records[: 1 - _KEPT]:
            with suppress(OSError):
                old.unlink()
        return name

    def read(self, name: str) -> tuple[date, dict[Path, str]]:
        path = self._folder / name
        try:
            stored = json.loads(read_bytes(path, _LIMIT_MIB) or b"")
            if stored["version"] > VERSION:
                raise FileError("newer-format", path=path)
            texts = {self._roots.root(Layer(f["layer"])) / f["path"]: str(f["text"]) for f in stored["files"]}
            return datetime.fromisoformat(stored["time"]).date(), texts
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise FileError("sprint-record-lost", path=path) from error

"""What we remember of past reviews: each entry's text as last reviewed, and the files when a review was finished."""

import json
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import read_bytes
from ct_tui.disk.saving import save
from ct_tui.model.changes import ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Snapshot

VERSION = 1
_LIMIT_MIB = 1024
_KEPT = 5  # so that finishing can be undone


class ReviewedTextStore:
    """Each entry's text as last reviewed. Each layer's folder has one file, so that projects share the global one."""

    def __init__(self, state: Path, roots: Roots) -> None:
        self.paths = {layer: state / "reviewed" / f"{folder_key(roots.root(layer))}.json" for layer in Layer}
        self.damaged: set[Path] = set()
        self._read: dict[Layer, tuple[bytes | None, dict[str, ReviewedText]]] = {}

    def load(self) -> dict[Layer, dict[str, ReviewedText]]:
        return {layer: self._texts(layer) for layer in Layer}

    def update(self, changes: tuple[ReviewedTextChange, ...]) -> None:
        for layer in {change.layer for change in changes}:
            changed = {change.key: change.after for change in changes if change.layer is layer}
            texts = self._texts(layer) | changed
            kept = {key: last for key, last in texts.items() if last}
            stored = {"version": VERSION, "entries": {key: last._asdict() for key, last in kept.items()}}
            data = json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass")
            save(self.paths[layer], data, sync=False)
            self._read[layer] = data, kept
            self.damaged.discard(self.paths[layer])

    def _texts(self, layer: Layer) -> dict[str, ReviewedText]:
        try:
            data = read_bytes(self.paths[layer], _LIMIT_MIB)
        except FileError:
            data = b""
        if layer not in self._read or self._read[layer][0] != data:
            texts = {} if data is None else _parse(data, self.paths[layer])
            # Losing this file loses only skips and the "changed" flag, so it stops nothing.
            self._read[layer] = data, texts or {}
            if texts is None:
                self.damaged.add(self.paths[layer])
            else:
                self.damaged.discard(self.paths[layer])
        return self._read[layer][1]


def _parse(data: bytes, path: Path) -> dict[str, ReviewedText] | None:
    """The reviewed texts in a stored file, by key. None if the file is damaged."""
    try:
        stored = json.loads(data)
        if stored["version"] > VERSION:
            raise FileError("newer-format", path=path)
        return {
            key: ReviewedText(
                text=str(last["text"]),
                skipped=bool(last["skipped"]),
                evidence=str(last["evidence"]),
                earlier=tuple(last["earlier"]),
                approved=str(last.get("approved", "")),
            )
            for key, last in stored["entries"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


class FinishedReviews:
    """A project's files as they stood at the end of each of its last few reviews."""

    def __init__(self, state: Path, roots: Roots) -> None:
        self._folder = state / "sprints" / folder_key(roots.folder)
        self._roots = roots

    def record(self, snapshot: Snapshot, now: datetime) -> str:
        """Store the files as they stand at the end of a review, and return the record's name."""
        files = [
            {"layer": each.layer, "path": self._name_of(path, each.layer), "text": each.text}
            for path, each in snapshot.documents.items()
        ]
        records = sorted(path for path in self._folder.glob("*.json") if path.stem.isdecimal())
        number = int(records[-1].stem) + 1 if records else 1
        name = f"{number:08}.json"
        stored = {"version": VERSION, "time": now.isoformat(), "files": files}
        save(self._folder / name, json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass"))
        for old in records[: 1 - _KEPT]:
            with suppress(OSError):
                old.unlink()
        return name

    def _name_of(self, path: Path, layer: Layer) -> str:
        root = self._roots.root(layer)
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def read(self, name: str) -> tuple[date, dict[Path, str]]:
        """The day of the review that has this record, and each file's text then."""
        path = self._folder / name
        try:
            stored = json.loads(read_bytes(path, _LIMIT_MIB) or b"")
            if stored["version"] > VERSION:
                raise FileError("newer-format", path=path)
            texts = {}
            for file in stored["files"]:
                root = self._roots.root(Layer(file["layer"]))
                texts[root / file["path"]] = str(file["text"])
            return datetime.fromisoformat(stored["time"]).date(), texts
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise FileError("sprint-record-lost", path=path) from error

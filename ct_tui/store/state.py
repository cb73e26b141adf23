"""Our own folder: where each project's journal is, and each entry's text as last reviewed."""

import json
import os
import stat
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ct_tui.model.changes import Mark, Remark
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Roots
from ct_tui.store.reading import read_bytes
from ct_tui.store.writing import save

VERSION = 1
PENDING = ".pending"
_LIMIT_MIB = 1024
_OUR_FOLDERS = ("journal", "reviewed", "sprints", "copies", "written", "losses")
_OUR_FILES = ("lock", "theme")


def tighten(state: Path) -> None:
    """Earlier releases left the folder readable by all. If it holds other files too, close only our own parts."""
    with suppress(OSError):
        if os.name == "posix" and state.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            names = set(os.listdir(state))
            is_all_ours = names <= {*_OUR_FOLDERS, *_OUR_FILES}
            for folder in [state] if is_all_ours else [state / name for name in _OUR_FOLDERS if name in names]:
                folder.chmod(0o700)


def folder_key(folder: Path) -> str:
    """From the whole path, since names such as 甲案 and 乙案 have no letters to tell apart."""
    return sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()[:16]


def journal_dir(state: Path, roots: Roots) -> Path:
    return state / "journal" / folder_key(roots.folder)


def journal_names(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if name.partition(".")[0].isdecimal())
    except OSError:
        return []


class Reviewed:
    """One file for each layer's folder, so that projects share what they know of the global layer."""

    def __init__(self, state: Path, roots: Roots) -> None:
        self.paths = {layer: state / "reviewed" / f"{folder_key(roots.root(layer))}.json" for layer in Layer}
        self.damaged: set[Path] = set()
        self._read: dict[Layer, tuple[bytes | None, dict[str, Mark]]] = {}

    def load(self) -> dict[Layer, dict[str, Mark]]:
        return {layer: self._marks(layer) for layer in Layer}

    def update(self, remarks: tuple[Remark, ...]) -> None:
        for layer in {remark.layer for remark in remarks}:
            marks = self._marks(layer) | {r.key: r.after for r in remarks if r.layer is layer}
            kept = {key: mark for key, mark in marks.items() if mark}
            stored = {"version": VERSION, "entries": {key: mark._asdict() for key, mark in kept.items()}}
            data = json.dumps(stored, ensure_ascii=False).encode("utf-8", "surrogatepass")
            save(self.paths[layer], data, sync=False)
            self._read[layer] = data, kept
            self.damaged.discard(self.paths[layer])

    def _marks(self, layer: Layer) -> dict[str, Mark]:
        try:
            data = read_bytes(self.paths[layer], _LIMIT_MIB)
        except FileError:
            data = b""
        if layer not in self._read or self._read[layer][0] != data:
            marks = {} if data is None else _parse(data, self.paths[layer])
            # Losing this file loses only skips and the "changed" flag, so it stops nothing.
            self._read[layer] = data, marks or {}
            (self.damaged.add if marks is None else self.damaged.discard)(self.paths[layer])
        return self._read[layer][1]


def _parse(data: bytes, path: Path) -> dict[str, Mark] | None:
    try:
        stored = json.loads(data)
        if stored["version"] > VERSION:
            raise FileError("newer-format", path=path)
        return {
            key: Mark(str(mark["text"]), bool(mark["skipped"]), str(mark["evidence"]), tuple(mark["earlier"]))
            for key, mark in stored["entries"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None

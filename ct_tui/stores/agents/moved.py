"""Private records are filed by their project's path. A note of each path leads to those of a project that has gone."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import folder_key
from ct_tui.disk.reading import read_bytes
from ct_tui.model.errors import FileError

_FOLDER = "places"
_VERSION = 1


class Place(NamedTuple):
    """Where a project was when it had private records. This is a stored format."""

    project: Path
    first_commit: str = ""


def note_of(private_root: Path, project: Path) -> Path:
    return private_root / _FOLDER / f"{folder_key(project)}.json"


def read_place(path: Path) -> Place | None:
    with suppress(FileError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(read_bytes(path) or b"")
        return Place(Path(stored["project"]), str(stored["first_commit"]))
    return None


def forget_place(private_root: Path, project: Path) -> None:
    path = note_of(private_root, project)
    with suppress(OSError):
        path.unlink()
        path.parent.rmdir()


def note_place(private_root: Path, project: Path) -> None:
    from ct_tui.disk.git import first_commit
    from ct_tui.disk.saving import save

    path = note_of(private_root, project)
    known = read_place(path)
    if known is None or not known.first_commit:
        stored = {"version": _VERSION, "project": str(project), "first_commit": first_commit(project)}
        with suppress(FileError):  # it only leads to the records, which `projects move` finds without it
            save(path, json.dumps(stored).encode(), sync=False)


def places_gone(private_root: Path) -> list[Place]:
    try:
        names = sorted(os.listdir(private_root / _FOLDER))
    except OSError:
        return []
    places = (read_place(private_root / _FOLDER / name) for name in names if name.endswith(".json"))
    return [place for place in places if place and not os.path.exists(place.project)]

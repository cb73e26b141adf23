"""The projects that were opened on this machine. Losing the list loses only a way to reach them."""

import json
from contextlib import suppress
from pathlib import Path

from ct_tui.disk.reading import read_bytes
from ct_tui.disk.saving import save
from ct_tui.model.errors import FileError
from ct_tui.model.identity import KnownProject

_VERSION = 1
_KEPT = 500


class OpenedProjects:
    def __init__(self, state: Path) -> None:
        self._path = state / "projects.json"

    def load(self) -> list[KnownProject]:
        """The projects that were opened, the latest first."""
        with suppress(FileError, ValueError, KeyError, TypeError, RecursionError):
            stored = json.loads(read_bytes(self._path) or b"")
            return [KnownProject(str(each["name"]), Path(each["path"])) for each in stored["projects"]]
        return []

    def add(self, project: KnownProject) -> None:
        known = self.load()
        if known and known[0] == project:
            return
        others = [each for each in known if each.folder != project.folder]
        self.replace([project, *others])

    def replace(self, projects: list[KnownProject]) -> None:
        rows = [{"name": project.name, "path": str(project.folder)} for project in projects[:_KEPT]]
        save(self._path, json.dumps({"version": _VERSION, "projects": rows}).encode(), sync=False)

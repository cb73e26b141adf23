"""A project as other projects know it, and when two spellings of a name mean the same one."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ct_tui.model.errors import Reason


def project_key(name: str) -> str:
    """Equal for the spellings of one project's name. macOS decomposes accents in folder names, and Windows does not."""
    return normalize("NFC", normalize("NFD", name).casefold())


def distinct_projects(names: Iterable[str]) -> tuple[str, ...]:
    """Each project once, as it was first spelt."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(project_key(name), name)
    return tuple(first.values())


class Citation(NamedTuple):
    where: str
    day: date | None


class KnownProject(NamedTuple):
    name: str
    folder: Path
    active: date | None = None
    citations: Mapping[str, Citation] = {}  # the latest for each id
    problem: Reason | None = None

    @property
    def root(self) -> Path:
        """CT's projects go by their folder of work orders, which is one level down."""
        return self.folder.parent if self.folder.name.startswith("_ct-") else self.folder

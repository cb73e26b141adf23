"""Find a project's CT folder and the global one, and the name by which CT knows the project."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from ct_tui.disk.locations import agent_folders, claude_dir, linked_worktree, user_path
from ct_tui.disk.reading import read_text
from ct_tui.markdown.escape import project_name
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError
from ct_tui.model.identity import project_key
from ct_tui.model.paths import FOLDER, GLOBAL_FOLDER, LEARNINGS_FILE, Roots
from ct_tui.stores.tower.config import order_prefix


def find_folder(start: Path, walk_up: bool = True) -> Path:
    """The project's CT folder, from the project, anything inside it, the folder itself or its learnings file."""
    start = user_path(start)
    if not os.path.exists(start):
        raise FileError("no-such-path", path=start)
    places = [start]
    if walk_up or os.path.isfile(start):
        places += start.parents
    for place in places:
        if os.path.isdir(place / FOLDER):
            return place / FOLDER
        if place.name == FOLDER or os.path.isfile(place / LEARNINGS_FILE):
            return place
    raise FileError("no-project", path=start)


def name_of(folder: Path) -> str:
    project = folder.parent if folder.name == FOLDER else folder
    return project_name(project.name) or "project"


def global_folder(given: Path | None) -> Path:
    return user_path(given or claude_dir() / GLOBAL_FOLDER)


def roots_of(folder: Path, global_dir: Path | None, agents: AgentFolders | None = None) -> Roots:
    roots = Roots("", folder, global_folder(global_dir), agents or agent_folders())
    name, registered = _known_as(roots)
    return roots._replace(name=name, prefix=order_prefix(folder, registered))


def _known_as(roots: Roots) -> tuple[str, str]:
    """The project's name and order prefix: the registry's, else its main checkout's name."""
    worktree = linked_worktree(roots.folder)
    folder = worktree.main / roots.folder.relative_to(worktree.root) if worktree else roots.folder
    # Only our own path is resolved, since another project's may be on a drive that hangs.
    places = (folder, folder.parent) if folder.name == FOLDER else (folder,)
    ours = {_path_key(place) for place in places}
    ours |= {_path_key(os.path.realpath(place)) for place in places}
    name = name_of(folder)
    prefix = ""
    with suppress(FileError):
        for row, path in registry_rows(roots):
            if _path_key(path) in ours:
                return project_name(row["name"]) or name, row["prefix"]
            if project_key(project_name(row["name"])) == project_key(name):  # listed with another machine's path
                prefix = prefix or row["prefix"]
    return name, prefix


def _path_key(path: Path | str) -> str:
    return normalize("NFC", os.path.normcase(os.path.normpath(path)))


def registry_rows(roots: Roots) -> list[tuple[dict[str, str], Path]]:
    """Each row of CT's registry, with the path that it names."""
    text = read_text(roots.registry)
    return _rows_in(text, roots.global_dir) if text else []


@lru_cache(maxsize=1)  # every project that is opened looks for its own name there
def _rows_in(text: str, global_dir: Path) -> list[tuple[dict[str, str], Path]]:
    from ct_tui.markdown.tables import REGISTRY_COLUMNS, read_tables

    tables = read_tables(text)
    if not tables:
        return []
    rows = []
    for row in tables[0].records(REGISTRY_COLUMNS):
        row["path"] = row["path"].strip("`\"' ").replace("\0", "")
        rows.append((row, global_dir / os.path.expanduser(row["path"])))
    return rows

"""Which project a path stands for."""

import os
from pathlib import Path

from ct_tui.disk.locations import checkout_of, claude_dir, user_path
from ct_tui.markdown.escape import project_name
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError
from ct_tui.model.paths import FOLDER, ProjectKind, Roots
from ct_tui.stores.agents.locations import (
    INDEX_FILE,
    SUBAGENTS_FOLDER,
    is_home,
    is_in_its_usual_place,
    is_memory_folder,
)
from ct_tui.stores.project import Stores
from ct_tui.stores.tower.folders import find_folder, roots_of


def find_project(start: Path | None, global_dir: Path | None, agents: AgentFolders | None = None) -> Roots:
    """CT's project, else the git checkout or the folder itself if it has a store, else a memory folder on its own."""
    given = user_path(start or "")
    folder = given.parent if os.path.isfile(given) else given
    try:
        roots = _reading(given, roots_of(find_folder(given), global_dir, agents))
    except FileError as error:
        if error.reason.code != "no-project":
            raise
        claude = agents.claude if agents else claude_dir()
        if is_memory_folder(folder) and _is_claudes(folder, claude):
            return _memory_roots(folder, global_dir, agents)
        plain = (_reading(given, plain_roots(place, global_dir, agents)) for place in _places_around(folder))
        found = next((each for each in plain if Stores(each).make_a_project()), None)
        if found:
            roots = found
        elif is_memory_folder(folder):
            return _memory_roots(folder, global_dir, agents)
        else:
            raise FileError("no-project", path=given, likely=likely_journals(folder, global_dir, agents)) from None
    if start and _is_a_memory_folder_apart(folder, roots):
        return _memory_roots(folder, global_dir, agents)
    return roots


def plain_roots(place: Path, global_dir: Path | None, agents: AgentFolders | None) -> Roots:
    return roots_of(place / FOLDER, global_dir, agents)._replace(kind=ProjectKind.PLAIN)


def _memory_roots(folder: Path, global_dir: Path | None, agents: AgentFolders | None) -> Roots:
    roots = plain_roots(folder, global_dir, agents)._replace(kind=ProjectKind.MEMORY_FOLDER)
    is_usual = is_in_its_usual_place(folder, roots.agents.claude)
    return roots._replace(name=name_of_memory(folder)) if is_usual else roots


def name_of_memory(folder: Path) -> str:
    """Claude's name for a memory folder's project, which is never decoded."""
    return project_name(folder.parent.name) or folder.parent.name


def _places_around(folder: Path) -> list[Path]:
    """The places that could be a folder's project without CT: its checkout, then itself, and never the home."""
    return list(dict.fromkeys(place for place in (checkout_of(folder), folder) if place and not is_home(place)))


def likely_journals(folder: Path, global_dir: Path | None, agents: AgentFolders | None) -> list[Path]:
    """Where no store is in sight, the files whose names suggest lessons."""
    places = _places_around(folder)
    return Stores(plain_roots(places[0], global_dir, agents)).added.likely() if places else []


def _is_claudes(folder: Path, claude: Path) -> bool:
    """Whether a memory folder is one of Claude's own. A `learnings.md` there is a memory, and makes no project."""
    return is_in_its_usual_place(folder, claude) or folder.parent == claude / SUBAGENTS_FOLDER


def _reading(given: Path, roots: Roots) -> Roots:
    """The roots with the given file opened, if it can be a journal and is no store's already."""
    if given.suffix.lower() != ".md" or not os.path.isfile(given) or is_memory_folder(given.parent):
        return roots
    stores = Stores(roots)
    if stores.added.why_not(given) or stores.other_owner(given):
        return roots
    return roots._replace(opened=given.relative_to(roots.project).as_posix())


def _is_a_memory_folder_apart(folder: Path, around: Roots) -> bool:
    """Whether a folder holds memories that the project around it would not read as its own."""
    if folder == around.project or not is_memory_folder(folder):
        return False
    return Stores(around).memories.file_at(folder / INDEX_FILE).memory_folder != folder

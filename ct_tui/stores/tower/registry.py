"""The other projects in CT's registry. `folders` reads its rows, to find this project's own name."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ct_tui.disk.reading import real_place
from ct_tui.markdown.dates import first_date
from ct_tui.markdown.escape import project_name
from ct_tui.markdown.tables import split_row
from ct_tui.model.errors import FileError, because
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.stores.tower.folders import find_folder, name_of, registry_rows


def listed_projects(roots: Roots) -> list[KnownProject]:
    """The registry's rows, without looking inside the projects."""
    projects = []
    for row, written in registry_rows(roots):
        try:
            path = find_folder(written, walk_up=False)
            problem = None
        except (FileError, ValueError):
            path = Path(row["path"])
            problem = because("unreachable", where=row["path"])
        name = project_name(row["name"]) or name_of(path)
        projects.append(KnownProject(name, path, first_date(row["active"]), problem=problem))
    return projects


def known_projects(roots: Roots) -> list[KnownProject]:
    """The projects that are known, each once: this one first if it is CT's, then the registry's."""
    projects = [KnownProject(roots.name, roots.folder)] if roots.kind is ProjectKind.TOWER else []
    place_of = cache(real_place)  # each row is compared with every other
    for project in listed_projects(roots):
        known_at = next((index for index, known in enumerate(projects) if _is_same(known, project, place_of)), None)
        if known_at is None:
            projects.append(project)
        elif known_at == 0 and roots.kind is ProjectKind.TOWER:
            projects[0] = projects[0]._replace(active=project.active)
    return projects


def lines_listing(project: KnownProject, roots: Roots, text: str) -> list[str]:
    """The rows of the registry's text that are this project's."""
    rows = zip(registry_rows(roots), listed_projects(roots), strict=False)
    cells = [row for (row, _), listed in rows if _is_same(project, listed)]
    lines = (line.rstrip() for line in text.split("\n") if line.lstrip().startswith("|"))
    return [line for line in lines if any(row["name"] in split_row(line) and row["path"] in line for row in cells)]


def _is_same(known: KnownProject, listed: KnownProject, place_of: Callable[[Path], str] = real_place) -> bool:
    """Whether a registry row is of a known project. A row with another machine's path goes by its name alone."""
    if listed.problem:
        return project_key(known.name) == project_key(listed.name)
    return place_of(known.folder) == place_of(listed.folder)

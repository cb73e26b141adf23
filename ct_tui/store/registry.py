"""CT's registry of projects, and what each of them cites."""

import re
from datetime import date
from pathlib import Path

from ct_tui.markdown.dates import dates_in, first_date
from ct_tui.markdown.escape import project_name
from ct_tui.markdown.ids import leading_id
from ct_tui.markdown.learnings import read_learnings
from ct_tui.markdown.orders import read_metadata
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, because
from ct_tui.model.names import project_key
from ct_tui.model.snapshot import Roots
from ct_tui.rules.dormancy import Citation, Project
from ct_tui.store.locations import find_folder, name_of, registry_rows
from ct_tui.store.orders import all_texts, modified_on
from ct_tui.store.reading import same_place

_GLOBAL_ID = r"(?=[GT])(?<![A-Za-z0-9])(?:GP-[A-Z]{2,4}-|GP|GA|GSEQ|TG|TL)\d+"


def listed_projects(roots: Roots) -> list[Project]:
    """The registry's rows, without looking inside the projects."""
    projects = []
    for row, written in registry_rows(roots):
        try:
            path, problem = find_folder(written, walk_up=False), None
        except (FileError, ValueError):
            path, problem = Path(row["path"]), because("unreachable", where=row["path"])
        name = project_name(row["name"]) or name_of(path)
        projects.append(Project(name, path, first_date(row["active"]), problem=problem))
    return projects


def known_projects(roots: Roots) -> list[Project]:
    """This project first, then the registry's, each once."""
    projects = [Project(roots.name, roots.folder)]
    for project in listed_projects(roots):
        twin = next((n for n, known in enumerate(projects) if _is_same(known, project)), None)
        if twin is None:
            projects.append(project)
        elif twin == 0:
            projects[0] = projects[0]._replace(active=project.active)
    return projects


def _is_same(known: Project, listed: Project) -> bool:
    """A row with another machine's path is known by its name alone."""
    if listed.problem:
        return project_key(known.name) == project_key(listed.name)
    return same_place(known.folder, listed.folder)


def survey(project: Project) -> Project:
    """Look inside a project: when it was last active, and the latest citation of each id."""
    if project.problem:
        return project
    citations: dict[str, Citation] = {}
    days, touched = [project.active], []

    def note(text: str, where: str, day: date | None) -> None:
        for mentioned in re.findall(_GLOBAL_ID, text):
            if mentioned not in citations or (citations[mentioned].day or date.min) < (day or date.min):
                citations[mentioned] = Citation(where, day)

    try:
        for path, text in all_texts(project.folder):
            touched.append(modified_on(path))
            if path.name == "_learnings.md":
                note(text, path.name, None)
                for entry in read_learnings(path, Layer.PROJECT, text).entries:
                    days.append(entry.date)
                    note(entry.text, entry.id, max(dates_in(entry.text), default=touched[-1]))
            elif order_id := leading_id(path.name):
                days.append(read_metadata(order_id, text).day)
                note(text, order_id, days[-1] or touched[-1])
            else:
                note(text, path.name, None)
    except FileError as error:
        return project._replace(problem=error.reason)
    active = max(filter(None, days), default=None) or max(filter(None, touched), default=None)
    return project._replace(active=active, citations=citations)

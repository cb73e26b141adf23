"""Which global entries the recent projects have left untouched."""

from datetime import date

from ct_tui.model.entry import Entry, State
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.plans import Check, check, unmet
from ct_tui.rules.standing import retirement

PROJECTS_IN_A_ROW = 3


def recent_projects(projects: list[KnownProject]) -> list[KnownProject] | None:
    """The three most recently active projects. None when too few are known to judge."""
    readable = [project for project in projects if not project.problem]
    readable.sort(key=lambda project: project.active or date.min, reverse=True)
    return readable[:PROJECTS_IN_A_ROW] if len(readable) >= PROJECTS_IN_A_ROW else None


def sleep_checks(entry: Entry, recent: list[KnownProject]) -> list[Check]:
    """For each recent project, a check that it was active after the entry was last touched, and did not use it."""
    days = [entry.date, *(review.day for review in entry.reviews)]
    touched = max(filter(None, days), default=None)
    sources = set(map(project_key, entry.source_projects))
    checks = []
    for project in recent:
        citation = project.citations.get(entry.id)
        if project_key(project.name) in sources:
            checks.append(check(False, "project-is-source", name=project.name))
        elif citation:
            checks.append(check(False, "project-cites", name=project.name, where=citation.where))
        elif touched and (project.active is None or project.active <= touched):
            checks.append(check(False, "project-not-since", name=project.name, day=touched))
        else:
            checks.append(check(True, "project-untouched", name=project.name, day=project.active))
    return checks


def is_due_to_sleep(entry: Entry, recent: list[KnownProject]) -> bool:
    return entry.is_active and not unmet(sleep_checks(entry, recent))


def reason_to_wake(entry: Entry, projects: list[KnownProject]) -> Reason | None:
    if entry.state is not State.DORMANT:
        return None
    asleep = retirement(entry).day or entry.date
    for project in projects:
        citation = project.citations.get(entry.id)
        if citation and (asleep is None or (citation.day and citation.day > asleep)):
            return because("project-cites", name=project.name, where=citation.where)
    return None

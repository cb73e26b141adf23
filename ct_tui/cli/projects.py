"""`projects`: those that are known, and the files that a project reads as journals."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, WORDS, writing
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.identity import KnownProject
from ct_tui.model.plans import Plan, Result
from ct_tui.present.project_rows import activity_lines
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.known_projects import (
    Visited,
    forget,
    known_projects,
    move_from,
    places_left,
    project_called,
    remember,
    visit,
)
from ct_tui.workspace.opening import file_named, holder_of, open_anywhere


def projects_json(
    analysis: Analysis, known: Sequence[KnownProject], more: Sequence[Mapping[str, object]] = ()
) -> dict[str, object]:
    projects = [
        {
            "name": project.name,
            "path": project.folder,
            "last_active": project.active,
            "reachable": not project.problem,
            "problem": ENGLISH.reason(project.problem) if project.problem else None,
            "recent": project in (analysis.recent_projects or []),
            **extra,
        }
        for project, extra in zip(known, more or [{}] * len(known), strict=True)
    ]
    return {"projects": projects, "dormancy": "known" if analysis.recent_projects else "unknown"}


def projects(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", path]:
            return _add(session, arguments, path)
        case ["remove", name]:
            return _remove(session, arguments, name)
        case ["move", old]:
            return _move(session, arguments, old)
        case []:
            return _list(session)
    expected = because("usage-words", expected="add PATH | remove NAME | move OLD")
    raise UsageError("usage", detail=expected, command="ct-tui projects")


def _add(session: Session, arguments: Namespace, path: str) -> int:
    """`projects add`: read a file as a journal, or make a folder a known project."""
    from ct_tui.cli.consent import announce, decide
    from ct_tui.workspace import decisions

    file = file_named(path, session.workspace)
    holder = holder_of(file, session.workspace) if file.is_file() else None
    # A file in CT's folder stands for its project.
    if holder and not any(map(file.is_relative_to, holder.roots.tower_folders)):
        session.tr.speak_of(holder.roots.project, holder.abilities)
        code = decide(session._replace(workspace=holder), arguments, decisions.AddJournal(file))
        if not arguments.dry_run:
            remember(holder)
        return code
    other = session.workspace.sibling(Path(path))
    if other.roots.tower_folders:
        return decide(session, arguments, decisions.RegisterProject(path))
    if not arguments.dry_run:
        remember(other)  # CT's registry is for its own projects
    outcome = because("project-remembered", name=other.roots.name)
    return announce(session, Result(Plan((outcome,))), arguments.dry_run)


def _remove(session: Session, arguments: Namespace, name: str) -> int:
    """`projects remove`: stop reading a file as a journal, or forget a project."""
    from ct_tui.cli.consent import decide
    from ct_tui.workspace import decisions

    if name.lower().endswith(".md"):
        file = file_named(name, session.workspace)
        if not file.is_dir():
            return decide(session, arguments, decisions.RemoveJournal(file))
    project = project_called(session.workspace, name)
    code = decide(session, arguments, decisions.UnregisterProject(project))
    if not arguments.dry_run:
        forget(session.workspace, project)
    return code


def _move(session: Session, arguments: Namespace, old: str) -> int:
    """`projects move`: bring over the records and history that a project left at its old place."""
    from ct_tui.cli.consent import announce

    move = move_from(session.workspace, old)
    found = move.left_behind()
    about: dict[str, object] = {"old": found.project, "n": found.records, "steps": found.operations}
    if not arguments.dry_run:
        if not arguments.yes:
            if session.json or not output.can_ask():
                raise Refused("move-needs-yes", **about)
            if not output.agrees(session.tr("prompt-move", **about)):
                raise Refused("declined")
        move.carry_out()
    outcome = because("past-moved", **about)
    return announce(session, Result(Plan((outcome,))), arguments.dry_run)


def _list(session: Session) -> int:
    """Print the known projects with what waits in each, and the places that projects have left."""
    analysis = session.analysis()
    surveyed = {project.folder: project for project in analysis.projects}
    is_registry_unreadable = analysis.roots.registry in surveyed
    known = analysis.projects if is_registry_unreadable else known_projects(session.workspace)
    visited = [visit(session.workspace, surveyed.get(project.folder, project)) for project in known]
    left = places_left(session.workspace)
    if session.json:
        gone = [{"path": path, "lessons": lessons} for path, lessons in left]
        more = [{"waiting": each.waiting()} | _problem(each) for each in visited]
        output.print_json(projects_json(analysis, [each.project for each in visited], more) | {"gone": gone})
    elif visited:
        listed = [each.project._replace(problem=each.problem) for each in visited]
        waiting = {each.project.folder: each.waiting() for each in visited}
        output.print_lines(activity_lines(listed, session.tr, waiting, session.workspace.abilities.heeds_tiers))
    else:
        output.warn(session.tr("no-projects"))
    if left and not session.json:
        output.print_text(*(session.tr("place-left", path=path, n=lessons) for path, lessons in left))
    return 0


def _problem(visited: Visited) -> dict[str, object]:
    return {"reachable": False, "problem": ENGLISH.reason(visited.problem)} if visited.problem else {}


COMMANDS = {"projects": writing(projects, WORDS, ALL_STORES)._replace(opens=open_anywhere)}

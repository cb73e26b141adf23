"""`projects`: those that CT knows."""

from argparse import Namespace
from collections.abc import Mapping, Sequence

from ct_tui.cli import output
from ct_tui.cli.command import WORDS, writing
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.model.errors import UsageError, because
from ct_tui.present.project_rows import activity_lines
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.known_projects import Visited, visit


def projects_json(analysis: Analysis, more: Sequence[Mapping[str, object]] = ()) -> dict[str, object]:
    projects = [
        {
            "name": project.name,
            "path": project.folder,
            "last_active": project.active,
            "reachable": not project.problem,
            "problem": project.problem and ENGLISH.reason(project.problem),
            "recent": project in (analysis.recent_projects or []),
            **extra,
        }
        for project, extra in zip(analysis.projects, more or [{}] * len(analysis.projects), strict=True)
    ]
    return {"projects": projects, "dormancy": "known" if analysis.recent_projects else "unknown"}


def projects(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", path]:
            from ct_tui.cli.consent import decide
            from ct_tui.workspace import decisions

            return decide(session, arguments, decisions.RegisterProject(path))
        case []:
            return _list(session)
    raise UsageError("usage", detail=because("usage-words", expected="add PATH"), command="ct-tui projects")


def _list(session: Session) -> int:
    analysis = session.analysis()
    visited = [visit(session.workspace, project) for project in analysis.projects]
    if session.json:
        output.print_json(projects_json(analysis, [{"waiting": each.waiting()} | _problem(each) for each in visited]))
    else:
        known = [each.project._replace(problem=each.problem) for each in visited]
        output.print_lines(activity_lines(known, session.tr, {each.project.name: each.waiting() for each in visited}))
    return 0


def _problem(visited: Visited) -> dict[str, object]:
    return {"reachable": False, "problem": ENGLISH.reason(visited.problem)} if visited.problem else {}


COMMANDS = {"projects": writing(projects, WORDS)}

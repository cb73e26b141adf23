"""`projects`: those that CT knows."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import WORDS, writing
from ct_tui.cli.deciding import decide
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.model.errors import UsageError, because
from ct_tui.present import analysis as show
from ct_tui.workspace import decisions
from ct_tui.workspace.analysis import Analysis


def projects_json(analysis: Analysis) -> dict[str, object]:
    projects = [
        {
            "name": project.name,
            "path": project.folder,
            "last_active": project.active,
            "reachable": not project.problem,
            "problem": project.problem and ENGLISH.reason(project.problem),
            "recent": project in (analysis.recent_projects or []),
        }
        for project in analysis.projects
    ]
    return {"projects": projects, "dormancy": "known" if analysis.recent_projects else "unknown"}


def projects(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", path]:
            return decide(session, arguments, decisions.RegisterProject(path))
        case []:
            analysis = session.analysis()
            if session.json:
                output.print_json(projects_json(analysis))
            else:
                output.print_lines(show.projects(analysis.projects, session.tr))
            return 0
    raise UsageError("usage", detail=because("usage-words", expected="add PATH"), command="ct-tui projects")


COMMANDS = {"projects": writing(projects, WORDS)}

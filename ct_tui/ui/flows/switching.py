"""Choosing a project: from the one that is open, or with none in sight."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ct_tui.model.errors import CtError
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.present.project_rows import project_lines
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.dialogs.project_picker import Picked, ProjectsDialog
from ct_tui.ui.flows.decision import decide
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.shell import Shell
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.decisions import Init
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.known_projects import known_projects
from ct_tui.workspace.opening import nowhere, open_demo


async def choose_another(project: OpenProject) -> Picked | None:
    chosen = await project.app.ask(ProjectsDialog(project, await in_turn(partial(known_projects, project.workspace))))
    if chosen is None or isinstance(chosen, Picked):
        return chosen
    await decide(project, chosen)
    return None


async def choose_first(app: Shell, here: Workspace, cleanup: ExitStack) -> Workspace | None:
    """`here` is the project that `init` would make. None if the person leaves."""
    tr = app.tr
    problems: list[Line] = []

    def set_up(rules: bool) -> Workspace:
        here.commit_unseen(Init(rules=rules, prefers_chinese=tr.is_chinese))
        return here

    try:
        known = await in_turn(partial(known_projects, nowhere(here)))
    except CtError as error:
        known, problems = [], [line(Span(tr.reason(error.reason), "warn"))]
    choices: list[Choice[Callable[[], Workspace]]] = [
        Choice(partial(here.sibling, project.folder), *project_lines(project, tr)) for project in known
    ]
    ways: dict[str, Callable[[], Workspace]] = {
        "init": partial(set_up, False),
        "rules": partial(set_up, True),
        "demo": lambda: cleanup.enter_context(open_demo()),
    }
    for name, way in ways.items():
        choices.append(Choice(way, line(strong(tr(f"start-{name}"))), [line(muted(tr(f"start-{name}-note")))]))
    intro = line(tr("start-intro", path=str(here.roots.folder.parent)))
    while opens := await app.ask(ChoiceDialog("ct-tui", choices, [intro, *problems])):
        try:
            return await in_turn(opens)
        except CtError as error:
            problems = [line(Span(tr.reason(error.reason), "warn"))]
    return None

"""Choosing a project: from the one that is open, or with none in sight."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from ct_tui.model.errors import CtError, Refused
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.present.project_rows import project_lines
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.dialogs.project_picker import Picked, ProjectsDialog
from ct_tui.ui.flows.decision import decide
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.round import Round
from ct_tui.ui.shell import Shell
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.decisions import AddJournal, Init
from ct_tui.workspace.everywhere import Everywhere, Stop
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.known_projects import known_projects, subagents_memory
from ct_tui.workspace.opening import holder_of, journals_to_offer, nowhere, open_demo

_MOST_LIKELY = 5

Start = Workspace | tuple[Round, Stop]


async def choose_another(project: OpenProject) -> Picked | None:
    """Ask which project or lesson to go to. A decision chosen in that dialog is carried out, and gives None."""
    known = await in_turn(partial(known_projects, project.workspace))
    chosen = await project.app.ask(ProjectsDialog(project, known))
    if chosen is None or isinstance(chosen, Picked):
        return chosen
    await decide(project, chosen)
    return None


async def choose_first(app: Shell, here: Workspace, cleanup: ExitStack) -> Start | None:
    """Ask what to open when no project is in sight, or None if the person leaves.

    `here` is the project that `init` would make.
    """
    tr = app.tr
    everywhere = Everywhere(nowhere(here))
    problems: list[Line] = []

    def review_all() -> Start:
        first = everywhere.first_stop(None)
        if first is None:
            raise Refused("no-project-readable")
        return Round(everywhere, first.visited.project), first

    def add(file: Path) -> Start:
        holder = holder_of(file, nowhere(here))
        holder.commit_unseen(AddJournal(file))
        return holder

    def set_up(rules: bool) -> Start:
        here.commit_unseen(Init(rules=rules, prefers_chinese=tr.is_chinese))
        return here

    def way(name: str, opens: Callable[[], Start], **values: object) -> Choice[Callable[[], Start]]:
        return Choice(opens, line(strong(tr(f"start-{name}", **values))), [line(muted(tr(f"start-{name}-note")))])

    known = await in_turn(partial(known_projects, nowhere(here)))
    subagents = await in_turn(partial(subagents_memory, here))
    likely = await in_turn(partial(journals_to_offer, here))
    choices = []
    if known or subagents:
        choices.append(way("all", review_all))
    for file in likely[:_MOST_LIKELY]:
        choices.append(way("add", partial(add, file), path=file))
    for each in known:
        choices.append(Choice(partial(here.sibling, each.folder), *project_lines(each, tr)))
    choices.append(way("init", partial(set_up, rules=False)))
    choices.append(way("rules", partial(set_up, rules=True)))
    choices.append(way("demo", lambda: cleanup.enter_context(open_demo())))
    intro = line(tr("start-intro", path=str(here.roots.folder.parent)))
    while opens := await app.ask(ChoiceDialog("ct-tui", choices, [intro, *problems])):
        try:
            return await in_turn(opens)
        except CtError as error:
            problems = [line(Span(tr.reason(error.reason), "warn"))]
    return None

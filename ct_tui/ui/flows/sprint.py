"""A sprint's start, and its report."""

from functools import partial

from ct_tui.present.lines import line, muted
from ct_tui.present.prose import block
from ct_tui.present.report import markdown
from ct_tui.ui.dialogs.form import Answers, Blank, FormDialog
from ct_tui.ui.dialogs.reader import ReportDialog
from ct_tui.ui.project import OpenProject
from ct_tui.ui.workers import in_turn


async def choose_start(project: OpenProject) -> bool:
    tr = project.tr

    async def start(answers: Answers) -> bool:
        since = answers["since"]
        project.sprint = await in_turn(partial(project.workspace.sprint, since)) if since else None
        await project.reload()
        return True

    fields = [Blank("since", tr("form-since"), project.sprint.label if project.sprint else "")]
    return bool(await project.app.ask(FormDialog(tr("key-since"), fields, [line(muted(tr("since-intro")))], start)))


async def show_report(project: OpenProject) -> None:
    workspace = project.workspace
    report = await in_turn(partial(workspace.report, project.snapshot, project.sprint))
    text = "\n".join(markdown(report, workspace.roots.name, workspace.clock().date(), project.tr))
    if await project.app.ask(ReportDialog(project.tr("key-report"), partial(block, text))):
        project.app.copy_to_clipboard(text)
        project.app.say(project.tr("copied", refs=project.tr("key-report")), "good")

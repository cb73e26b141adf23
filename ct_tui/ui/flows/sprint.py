"""A sprint: its start, its end and its report."""

from functools import partial

from ct_tui.model.errors import Refused
from ct_tui.present.lines import line, muted
from ct_tui.present.prose import block
from ct_tui.present.report import markdown
from ct_tui.ui.dialogs.form import Answers, FormDialog, FormText
from ct_tui.ui.dialogs.reader import ReportDialog
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.workers import in_turn


async def choose_start(project: OpenProject) -> bool:
    tr, sprint = project.tr, project.reading.sprint

    async def start(answers: Answers) -> bool:
        since = answers["since"]
        project.since = await in_turn(partial(project.workspace.sprint, since)) if since else project.since
        project.is_widened = not since
        await project.reload()
        return True

    fields = [FormText("since", tr("form-since"), sprint.label if sprint else "")]
    return bool(await project.app.ask(FormDialog(tr("key-since"), fields, [line(muted(tr("since-intro")))], start)))


async def widen(project: OpenProject) -> bool:
    """Switch the queue from the sprint to the whole backlog, or back."""
    if not project.is_widened and project.reading.sprint is None:
        raise Refused("already-wide")
    project.is_widened = not project.is_widened
    await project.reload()
    return True


async def finish(project: OpenProject) -> None:
    """The report is made first, since afterwards there is nothing new to report on."""
    snapshot, report = project.snapshot, await _report(project)
    await project.write(partial(project.workspace.finish_review, snapshot))
    project.since, project.is_widened = None, False
    project.decided.clear()
    await project.reload()
    await show_report(project, report)


async def _report(project: OpenProject) -> str:
    workspace = project.workspace
    await project.analysed()
    project.app.say(project.tr("writing-report"), "muted")
    report = await in_turn(partial(workspace.report, project.snapshot, project.reading.sprint))
    project.app.say("")
    return "\n".join(markdown(report, workspace.roots.name, workspace.clock.today(), project.tr))


async def show_report(project: OpenProject, report: str = "") -> None:
    report = report or await _report(project)
    if await project.app.ask(ReportDialog(project.tr("key-report"), partial(block, report))):
        project.app.copy_to_clipboard(report)
        project.app.say(project.tr("copied", refs=project.tr("key-report")), "good")

"""A sprint: its start, its end and its report."""

from functools import partial

from ct_tui.model.errors import Refused
from ct_tui.present.lines import Span, line, muted
from ct_tui.present.prose import block
from ct_tui.present.report import markdown
from ct_tui.ui.dialogs.choice import Choice
from ct_tui.ui.dialogs.reader import ReportDialog
from ct_tui.ui.dialogs.since import SinceDialog
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.live import LAST, Report


async def choose_start(project: OpenProject) -> bool:
    """Ask where the sprint starts, and read the queue from there. Returns whether a start was chosen."""
    tr = project.tr
    workspace = project.workspace

    async def start(since: str) -> bool:
        if since:
            project.since = await in_turn(partial(workspace.sprint, since))
        project.is_widened = not since
        await project.reload()
        return True

    starts = [Choice("", line(tr("since-none")))]
    if await in_turn(workspace.has_finished_a_review):
        starts.append(Choice(LAST, line(tr("since-last"))))
    for revision, day, subject in await in_turn(workspace.recent_revisions):
        starts.append(Choice(revision, line(muted(f"{day}  "), Span(f"{revision}  ", "ref"), subject, clip=True)))
    return bool(await project.app.ask(SinceDialog(starts, start)))


async def widen(project: OpenProject) -> bool:
    """Switch the queue from the sprint to the whole backlog, or back."""
    if not project.is_widened and project.reading.sprint is None:
        raise Refused("already-wide")
    project.is_widened = not project.is_widened
    await project.reload()
    return True


async def finish(project: OpenProject) -> None:
    """End the review and show its report. The report is made first, since afterwards nothing is new."""
    snapshot = project.snapshot
    report = await _report(project)
    await project.write(partial(project.workspace.finish_review, snapshot))
    project.since = None
    project.is_widened = False
    project.decided.clear()
    await project.reload()
    await show_report(project, report)


async def _report(project: OpenProject) -> Report:
    await project.analysed()
    project.app.say(project.tr("writing-report"), "muted")
    report = await in_turn(partial(project.workspace.report, project.snapshot, project.reading.sprint))
    project.app.say("")
    return report


async def show_report(project: OpenProject, report: Report | None = None) -> None:
    """Show the sprint's report, short or in full, and copy it if the person asks."""
    report = report or await _report(project)
    workspace = project.workspace
    tr = project.tr
    in_full = False
    while True:
        text = "\n".join(markdown(report, workspace.roots.name, workspace.clock.today(), tr, in_full))
        answer = await project.app.ask(ReportDialog(tr("key-report"), partial(block, text)))
        if answer != "full":
            break
        in_full = not in_full
    if answer:
        project.app.copy_to_clipboard(text)
        project.app.say(tr("copied", refs=tr("key-report")), "good")

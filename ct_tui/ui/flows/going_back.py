"""Going back: the history, an interrupted write, and whole copies."""

from collections.abc import Callable
from functools import partial

from ct_tui.model.changes import Logged
from ct_tui.model.errors import FileError, Refused
from ct_tui.model.plans import Request, Result
from ct_tui.present.asking import preview_lines
from ct_tui.present.lines import line, muted
from ct_tui.present.losses import erased_lines, loss_lines
from ct_tui.present.writes import copy_line, operation_line
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog
from ct_tui.ui.dialogs.reader import PreviewDialog
from ct_tui.ui.flows.decision import decide
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.decisions import AcceptLoss, Reapply, Reject, Resolve


async def undo_chosen(project: OpenProject) -> None:
    tr = project.tr
    history = project.workspace.history
    log = await in_turn(history.log)
    if not log:
        raise Refused("log-empty")
    # After a renumbering, an older step's id may be another lesson's.
    ids_have_moved = any(logged.operation.verb == "renumber" for logged in log)
    entries = {} if ids_have_moved else project.snapshot.by_ref
    choices = [Choice(logged.operation.number, operation_line(logged, tr, entries)) for logged in log]
    dialog = ChoiceDialog(tr("key-history"), choices, [line(muted(tr("history-intro")))], numbered=False)
    if number := await project.app.ask(dialog):
        await project.write(partial(history.undo, number))


async def recover(project: OpenProject) -> None:
    """Offer to finish, undo or discard an interrupted write. If its record is unreadable, only to discard it."""
    tr = project.tr
    recovery = project.workspace.recovery
    ways: dict[str, Callable[[], Result]] = {}
    try:
        pending = await in_turn(recovery.interrupted)
        if not pending:
            raise Refused("nothing-to-recover")
        intro = [line(tr("recover-intro"))]
        intro += [operation_line(Logged(operation, undone=False), tr) for operation in pending]
        ways["recover-finish"] = partial(recovery.recover, finish=True)
        ways["recover-undo"] = partial(recovery.recover, finish=False)
    except FileError as error:
        intro = [line(tr.reason(error.reason))]
    ways["recover-discard"] = recovery.discard
    choices = [Choice(way, line(tr(code))) for code, way in ways.items()]
    way = await project.app.ask(ChoiceDialog(tr("key-recover"), choices, intro))
    if not way:
        raise Refused("was-interrupted")
    await project.write(way)


async def choose_backup(project: OpenProject) -> None:
    tr = project.tr
    copies = await in_turn(project.workspace.backups.copies)
    if not copies:
        raise Refused("no-backups-yet")
    choices = [Choice(copy.number, copy_line(copy, tr)) for copy in copies]
    dialog = ChoiceDialog(tr("key-backups"), choices, [line(muted(tr("backups-intro")))], numbered=False)
    if number := await project.app.ask(dialog):
        await _restore(project, number)


async def _restore(project: OpenProject, number: int) -> None:
    restore = partial(project.workspace.backups.restore, number)
    shown = await in_turn(partial(restore, dry_run=True))
    lines = list(preview_lines(shown, {}, project.tr))
    preview = PreviewDialog(project.tr("preview"), lines, keys=[], plan=shown.plan)
    answer = await project.app.ask(preview) if shown.files else "write"
    if answer:
        await project.write(partial(restore, shown=shown))


async def mend(project: OpenProject) -> None:
    """Mend what the red line reports: a merge first, or else the losses."""
    await project.reload()  # the first frame is drawn before git is asked or any loss is looked for
    if project.reading.conflicts:
        await decide(project, Resolve())
    else:
        await _repair_losses(project)


async def _repair_losses(project: OpenProject) -> None:
    """List by title what another program took away, and offer to put it back or to accept that."""
    tr = project.tr
    erased = tuple(project.reading.erased)
    losses = project.reading.losses.apart_from(erased)
    if not erased and not losses.notices:
        raise Refused("nothing-lost")
    choices: list[Choice[Request]] = [Choice(Reapply(), line(tr("loss-put-back")))]
    if erased:
        choices.append(Choice(Reject(erased), line(tr("erased-accept", n=len(erased)))))
    for code in dict.fromkeys(notice.reason.code for notice in losses.notices):
        paths = [notice.path for notice in losses.notices if notice.reason.code == code]
        choices.append(Choice(AcceptLoss(code), line(tr("loss-accept", paths=paths))))
    listed = [*erased_lines(erased, project.erasers, tr), *loss_lines(losses, tr)]
    title = tr("erased", n=len(erased)) if erased and not losses.notices else tr("loss-title")
    dialog = ChoiceDialog(title, choices, above=lambda width: listed, fills_screen=False)
    dialog.add_class("-listing")
    request = await project.app.ask(dialog)
    if request:
        await decide(project, request)

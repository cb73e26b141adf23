"""The history, and an interrupted write."""

from functools import partial

from ct_tui.model.errors import Refused
from ct_tui.present.history import operation_line
from ct_tui.present.lines import line, muted
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.choice import Choice, Option
from ct_tui.workspace.history import Logged


async def run_history(desk: Desk) -> None:
    log = await desk.backstage.in_turn(lambda: desk.workspace.history.log())
    if not log:
        raise Refused("log-empty")
    options = [Option(logged.operation.number, operation_line(logged, desk.words)) for logged in log]
    intro = [line(muted(desk.words("history-intro")))]
    if chosen := await desk.ask(Choice(desk, desk.words("key-history"), options, intro, numbered=False)):
        desk.write(partial(desk.workspace.history.undo, chosen[0]))


async def run_recover(desk: Desk) -> None:
    words = desk.words
    pending = await desk.backstage.in_turn(lambda: desk.workspace.history.interrupted())
    if not pending:
        raise Refused("nothing-to-recover")
    intro = [line(words("recover-intro")), *(operation_line(Logged(operation, False), words) for operation in pending)]
    options = [Option(True, line(words("recover-finish"))), Option(False, line(words("recover-undo")))]
    if chosen := await desk.ask(Choice(desk, words("key-recover"), options, intro)):
        desk.write(partial(desk.workspace.history.recover, chosen[0]))
    else:
        desk.say("was-interrupted", "warn")

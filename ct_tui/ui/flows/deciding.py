"""The decisions that take one key and no dialog."""

from ct_tui.model.errors import Refused
from ct_tui.model.plans import Decision
from ct_tui.ui.desk import Desk


def run_confirm(desk: Desk) -> None:
    desk.decide(Decision("confirm", desk.targets(), deliberate=not desk.is_repeat and not desk.board.marks))


def run_reject(desk: Desk) -> None:
    desk.decide(Decision("reject", desk.targets()))


def run_skip(desk: Desk) -> None:
    desk.decide(Decision("skip", desk.targets()))


def run_sleep(desk: Desk) -> None:
    desk.decide(Decision("sleep", desk.targets()))


def run_restore(desk: Desk) -> None:
    desk.decide(Decision("restore", desk.targets()))


def run_reapply(desk: Desk) -> None:
    desk.decide(Decision("reapply", desk.board.reading.overwritten))


def run_undo(desk: Desk) -> None:
    desk.write(lambda: desk.workspace.history.undo())


def run_redo(desk: Desk) -> None:
    desk.write(lambda: desk.workspace.history.redo())


def ask_about_sign(desk: Desk, sign: object) -> None:
    from ct_tui.analysis.signs import Sign

    assert isinstance(sign, Sign)
    if desk.is_repeat:
        raise Refused("one-at-a-time")
    words = desk.words_of(sign.entries[0])
    question, assumption = (words.reason(sign.worded(part)) for part in ("question", "assumption"))
    desk.decide(Decision("ask", sign.entries, question, assumption))

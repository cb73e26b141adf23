"""`undo`, `redo`, `log` and `recover`."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import Command, argument, flag, writing
from ct_tui.cli.deciding import announce
from ct_tui.cli.session import Session
from ct_tui.model.errors import UsageError
from ct_tui.present.history import operation_line
from ct_tui.workspace.history import Logged


def undo(session: Session, arguments: Namespace) -> int:
    return announce(session, session.workspace.history.undo(arguments.operation, arguments.dry_run), arguments.dry_run)


def redo(session: Session, arguments: Namespace) -> int:
    return announce(session, session.workspace.history.redo(arguments.dry_run), arguments.dry_run)


def log(session: Session, arguments: Namespace) -> int:
    if session.workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    return _print(session, session.workspace.history.log(), "log-empty")


def recover(session: Session, arguments: Namespace) -> int:
    history = session.workspace.history
    if arguments.finish and arguments.undo:
        raise UsageError("recover-hint")
    if arguments.finish or arguments.undo:
        return announce(session, history.recover(arguments.finish, arguments.dry_run), arguments.dry_run)
    pending = history.interrupted() if session.workspace.was_interrupted() else []
    if pending:
        output.warn(session.tr("recover-hint"))
    return _print(session, [Logged(operation, False) for operation in pending], "nothing-to-recover")


def _print(session: Session, log: list[Logged], if_empty: str) -> int:
    if session.json:
        output.print_json({"operations": list(map(_json, log))})
    elif log:
        output.print_lines(operation_line(logged, session.tr) for logged in log)
    else:
        output.warn(session.tr(if_empty))
    return 0


def _json(logged: Logged) -> dict[str, object]:
    operation = logged.operation
    return {
        "id": operation.number,
        "time": operation.time.isoformat(timespec="seconds"),
        "verb": operation.verb,
        "refs": operation.refs,
        "target": operation.target,
        "undone": logged.undone,
        "files": list(dict.fromkeys(edit.path for edit in operation.edits)),
    }


COMMANDS = {
    "undo": writing(undo, argument("operation", nargs="?", type=int, metavar="OPERATION")),
    "redo": writing(redo),
    "log": Command(log),
    "recover": writing(recover, flag("--finish"), flag("--undo")),
}

"""`undo`, `redo`, `log`, `recover` and `backups`."""

from argparse import Namespace
from functools import partial
from unicodedata import normalize

from ct_tui.cli import output
from ct_tui.cli.command import Command, argument, flag, writing
from ct_tui.cli.consent import announce
from ct_tui.cli.session import Session
from ct_tui.model.changes import Logged, WholeCopy
from ct_tui.model.errors import Refused, UsageError
from ct_tui.present.diffs import patch_lines
from ct_tui.present.writes import copy_line, operation_line


def undo(session: Session, arguments: Namespace) -> int:
    result = session.workspace.history.undo(arguments.operation, arguments.dry_run)
    return announce(session, result, arguments.dry_run)


def redo(session: Session, arguments: Namespace) -> int:
    return announce(session, session.workspace.history.redo(arguments.dry_run), arguments.dry_run)


def log(session: Session, arguments: Namespace) -> int:
    if session.workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    for record in session.workspace.history.unreadable():
        output.warn(session.tr.reason(record.reason))
    return _print(session, session.workspace.history.log(), "log-empty")


def recover(session: Session, arguments: Namespace) -> int:
    """`recover`: finish, undo or discard an interrupted write, or with no flag list what is pending."""
    recovery = session.workspace.recovery
    if arguments.finish + arguments.undo + arguments.discard > 1:
        raise UsageError("recover-hint")
    if arguments.discard:
        return announce(session, recovery.discard(arguments.dry_run), arguments.dry_run)
    if arguments.finish or arguments.undo:
        return announce(session, recovery.recover(arguments.finish, arguments.dry_run), arguments.dry_run)
    pending = recovery.interrupted() if session.workspace.was_interrupted() else []
    if pending:
        output.warn(session.tr("recover-hint"))
    return _print(session, [Logged(operation, undone=False) for operation in pending], "nothing-to-recover")


def backups(session: Session, arguments: Namespace) -> int:
    match [normalize("NFKC", word) for word in arguments.words]:
        case []:
            return _list_copies(session)
        case ["restore", number] if number.isdecimal() and len(number) < 10:
            return _restore_copy(session, arguments, int(number))
    raise UsageError("backups-usage")


def _list_copies(session: Session) -> int:
    copies = session.workspace.backups.copies()
    if session.json:
        output.print_json({"backups": list(map(_copy_json, copies))})
    elif copies:
        output.print_lines(copy_line(copy, session.tr) for copy in copies)
    else:
        output.warn(session.tr("backups-empty"))
    return 0


def _restore_copy(session: Session, arguments: Namespace, number: int) -> int:
    """Put a whole copy back, after showing the diff and asking, unless `--yes` was given."""
    restore = partial(session.workspace.backups.restore, number)
    if arguments.yes or arguments.dry_run:
        return announce(session, restore(arguments.dry_run), arguments.dry_run)
    shown = restore(dry_run=True)
    if not shown.files:
        return announce(session, shown)
    if not session.json:
        output.print_lines(patch_lines(shown.files, session.tr))
    if session.json or not output.can_ask():
        raise Refused("needs-yes")
    if not output.agrees(session.tr("prompt-write")):
        raise Refused("declined")
    return announce(session, restore(shown=shown))


def _copy_json(copy: WholeCopy) -> dict[str, object]:
    return {
        "id": copy.number,
        "time": copy.time.isoformat(timespec="seconds"),
        "path": copy.path,
        "bytes": copy.size,
        "rescued": copy.rescued,
        "location": copy.location,
    }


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
    "recover": writing(recover, flag("--finish"), flag("--undo"), flag("--discard")),
    "backups": writing(backups, argument("words", "opt-backups", nargs="*", metavar="restore N")),
}

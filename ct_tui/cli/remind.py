"""`remind`: one line or nothing, for a hook, a status line or a prompt. It imports as little as `status` does."""

import json
from argparse import Namespace
from collections.abc import Sequence

from ct_tui.cli import output
from ct_tui.cli.command import Command, flag
from ct_tui.cli.session import Session
from ct_tui.messages import Translator
from ct_tui.workspace.reminder import Reminder, reminder_for


def remind(session: Session, arguments: Namespace) -> int:
    reminder = reminder_for(session.workspace)
    if arguments.hook:
        message = {"systemMessage": _line(reminder, session.tr)} if any(reminder) else {}
        # The agent defines this object's keys, so it has no `schema`. As ASCII, it survives any code page.
        output.print_text(json.dumps(message))
    elif session.json:
        output.print_json(reminder._asdict())
    elif any(reminder):
        output.print_text(_line(reminder, session.tr))
    return 0


def _line(reminder: Reminder, tr: Translator) -> str:
    """The counts in words, the most urgent first, since a status line cuts off the end."""
    parts = []
    if reminder.missing:
        parts.append(tr("remind-missing", n=reminder.missing))
    if reminder.conflicts:
        parts.append(tr("remind-conflicts", n=reminder.conflicts))
    if reminder.waiting:
        parts.append(tr("remind-waiting", n=reminder.waiting))
    return tr("remind-line", parts=parts)


def _say_nothing(words: Sequence[str]) -> None:
    if "--hook" in words:
        output.print_text("{}")


COMMANDS = {"remind": Command(remind, [flag("--hook")], instead_of_failing=_say_nothing)}

"""Every command by its name. Each module declares its own, and is imported only when one of them is wanted."""

import re

from ct_tui.cli.command import Command

# As `--help` lists them. The first group is all that a review needs.
HELP_GROUPS = {
    "first": "demo review show confirm reject undo report",
    "reading": "status remind list match check loads evolve projects",
    "deciding": "skip verify merge distinct supersede withdraw sleep restore",
    "promoting": "promote keep share backtest trial",
    "writing": "observe distill question",
    "upkeep": "init archive shorten renumber dismiss reindex resolve completion",
    "going-back": "redo log reapply backups recover",
}


def all_commands() -> dict[str, Command]:
    """Every command by its name."""
    from ct_tui.cli import (
        browse,
        capture,
        check,
        completion,
        dashboard,
        evolve,
        history,
        match,
        projects,
        promote,
        remind,
        sprint,
        status,
        upkeep,
        verdicts,
    )

    reading = (dashboard, status, remind, browse, sprint, match, check)
    deciding = (verdicts, promote, capture, evolve, projects, upkeep, history)
    commands: dict[str, Command] = {}
    for module in (*reading, *deciding):
        commands |= module.COMMANDS
    commands["completion"] = completion.command_for(commands)
    return commands


def command_named(name: str) -> Command | None:
    """The command of this name. Those that the tower and hooks call start without importing the code that writes."""
    match name:
        case "status":
            from ct_tui.cli.status import COMMANDS
        case "remind":
            from ct_tui.cli.remind import COMMANDS
        case "show":
            from ct_tui.cli.browse import COMMANDS
        case "match":
            from ct_tui.cli.match import COMMANDS
        case "check" | "loads":
            from ct_tui.cli.check import COMMANDS
        case "evolve":
            from ct_tui.cli.evolve import COMMANDS
        case _:
            return all_commands().get(name) if re.fullmatch("[a-z]+", name) else None
    return COMMANDS[name]

"""Every command, in the order of `--help`. Each module declares its own."""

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
    sprint,
    status,
    upkeep,
    verdicts,
)

_READING = (dashboard, status, browse, sprint, match, check)
_DECIDING = (verdicts, promote, capture, evolve, projects, upkeep, history)
COMMANDS = {
    name: command for module in (*_READING, *_DECIDING, completion) for name, command in module.COMMANDS.items()
}

"""Every command, in the order of `--help`. Each module declares its own."""

from ct_tui.cli import (
    browse,
    capture,
    check,
    dashboard,
    evolve,
    history,
    match,
    projects,
    promote,
    sprint,
    status,
    verdicts,
)

COMMANDS = {
    name: command
    for module in (
        dashboard,
        status,
        browse,
        sprint,
        verdicts,
        promote,
        capture,
        match,
        check,
        evolve,
        projects,
        history,
    )
    for name, command in module.COMMANDS.items()
}

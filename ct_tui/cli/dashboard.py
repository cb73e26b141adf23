"""Open the dashboard."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from ct_tui.cli import output
from ct_tui.cli.command import Command
from ct_tui.cli.progress import PROGRESS
from ct_tui.cli.session import Session
from ct_tui.cli.status import status
from ct_tui.model.errors import UsageError

if TYPE_CHECKING:
    from ct_tui.ui.round import Round
    from ct_tui.workspace.everywhere import Everywhere, Stop
    from ct_tui.workspace.sprint import Sprint

# While the index builds, a key waits this long for the interpreter, several times over. The default is 5 ms.
_TURN_SECONDS = 0.0005
# Painting one card makes thousands of objects, and by default Python looks for garbage after every 700.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def open_round(session: Session, everywhere: Everywhere, first: Stop, since: str | None) -> int:
    """Open the dashboard on one queue for all projects, starting with the first stop."""
    from ct_tui.ui.round import Round

    assert first.visited.workspace is not None
    all_projects = Round(everywhere, first.visited.project, since)
    return open_dashboard(session._replace(workspace=first.visited.workspace), "review", first.sprint, all_projects)


def open_dashboard(
    session: Session, tab: str = "patterns", sprint: Sprint | None = None, all_projects: Round | None = None
) -> int:
    from ct_tui.ui.app import Dashboard

    PROGRESS.end()
    session.workspace.choose_stores(every_store=True)
    app = Dashboard(session.workspace, session.tr.language, session.settings, tab, sprint, all_projects)
    usual_turn = sys.getswitchinterval()
    usual_threshold = gc.get_threshold()
    sys.setswitchinterval(_TURN_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        app.run()
    finally:
        sys.setswitchinterval(usual_turn)
        gc.set_threshold(*usual_threshold)
    # Textual would let a crash exit 0.
    return app.return_code or 0


def dashboard(session: Session, arguments: Namespace) -> int:
    if session.json or not output.can_ask():
        raise UsageError("needs-terminal")
    return open_dashboard(session)


def start_screen(session: Session, arguments: Namespace) -> int:
    """Open the dashboard where there is no project, to offer the known ones, `init` and the demo."""
    return open_dashboard(session, "start")


def demo(session: Session, arguments: Namespace) -> int:
    if output.can_ask() and not session.json:
        return open_dashboard(session)
    return status(session, arguments)


COMMANDS = {"demo": Command(demo)}

"""Open the dashboard."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from ct_tui.cli import output
from ct_tui.cli.session import Session
from ct_tui.cli.status import run_status
from ct_tui.errors import UsageError

if TYPE_CHECKING:
    from ct_tui.rules.queue import Sprint


def open_dashboard(session: Session, tab: str = "patterns", sprint: Sprint | None = None) -> int:
    from ct_tui.ui.app import Dashboard

    app = Dashboard(session.workspace, session.words.language, session.settings, tab, sprint)
    app.run()
    # Textual would let a crash exit 0.
    return app.return_code or 0


def run_dashboard(session: Session, arguments: Namespace) -> int:
    if session.json or not output.can_ask():
        raise UsageError("needs-terminal")
    return open_dashboard(session)


def run_demo(session: Session, arguments: Namespace) -> int:
    return open_dashboard(session) if output.can_ask() and not session.json else run_status(session, arguments)

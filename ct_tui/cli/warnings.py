"""Tell the person about a write that was interrupted or overwritten."""

from ct_tui.cli import output
from ct_tui.cli.session import Session
from ct_tui.model.snapshot import Snapshot


def warn_of_lost_work(session: Session, snapshot: Snapshot) -> None:
    if session.workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    if lost := session.workspace.overwritten(snapshot):
        output.warn(session.tr("decisions-overwritten", refs=[entry.ref for entry in lost]))
    for reason in session.workspace.history.warnings(snapshot):
        output.warn(session.tr.reason(reason))

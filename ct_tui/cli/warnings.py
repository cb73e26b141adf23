"""Tell the person about a write that was interrupted or overwritten."""

from ct_tui.cli import output
from ct_tui.cli.session import Session
from ct_tui.rules.queue import overwritten
from ct_tui.snapshot import Snapshot


def warn_of_lost_work(session: Session, snapshot: Snapshot) -> None:
    if session.workspace.was_interrupted():
        output.warn(session.words("was-interrupted"))
    if lost := overwritten(snapshot, session.workspace.memory()):
        output.warn(session.words("decisions-overwritten", refs=[entry.ref for entry in lost]))

"""Tell the person about a write that was interrupted, and about what another program took away."""

from ct_tui.cli import output
from ct_tui.cli.session import Session
from ct_tui.model.snapshot import Notice, Snapshot


def warn_of_lost_work(session: Session, snapshot: Snapshot) -> list[Notice]:
    """Returns the losses, for a command's JSON."""
    if session.workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    for path in session.workspace.damaged_state():
        output.warn(session.tr("reviewed-damaged", path=path))
    return warn_of_losses(session, snapshot)


def warn_of_losses(session: Session, snapshot: Snapshot) -> list[Notice]:
    notices = session.workspace.losses(snapshot).notices
    for notice in notices:
        output.warn(f"{session.tr.reason(notice.reason)} {session.tr('loss-remedies', code=notice.reason.code)}")
    return notices

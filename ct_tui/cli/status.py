"""`status`. Scripts and prompts call it often, so its JSON imports as little as it can."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command
from ct_tui.cli.session import Session, exit_code, notices_json, warn_of_lost_work
from ct_tui.present.counts import counts_json


def status(session: Session, arguments: Namespace) -> int:
    snapshot = session.snapshot(with_commits=False)
    roots = session.workspace.roots
    elsewhere = session.workspace.lessons_elsewhere()
    notices = snapshot.notices + warn_of_lost_work(session, snapshot)
    if session.json:
        places = {"project": roots.name, "folder": roots.place, "global_dir": roots.global_dir}
        output.print_json(
            {**places, "counts": counts_json(snapshot), "other_stores": elsewhere, "notices": notices_json(notices)}
        )
    else:
        from ct_tui.present.status import status_lines

        abilities = session.workspace.abilities
        has_global = session.workspace.has_global_layer()
        output.print_lines(status_lines(roots, snapshot, abilities, has_global, session.tr, output.width()))
        if elsewhere:
            output.print_text("", session.tr("lessons-elsewhere", n=elsewhere))
    return exit_code(snapshot)


COMMANDS = {"status": Command(status, [ALL_STORES])}

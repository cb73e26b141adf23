"""`review` and `report`."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import date

from ct_tui.cli import output
from ct_tui.cli.command import Command, argument
from ct_tui.cli.dashboard import open_dashboard
from ct_tui.cli.session import Session, exit_code
from ct_tui.cli.warnings import warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.present import entries as show
from ct_tui.present.diffs import text_diff, unified
from ct_tui.present.lines import Line, line, muted
from ct_tui.present.records import entry_json
from ct_tui.present.report import markdown
from ct_tui.workspace.reports import QueueItem, Sprint, summarise


def _sprint(session: Session, since: str | None) -> Sprint | None:
    return None if since is None else session.workspace.sprint(since)


def review(session: Session, arguments: Namespace) -> int:
    sprint = _sprint(session, arguments.since)
    if output.can_ask() and not session.json:
        return open_dashboard(session, "review", sprint)
    snapshot = session.snapshot()
    queue = session.workspace.analysis(snapshot).with_neighbours(session.workspace.queue(snapshot, sprint))
    warn_of_lost_work(session, snapshot)
    if session.json:
        output.print_json({"queue": [_item_json(item, session.workspace.roots.name) for item in queue]})
    elif queue:
        output.print_lines(row for item in queue for row in _item_lines(item, session.tr))
    else:
        output.warn(session.tr("queue-empty"))
    return exit_code(snapshot)


def _item_json(item: QueueItem, project: str) -> dict[str, object]:
    diff = None if item.earlier is None else "\n".join(unified(item.earlier, item.entry.text))
    return entry_json(item.entry, project) | {"change": item.change, "why": item.why, "diff": diff}


def _item_lines(item: QueueItem, tr: Translator) -> Iterator[Line]:
    why = show.why_queued(item, tr)
    yield line(*show.named(item.entry, tr), muted(f"  ({why})"), hang=3)
    if item.earlier is not None:
        yield from (line("   ", *row.spans, hang=4) for row in text_diff(item.earlier, item.entry.text))


def report(session: Session, arguments: Namespace) -> int:
    workspace, sprint, snapshot = session.workspace, _sprint(session, arguments.since), session.snapshot()
    queue = workspace.queue(snapshot, sprint)
    sprint = sprint or Sprint("", date.min)
    summary = summarise(snapshot, sprint, queue)
    rows = list(markdown(summary, sprint, workspace.roots.name, workspace.clock().date(), session.tr))
    if session.json:
        output.print_json(
            {
                name: [entry_json(entry, workspace.roots.name) for entry in entries]
                for name, entries in summary._asdict().items()
            }
        )
    else:
        output.print_text(*rows)
    return exit_code(snapshot)


_SINCE = argument("--since", metavar="DATE|REV")
COMMANDS = {"review": Command(review, [_SINCE]), "report": Command(report, [_SINCE])}

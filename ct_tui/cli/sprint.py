"""`review` and `report`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command, argument, flag, writing
from ct_tui.cli.dashboard import open_dashboard, open_round
from ct_tui.cli.session import ENGLISH, Session, exit_code, notices_json, warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import FileError, UsageError, because
from ct_tui.model.plans import Plan, Result
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.present import entries as show
from ct_tui.present.as_json import entry_json
from ct_tui.present.changed_lesson import only_changes
from ct_tui.present.diffs import unified
from ct_tui.present.lines import BLANK, Line, heading, line, muted
from ct_tui.present.losses import erased_lines
from ct_tui.present.promoted import promoted_lines
from ct_tui.present.report import markdown, report_json
from ct_tui.workspace.everywhere import Everywhere
from ct_tui.workspace.known_projects import identity
from ct_tui.workspace.sprint import QueueItem, Sprint, date_meant


def _sprint(session: Session, since: str | None) -> Sprint | None:
    sprint = None if since is None else session.workspace.sprint(since)
    if sprint and sprint.fallback:
        output.warn(session.tr.reason(sprint.fallback))
    return sprint


def review(session: Session, arguments: Namespace) -> int:
    """`review`: the queue, in the dashboard where there is a terminal and otherwise as a list."""
    opens_dashboard = output.can_ask() and not session.json and not arguments.finish
    if arguments.all_projects:
        return _review_everywhere(session, arguments, opens_dashboard)
    if opens_dashboard:
        session.workspace.choose_stores(every_store=True)
    sprint = _sprint(session, arguments.since)
    if arguments.finish:
        return _finish(session, sprint, arguments.dry_run, arguments.full)
    if opens_dashboard:
        return open_dashboard(session, "review", sprint)
    snapshot = session.snapshot()
    waiting = session.workspace.queue(snapshot, sprint)
    queue = session.workspace.analysis(snapshot).with_neighbours(waiting)
    warn_of_lost_work(session, snapshot)
    promoted = session.workspace.promoted_by_others(snapshot, sprint)
    if session.json:
        name = session.workspace.roots.name
        queue_json = [_item_json(item, name) for item in queue]
        output.print_json({"queue": queue_json, "promoted": [entry_json(entry, name) for entry in promoted]})
        return exit_code(snapshot)
    output.print_lines(_erased_lines(session, snapshot))
    if promoted:
        output.print_lines([*promoted_lines(promoted, session.tr), BLANK])
    if queue:
        output.print_lines(_queue_lines(queue, session.tr))
    else:
        output.warn(session.tr("queue-empty"))
    return exit_code(snapshot)


def _erased_lines(session: Session, snapshot: Snapshot) -> Iterator[Line]:
    """The confirmed lessons that have gone from their files, and how to put them back."""
    workspace = session.workspace
    if not workspace.erased(snapshot):
        return
    snapshot = workspace.with_commits(snapshot)
    erased = workspace.erased(snapshot)
    yield heading(session.tr("erased", n=len(erased)))
    yield from erased_lines(erased, workspace.analysis(snapshot).erasers, session.tr)
    yield line(muted(session.tr("erased-hint")))
    yield BLANK


def _review_everywhere(session: Session, arguments: Namespace, opens_dashboard: bool) -> int:
    """`review --all-projects`: one queue, in which a lesson that several projects read comes once."""
    if arguments.finish:
        raise UsageError("finish-one-project")
    everywhere = Everywhere(session.workspace)
    tr = session.tr
    if arguments.since is not None:
        date_meant(arguments.since)  # a day that does not exist is refused once, and not by each project
    if opens_dashboard:
        first = everywhere.first_stop(arguments.since)
        if first:
            return open_round(session, everywhere, first, arguments.since)
    queue: list[tuple[str, QueueItem]] = []
    promoted: list[tuple[str, Entry]] = []
    notices: list[Notice] = []
    seen: set[object] = set()
    for project in everywhere.projects():
        stop = everywhere.stop_at(project, arguments.since)
        notices += session.warn_if_passed_over(stop.visited)
        queue += [(project.name, item) for item in stop.arranged_queue() if identity(item.entry) not in seen]
        seen.update(identity(item.entry) for item in stop.queue)
        promoted += [(project.name, entry) for entry in stop.promoted_by_others()]
    if session.json:
        queue_json = [_item_json(item, name) for name, item in queue]
        promoted_json = [entry_json(entry, name) for name, entry in promoted]
        output.print_json({"queue": queue_json, "promoted": promoted_json, "notices": notices_json(notices)})
        return 0
    for name, pairs in groupby(promoted, key=lambda each: each[0]):
        entries = [entry for _, entry in pairs]
        output.print_lines([heading(name), *promoted_lines(entries, tr), BLANK])
    for name, group in groupby(queue, key=lambda each: each[0]):
        items = [item for _, item in group]
        output.print_lines([heading(name), *_queue_lines(items, tr)])
    if not queue:
        output.warn(tr("queue-empty" if any(everywhere.projects()) else "no-projects"))
    return 0


def _item_json(item: QueueItem, project: str) -> dict[str, object]:
    diff = None if item.earlier is None else "\n".join(unified(item.earlier, item.entry.substance))
    why_queued = {"change": item.change, "why": item.why, "diff": diff}
    return entry_json(item.entry, project) | why_queued | item.news._asdict()


def _queue_lines(queue: Iterable[QueueItem], tr: Translator) -> Iterator[Line]:
    """Each entry of a queue with why it is there, and under it what changed."""
    for item in queue:
        news = [tr.value(list(names)) for names in item.news if names]
        why = " · ".join([show.why_queued(item, tr), *news])
        yield line(*show.named(item.entry, tr), muted(f"  ({why})"), hang=3)
        if item.earlier is not None:
            for row in only_changes(item.entry, item.earlier, tr, output.width() - 3):
                yield line("   ", *row.spans, hang=row.hang + 3)


def _finish(session: Session, since: Sprint | None, dry_run: bool, in_full: bool) -> int:
    """`review --finish`: close the review and print its report, since afterwards there is nothing new to report on."""
    workspace = session.workspace
    snapshot = workspace.settled()
    try:
        sprint = since or workspace.last_sprint()
    except FileError as error:
        output.warn(session.tr.reason(error.reason))
        sprint = None
    summary = workspace.report(snapshot, sprint)
    result = Result(Plan()) if dry_run else workspace.finish_review(snapshot)
    if session.json:
        outcomes = [{"code": each.code, "message": ENGLISH.reason(each)} for each in result.plan.outcomes]
        done = {"dry_run": dry_run, "operation": result.operation, "outcomes": outcomes}
        output.print_json(done | {"report": report_json(summary, workspace.roots.name)})
    else:
        output.print_text(*markdown(summary, workspace.roots.name, workspace.clock.today(), session.tr, in_full))
        output.warn(*map(session.tr.reason, result.plan.outcomes or [because("declined")]))
    return 0


def report(session: Session, arguments: Namespace) -> int:
    workspace = session.workspace
    sprint = _sprint(session, arguments.since)
    snapshot = session.snapshot()
    summary = workspace.report(snapshot, sprint)
    if session.json:
        output.print_json(report_json(summary, workspace.roots.name))
    else:
        output.print_text(*markdown(summary, workspace.roots.name, workspace.clock.today(), session.tr, arguments.full))
    return exit_code(snapshot)


_SINCE = argument("--since", metavar="DATE|REV|last")
COMMANDS = {
    "review": writing(
        review, _SINCE, flag("--finish", "opt-finish-review"), flag("--full"), flag("--all-projects"), ALL_STORES
    ),
    "report": Command(report, [_SINCE, flag("--full"), ALL_STORES]),
}

"""Count what calls a person back to a project, without writing, and without reading work orders or code."""

from typing import NamedTuple

from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import is_judged
from ct_tui.rules.queue import waiting_items
from ct_tui.rules.returning import News
from ct_tui.workspace.facade import Workspace


class Reminder(NamedTuple):
    waiting: int  # lessons in the queue that Review opens on
    missing: int  # confirmed lessons that have gone from their files
    conflicts: int  # files that a merge has left for `resolve`


def reminder_for(workspace: Workspace) -> Reminder:
    workspace.choose_stores(every_store=True)
    snapshot = workspace.snapshot()
    unmerged = {notice.path for notice in workspace.conflicts(snapshot)}
    queue = waiting_items(
        snapshot,
        workspace.loss_watch.reviewed_here(snapshot),
        workspace.current_sprint(),
        evidence_of=lambda entry: "",
        news_of=lambda entry: News(),
    )
    waiting = [item for item in queue if not snapshot.is_in_conflict(item.entry, unmerged)]
    missing = [*workspace.erased(snapshot), *_lost_by_the_tower(workspace, snapshot)]
    return Reminder(waiting=len(waiting), missing=len(missing), conflicts=len(unmerged))


def _lost_by_the_tower(workspace: Workspace, snapshot: Snapshot) -> list[Entry]:
    """The confirmed lessons among the lost texts. Only CT's carry their verdicts: the others' are in their records."""
    entries: list[Entry] = []
    for lost in workspace.loss_watch.look(snapshot, records=False).texts:
        entries += workspace.project_reader.parse_other_version(lost.path, lost.text).entries
    return [entry for entry in entries if entry.is_lesson and entry.is_active and is_judged(entry)]

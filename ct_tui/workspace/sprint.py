"""Turn a date, a git revision or the last finished review into the start of a sprint."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from unicodedata import normalize

from ct_tui.disk import earlier_texts, git
from ct_tui.markdown.dates import DATE, first_date
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import UsageError, because
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.queue import QueueItem as QueueItem
from ct_tui.rules.sprints import LAST
from ct_tui.rules.sprints import Sprint as Sprint
from ct_tui.stores.project import Stores
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.writing.reviewed import FinishedReviews


def date_meant(since: str) -> date | None:
    """The day that was typed. None for what looks like no date: that is a revision, which only a project can judge."""
    since = normalize("NFKC", since).strip()
    if not re.fullmatch(DATE, since):
        return None
    day = first_date(since)
    if not day:
        raise UsageError("bad-date", value=since)
    return day


def find_sprint(stores: Stores, snapshot: Snapshot, since: str) -> Sprint:
    since = normalize("NFKC", since).strip()
    roots = stores.roots
    start = date_meant(since)
    if start is None:
        folder = roots.learnings.resolve().parent if roots.tower_folders else roots.project
        commit, day = git.resolve(folder, since)
        sprint = _with_history(Sprint(since, day), roots, lambda: earlier_texts.text_at(roots.learnings, commit) or "")
        return _with_other_stores(sprint, stores, snapshot, lambda: commit)
    sprint = _with_history(
        Sprint(str(start), start, is_date=True), roots, lambda: earlier_texts.text_before(roots.learnings, start)
    )
    return _with_other_stores(sprint, stores, snapshot, lambda: earlier_texts.commit_before(roots.project, start))


def recent_revisions(stores: Stores, snapshot: Snapshot) -> list[git.Revision]:
    project = stores.roots.project
    files = (document for path, document in snapshot.documents.items() if document.entries and project in path.parents)
    places = {document.path.parent if document.entries[0].is_whole_file else document.path for document in files}
    try:
        return git.recent_revisions(project, sorted(places))
    except git.NoHistory:
        return []


def finished_review(stores: Stores, reviews: FinishedReviews, record: str) -> Sprint:
    day, texts = reviews.read(record)
    return Sprint(LAST, day, _entries_in(stores, texts), earlier_learnings=texts.get(stores.roots.learnings))


def _entries_in(stores: Stores, texts: dict[Path, str]) -> dict[str, Entry]:
    documents = {path: stores.parse(path, text, None) for path, text in texts.items()}
    return {entry.key: entry for entry in stores.snapshot(documents, []).entries}


def _with_other_stores(sprint: Sprint, stores: Stores, snapshot: Snapshot, commit: Callable[[], str | None]) -> Sprint:
    """Add other agents' lessons as they were. Those in a file that git does not track go by their dates."""
    project = stores.roots.project
    others = (path for path, document in snapshot.documents.items() if document.profile.keeps_records)
    paths = [path for path in others if not stores.is_outside_project(path)]
    if not paths:
        return sprint
    try:
        name = commit()
        if name is None:
            return sprint
        earlier = _entries_in(stores, earlier_texts.texts_at(project, name, paths))
        ignored = git.ignored_among(project, paths)
    except git.NoHistory as error:
        return sprint._replace(fallback=because("sprint-by-dates", cause=error.reason))
    outside = [path for path in snapshot.documents if stores.is_outside_project(path)]
    untracked = frozenset([*ignored, *outside])
    return sprint._replace(earlier_of_others=earlier, untracked=untracked)


def _with_history(sprint: Sprint, roots: Roots, earlier_text: Callable[[], str]) -> Sprint:
    if not roots.tower_folders:
        return sprint
    try:
        text = earlier_text()
    except git.NoHistory as error:
        return sprint._replace(fallback=because("sprint-by-dates", cause=error.reason))
    return sprint._replace(earlier=_by_key(roots, text), earlier_learnings=text)


def _by_key(roots: Roots, text: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    seen: dict[str, int] = {}
    for entry in read_learnings(roots.learnings, Layer.PROJECT, text).entries:
        number = seen.get(entry.key, 0) + 1
        seen[entry.key] = number
        key = f"{entry.key}#{number}" if number > 1 else entry.key
        entries[key] = entry
    return entries

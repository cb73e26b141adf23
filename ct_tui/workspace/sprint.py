"""Turn a date, a git revision or the last finished review into the start of a sprint."""

import re
from collections.abc import Callable
from unicodedata import normalize

from ct_tui.disk import git
from ct_tui.markdown.dates import DATE, first_date
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import UsageError, because
from ct_tui.rules.queue import QueueItem as QueueItem
from ct_tui.rules.sprints import LAST
from ct_tui.rules.sprints import Sprint as Sprint
from ct_tui.stores.ct.grammar.learnings import read_learnings
from ct_tui.stores.ct.grammar.paths import Roots
from ct_tui.stores.ct.layout import Layout, with_refs
from ct_tui.writing.reviewed import FinishedReviews


def find_sprint(roots: Roots, since: str) -> Sprint:
    since = normalize("NFKC", since).strip()
    if not re.fullmatch(DATE, since):
        commit, day = git.resolve(roots.learnings, since)
        return _with_history(Sprint(since, day), roots, lambda: git.text_at(roots.learnings, commit) or "")
    if not (start := first_date(since)):
        raise UsageError("bad-date", value=since)
    sprint = Sprint(str(start), start, is_date=True)
    return _with_history(sprint, roots, lambda: git.text_before(roots.learnings, start))


def finished_review(roots: Roots, reviews: FinishedReviews, record: str) -> Sprint:
    day, texts = reviews.read(record)
    layout = Layout(roots)
    entries = with_refs([entry for path, text in texts.items() for entry in layout.parse(path, text, None).entries])
    return Sprint(LAST, day, {entry.key: entry for entry in entries})


def _with_history(sprint: Sprint, roots: Roots, earlier_text: Callable[[], str]) -> Sprint:
    try:
        return sprint._replace(earlier=_by_key(roots, earlier_text()))
    except git.NoHistory as error:
        return sprint._replace(fallback=because("sprint-by-dates", cause=error.reason))


def _by_key(roots: Roots, text: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    seen: dict[str, int] = {}
    for entry in read_learnings(roots.learnings, Layer.PROJECT, text).entries:
        seen[entry.key] = number = seen.get(entry.key, 0) + 1
        entries[entry.key + (f"#{number}" if number > 1 else "")] = entry
    return entries

"""`check` as a gate: it judges the project's own files, and passes only what it has checked."""

from ct_tui.analysis.health import UNREVIEWED, Finding, FindingItem, rolled_up
from ct_tui.disk import git
from ct_tui.disk.locations import checkout_of
from ct_tui.entries.code_names import code_names
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import is_judged, last_reviewed
from ct_tui.rules.queue import QueueItem
from ct_tui.rules.sprints import Sprint
from ct_tui.workspace.facade import Workspace

# Without a repository or a commit, no code can have gone.
_NO_CODE_TO_CHECK = ("git-absent", "git-no-commit")
_OUR_OWN_LIMIT = "code-too-large"


class Gate:
    def __init__(self, here: Workspace) -> None:
        self._here = here
        self._require_git_to_say_what_is_private()
        self.workspace = here.as_on_any_clone()

    def _require_git_to_say_what_is_private(self) -> None:
        """A file counts as private when git cannot be asked, so the gate would pass without having read it."""
        project = self._here.roots.project
        documents = self._here.snapshot().documents.items()
        in_project = [path for path, each in documents if each.profile.keeps_records and project in path.parents]
        if in_project and checkout_of(project):
            try:
                git.ignored_among(project, [])
            except git.NoHistory as error:
                raise _cannot_tell(error.reason) from error

    def sprint_since(self, revision: str) -> Sprint:
        """The sprint that began where this branch left the revision."""
        try:
            commit = git.branch_point(self.workspace.roots.project, revision)
            sprint = self.workspace.sprint(commit)
        except git.NoHistory as error:
            raise _cannot_tell(error.reason) from error
        if sprint.fallback:
            raise _cannot_tell(sprint.fallback.values["cause"])
        return sprint

    def unreviewed(self, snapshot: Snapshot, sprint: Sprint | None) -> list[Finding]:
        """The queue as a finding. Raises where git cannot say whether a lesson has come back for its code."""
        problem = why_code_is_unchecked(self.workspace, snapshot)
        if problem and problem.code != _OUR_OWN_LIMIT:
            raise _cannot_tell(problem)
        unmerged = self.workspace.unmerged_files()
        queue = self.workspace.queue(snapshot, sprint)
        queue = [item for item in queue if not snapshot.is_in_conflict(item.entry, unmerged)]
        items = tuple(FindingItem(item.entry.ref, why, item.entry) for item, why in self._with_reasons(queue))
        return [rolled_up(UNREVIEWED, items)] if items else []

    def _with_reasons(self, queue: list[QueueItem]) -> list[tuple[QueueItem, Reason]]:
        """Each item with why it waits, or why it waits on a clone and not in this machine's dashboard."""
        if not queue:
            return []
        as_seen_here = self._here.snapshot().by_ref
        reviewed = self._here.reviewed_texts()
        found = []
        for item in queue:
            why = because(f"why-{item.why}")
            entry = as_seen_here.get(item.entry.ref)
            last = last_reviewed(entry, reviewed) if entry else None
            if last and last.skipped:
                why = because("gate-skipped", why=why)
            elif entry and len(entry.reviews) > len(item.entry.reviews):
                why = because("gate-record-ignored", why=why)
            found.append((item, why))
        return found


def why_code_is_unchecked(workspace: Workspace, snapshot: Snapshot) -> Reason | None:
    """Why git could not say whether the code that judged lessons name is still there."""
    lessons = list(filter(_vouches_for_code, snapshot.entries))
    if not lessons:
        return None
    workspace.news.code.check(lessons)
    problem = workspace.news.code.problem
    return None if problem is None or problem.code in _NO_CODE_TO_CHECK else problem


def _vouches_for_code(entry: Entry) -> bool:
    is_in_force = entry.is_lesson and entry.is_active and entry.is_in_store and entry.layer is Layer.PROJECT
    return is_in_force and is_judged(entry) and bool(code_names(entry))


def _cannot_tell(cause: Reason) -> FileError:
    return FileError("gate-cannot-tell", cause=cause)

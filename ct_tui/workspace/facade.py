"""Everything a face can ask of a project. Heavy parts are imported when first used, to keep reading instant."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ct_tui.disk.clock import Clock
from ct_tui.disk.locations import state_dir
from ct_tui.disk.reading import exists
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError, Refused, because
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import Roots
from ct_tui.model.profile import Abilities
from ct_tui.model.snapshot import MERGE_CONFLICT, Notice, Snapshot
from ct_tui.stores.finding import find_project
from ct_tui.stores.table import PROFILES
from ct_tui.writing.project_reader import ProjectReader

if TYPE_CHECKING:
    from ct_tui.analysis.evidence import Evidence
    from ct_tui.analysis.query import Query
    from ct_tui.analysis.report import Report
    from ct_tui.disk.cache import Cache
    from ct_tui.disk.git import Revision
    from ct_tui.model.entry import Entry
    from ct_tui.model.losses import Losses
    from ct_tui.model.plans import Inquiry, Proposal, Request, Result
    from ct_tui.rules.changed import ReviewedTexts
    from ct_tui.rules.queue import QueueItem
    from ct_tui.rules.sprints import Sprint
    from ct_tui.workspace.analysis import Analysis
    from ct_tui.workspace.commits import CommitLibrary
    from ct_tui.workspace.decider import Decider
    from ct_tui.workspace.lookup import Lookup
    from ct_tui.workspace.news import NewsDesk
    from ct_tui.workspace.orders import OrderLibrary
    from ct_tui.writing.loss_watch import LossWatch
    from ct_tui.writing.recovery import Recovery
    from ct_tui.writing.restoring import Backups
    from ct_tui.writing.reviewed import FinishedReviews, ReviewedTextStore
    from ct_tui.writing.undo import History
    from ct_tui.writing.writer import Writer


class Workspace:
    """One project. A face uses its methods and four of its parts: `history`, `recovery`, `backups` and `orders`."""

    def __init__(self, roots: Roots, state: Path | None = None, clock: Clock | None = None) -> None:
        self.roots = roots
        self.clock = clock or Clock()
        self._state = state
        self.project_reader = ProjectReader(roots, self.clock)
        # In a review of all projects: whether another of them has this lesson in its queue, or has decided it.
        self.is_reviewed_elsewhere: Callable[[Entry], bool] = lambda entry: False

    @lazy
    def state(self) -> Path:
        from ct_tui.disk.locations import tighten

        folder = self._state or state_dir()
        tighten(folder)
        return folder

    @property
    def abilities(self) -> Abilities:
        return self.project_reader.stores.abilities

    def snapshot(self, written: Collection[Path] = ()) -> Snapshot:
        """Read the project's files. Straight after a write, naming its files spares a look at all the others."""
        return self.project_reader.snapshot_after(written) if written else self.project_reader.snapshot()

    def choose_stores(self, every_store: bool) -> None:
        """Whether to read other agents' stores beside CT's. Without CT they are always read."""
        self.project_reader.reads_all_stores = every_store

    def lessons_elsewhere(self) -> int:
        """How many lessons the stores have that are not being read."""
        if self.project_reader.reads_all_stores or not self.project_reader.stores.has_more_than_its_main_stores():
            return 0
        of_every_store = ProjectReader(self.roots, self.clock).snapshot()
        return sum(entry.profile.keeps_records for entry in of_every_store.entries)

    def with_commits(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot once git has said which commit added each lesson of another agent."""
        has_only_the_towers = snapshot.citing_orders is snapshot and not snapshot.vanished
        if has_only_the_towers or not self.commits.refresh(snapshot):
            return snapshot
        self.project_reader.use_commits(self.commits.commit_of)
        return self.snapshot()

    def text_of(self, item: Evidence) -> str:
        """A work order, or a commit's diff, in full."""
        if item.text is not None:
            return item.text
        if item.path is None:
            raise Refused("no-such-order", order=item.id)
        return self.orders.read_order(item.path)

    def has_global_layer(self) -> bool:
        return exists(self.roots.global_dir)

    def reviewed_texts(self) -> ReviewedTexts:
        return self.reviewed.load()

    def analysis(self, snapshot: Snapshot) -> Analysis:
        from ct_tui.workspace.analysis import Analysis

        return Analysis(
            roots=self.roots,
            snapshot=snapshot,
            lookup=self.lookup,
            orders=self.orders,
            commits=self.commits,
            news=self.news,
            reviewed=self.reviewed_texts,
            current_sprint=self.current_sprint,
            conflicts=lambda: self.conflicts(snapshot),
            today=self.clock.today(),
        )

    def query(self, text: str, entries: Sequence[Entry]) -> Query:
        """The filter that was typed for these entries, whose readers it may name."""
        from ct_tui.analysis.query import parse_query

        return parse_query(text, PROFILES, entries)

    def filter_names_a_store(self, text: str) -> bool:
        from ct_tui.analysis.query import names_a_store

        return names_a_store(text)

    def sprint(self, since: str) -> Sprint:
        from ct_tui.rules.sprints import LAST, Sprint
        from ct_tui.workspace.sprint import find_sprint

        if since.strip().lower() != LAST:
            return find_sprint(self.project_reader.stores, self.snapshot(), since)
        return self.last_sprint() or Sprint(LAST, date.min, {}, fallback=because("no-review-finished"))

    def last_sprint(self) -> Sprint | None:
        """The sprint since the last finished review. None until a review has been finished."""
        from ct_tui.rules.remembered import LastReview

        last = LastReview.read(self.reviewed_texts())
        if last is None:
            return None
        from ct_tui.workspace.sprint import finished_review

        return finished_review(self.project_reader.stores, self._finished_reviews, last.record)

    def current_sprint(self) -> Sprint | None:
        """The sprint that Review opens on. If the last review's record is lost, every lesson is new in it."""
        from ct_tui.rules.sprints import LAST, Sprint

        try:
            return self.last_sprint()
        except FileError as error:
            return Sprint(LAST, date.min, {}, fallback=error.reason)

    def promoted_by_others(self, snapshot: Snapshot, sprint: Sprint | None) -> list[Entry]:
        """The lessons that others promoted to global in this sprint or, if none is given, in the current one."""
        from ct_tui.rules.tower.promoted import is_promoted_by_others, promoted_in

        if not any(map(is_promoted_by_others, snapshot.entries)):
            return []  # without reading the last review's record
        sprint = sprint or self.current_sprint()
        return promoted_in(sprint, snapshot) if sprint else []

    def has_finished_a_review(self) -> bool:
        from ct_tui.rules.remembered import LastReview

        return LastReview.read(self.reviewed_texts()) is not None

    def recent_revisions(self) -> list[Revision]:
        """The latest tags, and the latest commits that touched the lessons."""
        from ct_tui.workspace.sprint import recent_revisions

        return recent_revisions(self.project_reader.stores, self.snapshot())

    def finish_review(self, snapshot: Snapshot) -> Result:
        """Start the next sprint from this snapshot, which is what the person saw. It can be undone."""
        from ct_tui.workspace.decisions import FinishReview

        unread = next((notice.reason for notice in snapshot.notices if notice.unreadable), None)
        if unread:
            raise FileError(unread.code, **unread.values)
        conflict = next(iter(snapshot.conflicts.values()), None)
        if conflict:  # its lessons were not in the queue
            raise Refused("unresolved-merge", path=conflict.path, line=conflict.line)
        record = self._finished_reviews.record(snapshot, self.clock.now())
        return self.commit_unseen(FinishReview(record))

    def report(self, snapshot: Snapshot, sprint: Sprint | None) -> Report:
        """Sum up a sprint. This reads work orders, for the evidence."""
        from ct_tui.analysis.report import summarise

        queue = self.queue(snapshot, sprint)
        analysis = self.analysis(snapshot)
        reviewed = self.reviewed_texts()
        return summarise(
            snapshot,
            sprint,
            queue,
            reviewed,
            analysis.evidence,
            self.lookup.is_private,
            analysis.rules_files,
            self.roots.learnings,
        )

    def sibling(self, folder: Path) -> Workspace:
        """Another project, with the same global layer and state folder."""
        other = self.at(find_project(folder, self.roots.global_dir, self.roots.agents))
        other.choose_stores(self.project_reader.reads_all_stores)
        return other

    def at(self, roots: Roots) -> Workspace:
        return Workspace(roots, self._state, self.clock)

    def as_on_any_clone(self) -> Workspace:
        """A workspace with the project's own files alone: no private lesson, global layer, skip or dismissal."""
        nowhere = Path(os.devnull, "nowhere")
        agents = AgentFolders(nowhere, nowhere, nowhere)
        clone = Workspace(self.roots._replace(global_dir=nowhere, agents=agents), nowhere)
        clone.lookup.reads_private_files = False
        clone.choose_stores(self.project_reader.reads_all_stores)
        stores = clone.project_reader.stores
        clone.project_reader.leaves_out = lambda path: (
            bool(stores.other_owner(path)) and clone.lookup.is_private_file(path)
        )
        return clone

    def queue(self, snapshot: Snapshot, sprint: Sprint | None = None, wait: bool = True) -> list[QueueItem]:
        """The entries that wait for review. Without `wait`, it goes by what is known so far of orders and code."""
        from ct_tui.rules.changed import is_judged
        from ct_tui.rules.queue import build_queue
        from ct_tui.rules.returning import News

        def evidence_of(entry: Entry) -> str:
            return self.orders.evidence().digest(entry) if wait or self.orders.has_evidence else ""

        def news_of(entry: Entry) -> News:
            return self.news.unsettled(entry, reviewed) if wait or self.orders.has_evidence else News()

        if wait:
            self.news.gather(filter(is_judged, snapshot.entries))
        reviewed = self.loss_watch.reviewed_here(snapshot)
        queue = build_queue(snapshot, reviewed, sprint, evidence_of, news_of)
        return [item for item in queue if not self.is_reviewed_elsewhere(item.entry)]

    def was_interrupted(self) -> bool:
        """Whether a write began and never ended. Cheap enough to ask at every start."""
        from ct_tui.writing.undo_log import PENDING, operation_names, undo_log_folder

        begun = any(name.endswith(PENDING) for name in operation_names(undo_log_folder(self.state, self.roots)))
        return begun and self.recovery.was_interrupted()

    def losses(self, snapshot: Snapshot) -> Losses:
        """What another program took away, and nobody has mended or accepted yet."""
        return self.loss_watch.look(snapshot)

    def erased(self, snapshot: Snapshot) -> list[Entry]:
        """The confirmed lessons that have gone from their files, unless the person has dismissed that."""
        if not snapshot.vanished:
            return []
        from ct_tui.analysis.dismissals import erased_lessons

        return erased_lessons(snapshot, self.reviewed_texts())

    def conflicts(self, snapshot: Snapshot, asks_git: bool = True) -> list[Notice]:
        """A notice for each file of ours that a merge has left in conflict. Only git knows of one without markers."""
        from ct_tui.workspace.merges import Merges

        found = dict(snapshot.conflicts)
        if Merges(self.project_reader).has_markers_where_rules_may_be():
            found |= {notice.path: notice for notice in self.lookup.conflicts_in_rules()}
        if asks_git:
            for path in self.unmerged_files():
                found.setdefault(path, Notice(because(MERGE_CONFLICT), path, 1))
        return list(found.values())

    def unmerged_files(self) -> list[Path]:
        """Our files that git lists as unmerged, and that `resolve` would still change or name."""
        from ct_tui.workspace.merges import Merges

        return Merges(self.project_reader).waiting()

    def damaged_state(self) -> list[Path]:
        """Our own files that could not be read, and were started afresh."""
        self.reviewed.load()
        return sorted(self.reviewed.damaged)

    def settled(self) -> Snapshot:
        """The files once nobody seems to be in the middle of saving them."""
        return self.writer.settled()

    async def watch(self, changed: Callable[[bool], None]) -> None:
        """Call `changed` whenever the files may have changed, saying whether the work orders may have too."""
        from ct_tui.disk.watching import until_cancelled, watch, watch_files

        def other_files() -> list[Path]:
            stored = [
                path
                for path, document in self.project_reader.last_documents().items()
                if document.profile.keeps_records
            ]
            return stored + self.lookup.instruction_paths

        def file_count() -> int:
            return len(self.project_reader.last_documents())

        roots = self.roots
        await until_cancelled(
            partial(watch, roots.tower_folders, roots.learnings, roots.folder, file_count, changed),
            partial(watch_files, other_files, changed),
        )

    def propose(self, request: Request) -> Proposal | Inquiry:
        """What the request would do, or what must be asked first. A refusal is raised. Nothing is written."""
        return self.decider.propose(request)

    def decide(self, request: Request) -> Result | Proposal | Inquiry:
        """Write the request at once if there is nothing to ask or to show. Otherwise return what `propose` would."""
        return self.decider.decide(request)

    def preview(self, proposal: Proposal) -> Result:
        return self.decider.preview(proposal)

    def commit(self, proposal: Proposal, approved: bool = False) -> Result:
        """Write a proposal. If the person `approved` its preview, exactly that is written, or nothing."""
        return self.decider.commit(proposal, approved)

    def commit_unseen(self, request: Request) -> Result:
        """Write a request that was approved in advance, as with `--yes`. An inquiry becomes a refusal."""
        return self.decider.commit_unseen(request)

    @lazy
    def reviewed(self) -> ReviewedTextStore:
        from ct_tui.writing.reviewed import ReviewedTextStore

        return ReviewedTextStore(self.state, self.roots)

    @lazy
    def _finished_reviews(self) -> FinishedReviews:
        from ct_tui.writing.reviewed import FinishedReviews

        return FinishedReviews(self.state, self.roots)

    @lazy
    def lookup(self) -> Lookup:
        from ct_tui.workspace.lookup import Lookup

        cache_folder = self._state / "cache" if self._state else None
        return Lookup(self.project_reader, self.commits, cache_folder)

    @lazy
    def orders(self) -> OrderLibrary:
        from ct_tui.workspace.orders import OrderLibrary

        return OrderLibrary(self.roots, self.cache)

    @lazy
    def news(self) -> NewsDesk:
        from ct_tui.workspace.code import CodeLibrary
        from ct_tui.workspace.news import NewsDesk

        return NewsDesk(self.roots.name, self.orders, CodeLibrary(self.roots.project, self.cache))

    @lazy
    def commits(self) -> CommitLibrary:
        from ct_tui.workspace.commits import CommitLibrary

        return CommitLibrary(self.project_reader.stores, self.cache)

    @lazy
    def cache(self) -> Cache:
        from ct_tui.disk.cache import Cache, cache_dir

        return Cache(self._state / "cache" if self._state else cache_dir(), self.roots.folder)

    @lazy
    def decider(self) -> Decider:
        from ct_tui.workspace.decider import Decider

        return Decider(self.writer, self.lookup, self.orders, self.news, self.clock.today)

    @lazy
    def loss_watch(self) -> LossWatch:
        from ct_tui.writing.loss_watch import LossWatch

        return LossWatch(self.project_reader, self.reviewed, self.state)

    @lazy
    def writer(self) -> Writer:
        from ct_tui.writing.writer import Writer

        return Writer(self.project_reader, self.reviewed, self.loss_watch, self.state)

    @lazy
    def history(self) -> History:
        from ct_tui.writing.undo import History

        return History(self.writer)

    @lazy
    def recovery(self) -> Recovery:
        from ct_tui.writing.recovery import Recovery

        return Recovery(self.writer)

    @lazy
    def backups(self) -> Backups:
        from ct_tui.writing.restoring import Backups

        return Backups(self.writer)

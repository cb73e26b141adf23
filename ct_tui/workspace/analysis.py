"""What can be worked out from one snapshot, each part when it is first asked for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache, partial
from typing import NamedTuple, TypeVar

from ct_tui.analysis import health
from ct_tui.analysis.comparisons import Comparison, comparisons, near_duplicates, partners, with_neighbours
from ct_tui.analysis.conflicts import with_conflicts
from ct_tui.analysis.dismissals import undismissed
from ct_tui.analysis.evidence import Evidence
from ct_tui.analysis.health import UNREVIEWED as UNREVIEWED
from ct_tui.analysis.health import Finding as Finding
from ct_tui.analysis.load_health import ignored_by_git, load_problems
from ct_tui.analysis.matching import Matcher
from ct_tui.analysis.passages import PassageFinder
from ct_tui.analysis.relearning import relearned
from ct_tui.analysis.similarity import Likeness, Similarity
from ct_tui.analysis.store_health import STORE_CODES as STORE_CODES
from ct_tui.analysis.tower.finished_orders import Calibration, calibrate, uncited_orders
from ct_tui.analysis.tower.orders import OrderIndex
from ct_tui.analysis.tower.sharing import Shared, learned_apart
from ct_tui.analysis.tower.signs import Sign, find_signs
from ct_tui.analysis.tower.suggestions import (
    OBSERVATIONS_FOR_CT_EVOLVE,
    Suggestion,
    publishing_suggestions,
    share_suggestion,
    suggest,
)
from ct_tui.analysis.twins import TwinFinder
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.history import Commit
from ct_tui.model.identity import KnownProject
from ct_tui.model.lazy import lazy
from ct_tui.model.loading import Loads
from ct_tui.model.pace import paced
from ct_tui.model.paths import Roots
from ct_tui.model.profile import Source
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.rules.changed import ReviewedTexts, is_judged
from ct_tui.rules.confidence import is_due_rule
from ct_tui.rules.copies import LessonCopy, copies_of
from ct_tui.rules.cost import Cost, archivable_tokens, token_costs
from ct_tui.rules.loading import AgentCost, agent_costs, with_the_tower
from ct_tui.rules.pairs import Replacement, replacements
from ct_tui.rules.queue import QueueItem, with_alike_ahead
from ct_tui.rules.returning import has_more_to_answer
from ct_tui.rules.sprints import Sprint
from ct_tui.rules.tower.dormancy import recent_projects
from ct_tui.rules.tower.promoted import was_promoted_when_retired
from ct_tui.rules.tower.workflow import cost_unchecked
from ct_tui.rules.weight import Weight, weights
from ct_tui.stores.tower.grammar.learnings import waiting_observations
from ct_tui.stores.tower.grammar.orders import Order
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard
from ct_tui.workspace.commits import CommitLibrary
from ct_tui.workspace.lookup import Lookup
from ct_tui.workspace.news import NewsDesk
from ct_tui.workspace.orders import OrderLibrary

T = TypeVar("T")
_ONLY_WHEN_ASKED = ("projects", "recent_projects", "matcher")


class _Input(NamedTuple):
    read: Callable[[], object]
    value: object
    is_quick: bool


class Analysis:
    def __init__(
        self,
        roots: Roots,
        snapshot: Snapshot,
        lookup: Lookup,
        orders: OrderLibrary,
        commits: CommitLibrary,
        news: NewsDesk,
        reviewed: Callable[[], ReviewedTexts],
        current_sprint: Callable[[], Sprint | None],
        conflicts: Callable[[], list[Notice]],
        today: date,
    ) -> None:
        self.roots = roots
        self.snapshot = snapshot
        self._today = today
        self._lookup = lookup
        self._orders = orders
        self._commits = commits
        self.news = news
        self._reviewed = reviewed
        self._current_sprint = cache(current_sprint)
        self._conflicts = conflicts
        self._rests_on: list[_Input] = []
        self._removals: dict[str, str] = {}
        self.rules_files = self.taking(lookup.rules_files, is_quick=True)

    def taking(self, read: Callable[[], T], is_quick: bool = False) -> T:
        """Read something that no snapshot holds, and note it, so that `is_outdated` knows when it has changed.

        A quick one is read again at every reload, and any other only before a new analysis.
        """
        value = read()
        self._rests_on.append(_Input(read, value, is_quick))
        return value

    def is_outdated(self, quickly: bool) -> bool:
        return any(each.read() != each.value for each in list(self._rests_on) if each.is_quick or not quickly)

    @lazy
    def index(self) -> OrderIndex:
        return self._orders.evidence()

    @lazy
    def similarity(self) -> Similarity:
        return self._orders.similarity(self.snapshot)

    def evidence(self, entry: Entry) -> list[Evidence]:
        """Where the entry came from. This reads orders or runs git, so it is never called on the screen's thread."""
        if entry.profile.evidence is Source.ORDERS:
            return [*self._orders.evidence_for(entry, self.snapshot)]
        finder = PassageFinder(entry, self.similarity.counts_of(entry), self.similarity.index)
        return [*self._commits.evidence(entry, self.snapshot, finder)]

    def all_evidence(self, entry: Entry) -> list[Evidence]:
        """The entry's evidence, and the code that it names, which says whether it still holds."""
        return [*self.evidence(entry), *self.news.code.evidence(entry)]

    @lazy
    def checked_commit(self) -> bytes:
        """The commit against which every lesson's names were checked."""
        head = self.taking(self.news.code.head)
        self.news.gather(self.snapshot.entries)
        for entry in filter(is_judged, self.snapshot.entries):
            self._aged_by(entry)
        return head

    def _aged_by(self, entry: Entry) -> str:
        """The commit that removed the first of the entry's names that matter. Empty if there is none."""
        if entry.ref not in self._removals:
            gone = next((each for each in self.news.code.gone(entry) if each.matters), None)
            commit = self.news.code.removed_in(gone) if gone else None
            self._removals[entry.ref] = commit.name if commit else ""
        return self._removals[entry.ref]

    @lazy
    def short_of_rule(self) -> set[str]:
        """The refs of the lessons that are due ⭐, but whose next confirm answers something else."""
        due = [entry for entry in self.snapshot.entries if entry.is_lesson and is_due_rule(entry)]
        if not due:
            return set()
        self.news.gather(due)
        reviewed = self._reviewed()
        return {each.ref for each in due if has_more_to_answer(each, reviewed, self.news.unsettled(each, reviewed))}

    @lazy
    def erasers(self) -> dict[str, Commit]:
        return self._commits.erasers(self.snapshot)

    def why_no_evidence(self, entry: Entry) -> Reason:
        return because("evidence-none") if entry.profile.cites_orders else self._commits.why_none(entry)

    def similar(self, entry: Entry) -> list[Likeness]:
        return self.similarity.like(entry)[:3]

    @lazy
    def replacements(self) -> list[Replacement]:
        return list(replacements(self.snapshot))

    def comparisons(self, entry: Entry) -> list[Comparison]:
        return comparisons(entry, self.similarity, self.replacements)

    def with_neighbours(self, queue: list[QueueItem]) -> list[QueueItem]:
        """The queue with lessons side by side that are to be compared, or whose code one commit removed."""
        refs_by_commit: dict[str, list[str]] = {}
        for item in queue:
            if item.why == "code-gone":
                refs_by_commit.setdefault(self._aged_by(item.entry), []).append(item.entry.ref)
        together: dict[str, list[str]] = {}
        for commit, refs in refs_by_commit.items():
            if commit:
                together |= dict.fromkeys(refs, refs)
        queue = with_alike_ahead(queue, self._partners.keys() | self.group_of.keys())
        return with_neighbours(queue, self._partners | together)

    @lazy
    def _partners(self) -> dict[str, list[str]]:
        return partners(self.snapshot.entries, self.similarity, self.replacements)

    @lazy
    def groups(self) -> list[list[Entry]]:
        return near_duplicates([e for e in self.snapshot.entries if e.is_active and e.is_lesson], self.similarity)

    @lazy
    def group_of(self) -> dict[str, list[Entry]]:
        return {member.ref: group for group in self.groups for member in group}

    def cards(self, queue: list[QueueItem]) -> dict[str, list[Entry]]:
        """By the ref of each, the unjudged lessons that are one card of the queue, in its order."""
        by_group: dict[int, list[Entry]] = {}
        for item in queue:
            if item.entry.ref in self.group_of and not is_judged(item.entry) and item.why != "two-verdicts":
                by_group.setdefault(id(self.group_of[item.entry.ref]), []).append(item.entry)
        return {member.ref: card for card in by_group.values() if len(card) > 1 for member in card}

    @lazy
    def relearned(self) -> dict[str, Entry]:
        return relearned(self.snapshot, self.similarity, self.roots.name)

    def copies(self, entry: Entry) -> list[LessonCopy]:
        """The copies of this entry that are still active."""
        return copies_of(entry, self.snapshot, self.roots.name, self.rules_files)

    def prepare(self) -> None:
        """Work out now, on this thread, all that the dashboard shows."""
        self.similarity.prepare()
        self.index.prepare()
        self.twins.prepare()
        for name, part in paced(vars(Analysis).items()):
            if isinstance(part, lazy) and name not in _ONLY_WHEN_ASKED:
                getattr(self, name)

    @lazy
    def findings(self) -> list[Finding]:
        conflicts = self.taking(self._conflicts)
        unmerged = {notice.path for notice in conflicts}
        in_stores = health.find_problems(
            self.snapshot,
            self.index,
            self.similarity,
            self.roots.name,
            [file for file in self.rules_files if file.path not in unmerged],
            self._lookup.is_private,
            self.groups,
            self._lookup.shared_records(),
            partial(was_promoted_when_retired, reviewed=self._reviewed(), last_sprint=self._current_sprint),
        )
        in_instructions = load_problems(self.snapshot, self.loads, self.rules_files, self.twins)
        ignored = ignored_by_git(self.rules_files, self.taking(self._lookup.ignored_files))
        return with_conflicts(in_stores + in_instructions + ignored, conflicts, self.snapshot)

    @lazy
    def loads(self) -> Loads:
        read = self.taking(self._lookup.loads, is_quick=True)
        return with_the_tower(read, self.roots, self.snapshot, self.rules_files)

    @lazy
    def agent_costs(self) -> list[AgentCost]:
        return agent_costs(self.loads)

    @lazy
    def twins(self) -> TwinFinder:
        return TwinFinder(self.loads.written_by_hand, self.similarity)

    def _is_said_already(self, lesson: Entry) -> bool:
        return any(agent.gets(twin.text) for twin in self.twins.of(lesson) for agent in self.loads.agents)

    @lazy
    def costs(self) -> list[Cost]:
        return token_costs(self.snapshot)

    @lazy
    def tower_weight(self) -> Weight | None:
        """The weight of the project's learnings, if they have active entries."""
        return next((weight for weight in weights(self.snapshot) if weight.path == self.roots.learnings), None)

    @lazy
    def archivable_tokens(self) -> int:
        return archivable_tokens(self.snapshot)

    def open_findings(self, reviewed: ReviewedTexts) -> list[Finding]:
        """The findings, without the warnings that were dismissed."""
        return undismissed(self.findings, reviewed)

    @lazy
    def signs(self) -> list[Sign]:
        return find_signs(self.snapshot.citing_orders, self.similarity, self.roots.name, self._orders.order_date)

    @lazy
    def projects(self) -> list[KnownProject]:
        return self.taking(partial(_projects, self._lookup, self._orders, self.roots))

    @lazy
    def recent_projects(self) -> list[KnownProject] | None:
        return recent_projects(self.projects)

    @lazy
    def witnesses(self) -> list[KnownProject]:
        """The projects that dormancy is judged by. Reading them is slow, and needless without a global entry."""
        return self.projects if self.snapshot.global_entries else []

    @lazy
    def suggestions(self) -> list[Suggestion]:
        uses = list(self._uses_to_verify())  # first, so that the witnesses find this project's orders listed
        found = suggest(self.snapshot, self.similarity, self.witnesses, self.roots, self._today)
        found += publishing_suggestions(self.snapshot, self.rules_files, self._is_said_already)
        found += uses
        return found + list(map(share_suggestion, self.shares))

    def _uses_to_verify(self) -> Iterator[Suggestion]:
        reviewed = self._reviewed()
        for cited_id in self.index.citing:
            for entry in self.snapshot.with_id(cited_id):
                if not entry.is_active:
                    continue
                orders = self.news.unsettled(entry, reviewed).orders
                if orders:
                    yield Suggestion(
                        "verify", entry.ref, [because("named-by", orders=list(orders))], entry, orders=orders
                    )

    @lazy
    def shares(self) -> list[Shared]:
        """The lessons that another known project has learned too. This reads those projects' files."""
        with suppress(FileError):
            others = self._lookup.other_lessons()
            keeper = self._orders.cache.apart("shares")
            return list(learned_apart(self.snapshot.citing_orders, self.similarity, self.roots.name, others, keeper))
        return []

    @lazy
    def reminders(self) -> list[Reason]:
        """What `evolve` has to say that is no proposal."""
        learnings = self.snapshot.documents.get(self.roots.learnings)
        waiting = len(waiting_observations(learnings)) if learnings else 0
        found = []
        if waiting >= OBSERVATIONS_FOR_CT_EVOLVE:
            found.append(because("run-ct-evolve", n=waiting))
        cards = (entry for entry in self.snapshot.active(Kind.WORKFLOW) if isinstance(entry, WorkflowCard))
        for card in cards:
            why = cost_unchecked(card)
            if why:
                found.append(because("about-entry", ref=card.ref, what=why))
        return found

    @lazy
    def uncited(self) -> list[Order]:
        return uncited_orders(self.snapshot.citing_orders, self.index)

    @lazy
    def calibration(self) -> list[Calibration]:
        return calibrate(self.index)

    @lazy
    def matcher(self) -> Matcher:
        return self._orders.matcher(self.snapshot)


def _projects(lookup: Lookup, orders: OrderLibrary, roots: Roots) -> list[KnownProject]:
    try:
        return lookup.projects(orders.stamps())
    except FileError as error:
        return [KnownProject(roots.registry.name, roots.registry, problem=error.reason)]

"""The part of CT's `*evolve` that needs no language model."""

from collections.abc import Iterator
from datetime import date
from statistics import median
from typing import NamedTuple

from ct_tui.analysis.evidence import EvidenceIndex, names_of
from ct_tui.analysis.similarity import NEAR_DUPLICATE, Similarity
from ct_tui.analysis.vectors import TermIndex, cosine
from ct_tui.markdown.dates import dates_in
from ct_tui.markdown.file_entry import WorkflowCard
from ct_tui.markdown.ids import cited_ids, is_order
from ct_tui.markdown.orders import Order
from ct_tui.markdown.tables import read_tables
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules import dormancy, pipeline, workflow
from ct_tui.rules.confidence import counted_orders, is_due_reliable
from ct_tui.rules.episodes import distilled_into

AUTOMATIC = ("validate", "sleep", "demote")
DAYS_IN_A_QUARTER = 90
_SIZES = {"小": "small", "s": "small", "中": "medium", "m": "medium", "大": "large", "l": "large"}


class Proposal(NamedTuple):
    code: str
    ref: str
    evidence: list[Reason]
    entry: Entry | None = None  # None for rows of the observations table
    sighting: str = ""
    orders: tuple[str, ...] = ()

    @property
    def automatic(self) -> bool:
        return self.code in AUTOMATIC


class Calibration(NamedTuple):
    sizing: str
    orders: int
    median_minutes: float
    median_ratio: float | None  # actual time over estimated time


def automatic_proposals(snapshot: Snapshot, projects: list[dormancy.Project]) -> list[Proposal]:
    """At most one for each entry. An entry that has just earned 🟢 is not put to sleep in the same breath."""
    recent, found = dormancy.recent_projects(projects), []
    for entry in snapshot.active(Kind.PATTERN, Kind.ANTI_PATTERN, Kind.SEQUENCE, Kind.PLAYBOOK, Kind.WORKFLOW):
        if isinstance(entry, WorkflowCard):
            if cause := workflow.demotion_due(entry):
                found.append(Proposal("demote", entry.ref, [cause], entry))
        elif is_due_reliable(entry):
            names = entry.source_projects if entry.layer is Layer.GLOBAL else counted_orders(entry)
            found.append(Proposal("validate", entry.ref, [because("recurred-in", names=list(names))], entry))
        elif recent and entry.layer is Layer.GLOBAL and dormancy.is_due_to_sleep(entry, recent):
            found.append(Proposal("sleep", entry.ref, [c.reason for c in dormancy.sleep_checks(entry, recent)], entry))
    return found


def propose(
    snapshot: Snapshot, similarity: Similarity, projects: list[dormancy.Project], project: str, today: date
) -> list[Proposal]:
    found = automatic_proposals(snapshot, projects)
    for entry in snapshot.entries:
        if entry.layer is Layer.GLOBAL and (cause := dormancy.reason_to_wake(entry, projects)):
            found.append(Proposal("wake", entry.ref, [cause], entry))
    for entry, target, checks in filter(lambda step: step.is_ready, pipeline.next_steps(snapshot, project)):
        if target in ("playbook", "skill"):
            found.append(Proposal(target, entry.ref, [check.reason for check in checks], entry))
        elif target == "global":
            found.append(Proposal(target, entry.ref, [because("is-candidate")], entry))
    return [*found, *_episodes(snapshot, similarity, today), *_observations(snapshot, similarity)]


def _episodes(snapshot: Snapshot, similarity: Similarity, today: date) -> Iterator[Proposal]:
    waiting = [episode for episode in snapshot.active(Kind.EPISODE) if not distilled_into(episode)]
    recurring = set()
    for group in similarity.groups(waiting, NEAR_DUPLICATE):
        orders = tuple(dict.fromkeys(order for episode in group for order in episode.source_orders[:1]))
        if len(orders) >= 2:
            recurring.update(refs := [episode.ref for episode in group])
            yield Proposal("distill", refs[0], [because("episodes-recur", refs=refs, orders=list(orders))], group[0])
    for episode in waiting:
        attempts = dates_in(episode.value("attempt"))
        seen = max(filter(None, [episode.date, *attempts, *(review.day for review in episode.reviews)]), default=None)
        if episode.ref not in recurring and seen and (today - seen).days >= DAYS_IN_A_QUARTER:
            yield Proposal("distill", episode.ref, [because("episode-overdue", day=seen)], episode)


def _observations(snapshot: Snapshot, similarity: Similarity) -> Iterator[Proposal]:
    rows = [
        (max(row, key=len), orders[0])
        for document in snapshot.documents.values()
        for section in document.sections
        if section.name == "observations"
        for table in read_tables(document.text, section.start, section.end)
        for row in table.rows
        if (orders := list(filter(is_order, cited_ids(" ".join(row)))))
    ]
    vectors = [similarity.vector_of(text) for text, _ in rows]
    terms, taken = TermIndex(vectors), set()
    for index, (text, order) in enumerate(rows):
        alike = [n for n in terms.neighbours(vectors[index], 5, index) if cosine(vectors[index], vectors[n]) >= 0.3]
        seen_in = tuple(dict.fromkeys([order, *(rows[n][1] for n in sorted(alike))]))
        if (
            index not in taken
            and len(seen_in) >= 2
            and not any(e.is_lesson for e, _ in similarity.resembling(text, ""))
        ):
            taken.update(alike)
            evidence = [because("observations-recur", text=text, orders=list(seen_in))]
            yield Proposal("distill", order, evidence, sighting=text, orders=seen_in)


def uncited_orders(snapshot: Snapshot, index: EvidenceIndex) -> list[Order]:
    cited = {name for entry in snapshot.entries if index.belongs_here(entry) for name in entry.citations}
    orders = (order for order in index.orders if order.is_finished and not names_of(index.spelling(order.id)) & cited)
    return sorted(orders, key=lambda order: (order.metadata.day or date.min, order.id), reverse=True)


def calibrate(index: EvidenceIndex) -> list[Calibration]:
    groups: dict[str, list[tuple[float, float | None]]] = {}
    for order in index.orders:
        metadata = order.metadata
        if order.is_finished and metadata.minutes:
            sizing = _SIZES.get(metadata.sizing.lower(), metadata.sizing.lower())
            groups.setdefault(sizing, []).append((metadata.minutes, metadata.estimate))
    found = []
    for sizing, times in groups.items():
        ratios = [actual / estimate for actual, estimate in times if estimate]
        minutes = median(actual for actual, _ in times)
        found.append(Calibration(sizing, len(times), round(minutes, 1), round(median(ratios), 2) if ratios else None))
    return sorted(found, key=lambda row: (not row.sizing, row.median_minutes))

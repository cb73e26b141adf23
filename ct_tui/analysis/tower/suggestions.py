"""The part of CT's `*evolve` that needs no language model."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ct_tui.analysis.relearning import relearned
from ct_tui.analysis.similarity import NEAR_DUPLICATE, Similarity
from ct_tui.analysis.tower.sharing import Shared
from ct_tui.analysis.vectors import TermIndex, cosine
from ct_tui.entries.one_line import why_no_line
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.dates import dates_in
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import KnownProject
from ct_tui.model.pace import paced
from ct_tui.model.paths import Roots
from ct_tui.model.plans import Target
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules import pipeline
from ct_tui.rules.confidence import counted_orders, is_due_reliable
from ct_tui.rules.copies import is_in_a_rules_file
from ct_tui.rules.pairs import replacements
from ct_tui.rules.rules_files import RulesFile
from ct_tui.rules.standing import distilled_into
from ct_tui.rules.tower import dormancy, workflow
from ct_tui.rules.track_record import failures, is_due_to_withdraw
from ct_tui.stores.tower.grammar.learnings import observations
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard

AUTOMATIC = ("validate", "sleep", "demote")
DAYS_IN_A_QUARTER = 90
OBSERVATIONS_FOR_CT_EVOLVE = 10

NEEDS_WORDS = "needs-your-words"


class Suggestion(NamedTuple):
    code: str
    ref: str
    evidence: list[Reason]
    entry: Entry | None = None  # None for rows of the observations table
    sighting: str = ""
    orders: tuple[str, ...] = ()
    other: Entry | None = None  # the entry that replaces it, or another project's that is like it
    project: str = ""  # that other project

    @property
    def automatic(self) -> bool:
        return self.code in AUTOMATIC


def automatic_suggestions(
    snapshot: Snapshot, projects: list[KnownProject], relearned: Collection[str]
) -> list[Suggestion]:
    """What `evolve --apply` would do, at most one thing to each entry.

    One that has just earned 🟢 is not put to sleep.
    """
    recent = dormancy.recent_projects(projects)
    found = []
    for entry in snapshot.active(Kind.PATTERN, Kind.ANTI_PATTERN, Kind.SEQUENCE, Kind.PLAYBOOK, Kind.WORKFLOW):
        if isinstance(entry, WorkflowCard):
            cause = workflow.demotion_due(entry)
            if cause:
                found.append(Suggestion("demote", entry.ref, [cause], entry))
        elif is_due_reliable(entry) and entry.ref not in relearned:
            found.append(Suggestion("validate", entry.ref, [_where_it_recurred(entry)], entry))
        elif recent and entry.is_towers_global and dormancy.is_due_to_sleep(entry, recent):
            reasons = [check.reason for check in dormancy.sleep_checks(entry, recent)]
            found.append(Suggestion("sleep", entry.ref, reasons, entry))
    return found


def _where_it_recurred(entry: Entry) -> Reason:
    if not entry.profile.cites_orders:
        return because("times-learned", n=entry.count)
    names = entry.source_projects if entry.layer is Layer.GLOBAL else counted_orders(entry)
    return because("recurred-in", names=list(names))


def suggest(
    snapshot: Snapshot, similarity: Similarity, projects: list[KnownProject], roots: Roots, today: date
) -> list[Suggestion]:
    """What `evolve` proposes for the tower's entries, the automatic steps first."""
    found = automatic_suggestions(snapshot, projects, relearned(snapshot, similarity, roots.name))
    for old, new, said_by, sentence in replacements(snapshot):
        said = because("says-it-replaces", by=new.ref, ref=said_by.ref, sentence=sentence)
        found.append(Suggestion("supersede", old.ref, [said], old, other=new))
    for entry in snapshot.entries:
        if is_due_to_withdraw(entry):
            failed = because("failed-in", names=[ticked.name for ticked in failures(entry)])
            found.append(Suggestion("withdraw", entry.ref, [failed], entry))
        cause = dormancy.reason_to_wake(entry, projects) if entry.is_towers_global else None
        if cause:
            found.append(Suggestion("wake", entry.ref, [cause], entry))
    steps = pipeline.next_steps(snapshot, roots.name, wanted=(Target.PLAYBOOK, Target.SKILL, Target.GLOBAL))
    for entry, target, checks in filter(lambda step: step.is_ready, steps):
        reasons = [because("is-candidate")] if target is Target.GLOBAL else [check.reason for check in checks]
        found.append(Suggestion(target.value, entry.ref, reasons, entry))
    found += _episodes(snapshot, similarity, today)
    found += _observations(snapshot, similarity, roots.prefix)
    return found


def publishing_suggestions(
    snapshot: Snapshot, rules_files: Sequence[RulesFile], is_said: Callable[[Entry], bool]
) -> Iterator[Suggestion]:
    for entry in paced(snapshot.entries):
        is_earned = entry.layer is Layer.PROJECT and pipeline.has_a_choice(entry)
        if is_earned and not is_in_a_rules_file(entry, snapshot, rules_files) and not is_said(entry):
            evidence = [because("in-no-rules-file", tier=entry.tier)]
            why = why_no_line(rule_of(entry))
            if why:
                evidence.append(because(NEEDS_WORDS, why=because(f"no-line-{why}")))
            yield Suggestion("publish", entry.ref, evidence, entry)


def share_suggestion(shared: Shared) -> Suggestion:
    ours, project, theirs = shared
    said = because("learned-there", project=project, ref=theirs.ref, title=theirs.title)
    return Suggestion("share", ours.ref, [said], ours, other=theirs, project=project)


def _episodes(snapshot: Snapshot, similarity: Similarity, today: date) -> Iterator[Suggestion]:
    """Suggest distilling the episodes that recur, and those that have waited a quarter."""
    waiting = [episode for episode in snapshot.active(Kind.EPISODE) if not distilled_into(episode)]
    recurring = set()
    for group in similarity.groups(waiting, NEAR_DUPLICATE):
        orders = tuple(dict.fromkeys(order for episode in group for order in episode.source_orders[:1]))
        if len(orders) >= 2:
            refs = [episode.ref for episode in group]
            recurring.update(refs)
            yield Suggestion("distill", refs[0], [because("episodes-recur", refs=refs, orders=list(orders))], group[0])
    for episode in waiting:
        attempts = dates_in(episode.value("attempt"))
        seen = max(filter(None, [episode.date, *attempts, *(review.day for review in episode.reviews)]), default=None)
        if episode.ref not in recurring and seen and (today - seen).days >= DAYS_IN_A_QUARTER:
            yield Suggestion("distill", episode.ref, [because("episode-overdue", day=seen)], episode)


def _observations(snapshot: Snapshot, similarity: Similarity, prefix: str) -> Iterator[Suggestion]:
    """Suggest distilling each observation that several orders made, unless a lesson says it already."""
    noted = (row for document in snapshot.documents.values() for row in observations(document, prefix))
    rows = [(row.text, row.orders[0]) for row in noted if row.orders]
    vectors = [similarity.vector_of(text) for text, _ in rows]
    terms = TermIndex(vectors)
    taken = set()
    for index, (text, order) in enumerate(rows):
        if index in taken:
            continue
        near = terms.neighbours(vectors[index], 5, own=index)
        alike = [other for other in near if cosine(vectors[index], vectors[other]) >= 0.3]
        their_orders = [rows[other][1] for other in sorted(alike)]
        seen_in = tuple(dict.fromkeys([order, *their_orders]))
        if len(seen_in) < 2:
            continue
        if any(entry.is_lesson for entry, _ in similarity.resembling(text, "")):
            continue
        taken.update(alike)
        evidence = [because("observations-recur", text=text, orders=list(seen_in))]
        yield Suggestion("distill", order, evidence, sighting=text, orders=seen_in)

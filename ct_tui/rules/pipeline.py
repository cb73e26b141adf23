"""The stages from observation to skill, and the gate to each."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from ct_tui.model.entry import GLOBAL_ID, TIERLESS_KINDS, Entry, Kind, Layer, Sharing, Tier, rank
from ct_tui.model.plans import Check, Target, check, unmet
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.confidence import RECURRENCES_FOR_RELIABLE, is_trusted, is_unsupported, recurrences, supported_tier
from ct_tui.rules.tower import workflow
from ct_tui.rules.track_record import failures, is_disputed
from ct_tui.stores.tower.grammar.playbooks import Playbook, WorkflowCard

PROJECTS_FOR_SKILL = 3
RULES_TARGETS = (Target.AGENTS, Target.CLAUDE, Target.RULES)
_SOURCE_REF = r"[A-Z][A-Za-z-]{0,12}\d[0-9a-f]*(?:#\d+)?"  # "P3", "H-4f2a" or "L012#2"
_PLAYBOOK_NAME = (
    r"GP-[A-Za-z]+-\d+|GP\d+"  # "GP-WEB-001" or "GP008"
    r"|[\w-]+(?=\.md)"  # "release-steps" in "playbooks/release-steps.md"
    r"|^[A-Za-z0-9-]{4,}$"  # "release-steps" alone
)


class Step(NamedTuple):
    """Where an entry can go next."""

    entry: Entry
    target: Target
    checks: list[Check]

    @property
    def is_ready(self) -> bool:
        return not unmet(self.checks)


class Support(NamedTuple):
    """The evidence for a candidate. Its fields are in order of weight, so the greater of two is the better."""

    is_undisputed: bool = True
    recurrences: int = 0  # 0 for a single sighting, which every lesson has
    naming_orders: int = 0  # only leads, so they never outweigh a recurrence
    tier_rank: int = 0


def support_of(entry: Entry, naming_orders: int) -> Support:
    seen = recurrences(entry)
    return Support(
        is_undisputed=not is_disputed(entry),
        recurrences=seen if seen >= RECURRENCES_FOR_RELIABLE else 0,
        naming_orders=naming_orders,
        tier_rank=rank(entry.tier),
    )


def gate(entry: Entry, target: Target, is_shared_here: bool = True) -> list[Check]:
    """The checks that an entry must pass to be promoted to the target.

    `is_shared_here` is false for a lesson whose global copy is on a colleague's machine alone.
    """
    if entry.has_two_verdicts:
        return [check(False, "has-two-verdicts", ref=entry.ref)]
    if isinstance(entry, WorkflowCard):
        return workflow.next_gate(entry)
    if target is Target.VALIDATE:
        have = recurrences(entry)
        code = "check-projects" if entry.layer is Layer.GLOBAL else "check-orders"
        return [check(have >= RECURRENCES_FOR_RELIABLE, code, have=have, need=RECURRENCES_FOR_RELIABLE)]
    if target is Target.PLAYBOOK:
        tier = Tier.TENTATIVE if is_disputed(entry) else entry.tier
        return [check(is_trusted(entry), "check-trusted", tier=tier or "○")]
    if target is Target.SKILL:
        names = list(entry.source_projects)
        is_used_widely = len(names) >= PROJECTS_FOR_SKILL
        return [check(is_used_widely, "check-used", have=len(names), need=PROJECTS_FOR_SKILL, names=names)]
    if target in RULES_TARGETS:
        # A dispute bars a lesson from the agents' files. For CT's local rules, the preview only warns of it.
        if is_disputed(entry) and target is not Target.RULES:
            return _doubts(entry, target)
        return [check(entry.confirmed or is_trusted(entry), "check-confirmed")]
    if target is Target.GLOBAL:
        if entry.layer is Layer.GLOBAL or (entry.sharing is Sharing.PROMOTED and is_shared_here):
            return [check(False, "already-global", ref=entry.ref, into=entry.global_id or entry.id)]
        return [check(True, "check-local")]
    return []


def _doubts(entry: Entry, target: Target) -> list[Check]:
    """What keeps a step from being proposed, though a person may still take it."""
    doubts = []
    if target is Target.PLAYBOOK and is_unsupported(entry):
        doubts.append(check(False, "supports-only", tier=entry.tier, supported=supported_tier(entry)))
    if is_disputed(entry):
        doubts.append(check(False, "in-dispute", names=[ticked.name for ticked in failures(entry)]))
    return doubts


def next_target(entry: Entry) -> Target:
    if not entry.profile.allows(Decision.PROMOTE):
        return Target.AGENTS
    if isinstance(entry, WorkflowCard):
        return Target.CARD
    if isinstance(entry, Playbook):
        return Target.SKILL
    return Target.PLAYBOOK if is_trusted(entry) else Target.VALIDATE


def has_a_choice(entry: Entry) -> bool:
    """Whether the entry is a 🟢 or ⭐ lesson with no one next step. Only a sequence is naturally a playbook."""
    return entry.is_active and entry.is_lesson and entry.kind is not Kind.SEQUENCE and is_trusted(entry)


def playbook_sources(playbook: Entry, project: str) -> set[str]:
    """The entries of this project that a playbook says it was made from."""
    origin = playbook.value("origin")
    if playbook.layer is Layer.GLOBAL and f"from {project} /" not in origin:
        return set(re.findall(rf"{GLOBAL_ID}(?:#\d+)?", origin))
    before_remarks = re.split(r"[(（]", origin)[0]  # "P3, P7 (seen in T0012)"
    return set(re.findall(_SOURCE_REF, before_remarks))


def playbook_of(entry: Entry) -> str | None:
    linked = re.search(_PLAYBOOK_NAME, entry.value("playbook")[:300])
    return linked[0] if linked and linked[0].lower() != "none" else None


def hidden_playbooks(snapshot: Snapshot) -> set[str]:
    """Global playbooks that a project playbook of the same name hides."""
    playbooks = [entry for entry in snapshot.entries if entry.kind is Kind.PLAYBOOK and not entry.is_archived]
    local = set()
    for playbook in playbooks:
        if playbook.layer is Layer.PROJECT:
            local |= _names_of(playbook)
    return {playbook.ref for playbook in playbooks if playbook.layer is Layer.GLOBAL and _names_of(playbook) & local}


def _names_of(playbook: Entry) -> set[str]:
    return {playbook.path.name, playbook.title.casefold()}


def next_steps(snapshot: Snapshot, project: str, wanted: Container[Target] = tuple(Target)) -> list[Step]:
    """The next step for each active entry that has one. Only those to a `wanted` target have their gates checked."""
    playbooks = [entry for entry in snapshot.entries if entry.kind is Kind.PLAYBOOK]
    sources = {source for playbook in playbooks for source in playbook_sources(playbook, project)}
    hidden = hidden_playbooks(snapshot)
    steps = []
    for entry in snapshot.entries:
        if not entry.is_active or entry.kind in TIERLESS_KINDS:
            continue
        if entry.ref in hidden or not entry.profile.allows(Decision.PROMOTE):
            continue
        target = next_target(entry)
        has_brief = isinstance(entry, Playbook) and entry.has_brief
        has_playbook = target is Target.PLAYBOOK and (entry.ref in sources or playbook_of(entry))
        if target in wanted and not has_brief and not has_playbook:
            steps.append(_step(entry, target))
        if Target.GLOBAL in wanted and not isinstance(entry, WorkflowCard) and entry.sharing is Sharing.CANDIDATE:
            steps.append(_step(entry, Target.GLOBAL))
    return steps


def _step(entry: Entry, target: Target) -> Step:
    return Step(entry, target, gate(entry, target) + _doubts(entry, target))


def stage(entry: Entry) -> int | None:
    """How far the entry has come: 0 for an observation, 1 once trusted, 2 for a playbook and 3 for a skill."""
    if isinstance(entry, Playbook):
        return 3 if entry.has_brief else 2
    if entry.is_lesson:
        return int(is_trusted(entry))
    return 0 if entry.kind is Kind.EPISODE else None


def stage_counts(snapshot: Snapshot) -> list[int]:
    counts = Counter(stage(entry) for entry in snapshot.entries if entry.is_active)
    return [counts[level] for level in range(4)]

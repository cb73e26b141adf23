"""What counts as evidence, and which tier it supports."""

from ct_tui.model.entry import TIERLESS_KINDS, Entry, Event, Kind, Layer, Tier, rank
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import distinct_projects, project_key
from ct_tui.model.ids import cited_ids, is_order
from ct_tui.model.plans import Effect
from ct_tui.rules.tower import workflow
from ct_tui.rules.track_record import Ticked, failures, is_disputed, ticks_of
from ct_tui.stores.tower.grammar.playbooks import Playbook, WorkflowCard

RECURRENCES_FOR_RELIABLE = 2
COUNT_FOR_RULE = 3
# In a playbook of ours: where its lessons were seen, as against where it was followed.
SOURCE_ORDERS = "來源工單"
SOURCE_PROJECTS = "來源專案"
_CONFIRMATIONS = (
    Event.CONFIRMED,
    Event.VERIFIED,
    Event.HELPED,
    Event.VERIFIED_IN_PROJECT,
    Event.COPIED_FROM,
    Event.GATE_OVERRIDDEN,
)


def sightings(entry: Entry) -> int:
    """The written count. `/ct-evolve` writes none, so a tier alone stands for the first sighting."""
    if entry.count:
        return entry.count
    if entry.tier is None:
        return 0
    says_zero = entry.value("count").lstrip("*` ").startswith("0")
    return 0 if says_zero else 1


def counted_orders(entry: Entry) -> list[str]:
    """The orders that count: those ticked by a person, and the first sources that the count still covers."""
    if isinstance(entry, Playbook):
        used = (use.order for use in entry.uses if use.order and not use.failed)
        return list(dict.fromkeys([*cited_ids(entry.labelled(SOURCE_ORDERS)), *used]))
    if isinstance(entry, WorkflowCard):
        return list(dict.fromkeys(run.order for run in entry.runs if run.order))
    count = sightings(entry)
    if not count:
        return []
    effects = {ticked.order: ticked.effect for ticked in ticks_of(entry) if not ticked.project}
    ticked = [order for order, effect in effects.items() if effect is not Effect.FAILED][:count]
    # An experiment counts only when it is ticked.
    sources = [order for order in entry.source_orders if order not in effects and not order.startswith("EXP-")]
    return sources[: count - len(ticked)] + ticked


def first_sighting(entry: Entry, ticked: list[Ticked]) -> Ticked | None:
    """Of these ticks, oldest first, the one for the order that the lesson came from. That was no "again"."""
    seen = [each for each in ticked if each.effect is Effect.AGAIN and not each.project]
    if entry.source_orders:
        return next((each for each in seen if each.order == entry.source_orders[0]), None)
    if not seen:
        return None
    # With no source named, the first tick is the first sighting unless the count is more than the ticks explain.
    counted = sum(each.effect is not Effect.FAILED for each in ticked)
    return seen[0] if sightings(entry) <= counted else None


def recurrences(entry: Entry) -> int:
    """How often the entry was seen: in how many orders or, for a global one, in how many projects."""
    if isinstance(entry, Playbook):
        seen_in = filter(None, entry.labelled(SOURCE_PROJECTS).split("、"))
        projects = len(distinct_projects([*seen_in, *entry.source_projects]))
        uses = {(project_key(use.project), use.order) for use in entry.uses if not use.failed}
        orders = len(uses) + len(cited_ids(entry.labelled(SOURCE_ORDERS)))
        return projects if entry.layer is Layer.GLOBAL else max(projects, orders)
    if not entry.profile.cites_orders:
        return max(entry.count, 1)
    if entry.layer is Layer.GLOBAL and not isinstance(entry, WorkflowCard):
        return len(entry.source_projects)
    # CT's sequences name no orders.
    return sightings(entry) if entry.kind is Kind.SEQUENCE else len(counted_orders(entry))


def has_recurred(entry: Entry) -> bool:
    # Asked of every entry after each decision, and the count alone settles it for most.
    if entry.count < RECURRENCES_FOR_RELIABLE and entry.is_lesson and entry.layer is Layer.PROJECT:
        return False
    return recurrences(entry) >= RECURRENCES_FOR_RELIABLE


def supported_tier(entry: Entry) -> Tier | None:
    """The highest tier that the entry's evidence supports."""
    if entry.kind in TIERLESS_KINDS:
        return None
    if isinstance(entry, WorkflowCard):
        return workflow.supported_tier(entry)
    # A ⭐ that is already written stands for the approval.
    if entry.tier is Tier.RULE and entry.count >= COUNT_FOR_RULE:
        return Tier.RULE
    if has_recurred(entry):
        return Tier.RELIABLE
    if entry.count >= 2 or entry.reviews_of(*_CONFIRMATIONS):
        return Tier.TENTATIVE
    # The tower may have written 🟡 on the user's word, which leaves no other trace.
    return Tier.TENTATIVE if rank(entry.tier) >= rank(Tier.TENTATIVE) else Tier.OBSERVED


def is_unsupported(entry: Entry) -> bool:
    return rank(entry.tier) >= rank(Tier.RELIABLE) and rank(supported_tier(entry)) < rank(entry.tier)


def earned_tier(entry: Entry) -> Tier:
    """The tier after a confirmation or verification, short of ⭐. Never lower than what is written."""
    if is_disputed(entry) and entry.tier:
        return entry.tier
    earned = Tier.RELIABLE if has_recurred(entry) else Tier.TENTATIVE
    return max(entry.tier or Tier.TENTATIVE, earned, key=rank)


def is_due_reliable(entry: Entry) -> bool:
    is_due = rank(entry.tier) < rank(Tier.RELIABLE) and has_recurred(entry)
    return is_due and not is_disputed(entry) and not entry.has_two_verdicts


def is_due_rule(entry: Entry) -> bool:
    return entry.tier is Tier.RELIABLE and entry.count >= COUNT_FOR_RULE and not is_disputed(entry)


def is_due_a_tier(entry: Entry) -> bool:
    return is_due_reliable(entry) or is_due_rule(entry)


def missing_recurrences(entry: Entry) -> Reason:
    code = "needs-projects" if entry.layer is Layer.GLOBAL else "needs-orders"
    if code == "needs-orders" and not recurrences(entry) and any(map(is_order, entry.citations)):
        return because("needs-ticks", need=RECURRENCES_FOR_RELIABLE)
    return because(code, need=RECURRENCES_FOR_RELIABLE, have=recurrences(entry))


def next_tier(entry: Entry) -> Reason:
    """What the next tier needs, or that it is due."""
    if is_disputed(entry):
        return because("in-dispute", names=[ticked.name for ticked in failures(entry)])
    if entry.tier is Tier.RULE:
        return because("at-top")
    if is_due_rule(entry):
        return because("due-rule", have=entry.count)
    if entry.tier is Tier.RELIABLE:
        return because("needs-count", need=COUNT_FOR_RULE, have=entry.count)
    if has_recurred(entry):
        return because("due-reliable", have=recurrences(entry))
    if entry.tier is Tier.TENTATIVE:
        return missing_recurrences(entry)
    return because("needs-confirmation")


def is_trusted(entry: Entry) -> bool:
    """Whether the entry is 🟢 or ⭐. A disputed one counts as 🟡, even where an earlier release left it higher."""
    return rank(entry.tier) >= rank(Tier.RELIABLE) and not is_disputed(entry)

"""What counts as evidence, and which tier it supports."""

from ct_tui.markdown.file_entry import Playbook, WorkflowCard
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Layer, Tier, rank
from ct_tui.model.errors import Reason, because
from ct_tui.rules import workflow

RECURRENCES_FOR_RELIABLE = 2
COUNT_FOR_RULE = 3


def counted_orders(entry: Entry) -> list[str]:
    """The orders that count: those verified by a person, and the first sources that the count still covers."""
    if isinstance(entry, Playbook):
        return list(dict.fromkeys(use.order for use in entry.uses if use.order))
    if isinstance(entry, WorkflowCard):
        return list(dict.fromkeys(run.order for run in entry.runs if run.order))
    verified = list(dict.fromkeys(review.subject for review in entry.events("verified")))[: entry.count]
    return list(dict.fromkeys([*verified, *entry.source_orders]))[len(verified) : entry.count] + verified


def recurrences(entry: Entry) -> int:
    if entry.layer is Layer.GLOBAL and not isinstance(entry, WorkflowCard):
        return len(entry.source_projects)
    if isinstance(entry, Playbook):
        return len(set(entry.uses))
    return len(counted_orders(entry)) if entry.count or isinstance(entry, WorkflowCard) else 0


def has_recurred(entry: Entry) -> bool:
    return recurrences(entry) >= RECURRENCES_FOR_RELIABLE


def supported_tier(entry: Entry) -> Tier | None:
    if entry.kind in TIERLESS_KINDS:
        return None
    if isinstance(entry, WorkflowCard):
        return workflow.supported_tier(entry)
    # A ⭐ that is already written stands for the approval.
    if entry.tier is Tier.RULE and entry.count >= COUNT_FOR_RULE:
        return Tier.RULE
    if has_recurred(entry):
        return Tier.RELIABLE
    if entry.count >= 2 or entry.events("confirmed", "verified", "verified-project", "copied", "overridden"):
        return Tier.TENTATIVE
    # The tower may have written 🟡 on the user's word, which leaves no other trace.
    return Tier.TENTATIVE if rank(entry.tier) >= rank(Tier.TENTATIVE) else Tier.OBSERVED


def is_unsupported(entry: Entry) -> bool:
    return rank(entry.tier) >= rank(Tier.RELIABLE) and rank(supported_tier(entry)) < rank(entry.tier)


def earned_tier(entry: Entry) -> Tier:
    """The tier after a confirmation or verification, short of ⭐. Never lower than what is written."""
    return max(entry.tier or Tier.TENTATIVE, Tier.RELIABLE if has_recurred(entry) else Tier.TENTATIVE, key=rank)


def is_due_reliable(entry: Entry) -> bool:
    return rank(entry.tier) < rank(Tier.RELIABLE) and has_recurred(entry)


def is_due_rule(entry: Entry) -> bool:
    return entry.tier is Tier.RELIABLE and entry.count >= COUNT_FOR_RULE


def missing_recurrences(entry: Entry) -> Reason:
    code = "needs-projects" if entry.layer is Layer.GLOBAL else "needs-orders"
    return because(code, need=RECURRENCES_FOR_RELIABLE, have=recurrences(entry))


def next_tier(entry: Entry) -> Reason:
    """What the next tier needs, or that it is due."""
    if entry.tier is Tier.RULE:
        return because("at-top")
    if is_due_rule(entry):
        return because("due-rule", have=entry.count)
    if entry.tier is Tier.RELIABLE:
        return because("needs-count", need=COUNT_FOR_RULE, have=entry.count)
    if has_recurred(entry):
        return because("due-reliable", have=recurrences(entry))
    return missing_recurrences(entry) if entry.tier is Tier.TENTATIVE else because("needs-confirmation")

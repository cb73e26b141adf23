"""Which entries the tower may be offered before a dispatch, and how firmly."""

from ct_tui.model.entry import Entry, Kind, Layer, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import has_changed_in_its_store
from ct_tui.rules.origins import originals_of
from ct_tui.rules.pairs import replacements
from ct_tui.rules.pipeline import hidden_playbooks
from ct_tui.rules.track_record import is_disputed

USES = {
    Tier.RULE: "apply",
    Tier.RELIABLE: "apply",
    Tier.TENTATIVE: "suggest",
    None: "consider",
    Tier.OBSERVED: "silent",
}
FIRMNESS = ("apply", "suggest", "consider", "silent")


def use_of(entry: Entry) -> str:
    """How firmly the tower is to use the entry: one of `FIRMNESS`."""
    if has_changed_in_its_store(entry):
        return "consider"
    use = USES[entry.tier]
    # CT always asks before it follows a playbook, and a disputed lesson is not to be applied unasked.
    if use == "apply" and (entry.kind is Kind.PLAYBOOK or is_disputed(entry)):
        return "suggest"
    return use


def usable(snapshot: Snapshot, project: str) -> list[Entry]:
    """Active lessons and playbooks, but no global copy that its original hides. CT never matches a workflow card."""
    active = [e for e in snapshot.entries if e.is_active and (e.is_lesson or e.kind is Kind.PLAYBOOK)]
    hidden = hidden_playbooks(snapshot) | {entry.ref for entry in active if entry.has_two_verdicts}
    for copy in (entry for entry in active if entry.layer is Layer.GLOBAL and entry.is_lesson):
        originals = (entry for entry in originals_of(copy, snapshot, project) if entry.is_active)
        if any(use_of(original) != "silent" or use_of(copy) == "silent" for original in originals):
            hidden.add(copy.ref)
    return [entry for entry in active if entry.ref not in hidden]


def successors(snapshot: Snapshot) -> dict[str, Entry]:
    """By ref, the newest lesson that is to be given in place of each that it says it replaces.

    The newer lesson has to be offered at least as firmly, and lessons that replace each other in a ring hide nothing.
    """
    claimed: dict[str, list[Entry]] = {}
    for old, new, _, _ in replacements(snapshot):
        claimed.setdefault(old.ref, []).append(new)

    def newer_than(ref: str) -> list[Entry]:
        found = list(claimed.get(ref, ()))
        for entry in found:
            found += [newer for newer in claimed.get(entry.ref, ()) if newer not in found]
        return found

    chosen = {}
    for ref in claimed:
        old = snapshot.by_ref[ref]
        newer = newer_than(ref)
        firm = [entry for entry in newer if FIRMNESS.index(use_of(entry)) <= FIRMNESS.index(use_of(old))]
        if firm and old not in newer:
            chosen[ref] = firm[-1]
    return chosen

"""Which entries the tower may be offered before a dispatch, and how firmly."""

from ct_tui.model.entry import Entry, Kind, Layer, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.pairs import replacements
from ct_tui.rules.pipeline import hidden_playbooks
from ct_tui.rules.record import is_disputed

USES = {
    Tier.RULE: "apply",
    Tier.RELIABLE: "apply",
    Tier.TENTATIVE: "suggest",
    None: "consider",
    Tier.OBSERVED: "silent",
}


def use_of(entry: Entry) -> str:
    """CT always asks before it follows a playbook, and a disputed lesson is not to be applied unasked."""
    use = USES[entry.tier]
    return "suggest" if use == "apply" and (entry.kind is Kind.PLAYBOOK or is_disputed(entry)) else use


def usable(snapshot: Snapshot, project: str) -> list[Entry]:
    """Active lessons and playbooks. CT never matches a workflow card."""
    active = [e for e in snapshot.entries if e.is_active and (e.is_lesson or e.kind is Kind.PLAYBOOK)]
    local = [entry for entry in active if entry.layer is Layer.PROJECT]
    copies = {entry.global_id for entry in local} | hidden_playbooks(snapshot)
    origins = {f"{project} / {entry.ref}" for entry in local}
    replaced = {replacement.old.ref for replacement in replacements(snapshot)}

    def is_hidden(entry: Entry) -> bool:
        """A project entry hides its own global copy."""
        return entry.ref in copies or any(review.subject in origins for review in entry.events("copied"))

    return [e for e in active if e.ref not in replaced and not (e.layer is Layer.GLOBAL and is_hidden(e))]

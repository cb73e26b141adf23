"""Which entries the tower may be offered before a dispatch, and how firmly."""

from ct_tui.model.entry import Entry, Event, Kind, Layer, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.confidence import is_trusted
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
    copies = {entry.global_id: entry for entry in local}
    origins = {f"{project} / {entry.ref}": entry for entry in local}
    playbooks = hidden_playbooks(snapshot)
    replaced = {replacement.old.ref for replacement in replacements(snapshot)}

    def is_hidden(entry: Entry) -> bool:
        """A project entry hides its own global copy, but a silent 🔵 does not hide one that is trusted."""
        named = (origins.get(review.subject) for review in entry.reviews_of(Event.COPIED_FROM))
        originals = filter(None, [copies.get(entry.ref), *named])
        return entry.ref in playbooks or any(e.tier is not Tier.OBSERVED or not is_trusted(entry) for e in originals)

    return [e for e in active if e.ref not in replaced and not (e.layer is Layer.GLOBAL and is_hidden(e))]

"""The counts that `status --json` gives."""

from collections import Counter

from ct_tui.model.entry import TIERLESS_KINDS, Kind, Layer, State, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.pipeline import stage_counts
from ct_tui.stores.table import STORE_NAMES


def counts_json(snapshot: Snapshot) -> dict[str, object]:
    entries = snapshot.entries
    tiers = Counter(entry.tier or "unrated" for entry in entries if entry.kind not in TIERLESS_KINDS)
    counts: dict[str, object] = {"total": len(entries), "tier": {name: tiers[name] for name in (*Tier, "unrated")}}
    for name, values in (("state", State), ("layer", Layer), ("kind", Kind), ("store", STORE_NAMES)):
        found = Counter(getattr(entry, name) for entry in entries)
        counts[name] = {value: found[value] for value in values}
    return counts | {"stage": {f"L{level}": count for level, count in enumerate(stage_counts(snapshot))}}

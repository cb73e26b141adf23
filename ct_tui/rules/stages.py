"""L0 observation, L1 validated, L2 playbook, L3 skill brief."""

from collections import Counter

from ct_tui.markdown.file_entry import Playbook
from ct_tui.model.entry import Entry, Kind, Tier, rank
from ct_tui.model.snapshot import Snapshot


def is_trusted(entry: Entry) -> bool:
    return rank(entry.tier) >= rank(Tier.RELIABLE)


def stage(entry: Entry) -> int | None:
    if isinstance(entry, Playbook):
        return 3 if entry.has_brief else 2
    if entry.is_lesson:
        return int(is_trusted(entry))
    return 0 if entry.kind is Kind.EPISODE else None


def stage_counts(snapshot: Snapshot) -> list[int]:
    counts = Counter(stage(entry) for entry in snapshot.entries if entry.is_active)
    return [counts[level] for level in range(4)]

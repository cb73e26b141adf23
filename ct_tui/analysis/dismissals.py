"""Which warnings a person has put away, and whether what they were about is still the same."""

from collections.abc import Iterator
from typing import NamedTuple

from ct_tui.analysis.health import Finding, FindingItem, rolled_up, vanished_items
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.rules.changed import ReviewedTexts, digest
from ct_tui.rules.remembered import Dismissal


class Concern(NamedTuple):
    """The least part of a finding that can be dismissed."""

    dismissal: Dismissal
    items: tuple[FindingItem, ...] = ()
    notices: tuple[Notice, ...] = ()


def concerns(finding: Finding) -> Iterator[Concern]:
    groups = [finding.items] if finding.code == "near-duplicate" else [(item,) for item in finding.items]
    for items in groups:
        # Not the whole text: a decision adds a line to it, and says nothing of the warning.
        state = "\n".join(map(_state_of, items))
        refs = " ".join(item.ref for item in items)
        yield Concern(Dismissal(finding.code, about=refs, state=str(digest(state))), items)
    for notice in finding.notices:
        # Without its line, which moves with every entry above it.
        said = [value for name, value in notice.reason.values.items() if name != "line"]
        about = f"{notice.path.name} {notice.reason.code} {said}"
        yield Concern(Dismissal(finding.code, about=about, state=""), notices=(notice,))


def _state_of(item: FindingItem) -> str:
    prose = item.entry.prose if item.entry else None
    return f"{prose}\n{item.detail}"


def erased_lessons(snapshot: Snapshot, reviewed: ReviewedTexts) -> list[Entry]:
    """The confirmed lessons that have gone from their files, without those whose warning was dismissed."""
    findings = undismissed([rolled_up("vanished", vanished_items(snapshot))], reviewed)
    return [item.entry for finding in findings for item in finding.items if item.entry]


def undismissed(findings: list[Finding], reviewed: ReviewedTexts) -> list[Finding]:
    """The findings without the parts that a person has dismissed. An error cannot be dismissed."""
    if not Dismissal.any_in(reviewed):
        return findings
    kept = []
    for finding in findings:
        parts = list(concerns(finding))
        left = [part for part in parts if not part.dismissal.is_in(reviewed)]
        if finding.is_error or len(left) == len(parts):
            kept.append(finding)
        elif left:
            items = tuple(item for part in left for item in part.items)
            notices = tuple(notice for part in left for notice in part.notices)
            kept.append(rolled_up(finding.code, items, notices))
    return kept

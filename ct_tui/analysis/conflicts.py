"""The files that a git merge has left in conflict, and what must not be said of their lessons meanwhile."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ct_tui.analysis.health import Finding, FindingItem, rolled_up
from ct_tui.model.snapshot import MERGE_CONFLICT, Notice, Snapshot

_ABOUT_A_GROUP = ("duplicate-id", "near-duplicate")


def with_conflicts(findings: Iterable[Finding], conflicts: Sequence[Notice], snapshot: Snapshot) -> list[Finding]:
    """A finding for each conflict, then the other findings without all that a conflict may have caused."""
    if not conflicts:
        return list(findings)
    paths = {notice.path for notice in conflicts}
    leading = [Finding(MERGE_CONFLICT, notice.reason, notices=(notice,)) for notice in conflicts]
    return [*leading, *_apart_from(findings, paths, snapshot)]


def _apart_from(findings: Iterable[Finding], paths: set[Path], snapshot: Snapshot) -> Iterator[Finding]:
    for finding in findings:
        items = tuple(item for item in finding.items if not _is_affected(item, paths, snapshot))
        notices = tuple(notice for notice in finding.notices if notice.path not in paths)
        is_unaffected = len(items) == len(finding.items) and len(notices) == len(finding.notices)
        # A secret is one on either side of a conflict.
        if is_unaffected or finding.code == "secret":
            yield finding
        elif (items or notices) and finding.code not in _ABOUT_A_GROUP:
            yield rolled_up(finding.code, items, notices)


def _is_affected(item: FindingItem, paths: set[Path], snapshot: Snapshot) -> bool:
    if item.place and item.place[0] in paths:
        return True
    return item.entry is not None and snapshot.is_in_conflict(item.entry, paths)

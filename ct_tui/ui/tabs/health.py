"""Findings, each leading to its entries and its remedy."""

from collections.abc import Iterable

from ct_tui.present.findings import finding_groups, health_banner
from ct_tui.present.lines import Line
from ct_tui.present.topics import TopicGroup
from ct_tui.ui.tabs.topics import TopicTab

_REMEDIES = {
    "duplicate-id": ("edit", "merge"),
    "near-duplicate": ("merge",),
    "tier-unsupported": ("verify",),
    "waiting-candidate": ("promote", "mark"),
    "stale": ("reject", "confirm"),
}


class HealthTab(TopicTab):
    NAME = "health"
    HINTS = ("open", "undo", "filter")

    def badge(self) -> int:
        return len(self.project.analysis.findings) if self.project.analysis else 0

    def hints(self) -> tuple[str, ...]:
        remedies = _REMEDIES.get(self.row.group.partition(":")[0], ("edit",)) if self.row else ()
        return (*remedies, *self.HINTS)

    def banner(self, width: int) -> Iterable[Line]:
        return [health_banner(self.project.analysis, self.tr)] if self.project.analysis else ()

    def groups(self) -> Iterable[TopicGroup]:
        return finding_groups(self.project.analysis, self.tr) if self.project.analysis else ()

    async def action_open(self) -> None:
        if self.entry:
            await self.screen.run_action(f"follow({'entry:' + self.entry.ref!r})")
        else:
            await super().action_open()

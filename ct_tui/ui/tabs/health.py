"""Findings, each cleared where it stands."""

from collections.abc import Awaitable, Iterable
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.model.errors import Refused
from ct_tui.present import findings
from ct_tui.present.lines import Line
from ct_tui.present.topics import TopicGroup
from ct_tui.ui.flows import decision
from ct_tui.ui.keys import commands
from ct_tui.ui.tabs.topics import TopicTab
from ct_tui.ui.widgets.rows import Row

_OTHER_WAYS = {"duplicate-id": ("merge",), "tier-unsupported": ("verify",), "stale": ("confirm",)}
_OTHER_WAYS |= dict.fromkeys(findings.MENDED_BY_HAND, ("edit",))


class HealthTab(TopicTab):
    NAME = "health"
    HINTS = ("undo", "edit", "filter")
    HOLDS_ON = False
    BINDINGS: ClassVar[list[BindingType]] = commands("clear", "dismiss")

    def badge(self) -> int:
        return sum(finding.size for finding in self.project.reading.findings)

    def hints(self) -> tuple[str, ...]:
        if not (self.row and self.topic):
            return self.HINTS
        ways = tuple(name for name, way in (("clear", self.topic.remedy), ("dismiss", self.topic.dismissal)) if way)
        ways += (*self._other_ways(), "open") if self.entry else ()
        return tuple(dict.fromkeys((*ways, *(["unfold"] if self.row.group in self.folded else []), *self.HINTS)))

    def _other_ways(self) -> tuple[str, ...]:
        return _OTHER_WAYS.get(self.row.group.partition(":")[0], ()) if self.row else ()

    def hint_label(self, command: str) -> str:
        is_archiving = command == "clear" and self.row and not self.is_to_do(self.row)
        return super().hint_label("archive-retired" if is_archiving else command)

    def banner(self, width: int) -> Iterable[Line]:
        analysis = self.project.analysis
        return findings.health_banner(self.project.reading.findings, analysis, self.tr, width) if analysis else ()

    def groups(self) -> Iterable[TopicGroup]:
        analysis = self.project.analysis
        return findings.finding_groups(self.project.reading.findings, analysis, self.tr) if analysis else ()

    def is_to_do(self, row: Row) -> bool:
        return row.group != findings.COSTS

    async def action_clear(self) -> None:
        remedy = self.topic and self.topic.remedy
        if not remedy and self.row and self.row.group in self.folded:
            self.action_unfold()
            return
        if not remedy and self.entry and (ways := self._other_ways()):
            await self.screen.run_action(ways[0])
            return
        if not remedy:
            raise Refused("no-remedy")
        if self.project.app.is_repeat:
            raise Refused("clear-one-at-a-time")
        self._clear_by(decision.decide_option(self.project, remedy))

    def action_dismiss(self) -> None:
        if not (self.topic and self.topic.dismissal):
            raise Refused("only-warnings")
        self._clear_by(decision.decide(self.project, self.topic.dismissal))

    def _clear_by(self, clearing: Awaitable[object]) -> None:
        async def clear() -> None:
            if await clearing:
                await self.project.analyse()  # the next key must not meet the finding that was just cleared

        self.project.app.start(clear())

    async def action_open(self) -> None:
        if self.entry:
            await self.screen.run_action(f"follow({'entry:' + self.entry.ref!r})")
        else:
            await super().action_open()

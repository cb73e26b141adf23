"""Findings, each cleared where it stands."""

from collections.abc import Awaitable, Iterable
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.model.errors import Refused
from ct_tui.present.lines import Line
from ct_tui.present.topics import TopicGroup
from ct_tui.present.weight import HEAVIEST
from ct_tui.ui import later
from ct_tui.ui.keys import commands
from ct_tui.ui.tabs.topics import TopicTab
from ct_tui.ui.widgets.rows import Row

_OTHER_WAYS = {"duplicate-id": ("merge",), "tier-unsupported": ("verify",), "stale": ("confirm",)}


class HealthTab(TopicTab):
    NAME = "health"
    EXPLAINS_FINDINGS = True
    HINTS = ("undo", "edit", "filter")
    HOLDS_ON = False
    BINDINGS: ClassVar[list[BindingType]] = commands("clear", "dismiss")

    def badge(self) -> int:
        return sum(finding.size for finding in self.project.reading.findings)

    def hints(self) -> tuple[str, ...]:
        if not (self.row and self.topic):
            return self.HINTS
        names = []
        if self.topic.remedy:
            names.append("clear")
        if self.topic.dismissal:
            names.append("dismiss")
        if self.entry:
            names += [*self._other_ways(), "open"]
        if self.topic.key == HEAVIEST:
            names.append("open")
        if self.row.group in self.folded:
            names.append("unfold")
        names += self.HINTS
        return tuple(dict.fromkeys(names))

    def _other_ways(self) -> tuple[str, ...]:
        """The commands, other than `clear`, that deal with the finding under the cursor."""
        if not self.row:
            return ()
        code = self.row.group.partition(":")[0]
        if code in later.findings.MENDED_BY_HAND:
            return ("edit",)
        return _OTHER_WAYS.get(code, ())

    def hint_label(self, command: str) -> str:
        is_archiving = command == "clear" and self.row and not self.is_to_do(self.row)
        return super().hint_label("archive-retired" if is_archiving else command)

    def banner(self, width: int) -> Iterable[Line]:
        analysis = self.project.analysis
        return later.findings.health_banner(self.project.reading.findings, analysis, self.tr, width) if analysis else ()

    def groups(self) -> Iterable[TopicGroup]:
        analysis = self.project.analysis
        return later.findings.finding_groups(self.project.reading.findings, analysis, self.tr) if analysis else ()

    def is_to_do(self, row: Row) -> bool:
        return row.group != later.findings.COSTS

    async def action_clear(self) -> None:
        """Apply the finding's remedy. Without one, unfold its group or run another command that deals with it."""
        remedy = self.topic.remedy if self.topic else None
        other_ways = self._other_ways()
        if remedy:
            if self.project.app.is_repeat:
                raise Refused("clear-one-at-a-time")
            members = self.folded_members()
            if members and remedy.request and remedy.is_for_all:
                self._clear_by(later.decision.decide_for_all(self.project, remedy.request, members))
            else:
                self._clear_by(later.decision.decide_option(self.project, remedy))
        elif self.row and self.row.group in self.folded:
            self.action_unfold()
        elif self.entry and other_ways:
            await self.screen.run_action(other_ways[0])
        else:
            raise Refused("no-remedy")

    def action_dismiss(self) -> None:
        if not (self.topic and self.topic.dismissal):
            raise Refused("only-warnings")
        members = self.folded_members()
        if members:
            self._clear_by(later.decision.decide_for_all(self.project, self.topic.dismissal, members))
        else:
            self._clear_by(later.decision.decide(self.project, self.topic.dismissal))

    def _clear_by(self, clearing: Awaitable[object]) -> None:
        async def clear() -> None:
            if await clearing:
                await self.project.analyse()  # the next key must not meet the finding that was just cleared

        self.project.app.start(clear())

    async def action_open(self) -> None:
        if self.entry:
            link = f"entry:{self.entry.ref}"
            await self.screen.run_action(f"follow({link!r})")
        elif self.topic and self.topic.key == HEAVIEST:
            await self.screen.run_action(f"follow({HEAVIEST!r})")
        else:
            await super().action_open()

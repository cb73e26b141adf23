"""The stages as a picture, and each entry's next step with its gate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.model.entry import Entry, Layer
from ct_tui.present import entries as show
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.rules.checks import Check
from ct_tui.rules.dormancy import sleep_checks
from ct_tui.rules.pipeline import next_steps
from ct_tui.ui.tabs.base import Tab, entry_row
from ct_tui.ui.widgets.rows import Row

if TYPE_CHECKING:
    from ct_tui.analysis.proposals import Proposal

_READY = ("validate", "card", "playbook", "skill", "global", "distill", "demote", "sleep", "wake")
_OVERVIEWS = ("dormancy", "uncited-heading", "calibration-heading")
_UNCITED_SHOWN = 200


class Move(NamedTuple):
    """A proposal, or a step whose gate may still be closed."""

    code: str
    checks: list[Check]
    proposal: Proposal | None = None


class Pipeline(Tab):
    name = "pipeline"
    footer = ("promote", "promote-to", "apply", "verify", "undo", "mark", "filter")
    needs_insight = True

    def banner(self, width: int) -> Iterable[Line]:
        from ct_tui.present.pipeline import picture

        return picture(self.board.snapshot, self.words, width) if self.board.snapshot.entries else ()

    def rows(self) -> list[Row]:
        board, words = self.board, self.words
        groups: dict[str, list[Row]] = {}

        def add(group: str, entry: Entry | None, move: Move) -> None:
            if entry is None and move.proposal:
                groups.setdefault(group, []).append(Row(f"sighting:{move.proposal.sighting}", None, move, group))
            elif entry and board.query.accepts(entry):
                groups.setdefault(group, []).append(entry_row(entry, group, move, f"{move.code}:"))

        for step in next_steps(board.snapshot, board.roots.name):
            add(step.target if step.is_ready else f"not-{step.target}", step.entry, Move(step.target, step.checks))
        for proposal in board.insight.proposals if board.insight else []:
            if proposal.code in ("distill", "demote", "sleep", "wake") and not (
                proposal.entry is None and board.query.tests
            ):
                checks = [Check(True, reason) for reason in proposal.evidence]
                add(proposal.code, board.current(proposal.entry), Move(proposal.code, checks, proposal))

        rows = []
        for code in _READY:
            rows += self.group(code, (Span(words(f"proposal-{code}"), "reliable"),), groups.get(code, []))
        if board.insight and board.snapshot.entries and not board.query.tests:
            names = [name for name in _OVERVIEWS if name != "dormancy" or board.insight.witnesses]
            overviews = [Row(name, None, name, "overview") for name in names]
            rows += self.group("overview", (strong(words("overview")),), overviews)
        for code in ("skill", "card", "validate"):
            label = strong(words("not-ready")), muted(f" · {words(f'target-{code}')}")
            rows += self.group(f"not-{code}", label, groups.get(f"not-{code}", []))
        return rows

    def draw_item(self, row: Row) -> Line:
        if row.entry:
            return self.draw_entry(row.entry)
        proposal = row.item.proposal if isinstance(row.item, Move) else None
        return line("  ", proposal.sighting if proposal else self.words(str(row.item)))

    def item_detail(self, row: Row, width: int) -> Iterator[Line]:
        words, move = self.words, row.item
        if isinstance(move, str):
            yield from self._overview(move)
            return
        if isinstance(move, Move):
            ready = all(check.met for check in move.checks)
            action = Span(f"  {words('take-step')}", "good") if ready else muted(f"  {words('not-ready').lower()}")
            yield line(Span(words(f"proposal-{move.code}"), "heading"), action)
            yield from show.checklist(move.checks, words)
            yield BLANK
        yield from super().item_detail(row, width)

    def _overview(self, name: str) -> Iterator[Line]:
        from ct_tui.present import analysis

        insight, words = self.board.insight, self.words
        assert insight is not None
        if name == "uncited-heading":
            yield from analysis.uncited(insight.uncited, words, _UNCITED_SHOWN)
        elif name == "calibration-heading":
            yield from analysis.calibration(insight.calibration, words)
            yield line(muted(words("calibration-method")))
        else:
            yield from (heading(words("dormancy")), *analysis.projects(insight.projects, words))
            shared = (e for e in insight.snapshot.entries if e.layer is Layer.GLOBAL and e.is_active and e.is_lesson)
            for entry in shared if insight.recent_projects else ():
                yield from (BLANK, line(*show.named(entry, words), clip=True))
                checks = sleep_checks(entry, insight.recent_projects or [])
                yield from (line(muted(f"   {words.reason(check.reason)}"), hang=3) for check in checks)

"""Findings, each leading to its entries and its remedy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.model.snapshot import Notice
from ct_tui.present.lines import BLANK, Line, Span, line, muted
from ct_tui.present.notices import notice_text
from ct_tui.ui.tabs.base import Tab
from ct_tui.ui.widgets.rows import Row

if TYPE_CHECKING:
    from ct_tui.analysis.health import Finding, Item

_REMEDIES = {
    "duplicate-id": ("edit", "merge"),
    "near-duplicate": ("merge",),
    "tier-unsupported": ("verify",),
    "waiting-candidate": ("promote", "mark"),
    "stale": ("reject", "confirm"),
}


class Concern(NamedTuple):
    finding: Finding
    item: Item | None = None
    notice: Notice | None = None


class Health(Tab):
    name = "health"
    footer = ("open", "undo", "filter")
    needs_insight = True

    def badge(self) -> int:
        return len(self.board.insight.findings) if self.board.insight else 0

    def footer_for(self, row: Row | None) -> tuple[str, ...]:
        if row is None or not isinstance(row.item, Concern):
            return ("undo", "filter")
        return (*_REMEDIES.get(row.item.finding.code, ("edit",)), *self.footer)

    def banner(self, width: int) -> Iterator[Line]:
        if insight := self.board.insight:
            errors = sum(finding.is_error for finding in insight.findings)
            summary = self.words("check-summary", errors=errors, warnings=len(insight.findings) - errors)
            cost = self.words("cost-banner", tokens=f"{sum(cost.tokens for cost in insight.costs):,}")
            yield line(Span(summary, "bad" if errors else "strong"), right=(muted(cost),))

    def rows(self) -> list[Row]:
        board, rows = self.board, []
        for finding in board.insight.findings if board.insight else []:
            name = finding.code + (finding.refs[0] if finding.code.endswith(("duplicate", "id")) else "")
            concerns = [
                Row(f"{name}:{item.ref}", entry, Concern(finding, item), name)
                for item in finding.items
                if ((entry := board.current(item.entry)) and board.query.accepts(entry)) or not board.query.tests
            ]
            notices = () if board.query.tests else finding.notices
            concerns += [Row(f"{n.path}:{n.line}", None, Concern(finding, notice=n), name) for n in notices]
            label = Span("✗ " if finding.is_error else "! ", "bad" if finding.is_error else "warn")
            rows += self.group(name, (label, Span(self.words(f"health-{finding.code}"), "strong")), concerns)
        has_costs = board.insight and board.insight.costs and not board.query.tests
        return rows + [Row("costs", None, "costs")] * bool(has_costs)

    def draw_item(self, row: Row) -> Line:
        concern = row.item
        if not isinstance(concern, Concern):
            return self.draw_entry(row.entry) if row.entry else line(muted("∑ "), self.words("cost-row"))
        if concern.notice:
            return line("  ", concern.notice.path.name, muted(f":{concern.notice.line or 1}"))
        assert concern.item is not None
        if row.entry and row.entry.ref == concern.item.ref:
            return self.draw_entry(row.entry)
        return line("    ", Span(f"{concern.item.ref} ", "ref"), muted(self.words.value(concern.item.detail)))

    def item_detail(self, row: Row, width: int) -> Iterator[Line]:
        from ct_tui.present.analysis import costs

        concern, words, insight = row.item, self.words, self.board.insight
        if concern == "costs" and insight:
            if not insight.findings:
                yield from (line(Span(f"✓ {words('check-clean')}", "good")), BLANK)
            yield from costs(insight.costs, words)
        elif isinstance(concern, Concern):
            finding, item, notice = concern
            text = notice_text(notice, words) if notice else words.reason(finding.reason)
            yield line(Span(text, "bad" if finding.is_error else "warn"))
            if item and item.detail:
                yield line(Span(f"{item.ref} ", "ref"), words.reason(item.detail))
            yield from (line(Span("→ ", "good"), words(f"remedy-{finding.code}"), hang=2), BLANK)
            for order in insight.index.citing.get(item.ref, []) if insight and item and not row.entry else []:
                assert item is not None
                yield line(Span(f"{order.id} ", "ref"), muted(f"“{order.mentions[item.ref].text}”"), hang=2)
        yield from super().item_detail(row, width)

"""Dormant, deprecated and withdrawn entries."""

from datetime import date

from ct_tui.model.entry import Entry
from ct_tui.model.profile import Decision
from ct_tui.present.entries import STATE_SYMBOLS, retired_on, tier_symbol
from ct_tui.present.lines import Line, muted, strong
from ct_tui.present.rows import Column, reader_column, retired_column, tokens_column
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row


class ArchiveTab(ListTab):
    NAME = "archive"
    HINTS = ("restore", "archive-retired", "undo", "filter")

    def badge(self) -> int:
        return sum(not entry.is_active for entry in self.project.snapshot.entries)

    def hints(self) -> tuple[str, ...]:
        entry = self.entry
        if entry and entry.profile.allows(Decision.ARCHIVE) and not entry.is_archived:
            return self.HINTS
        return tuple(name for name in self.HINTS if name != "archive-retired")

    def list_rows(self) -> list[Row]:
        retired = self.filtered([entry for entry in self.project.snapshot.entries if not entry.is_active])
        retired.sort(key=lambda entry: retired_on(entry) or date.min, reverse=True)
        rows = []
        for state, symbol in STATE_SYMBOLS.items():
            label = strong(f"{symbol} {self.tr.value(state).capitalize()}")
            in_state = [Row("", entry, group=state) for entry in retired if entry.state is state]
            rows += self.group(state, (label,), in_state)
        return rows

    def columns_for(self, entries: list[Entry]) -> list[Column]:
        today = self.project.workspace.clock.today()
        return [reader_column(entries, self.tr), retired_column(today, self.tr), tokens_column(self.tr)]

    def draw(self, row: Row) -> Line:
        assert row.entry is not None
        earlier_tier = tier_symbol(row.entry.tier) if row.entry.profile.heeds_tiers else ""
        return self.draw_entry(row.entry, symbol=earlier_tier, note=muted(""))

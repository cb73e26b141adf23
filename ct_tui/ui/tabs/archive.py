"""Dormant, deprecated and withdrawn entries."""

from datetime import date

from ct_tui.present.entries import STATE_SYMBOLS, tier_symbol
from ct_tui.present.lines import Line, muted, strong
from ct_tui.rules.retirement import retirement
from ct_tui.ui.tabs.base import Tab, entry_row
from ct_tui.ui.widgets.rows import Row


class Archive(Tab):
    name = "archive"
    footer = ("restore", "undo", "filter", "evidence", "mark", "edit")

    def badge(self) -> int:
        return sum(not entry.is_active for entry in self.board.snapshot.entries)

    def rows(self) -> list[Row]:
        retired = self.board.shown([entry for entry in self.board.snapshot.entries if not entry.is_active])
        retired.sort(key=lambda entry: retirement(entry).day or date.min, reverse=True)
        rows = []
        for state, symbol in STATE_SYMBOLS.items():
            label = strong(f"{symbol} {self.words.value(state).capitalize()}")
            rows += self.group(state, (label,), [entry_row(entry, state) for entry in retired if entry.state is state])
        return rows

    def draw_item(self, row: Row) -> Line:
        assert row.entry is not None
        day = None if row.entry.is_active else retirement(row.entry).day
        return self.draw_entry(row.entry, tier_symbol(row.entry.tier), muted(f"{day:%m-%d} " if day else ""))

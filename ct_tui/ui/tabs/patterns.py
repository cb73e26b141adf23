"""Active entries, grouped by tier and layer."""

from collections.abc import Iterator

from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone, rank
from ct_tui.present.entries import tier_symbol
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.ui.tabs.base import Tab, entry_row
from ct_tui.ui.widgets.rows import Row

GROUPINGS = ("tier", "layer", "zone")
_TIERS = (*reversed(Tier), None)
_SHEETS_LAST = (Kind.PLAYBOOK, Kind.WORKFLOW)


class Patterns(Tab):
    name = "patterns"
    footer = ("confirm", "reject", "promote", "verify", "undo", "filter", "evidence", "mark", "regroup", "new", "match")

    def title(self) -> str:
        return self.words(f"by-{self.board.grouping}")

    def rows(self) -> list[Row]:
        entries = self.board.shown(
            [e for e in self.board.snapshot.entries if e.is_active and e.kind is not Kind.QUESTION]
        )
        entries.sort(key=lambda entry: (-rank(entry.tier), entry.kind is Kind.EPISODE, entry.kind in _SHEETS_LAST))
        groups: dict[str, list[Row]] = {}
        for entry in entries:
            name = self._group_of(entry)
            groups.setdefault(name, []).append(entry_row(entry, name))
        return [row for name, label in self._groups() for row in self.group(name, label, groups.get(name, []))]

    def _group_of(self, entry: Entry) -> str:
        if self.board.grouping == "tier":
            return "episodes" if entry.kind is Kind.EPISODE else f"{entry.tier} {entry.layer}"
        return entry.layer if self.board.grouping == "layer" else entry.zone or "none"

    def _groups(self) -> Iterator[tuple[str, tuple[Span, ...]]]:
        words, grouping = self.words, self.board.grouping
        if grouping != "tier":
            names = (*Layer,) if grouping == "layer" else (Zone.STRATEGIC, Zone.TACTICAL, "none", Zone.EPISODIC)
            yield from ((name, (strong(words(f"{grouping}-{name}").capitalize()),)) for name in names)
            return
        for tier in _TIERS:
            label = Span(f"{tier_symbol(tier)} {words(f'tier-{tier}' if tier else 'tier-unrated')}", tier or "unrated")
            yield from ((f"{tier} {layer}", (label, muted(f" · {words.value(layer)}"))) for layer in Layer)
        yield "episodes", (strong(f"📜 {words('episodes')}"),)

    def draw_item(self, row: Row) -> Line:
        assert row.entry is not None
        said_by_header = self.board.grouping == "tier" and row.entry.is_active
        return self.draw_entry(row.entry, "" if said_by_header else None)

    def footer_for(self, row: Row | None) -> tuple[str, ...]:
        if row and row.entry and not row.entry.is_active:
            return ("restore", "undo", "filter")
        if row and row.entry and row.entry.kind is Kind.EPISODE:
            return ("distill", "reject", "undo", "filter", "evidence", "new")
        return self.footer if row else ("new", "filter")

    def empty(self) -> Iterator[Line]:
        notices = self.board.snapshot.notices
        if notices and not self.board.query.tests:
            for notice in notices[:20]:
                yield from (line(Span(notice_text(notice, self.words), "warn")), BLANK)
        else:
            yield from super().empty()

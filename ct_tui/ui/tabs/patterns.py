"""Active entries, grouped by tier and layer."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.reactive import var

from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone, rank
from ct_tui.present.entries import tier_symbol
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.ui.keys import commands
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row
from ct_tui.workspace.live import STORE_NAMES

_FILES_LAST = (Kind.PLAYBOOK, Kind.WORKFLOW)


class PatternsTab(ListTab):
    NAME = "patterns"
    HINTS = ("undo", "filter", "regroup")
    BINDINGS: ClassVar[list[BindingType]] = commands("regroup")

    grouping = var("tier", init=False)

    def action_regroup(self) -> None:
        snapshot = self.project.snapshot
        ways = ["tier", "layer", "zone"] if self.project.workspace.abilities.heeds_tiers else ["tier"]
        ways += ["store"] if snapshot.citing_orders is not snapshot or self.grouping == "store" else []
        self.grouping = ways[(ways.index(self.grouping) + 1) % len(ways)]

    def watch_grouping(self) -> None:
        self.rebuild(hold=False)

    def banner(self, width: int) -> Iterator[Line]:
        """Always a line, so that the rows do not move when the queue has been counted."""
        if (queue := self.project.reading.queue) is None:
            yield line(" ")
        elif queue:
            yield line(Span(self.tr("waiting-banner", n=len(queue)), "key", "command:review"), clip=True)
        else:
            yield line(muted(self.tr("nothing-new" if self.project.reading.sprint else "empty-review")), clip=True)

    def list_title(self) -> str:
        return self.tr(f"by-{self.grouping}")

    def list_rows(self) -> list[Row]:
        project, grouping = self.project, self.grouping
        entries = self.filtered([e for e in project.snapshot.entries if e.is_active and e.kind is not Kind.QUESTION])
        entries.sort(key=lambda entry: (-rank(entry.tier), entry.kind is Kind.EPISODE, entry.kind in _FILES_LAST))
        groups: dict[str, list[Row]] = {}
        for entry in entries:
            name = _group_of(entry, grouping)
            groups.setdefault(name, []).append(Row("", entry, None, name))
        return [row for name, label in self._groups() for row in self.group(name, label, groups.get(name, []))]

    def _groups(self) -> Iterator[tuple[str, tuple[Span, ...]]]:
        tr, grouping = self.tr, self.grouping
        if grouping == "store":
            yield from ((name, (strong(tr(f"store-{name}")),)) for name in STORE_NAMES)
            return
        if grouping == "layer":
            yield from ((layer, (strong(tr.value(layer).capitalize()),)) for layer in Layer)
            return
        if grouping == "zone":
            zones = (Zone.STRATEGIC, Zone.TACTICAL, "none", Zone.EPISODIC)
            yield from ((zone, (strong(tr(f"zone-{zone}").capitalize()),)) for zone in zones)
            return
        has_layers = self.project.workspace.abilities.heeds_tiers
        for tier in (*reversed(Tier), None):
            label = Span(f"{tier_symbol(tier)} {tr(f'tier-{tier}' if tier else 'tier-unrated')}", tier or "unrated")
            yield from (
                (f"{tier} {layer}", (label, muted(f" · {tr.value(layer)}" if has_layers else ""))) for layer in Layer
            )
        yield "episodes", (strong(f"📜 {tr('episodes')}"),)

    def draw(self, row: Row) -> Line:
        assert row.entry is not None
        said_by_header = self.grouping == "tier" and row.entry.is_active
        return self.draw_entry(row.entry, "" if said_by_header else None)

    def hints(self) -> tuple[str, ...]:
        return (*self.entry_hints(), *self.HINTS) if self.row else ("new", "filter")

    def when_empty(self) -> Iterator[Line]:
        notices = () if self.filter.tests else self.project.snapshot.notices
        for notice in notices[:20]:
            yield from (line(Span(notice_text(notice, self.tr), "warn")), BLANK)
        if not notices:
            yield from super().when_empty()


def _group_of(entry: Entry, grouping: str) -> str:
    if grouping == "tier":
        return "episodes" if entry.kind is Kind.EPISODE else f"{entry.tier} {entry.layer}"
    return {"layer": entry.layer, "store": entry.store}.get(grouping) or entry.zone or "none"

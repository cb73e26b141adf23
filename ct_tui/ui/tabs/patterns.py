"""Active entries: the tower's grouped by tier and layer, and other agents' by who reads them."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.reactive import var

from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone, rank
from ct_tui.present.entries import STANDING_STYLES, STANDING_SYMBOLS, Columns, readers_of, tier_symbol
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.present.weight import cost_groups
from ct_tui.ui.keys import commands
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row
from ct_tui.workspace.live import STORE_NAMES, Standing, standing_of

_READER = "read by "  # before the name of such a group
_FILES_LAST = (Kind.PLAYBOOK, Kind.WORKFLOW)


class PatternsTab(ListTab):
    NAME = "patterns"
    HINTS = ("undo", "filter", "regroup")
    BINDINGS: ClassVar[list[BindingType]] = commands("regroup")

    grouping = var("tier", init=False)

    def action_regroup(self) -> None:
        snapshot = self.project.snapshot
        ways = ["tier", "layer", "zone"] if self.project.workspace.abilities.heeds_tiers else ["tier", "standing"]
        has_other_stores = snapshot.citing_orders is not snapshot
        if has_other_stores or self.grouping == "store":
            ways.append("store")
        ways.append("cost")
        self.grouping = ways[(ways.index(self.grouping) + 1) % len(ways)]

    def watch_grouping(self) -> None:
        self.rebuild(hold=False)

    def banner(self, width: int) -> Iterator[Line]:
        """How many lessons wait. There is always a line, so that the rows do not move once the queue is counted."""
        queue = self.project.reading.queue
        if queue is None:
            yield line(" ")
        elif queue:
            yield line(Span(self.tr("waiting-banner", n=len(queue)), "key", "command:review"), clip=True)
        elif self.project.reading.conflicts:
            yield line(muted(self.tr("merge-comes-first")), clip=True)
        else:
            yield line(muted(self.tr("nothing-new" if self.project.reading.sprint else "empty-review")), clip=True)

    def list_title(self) -> str:
        return self.tr(f"by-{self.grouping}")

    def list_rows(self) -> list[Row]:
        """The active entries under their groups' headers, with the groups that are named after a reader last."""
        project = self.project
        grouping = self.grouping
        if grouping == "cost":
            return self._rows_by_cost()
        active = [entry for entry in project.snapshot.entries if entry.is_active and entry.kind is not Kind.QUESTION]
        entries = self.filtered(active)
        entries.sort(key=_place_in_its_group)
        groups: dict[str, list[Row]] = {}
        readers: dict[str, tuple[Span, ...]] = {}
        for entry in entries:
            name = _group_of(entry, grouping)
            groups.setdefault(name, []).append(Row("", entry, group=name))
            if name.startswith(_READER) and name not in readers:
                reader, place = readers_of(entry, self.tr)
                readers[name] = strong(reader), muted(f" · {place}" if place else "")
        labels = (*self._groups(), *sorted(readers.items()))
        rows = []
        for name, label in labels:
            rows += self.group(name, label, groups.get(name, []))
        return rows

    def _rows_by_cost(self) -> list[Row]:
        rows = []
        for name, label, entries in cost_groups(self.project.snapshot, self.filter.accepts, self.tr):
            members = [Row("", entry, item=tokens, group=name) for entry, tokens in entries]
            rows += self.group(name, label, members)
        return rows

    def columns_for(self, rows: list[Row]) -> Columns:
        columns = super().columns_for(rows)
        return columns._replace(home=False) if self.grouping in ("tier", "cost") else columns

    def _groups(self) -> Iterator[tuple[str, tuple[Span, ...]]]:
        """The name and label of each group of the current grouping, in the order that they are listed."""
        tr = self.tr
        if self.grouping == "store":
            for name in STORE_NAMES:
                yield name, (strong(tr(f"store-{name}")),)
        elif self.grouping == "standing":
            for standing in Standing:
                text = STANDING_SYMBOLS[standing] + tr.value(standing).capitalize()
                yield standing, (Span(text, STANDING_STYLES[standing]),)
        elif self.grouping == "layer":
            for layer in Layer:
                yield layer, (strong(tr.value(layer).capitalize()),)
        elif self.grouping == "zone":
            for zone in (Zone.STRATEGIC, Zone.TACTICAL, "none", Zone.EPISODIC):
                yield zone, (strong(tr(f"zone-{zone}").capitalize()),)
        else:
            for tier in (*reversed(Tier), None):
                tier_name = tier or "unrated"
                label = Span(f"{tier_symbol(tier)} {tr(f'tier-{tier_name}')}", tier_name)
                for layer in Layer:
                    yield f"{tier} {layer}", (label, muted(f" · {tr.value(layer)}"))
            yield "episodes", (strong(f"📜 {tr('episodes')}"),)

    def draw(self, row: Row) -> Line:
        assert row.entry is not None
        if isinstance(row.item, int):
            return self.draw_entry(row.entry)._replace(right=(muted(f"{row.item:,} "),))
        symbol_shows = "tier" if row.entry.profile.heeds_tiers else "standing"
        said_by_header = row.entry.is_active and self.grouping == symbol_shows
        return self.draw_entry(row.entry, symbol="" if said_by_header else None)

    def hints(self) -> tuple[str, ...]:
        return (*self.entry_hints(), *self.HINTS) if self.row else ("new", "filter")

    def when_empty(self) -> Iterator[Line]:
        notices = () if self.filter.tests else self.project.snapshot.notices
        for notice in notices[:20]:
            yield line(Span(notice_text(notice, self.tr), "warn"))
            yield BLANK
        if not notices:
            yield from super().when_empty()


def _place_in_its_group(entry: Entry) -> tuple[int, bool, bool]:
    """The sort key within a group. Another agent's lessons keep their file's order, so that a verdict moves none."""
    tier = entry.tier if entry.profile.heeds_tiers else None
    return -rank(tier), entry.kind is Kind.EPISODE, entry.kind in _FILES_LAST


def _group_of(entry: Entry, grouping: str) -> str:
    if grouping == "standing":
        return standing_of(entry)
    if grouping == "tier" and not entry.profile.heeds_tiers:
        return f"{_READER}{entry.layer is Layer.GLOBAL} {entry.reader} {entry.kept_in}"
    if grouping == "tier":
        return "episodes" if entry.kind is Kind.EPISODE else f"{entry.tier} {entry.layer}"
    if grouping == "layer":
        return entry.layer
    if grouping == "store" and entry.store:
        return entry.store
    return entry.zone or "none"

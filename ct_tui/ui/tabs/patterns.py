"""Active entries: the tower's grouped by tier and layer, and other agents' by who reads them."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.reactive import var

from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone, rank
from ct_tui.present.entries import STANDING_STYLES, STANDING_SYMBOLS, readers_of, tier_symbol
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.present.prose import plain_title
from ct_tui.present.rows import Column, age_column, reader_column, shared_headings, tokens_column
from ct_tui.present.weight import cost_groups
from ct_tui.ui.keys import commands
from ct_tui.ui.tabs.base import ListTab
from ct_tui.ui.widgets.rows import Row
from ct_tui.workspace.live import STORE_NAMES, Standing, standing_of

_READER = "read by "  # before the name of such a group
_FILES_LAST = (Kind.PLAYBOOK, Kind.WORKFLOW)


class PatternsTab(ListTab):
    NAME = "patterns"
    HINTS = ("confirm", "reject", "word", "promote", "filter")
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
        self.set_class(self.grouping == "cost", "-by-cost")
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
        for entry in entries:
            name = _group_of(entry, grouping)
            groups.setdefault(name, []).append(Row("", entry, group=name))
        rows = []
        for name, label in self._groups():
            rows += self.group(name, label, groups.get(name, []))
        readers = sorted(name for name in groups if name.startswith(_READER))
        # Retired and filtered lessons count too, so that neither a verdict nor a filter regroups the others.
        shared = shared_headings(project.snapshot.entries) if readers else {}
        for name in readers:
            lessons = [row.entry for row in groups[name] if row.entry]
            rows += self._rows_of_reader(name, lessons, shared, is_only_group=len(groups) == 1)
        return rows

    def _rows_of_reader(
        self, name: str, lessons: list[Entry], shared: dict[str, tuple[str, ...]], is_only_group: bool
    ) -> list[Row]:
        """One reader's lessons, with a group for each heading that many of them share."""
        under: dict[tuple[str, ...], list[Entry]] = {}
        for lesson in lessons:
            under.setdefault(shared[lesson.ref], []).append(lesson)
        reader, place = readers_of(lessons[0], self.tr)
        rows = []
        for headings, members in under.items():
            names = [plain_title(heading) for heading in reversed(headings)]
            if not (is_only_group and names):
                names.insert(0, reader)
            rest = "".join(f" · {each}" for each in (*names[1:], place) if each)
            group = "\n".join((name, *headings))
            member_rows = [Row("", lesson, item=len(headings), group=group) for lesson in members]
            rows += self.group(group, (strong(names[0]), muted(rest)), member_rows)
        return rows

    def _rows_by_cost(self) -> list[Row]:
        rows = []
        for name, label, entries in cost_groups(self.project.snapshot, self.filter.accepts, self.tr):
            members = [Row("", each.entry, group=name) for each in entries]
            rows += self.group(name, label, members)
        return rows

    def columns_for(self, entries: list[Entry]) -> list[Column]:
        """Who reads a lesson is left out where its group's header says so."""
        age = age_column(self.project.workspace.clock.today(), self.tr)
        tokens = tokens_column(self.tr)
        if self.grouping == "cost":
            return [age, tokens._replace(gives_way=False)]
        if self.grouping == "tier":
            return [age, tokens]
        return [reader_column(entries, self.tr), age, tokens]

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
        if self.grouping == "cost":
            return self.draw_entry(row.entry, note=muted(""))
        headings_above = row.item if isinstance(row.item, int) else 0
        symbol_shows = "tier" if row.entry.profile.heeds_tiers else "standing"
        said_by_header = row.entry.is_active and self.grouping == symbol_shows
        return self.draw_entry(row.entry, symbol="" if said_by_header else None, headings_above=headings_above)

    def hints(self) -> tuple[str, ...]:
        if self.entry and self.entry.kind is Kind.EPISODE:
            return ("distill", "reject", "filter")
        return self.HINTS if self.row else ("new", "filter")

    def further_hints(self) -> tuple[str, ...]:
        return (*super().further_hints(), "regroup", "review")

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

"""What all tabs share: a list, the card of its current row, and the keys that move about in them."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.message import Message
from textual.reactive import var

from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.present.lines import Line
from ct_tui.present.rows import Table
from ct_tui.ui.keys import command, commands
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.selection import same_entry
from ct_tui.ui.tabs.listing import GroupHeader, Listing
from ct_tui.ui.widgets.prose import Prose, TextPane, content_of, plain
from ct_tui.ui.widgets.rows import Row, RowList

_BORDER_CORNERS = 6  # the cells of a top border that its title cannot have
_PAINT_SECONDS = 0.08  # looking ahead would slow the painting of this card


class ListTab(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("down", "step(1)"),
        command("up", "step(-1)"),
        command("page-down", "page(1)"),
        command("page-up", "page(-1)"),
        command("first", "jump(False)"),
        command("last", "jump(True)"),
        command("read-on", "read(1)"),
        command("read-back", "read(-1)"),
        *commands("open", "fold", "unfold", "pane", "mark", "mark-all"),
    ]

    zoomed = var(False, init=False, toggle_class="-zoomed")

    class Moved(Message):
        """The card shows another row, or the same one anew."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._vanished: Row | None = None  # from under the cursor, as while a file is being rewritten
        self._had_list = True
        self._whole_table = Table()
        self._on_card: tuple[str, str] | None = None

    def compose(self) -> ComposeResult:
        self.row_list = RowList(self.draw_row, resized=self._fit_columns)
        self.card = TextPane()
        self._banner = Prose(id="banner")
        yield self._banner
        yield Container(self.row_list, self.card, id="panes")

    def on_mount(self) -> None:
        self.watch(self.row_list, "cursor", self._cursor_moved, init=False)
        self.rebuild()

    def _card_source(self, row: Row | None, width: int) -> Iterable[Line]:
        return self.card_lines(row, width) if row else self.when_empty()

    def rebuild(self, hold: bool = True) -> None:
        """List the rows again, with the cursor on the same one."""
        rows = self.list_rows()
        index = self._place_cursor(rows, hold)
        entries = [row.entry for row in rows if row.entry]
        self._whole_table = Table.of(entries, self.columns_for(entries))
        self.row_list.show(rows, index)
        self._fit_columns()
        self.show_banner()
        self.set_class(not rows, "-empty")
        self._show_card()

    def _fit_columns(self) -> None:
        """Keep the columns that the list has room for, and name them in its top border."""
        row_list = self.row_list
        self.table = self._whole_table.fitted(row_list.scrollable_content_region.width)
        name = f"/ {self.filter.text}" if self.filter.tests else self.list_title()
        title = self.table.top_border(name, row_list.outer_size.width - _BORDER_CORNERS)
        row_list.border_title = content_of([title])
        row_list.refresh()

    def _place_cursor(self, rows: list[Row], hold: bool) -> int:
        """Where the cursor goes among the new rows. A row that the cursor holds on to is put back into `rows`."""
        before = self._vanished or self.row
        was_at = self.row_list.cursor
        self._vanished = None
        if before is None:
            return was_at if hold else 0
        entry = same_entry(before.entry, self.project.snapshot) if before.entry else None
        index = _find(rows, before, entry)
        if index is not None:
            return index
        if before.entry and not entry:
            self._vanished = before
        if not hold:
            return 0
        if not self.HOLDS_ON:
            return self._next_to_do(rows)
        if not entry:
            return was_at
        index = min(was_at, len(rows))
        rows.insert(index, Row(before.key, entry, group=before.group))
        return index

    def show_banner(self) -> None:
        self._banner.show(self.banner)

    def _next_to_do(self, rows: list[Row]) -> int:
        """Where the first row below the cursor now stands, since others may have come or gone above it."""
        places = {_identity(row): n for n, row in enumerate(rows) if row.selectable and self.is_to_do(row)}
        below = map(_identity, self.row_list.rows[self.row_list.cursor :])
        return next((places[each] for each in below if each in places), 0)

    def _cursor_moved(self) -> None:
        self._vanished = None
        if self.entry:
            self.project.news.pop(self.entry.ref, None)
        self._show_card()

    def _show_card(self) -> None:
        row = self.row
        before = self._on_card
        self._on_card = _identity(row) if row else None
        self.card.show(partial(self._card_source, row), keep_place=self._on_card == before)
        self.card.border_title = plain(self.card_title(row) if row else "")
        self.post_message(self.Moved())
        if self.project.analysis:
            self._find_evidence()

    @work(exclusive=True)
    async def _find_evidence(self) -> None:
        """Find the evidence of the current row, and of its neighbours, so that the next card comes up whole."""
        rows = self.row_list.rows
        at = self.row_list.cursor
        nearby = rows[at : at + 3] + rows[max(0, at - 2) : at]
        for entry in (row.entry for row in nearby if row.entry):
            shown = self.project.known_evidence(entry)
            if entry is not self.entry and shown is None:
                await asyncio.sleep(_PAINT_SECONDS)
                await self.project.app.takes_keys.wait()  # a save comes first too
            found = await self.project.evidence(entry)
            if found != shown and entry is self.entry:
                self.card.show(partial(self._card_source, self.row), keep_place=True)
                self.post_message(self.Moved())

    @property
    def is_reading(self) -> bool:
        """Whether the card was chosen, and does not have the focus just because the list gave way to it."""
        return self.zoomed or (self.screen.focused is self.card and self.row_list.display)

    def take_focus(self, on_card: bool = False) -> None:
        self.screen.set_focus(self.card if on_card or not self.row_list.display else self.row_list)

    def keep_focus(self) -> None:
        """Keep the focus on a visible pane, after a resize or an emptied list has hidden or shown one."""
        if self.screen.focused not in (self.row_list, self.card) or self.row_list.display != self._had_list:
            self.take_focus(on_card=self.zoomed)
        self._had_list = self.row_list.display

    def select(self, entry: Entry) -> bool:
        """Put the cursor on this entry, if the tab lists it."""
        if not (self.entry and self.entry.ref == entry.ref):
            found = (n for n, row in enumerate(self.row_list.rows) if row.entry and row.entry.ref == entry.ref)
            self.row_list.select(next(found, self.row_list.cursor))
        return self.entry is not None and self.entry.ref == entry.ref

    def watch_zoomed(self, zoomed: bool) -> None:
        self.take_focus(on_card=zoomed)

    def action_step(self, rows: int) -> None:
        pane = self.card if self.is_reading else self.row_list
        pane.step(rows)

    def action_page(self, pages: int) -> None:
        pane = self.card if self.screen.focused is self.card else self.row_list
        pane.step(pages * max(1, pane.size.height - 1))

    def action_jump(self, to_end: bool) -> None:
        pane = self.card if self.is_reading else self.row_list
        pane.jump(to_end)

    def action_read(self, halves: int) -> None:
        self.card.step(halves * (self.card.size.height // 2))

    def action_pane(self) -> None:
        self.take_focus(on_card=self.screen.focused is not self.card and self.card.display)

    async def action_open(self) -> None:
        if self.row is None:
            raise Refused("no-entry-here")
        if isinstance(self.row.item, GroupHeader):
            self.action_unfold()
        else:
            self.zoomed = not self.zoomed

    def leave_card(self) -> None:
        self.zoomed = False
        self.take_focus()

    def action_fold(self) -> None:
        if self.is_reading:
            self.leave_card()
        elif self.row and self.row.group:
            self._toggle_fold(self.row.group)
        else:
            raise Refused("no-groups")

    def action_unfold(self) -> None:
        if self.row and isinstance(self.row.item, GroupHeader):
            self._toggle_fold(self.row.group)
        else:
            self.take_focus(on_card=self.card.display)

    def _toggle_fold(self, group: str) -> None:
        self.folded ^= {group}
        self.rebuild(hold=False)
        places = (n for n, row in enumerate(self.row_list.rows) if row.group == group)
        self.row_list.select(next(places, 0))

    async def on_row_list_clicked(self, message: RowList.Clicked) -> None:
        row = self.row_list.rows[message.index]
        if isinstance(row.item, GroupHeader):
            self._toggle_fold(row.group)
            return
        self.row_list.select(message.index)
        if message.twice:
            await self.run_action("open")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.entry is not None or action not in ("mark", "mark_all")

    def action_mark(self) -> None:
        self.project.selection.toggle(filter(None, [self.entry]))
        self.row_list.step(1)
        self.project.changed.publish(None)

    def action_mark_all(self) -> None:
        """Mark or unmark the cursor's group, or every row where there are no groups."""
        group = self.row.group if self.row else None
        self.project.selection.toggle(row.entry for row in self.row_list.rows if row.entry and row.group == group)
        self.project.changed.publish(None)


def _identity(row: Row) -> tuple[str, str]:
    return row.key, row.entry.ref if row.entry else ""


def _find(rows: list[Row], wanted: Row, entry: Entry | None) -> int | None:
    """The place of the wanted row among the new rows. `entry` is that row's entry as it is now, if it was found."""
    entry = entry or wanted.entry  # a retitled entry is known by its ref
    ref = entry.ref if entry else None
    for place, row in enumerate(rows):
        if row.key != wanted.key:
            continue
        row_ref = row.entry.ref if row.entry else None
        if row_ref == ref:
            return place
    return None

"""A long list with a cursor. The Line API draws only the rows in sight, so its cost does not grow with the files."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual.cache import LRUCache
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from ct_tui.model.entry import Entry
from ct_tui.present.layout import clipped
from ct_tui.present.lines import Line, Span
from ct_tui.ui.widgets.prose import content_of

_MARGIN = 2


class Row(NamedTuple):
    key: str  # with its entry, this names the row across reloads
    entry: Entry | None = None
    item: object = None  # whatever else its tab needs
    group: str = ""
    selectable: bool = True


class RowList(ScrollView, inherit_bindings=False, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"row-list--cursor"}

    cursor = reactive(0, repaint=False, init=False)

    class Clicked(Message):
        def __init__(self, index: int, twice: bool) -> None:
            super().__init__()
            self.index = index
            self.twice = twice

    def __init__(self, draw: Callable[[Row], Line], resized: Callable[[], None]) -> None:
        super().__init__()
        self.auto_links = False
        self.rows: list[Row] = []
        self._draw = draw
        self._resized = resized
        self._strips: LRUCache[tuple[object, ...], Strip] = LRUCache(256)

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows and self.rows[self.cursor].selectable else None

    def show(self, rows: list[Row], cursor: int) -> None:
        """Show these rows. The cursor stays at its height on the screen, unless the list is at its top."""
        height = self.cursor - self.scroll_offset.y
        self.rows = rows
        self.virtual_size = Size(0, len(rows))
        self.set_reactive(RowList.cursor, self._nearest(cursor, 1))
        if self.scroll_y:
            self.scroll_to(y=self.cursor - height, animate=False)
        if 0 <= height < self.size.height:
            self._reveal()
        self.refresh()

    def select(self, index: int, direction: int = 1) -> None:
        self.cursor = self._nearest(index, direction)
        self._reveal()

    def step(self, rows: int) -> None:
        self.select(self.cursor + rows, rows)

    def jump(self, to_end: bool) -> None:
        self.select(len(self.rows) if to_end else 0)

    def _nearest(self, index: int, direction: int) -> int:
        """The selectable row nearest to `index`, looking first in the given direction and then in the other."""
        index = max(0, min(index, len(self.rows) - 1))
        ahead = range(index, len(self.rows))
        behind = range(min(index, len(self.rows) - 1), -1, -1)
        ways = (ahead, behind) if direction > 0 else (behind, ahead)
        for way in ways:
            for at in way:
                if self.rows[at].selectable:
                    return at
        return index

    def _reveal(self) -> None:
        if height := self.size.height:
            margin = min(_MARGIN, (height - 1) // 2)
            top = max(min(self.scroll_y, self.cursor - margin), self.cursor + margin + 1 - height)
            self.scroll_to(y=top, animate=False, force=True)

    def watch_cursor(self, old: int, new: int) -> None:
        self.refresh(*(Region(0, y - self.scroll_offset.y, self.size.width, 1) for y in (old, new)))

    def on_resize(self) -> None:
        self._resized()
        self._reveal()

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self)
        if not at:
            return
        index = at.y + self.scroll_offset.y
        if index < len(self.rows):
            self.post_message(self.Clicked(index, twice=event.chain == 2))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        width = self.scrollable_content_region.width
        if index >= len(self.rows):
            return Strip.blank(width, self.rich_style)
        is_cursor = index == self.cursor and self.rows[index].selectable
        line = self._draw(self.rows[index])
        key = (line, is_cursor, width)
        if key not in self._strips:
            spans = [Span("▌", "accent") if is_cursor else Span(" "), *clipped(line, width - 1)]
            style = self.get_visual_style("row-list--cursor") if is_cursor else self.get_visual_style()
            self._strips[key] = Visual.to_strips(self, content_of([spans]), width, 1, style, pad=True)[0]
        return self._strips[key]

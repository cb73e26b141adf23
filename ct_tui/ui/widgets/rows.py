"""A list with a cursor and group headers."""

from collections.abc import Callable
from typing import NamedTuple

from textual.events import Click
from textual.geometry import Size
from textual.message import Message

from ct_tui.model.entry import Entry
from ct_tui.present.layout import clipped
from ct_tui.present.lines import Line, Span
from ct_tui.ui.widgets.canvas import Inks
from ct_tui.ui.widgets.scroller import Scroller

_MARGIN = 2


class Row(NamedTuple):
    key: str  # the same across reloads
    entry: Entry | None = None
    item: object = None  # whatever else its tab needs
    group: str = ""
    selectable: bool = True


class Picked(Message):
    def __init__(self, index: int, twice: bool) -> None:
        super().__init__()
        self.index, self.twice = index, twice


class RowList(Scroller):
    def __init__(self, inks: Inks, id: str, draw: Callable[[Row], Line]) -> None:
        super().__init__(inks, id)
        self.rows: list[Row] = []
        self.cursor = 0
        self._draw = draw

    @property
    def length(self) -> int:
        return len(self.rows)

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows and self.rows[self.cursor].selectable else None

    def show(self, rows: list[Row], cursor: int = 0, top: int = 0) -> None:
        self.rows, self.cursor = rows, self._nearest(rows, cursor, 1)
        self.scroll_to_row(top)

    def select(self, index: int, direction: int = 1) -> None:
        self.cursor = self._nearest(self.rows, index, direction)
        self.reveal()

    def reveal(self) -> None:
        height = self.size.height
        margin = min(_MARGIN, (height - 1) // 2)
        if height:
            self.scroll_to_row(max(min(self.top, self.cursor - margin), self.cursor + margin + 1 - height))

    def step(self, rows: int) -> None:
        self.select(self.cursor + rows, 1 if rows > 0 else -1)

    def jump(self, to_end: bool) -> None:
        self.select(len(self.rows) * to_end)

    @staticmethod
    def _nearest(rows: list[Row], index: int, direction: int) -> int:
        index = max(0, min(index, len(rows) - 1))
        ahead, behind = range(index, len(rows)), range(min(index, len(rows) - 1), -1, -1)
        ways = (ahead, behind) if direction > 0 else (behind, ahead)
        return next((at for way in ways for at in way if rows[at].selectable), index)

    def _is_cursor(self, y: int) -> bool:
        return self.top + y == self.cursor and self.current is not None

    def ink_at(self, y: int) -> str:
        return "cursor" if self._is_cursor(y) else ""

    def spans_at(self, y: int) -> list[Span]:
        if self.top + y >= len(self.rows):
            return []
        edge = Span("▌", "accent") if self._is_cursor(y) else Span(" ")
        return [edge, *clipped(self._draw(self.rows[self.top + y]), self.text_width - 1)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows)

    def on_resize(self) -> None:
        self.reveal()

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.x < self.text_width and self.top + at.y < len(self.rows):
            self.post_message(Picked(self.top + at.y, event.chain == 2))

"""Scrolling without Textual's scrollbars, whose coming and going would lay out the whole screen on each cursor move."""

from typing import NamedTuple

from textual.events import MouseDown, MouseMove, MouseScrollDown, MouseScrollUp, MouseUp
from textual.geometry import Region
from textual.strip import Strip

from ct_tui.present.lines import Span
from ct_tui.ui.widgets.canvas import Canvas, Inks

_WHEEL_ROWS = 3


class Look(NamedTuple):
    spans: list[Span]
    ink: str  # of the whole row
    has_thumb: bool


class Scroller(Canvas):
    """Its last column is the scroll thumb."""

    def __init__(self, inks: Inks, id: str) -> None:
        super().__init__(inks, id)
        self.top = 0
        self._drawn: dict[int, Look] = {}
        self._redraw_due = False

    @property
    def length(self) -> int:
        raise NotImplementedError

    @property
    def text_width(self) -> int:
        return max(1, self.size.width - 1)

    def scroll_to_row(self, top: int) -> None:
        self.top = max(0, min(top, self.length - self.size.height))
        self.redraw()

    def redraw(self) -> None:
        """Repaint the rows that now look different, once for however many changes come first."""
        if not self._redraw_due and self.is_mounted:
            self._redraw_due = True
            self.call_later(self._refresh_changed_rows)

    def _refresh_changed_rows(self) -> None:
        self._redraw_due, (width, height) = False, self.size
        if changed := [Region(0, y, width, 1) for y in range(height) if self._drawn.get(y) != self._look(y)]:
            self.refresh(*changed)

    def step(self, rows: int) -> None:
        self.scroll_to_row(self.top + rows)

    def jump(self, to_end: bool) -> None:
        self.scroll_to_row(self.length * to_end)

    def ink_at(self, y: int) -> str:
        return ""

    def _look(self, y: int) -> Look:
        height, length, has_thumb = self.size.height, self.length, False
        spans = self.spans_at(y)
        if length > height:
            size = max(1, height * height // length)
            start = min(self.top, length - height) * (height - size) // (length - height)
            has_thumb = start <= y < start + size
        return Look(spans, self.ink_at(y), has_thumb)

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        look = self._drawn[y] = self._look(y)
        text = self.strip(look.spans, self.size.width - 1, self.inks.on(base, look.ink))
        return Strip.join([text, self.strip([Span("▐" if look.has_thumb else " ", "faint")], 1, base)])

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.scroll_to_row(self.top + _WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.scroll_to_row(self.top - _WHEEL_ROWS)

    def on_mouse_down(self, event: MouseDown) -> None:
        if (at := event.get_content_offset(self)) and at.x == self.text_width:
            self.capture_mouse()
            self._drag(at.y)

    def on_mouse_move(self, event: MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag(event.get_content_offset_capture(self).y)

    def on_mouse_up(self, event: MouseUp) -> None:
        self.release_mouse()

    def _drag(self, y: int) -> None:
        self.scroll_to_row(y * (self.length - self.size.height) // max(1, self.size.height - 1))

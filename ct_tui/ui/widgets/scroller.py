"""Scrolling without Textual's scrollbars, whose coming and going would lay out the whole screen on each cursor move."""

from rich.style import Style
from textual.events import MouseDown, MouseMove, MouseScrollDown, MouseScrollUp, MouseUp
from textual.strip import Strip

from ct_tui.present.lines import Span
from ct_tui.ui.widgets.canvas import Canvas, Inks

_WHEEL_ROWS = 3


class Scroller(Canvas):
    """Its last column is the scroll thumb."""

    def __init__(self, inks: Inks, id: str) -> None:
        super().__init__(inks, id)
        self.top = 0

    @property
    def length(self) -> int:
        raise NotImplementedError

    @property
    def text_width(self) -> int:
        return max(1, self.size.width - 1)

    def scroll_to_row(self, top: int) -> None:
        self.top = max(0, min(top, self.length - self.size.height))
        self.refresh()

    def step(self, rows: int) -> None:
        self.scroll_to_row(self.top + rows)

    def jump(self, to_end: bool) -> None:
        self.scroll_to_row(self.length * to_end)

    def base_at(self, y: int, base: Style) -> Style:
        return base

    def render_line(self, y: int) -> Strip:
        base, (width, height), length = self.rich_style, self.size, self.length
        thumb = " "
        if length > height:
            size = max(1, height * height // length)
            start = min(self.top, length - height) * (height - size) // (length - height)
            thumb = "▐" if start <= y < start + size else " "
        text = self.strip(self.spans_at(y), width - 1, self.base_at(y, base))
        return Strip.join([text, self.strip([Span(thumb, "faint")], 1, base)])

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

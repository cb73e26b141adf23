"""A scrolling pane of text."""

from collections.abc import Iterator
from itertools import islice

from textual.geometry import Size

from ct_tui.present.layout import wrapped
from ct_tui.present.lines import Span
from ct_tui.ui.widgets.bar import Source
from ct_tui.ui.widgets.canvas import Inks
from ct_tui.ui.widgets.scroller import Scroller

_READ_AHEAD = 40
_JUMP_ROWS = 20_000


class Pane(Scroller):
    """Wraps only a little beyond what is on screen, so that a long entry shows as fast as a short one."""

    def __init__(self, inks: Inks, id: str) -> None:
        super().__init__(inks, id)
        self._source: Source = lambda width: ()
        self._rows: list[list[Span]] = []
        self._rest: Iterator[list[Span]] = iter(())
        self._width = 0

    def show(self, source: Source, keep_place: bool = False) -> None:
        self._source, self._width = source, 0
        self.top *= keep_place
        self.redraw()

    def _fill(self, wanted: int, width: int = 0) -> list[list[Span]]:
        width = width or self.text_width
        if width != self._width:
            self._width, self._rows, self._rest = width, [], wrapped(self._source(width), width)
        if wanted > len(self._rows):
            self._rows += islice(self._rest, wanted - len(self._rows))
        return self._rows

    @property
    def length(self) -> int:
        return len(self._fill(self.top + self.size.height + _READ_AHEAD))

    def jump(self, to_end: bool) -> None:
        self.scroll_to_row(len(self._fill(self.top + _JUMP_ROWS)) if to_end else 0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._fill(self.top + viewport.height, max(1, width - 1)))

    def spans_at(self, y: int) -> list[Span]:
        length = self.length
        self.top = max(0, min(self.top, length - self.size.height))
        return self._rows[self.top + y] if self.top + y < length else []

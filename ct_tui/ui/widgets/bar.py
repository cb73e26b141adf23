"""A few lines that do not scroll."""

from collections.abc import Callable, Iterable

from textual.geometry import Size

from ct_tui.present.layout import wrapped
from ct_tui.present.lines import Line, Span
from ct_tui.ui.widgets.canvas import Canvas, Inks

Source = Callable[[int], Iterable[Line]]


class Bar(Canvas):
    """As tall as its lines. It asks for a new layout only when that height changes, since layout is slow."""

    def __init__(self, inks: Inks, id: str) -> None:
        super().__init__(inks, id)
        self._source: Source = lambda width: ()
        self._rows: list[list[Span]] = []
        self._width = 0

    def show(self, source: Source) -> None:
        self._source, before = source, self._rows
        if self._width:
            self._rows = list(wrapped(source(self._width), self._width))
        if self._rows != before or not self._width:
            self.refresh(layout=len(self._rows) != len(before))

    def _fit(self, width: int) -> list[list[Span]]:
        if width != self._width:
            self._width, self._rows = width, list(wrapped(self._source(width), width))
        return self._rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._fit(width)) if width else 0

    def spans_at(self, y: int) -> list[Span]:
        rows = self._fit(self.size.width)
        return rows[y] if y < len(rows) else []

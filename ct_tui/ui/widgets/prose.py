"""Styled lines as Textual content: a few of them, or a pane that scrolls and can be searched."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from textual import content, getters, work
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from ct_tui.present.layout import highlighted, wrapped
from ct_tui.present.lines import Line, Span, harmless, line, muted
from ct_tui.ui.shell import Shell
from ct_tui.ui.themes import STYLES

Source = Callable[[int], Iterable[Line]]  # the lines for a width

_FIRST_ROWS = 200
_MOST_ROWS = 20_000
_REST_SECONDS = 0.3


def content_of(rows: Iterable[Iterable[Span]]) -> Content:
    """Rows of spans as Textual content. No markup is parsed, so that a file's `[/]` stays text."""
    texts = []
    spans = []
    end = 0
    for row in rows:
        for text, style, link in row:
            start = end
            end = end + len(text)
            texts.append(text)
            if style:
                spans.append(content.Span(start, end, STYLES[style]))
            if link:
                spans.append(content.Span(start, end, Style.from_meta({"@click": f"screen.follow({link!r})"})))
        texts.append("\n")
        end += 1
    return Content("".join(texts[:-1]), spans)


def plain(text: str) -> Content:
    return Content(harmless(text))


class Prose(Widget):
    """Styled lines, wrapped here since Textual has neither hanging indents nor the rules of Chinese punctuation."""

    def __init__(self, source: Source | Sequence[Line] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.limit = _FIRST_ROWS
        self.show(source)

    def show(self, source: Source | Sequence[Line]) -> None:
        self.source: Source = source if callable(source) else lambda width: source
        self._fitted: dict[int, list[list[Span]]] = {}
        self.refresh(layout=True)

    def rows(self, width: int) -> list[list[Span]]:
        if width not in self._fitted:
            rows = wrapped(self.source(width), width) if width else ()
            self._fitted = {width: list(islice(rows, self.limit))}
        return self._fitted[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows(width))

    def render(self) -> Content:
        return content_of(self.rows(self.size.width))


class TextPane(VerticalScroll, inherit_bindings=False):
    """A scrolling text, laid out only as it is scrolled to, so that a long one shows as fast as a short one."""

    app = getters.app(Shell)

    def __init__(self, source: Source | Sequence[Line] = ()) -> None:
        self._prose = Prose(source)
        super().__init__(self._prose)
        self._source = self._prose.source
        self._hit = -1
        self._goal: Callable[[], int] | None = None
        self.words: Sequence[str] = ()

    def show(self, source: Source, keep_place: bool = False) -> None:
        self._source = source
        if not keep_place:
            self._prose.limit = self.app.size.height + 2
            self._goal = None
            self._lay_out_the_rest()
            self.scroll_home(animate=False, immediate=True)
        self._prose.show(lambda width: highlighted(source(width), self.words, "found"))

    def _lay_out(self, rows: int) -> None:
        if self._prose.limit >= rows:
            return
        was_cut = len(self._prose.rows(self._prose.size.width)) == self._prose.limit
        self._prose.limit = min(2 * rows, _MOST_ROWS)  # even for a text that fits, since it may grow
        if was_cut:
            self._prose.show(self._prose.source)

    @work(exclusive=True)
    async def _lay_out_the_rest(self) -> None:
        """Lay out the text below the first screen once the cursor rests, so that the scroll bar is right."""
        await asyncio.sleep(_REST_SECONDS)
        await self.app.takes_keys.wait()  # a save comes first
        self._lay_out(_FIRST_ROWS)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._lay_out(int(new_value) + 2 * self.size.height + _FIRST_ROWS)

    def step(self, rows: int) -> None:
        row = int(self.scroll_y) + rows
        self._lay_out(row + self.size.height)
        self._aim_at(lambda: row)

    def jump(self, to_end: bool) -> None:
        row = _MOST_ROWS if to_end else 0
        self._lay_out(row)
        self._aim_at(lambda: row)

    def reveal(self, style: str, number: int = 0) -> None:
        """Scroll to one of the rows that have this style."""

        def goal() -> int:
            rows = self._rows_styled(style)
            row = rows[number] if number < len(rows) else 0
            return row - self.size.height // 4

        self._aim_at(goal)

    def _aim_at(self, goal: Callable[[], int] | None) -> None:
        """Scroll to the row that `goal` gives. It may not be laid out yet, so the goal is kept until it is."""
        self._goal = goal
        if not goal:
            return
        width = self._prose.size.width
        if width:
            self.scroll_to(y=goal(), animate=False, immediate=True)
            if self.virtual_size.height == len(self._prose.rows(width)):
                self._goal = None

    def watch_virtual_size(self) -> None:
        self.call_later(lambda: self._aim_at(self._goal))

    def _rows_styled(self, style: str) -> list[int]:
        self._lay_out(_MOST_ROWS)
        rows = self._prose.rows(self._prose.size.width)
        return [y for y, row in enumerate(rows) if any(span.style == style and span.text for span in row)]

    def search(self, words: Sequence[str], step: int = 0) -> tuple[int, int]:
        """Mark these words, and scroll to the first row with one, or on by `step`. Returns which of how many."""
        self.words = words
        self.show(self._source, keep_place=True)
        hits = self._rows_styled("found") if words else []
        if not hits:
            return 0, 0
        self._hit = (self._hit + step) % len(hits) if step else 0
        is_in_sight = 0 <= hits[self._hit] - self.scroll_y < self.size.height - 2
        if not is_in_sight:
            self.reveal("found", self._hit)
        return self._hit + 1, len(hits)


class StatusLine(Prose):
    def tell(self, text: str, style: str = "", hint: str = "") -> None:
        self.show([line(Span(text, style), muted(f"  {hint}" if hint else ""))])

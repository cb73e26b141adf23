"""Turn named styles into the theme's colours, and spans into strips."""

from collections.abc import Iterable
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.events import Click
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ct_tui.present.layout import width_of
from ct_tui.present.lines import Span

_NAMES = (
    "muted faint strong title heading label ref code accent chart key good warn bad added removed "
    "observed tentative reliable rule unrated cursor tab"
)
_WITH_BACKGROUND = ("cursor", "tab")


class Inks(Widget):
    """Holds the CSS of every named style once, since each component class is matched against the whole stylesheet."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{name}" for name in _NAMES.split()}

    def __init__(self) -> None:
        super().__init__()
        self._mixed: dict[tuple[str, Style], Style] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._mixed.clear()

    def on(self, base: Style, name: str) -> Style:
        if not name:
            return base
        if (name, base) not in self._mixed:
            ink = self.get_component_rich_style(f"ink--{name}")
            background = ink.bgcolor if name in _WITH_BACKGROUND else None
            self._mixed[name, base] = base + Style(
                color=ink.color, bgcolor=background, bold=ink.bold, italic=ink.italic
            )
        return self._mixed[name, base]


class Followed(Message):
    """A click on a span with a link."""

    def __init__(self, link: str) -> None:
        super().__init__()
        self.link = link


class Canvas(Widget):
    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, inks: Inks, id: str) -> None:
        super().__init__(id=id)
        self.inks = inks
        self.auto_links = False

    def spans_at(self, y: int) -> list[Span]:
        raise NotImplementedError

    def strip(self, spans: Iterable[Span], width: int, base: Style) -> Strip:
        segments = [Segment(span.text, self.inks.on(base, span.style)) for span in spans if span.text]
        return Strip(Segment.simplify(segments)).adjust_cell_length(width, base)

    def render_line(self, y: int) -> Strip:
        return self.strip(self.spans_at(y), self.size.width, self.rich_style)

    def on_click(self, event: Click) -> None:
        if (at := event.get_content_offset(self)) is None:
            return
        edge = 0
        for span in self.spans_at(at.y):
            edge += width_of(span.text)
            if at.x < edge:
                if span.link:
                    self.post_message(Followed(span.link))
                return

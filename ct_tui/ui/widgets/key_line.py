"""The keys at the foot of the dashboard or of a dialog. A click on one presses it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from ct_tui.present.layout import width_of
from ct_tui.ui.themes import STYLES

_GAP = "  "


class Hint(NamedTuple):
    key: str  # as Textual names it
    shown: str
    label: str


def row_width(hints: Sequence[Hint]) -> int:
    return width_of(_GAP.join(f"{hint.shown} {hint.label}" for hint in hints))


class KeyLine(Widget):
    """Used in place of Textual's `Footer`, which cuts off what does not fit and is rebuilt whenever the focus moves."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._hints: Sequence[Hint] = ()

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.refresh(layout=True)

    def _rows(self, width: int) -> list[list[Hint]]:
        rows: list[list[Hint]] = [[]]
        for hint in self._hints:
            if rows[-1] and row_width([*rows[-1], hint]) > width:
                rows.append([])
            rows[-1].append(hint)
        return rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        rows = [Content(_GAP).join(map(_drawn, row)) for row in self._rows(self.size.width)]
        return Content("\n").join(rows)


def _drawn(hint: Hint) -> Content:
    words = Content.assemble((hint.shown, STYLES["key"]), " ", (hint.label, STYLES["muted"]))
    return words.stylize(Style.from_meta({"@click": f"app.simulate_key({hint.key!r})"}))

"""Something to read, and perhaps to answer with one key."""

from collections.abc import Iterable
from itertools import islice

from textual.widget import Widget

from ct_tui.present.layout import wrapped
from ct_tui.present.lines import Line
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.widgets.bar import Source
from ct_tui.ui.widgets.pane import Pane


class Reader(Dialog[str]):
    def __init__(
        self, desk: Desk, title: str, text: Source | list[Line], answers: dict[str, str] | None = None, start: int = 0
    ) -> None:
        """`answers` maps keys to what they return. `start` is the first line to show."""
        self._answers = answers or {}
        super().__init__(desk, title, self._answers)
        self._source: Source = text if callable(text) else lambda width: text
        self._pane, self._start = Pane(self.inks, "text"), start
        self._pane.show(self._source)

    def body(self) -> Iterable[Widget]:
        yield self._pane

    def on_mount(self) -> None:
        if self._start:
            self.call_after_refresh(self._go_to_start)

    def _go_to_start(self) -> None:
        width = self._pane.text_width
        self._pane.top = sum(1 for _ in wrapped(islice(self._source(width), self._start), width))
        self._pane.refresh()

    def press(self, key: str) -> bool:
        if key == "y" and "y" not in self._answers:
            key = "enter"
        if key in self._answers or (key in ("enter", "?") and not self._answers):
            self.close(self._answers.get(key))
            return True
        return self.scrolled(self._pane, "pagedown" if key == "space" else key) or super().press(key)

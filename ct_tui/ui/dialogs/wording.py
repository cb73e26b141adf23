"""Where a person words a lesson's rule, with the whole lesson in view."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from ct_tui.model.entry import Entry
from ct_tui.present.asking import lesson_in_view, wording_cost
from ct_tui.present.lines import Line
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.line_area import LineArea
from ct_tui.ui.widgets.prose import Prose, TextPane

_BYTES_THAT_FIT = 700
Answer = Callable[[str], Awaitable[object]]


class WordingDialog(Dialog[bool]):
    AUTO_FOCUS = "LineArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "confirm", "do-confirm-wording", priority=True),
        dialog_key("tab", "other_start", "do-other-start", priority=True),
        dialog_key("ctrl+l", "clear", "do-clear", priority=True),
        dialog_key("pagedown", "read(1)", "do-read-on", priority=True),
        dialog_key("pageup", "read(-1)", priority=True),
    ]

    def __init__(self, title: str, lesson: Entry, starts: list[str], intro: list[Line], answer: Answer) -> None:
        super().__init__(title, intro)
        self._lesson = lesson
        self._starts = starts
        self._answer = answer
        self._area = LineArea(starts[0])
        self._typed = ""
        self.set_class(len(lesson.text.encode()) > _BYTES_THAT_FIT, "-long")

    def body(self) -> Iterable[Widget]:
        self._cost = Prose(wording_cost(self._area.text, self.app.tr), id="cost")
        self._pane = TextPane(partial(lesson_in_view, self._lesson, self.app.tr))
        self._pane.can_focus = False
        yield self._area
        yield self._cost
        yield self._pane

    def on_text_area_changed(self) -> None:
        self._cost.show(wording_cost(self._area.text, self.app.tr))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "other_start":
            return len(self._starts) > 1
        return action != "copy"  # the text area has its own

    def has_unsaved_text(self) -> bool:
        return self._area.text not in ("", *self._starts)

    def action_other_start(self) -> None:
        """Put the next starting text in the field. What was typed joins the ring of them, so that none is lost."""
        if self.has_unsaved_text():
            self._typed = self._area.text
        ring = [self._typed, *self._starts] if self._typed else self._starts
        place = ring.index(self._area.text) if self._area.text in ring else -1
        self._area.start_from(ring[(place + 1) % len(ring)])

    def action_clear(self) -> None:
        self._area.clear()

    def action_read(self, direction: int) -> None:
        self._pane.step(direction * max(1, self._pane.size.height - 1))

    def action_confirm(self) -> None:
        self.close_once_saved(self._answer(self._area.text), True)

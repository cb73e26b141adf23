"""The preview of one published line, in which its words can be changed."""

from collections.abc import Awaitable, Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from ct_tui.model.plans import Plan
from ct_tui.present.asking import line_cost, publishing_notes
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.line_area import LineArea
from ct_tui.ui.widgets.prose import Prose, TextPane


class RewordDialog(Dialog[bool]):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "write", "do-write", priority=True),
        dialog_key("ctrl+l", "clear", "do-clear", priority=True),
        dialog_key("tab", "other_layer", "do-other-layer", priority=True),
    ]

    def __init__(self, title: str, plan: Plan, words: str, answer: Callable[[str, bool], Awaitable[object]]) -> None:
        """`answer` gets the words, and whether they are for the other layer's file rather than to be written."""
        super().__init__(title)
        self._plan = plan
        self._untouched = words
        self._answer = answer
        self._area = LineArea(words)

    def body(self) -> Iterable[Widget]:
        self._cost = Prose(line_cost(self._plan, self._untouched, self.app.tr), id="cost")
        notes = TextPane(list(publishing_notes(self._plan, self.app.tr)))
        notes.can_focus = False
        yield self._area
        yield self._cost
        yield notes

    def on_text_area_changed(self) -> None:
        self._cost.show(line_cost(self._plan, self._area.text, self.app.tr))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "other_layer":
            return any(option.request for option in self._plan.options)  # a named file has no global counterpart
        return action != "copy"  # the text area has its own

    def has_unsaved_text(self) -> bool:
        return self._area.text != self._untouched

    def action_clear(self) -> None:
        self._area.clear()

    def action_write(self) -> None:
        self.app.refuse_held_key(self._plan)
        self.close_once_saved(self._answer(self._area.text, False), True)

    def action_other_layer(self) -> None:
        self.close_once_saved(self._answer(self._area.text, True), True)

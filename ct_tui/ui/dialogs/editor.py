"""Edit a file's text before it is written."""

from collections.abc import Awaitable, Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import TextArea

from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.dialogs.form import Answers
from ct_tui.ui.keys import dialog_key


class EditorDialog(Dialog[Answers]):
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("ctrl+s", "submit", "do-accept")]

    def __init__(self, title: str, text: str, save: Callable[[Answers], Awaitable[object]]) -> None:
        super().__init__(title)
        self._area = TextArea(text, compact=True)
        self._save = save
        self._untouched = text
        self._area.cursor_blink = False

    def body(self) -> Iterable[Widget]:
        yield self._area

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "copy"  # the text area has its own

    def has_unsaved_text(self) -> bool:
        return self._area.text != self._untouched

    def action_submit(self) -> None:
        answers = {"text": self._area.text}
        self.close_once_saved(self._save(answers), answers)

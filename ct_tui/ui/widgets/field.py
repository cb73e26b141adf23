"""A one-line text field."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.events import Key, Paste
from textual.widgets import Input


class TextField(Input, inherit_bindings=False):
    # Enter belongs to the dialog around it.
    BINDINGS: ClassVar[list[BindingType]] = [b for b in Binding.make_bindings(Input.BINDINGS) if b.key != "enter"]

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(" ".join(value.split()), placeholder, select_on_focus=False, compact=True)
        self.cursor_blink = False

    def on_paste(self, event: Paste) -> None:
        event.text = " ".join(event.text.splitlines())  # Input would keep only the first line

    def on_key(self, event: Key) -> None:
        if event.key == "ideographic_space":  # which Input takes for unprintable
            event.stop()
            self.insert_text_at_cursor("\u3000")

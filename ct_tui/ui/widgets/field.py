"""A one-line text field."""

from textual.events import Key, Paste
from textual.widgets import Input

from ct_tui.markdown.escape import one_line


class Field(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(one_line(value), placeholder, id=id, select_on_focus=False, compact=True)
        self.cursor_blink = False

    def _on_paste(self, event: Paste) -> None:
        # Input would keep only the first line.
        event.text = one_line(event.text)

    def type_key(self, event: Key) -> bool:
        """Take a key at once, so that it cannot be overtaken by the Tab or Enter that follows it."""
        if event.character and (event.is_printable or event.character == "\u3000"):
            self.replace(event.character, *self.selection)
        elif event.key == "backspace":
            self.action_delete_left()
        else:
            return False
        return True

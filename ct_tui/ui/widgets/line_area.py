"""One line of text that wraps as it grows. TextArea is slow to import, so only a dialog that needs it imports this."""

from textual.events import Key, Paste
from textual.widgets import TextArea


class LineArea(TextArea):
    def __init__(self, words: str, placeholder: str) -> None:
        super().__init__(words, placeholder=placeholder, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_paste(self, event: Paste) -> None:
        event.text = " ".join(event.text.splitlines())

    def on_key(self, event: Key) -> None:
        if event.key == "ideographic_space":  # which TextArea takes for unprintable
            event.stop()
            self.insert("\u3000")

    def start_from(self, words: str) -> None:
        """Replace the text as an edit would, so that undo brings back what was typed."""
        self.replace(words, (0, 0), self.document.end, maintain_selection_offset=False)

"""The frame that all dialogs share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget

from ct_tui.present.lines import BLANK, Line, Span, harmless, line
from ct_tui.ui.desk import Desk
from ct_tui.ui.keys import is_from_input_method, key_name
from ct_tui.ui.widgets.bar import Bar
from ct_tui.ui.widgets.canvas import Followed
from ct_tui.ui.widgets.scroller import Scroller

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    AUTO_FOCUS = None

    def __init__(self, desk: Desk, title: str, hints: dict[str, str], intro: Sequence[Line] = ()) -> None:
        super().__init__()
        self.desk, self.inks = desk, desk.view.inks
        self._title, self._intro, self._hints = title, intro, hints | {"escape": "close"}
        self._foot = Bar(self.inks, "hints")
        self._closed_already = False
        self.say("")

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        intro = Bar(self.inks, "intro")
        intro.show(lambda width: [*self._intro, BLANK] if self._intro else [])
        box = Vertical(intro, *self.body(), self._foot, id="box")
        box.border_title = Content(harmless(self._title))
        yield box

    def say(self, text: str) -> None:
        hints = []
        for key, name in self._hints.items():
            label = self.desk.words(f"do-{name}")
            hints += [Span(key.replace("escape", "esc"), "key", key), Span(f" {label}   ", "muted", key)]
        self._foot.show(lambda width: [line(Span(text, "warn")), line(*hints)])

    def close(self, answer: T | None) -> None:
        if not self._closed_already:
            self._closed_already = True
            self.desk.keyboard.hold()
            self.dismiss(answer)

    def on_screen_resume(self) -> None:
        self.desk.keyboard.release()

    def take(self, event: Key) -> bool:
        """Handle a key now, ahead of Textual's queues. False leaves it to the focused widget."""
        if self.focused:
            return self.press(event.key)
        if not self.press(key_name(event)):
            self.say(
                self.desk.words("input-method" if is_from_input_method(event) else "unbound-here", key=key_name(event))
            )
        return True

    def on_followed(self, message: Followed) -> None:
        message.stop()
        self.press(message.link)

    def press(self, key: str) -> bool:
        """Whether the key meant anything here."""
        if closes := key in ("escape", "ctrl+c") or (key == "q" and not self.focused):
            self.close(None)
        return closes

    def scrolled(self, pane: Scroller, key: str) -> bool:
        command, page = self.desk.view.keymap.commands.get(key), max(1, pane.size.height - 1)
        steps = {"down": 1, "up": -1, "page-down": page, "page-up": -page, "read-on": page, "read-back": -page}
        if command in ("first", "last"):
            pane.jump(to_end=command == "last")
        elif command in steps:
            pane.step(steps[command])
        return command in steps or command in ("first", "last")

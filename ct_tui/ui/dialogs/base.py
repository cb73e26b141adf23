"""The frame that all dialogs share."""

from collections.abc import Awaitable, Iterable, Sequence
from typing import ClassVar, TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget

from ct_tui.model.errors import Refused
from ct_tui.present.lines import Line
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.shell import Shell
from ct_tui.ui.widgets.key_line import Hint, KeyLine
from ct_tui.ui.widgets.prose import Prose, StatusLine, plain

T = TypeVar("T")

_HEIGHTS = [(0, "-tiny"), (22, "-short"), (30, "-tall")]
_WIDTHS = [(0, "-narrow"), (78, "-normal")]


class Box(Vertical):
    def watch_virtual_size(self) -> None:
        self.call_after_refresh(self._fill_screen_if_cut)

    def _fill_screen_if_cut(self) -> None:
        """Where the screen is shorter than the content, the body must scroll, so that the keys stay in view."""
        if self.virtual_size.height > self.size.height > 0:
            self.screen.add_class("-full")


class Dialog(ModalScreen[T | None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("escape", "close", "do-close"), dialog_key("ctrl+c", "copy")]

    VERTICAL_BREAKPOINTS = _HEIGHTS
    HORIZONTAL_BREAKPOINTS = _WIDTHS

    app = getters.app(Shell)

    def __init__(self, title: str, intro: Sequence[Line] = ()) -> None:
        super().__init__()
        self.heading = title
        self._intro = intro
        self.status = StatusLine()
        self._keys_line = KeyLine()
        self._warned = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        intro = [Prose(self._intro, id="intro")] if self._intro else []
        foot = Vertical(self.status, self._keys_line, id="foot")
        box = Box(*intro, *self.body(), foot, id="box")
        box.border_title = plain(self.heading)
        box.styles.max_width = self.widest()
        yield box

    def widest(self) -> int | None:
        """The cells that the box needs, if fewer than the stylesheet gives it."""
        return None

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, lambda _: self._show_keys())
        self._show_keys()

    def _show_keys(self) -> None:
        """Show this dialog's own keys in the person's language, with `enter` first and the way out last."""
        own = [active.binding for active in self.active_bindings.values() if active.node is self]
        hints: dict[str, Hint] = {}
        for binding in sorted(own, key=lambda each: (each.key != "enter", each.key == "escape")):
            if binding.show:
                hint = Hint(binding.key, self.app.get_key_display(binding), self.app.tr(binding.description))
                hints.setdefault(binding.action, hint)
        self._keys_line.show(list(hints.values()))

    def close(self, answer: T | None) -> None:
        if self.is_active:
            self.app.dialog_closed(self)  # at once, so that the next key waits for the flow that asked
            self.dismiss(answer)

    def close_once_saved(self, saving: Awaitable[object], answer: T) -> None:
        """Close the dialog if saving succeeds. A refusal, or backing out of an inquiry, leaves it open."""

        async def save() -> None:
            if await saving:
                self.close(answer)

        self.app.start(save())

    def has_unsaved_text(self) -> bool:
        return False

    def action_close(self) -> None:
        if self.has_unsaved_text() and not self._warned:
            self._warned = True
            raise Refused("form-discard")
        self.close(None)

    def action_copy(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
            self.clear_selection()
        else:
            self.action_close()

    def action_follow(self, link: str) -> None:
        """A click on an id. Most dialogs lead nowhere."""

    def show_status(self, text: str, style: str, hint: str) -> None:
        self.status.tell(text, style, hint)

    def explain_if_dead(self, event: Key) -> None:
        if event.key not in self.active_bindings:
            self.app.explain_dead_key(event, "unbound-here")

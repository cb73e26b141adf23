"""The frame that all dialogs share."""

from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import ActiveBinding, BindingType
from textual.containers import Vertical
from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Footer

from ct_tui.model.errors import Refused
from ct_tui.present.lines import Line
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.shell import Said, Shell
from ct_tui.ui.widgets.prose import Prose, StatusLine, plain

T = TypeVar("T")

_HEIGHTS = [(0, "-tiny"), (22, "-short"), (30, "-tall")]


class Dialog(ModalScreen[T | None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("escape", "close", "do-close"), dialog_key("ctrl+c", "copy")]

    VERTICAL_BREAKPOINTS = _HEIGHTS

    app = getters.app(Shell)

    def __init__(self, title: str, intro: Sequence[Line] = ()) -> None:
        super().__init__()
        self.heading = title
        self._intro = intro
        self.status = StatusLine()
        self._warned = False

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        intro = [Prose(self._intro, id="intro")] if self._intro else []
        box = Vertical(*intro, *self.body(), self.status, Footer(show_command_palette=False), id="box")
        box.border_title = plain(self.heading)
        yield box

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """For the footer: this dialog's own keys in the person's language, with the way out last."""
        own = [(key, active) for key, active in super().active_bindings.items() if active.node is self]
        escape_last = sorted(own, key=lambda pair: pair[0] == "escape")
        shown = {}
        for key, active in escape_last:
            if active.binding.show:
                binding = replace(active.binding, description=self.app.tr(active.binding.description))
                shown[key] = active._replace(binding=binding)
        return shown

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

    def on_said(self, said: Said) -> None:
        self.status.tell(said.text, said.style, said.hint)

    def explain_if_dead(self, event: Key) -> None:
        if event.key not in super().active_bindings:
            self.app.explain_dead_key(event, "unbound-here")

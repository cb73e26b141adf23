"""Text fields and tick boxes. A refused form stays open, so that nothing typed is lost."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Label

from ct_tui.model.errors import Refused
from ct_tui.present.lines import Line
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.field import TextField
from ct_tui.ui.widgets.prose import plain

Answers = dict[str, str]


class FormText(NamedTuple):
    name: str
    label: str
    value: str = ""
    required: bool = False
    placeholder: str = ""


class Tickable(NamedTuple):
    name: str
    label: str


class TickBox(Checkbox):
    """The mark itself changes, since colour is never the only signal."""

    def render(self) -> Content:
        return Content.assemble("[✓] " if self.value else "[ ] ", self.label)


class FormDialog(Dialog[Answers]):
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "submit", "do-accept", priority=True),
        dialog_key("tab down", "next", "do-next", priority=True),
        dialog_key("shift+tab up", "app.focus_previous", priority=True),
        dialog_key("space", "tick", "do-tick", priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[FormText | Tickable],
        intro: Sequence[Line] = (),
        save: Callable[[Answers], Awaitable[object]] | None = None,
    ) -> None:
        """With `save`, the form closes only once that has returned something."""
        super().__init__(title, intro)
        self._save = save
        self._texts = {
            field: TextField(field.value, field.placeholder) for field in fields if isinstance(field, FormText)
        }
        self._ticks = {
            field: TickBox(plain(field.label), compact=True) for field in fields if isinstance(field, Tickable)
        }
        self._untouched = self._answers()

    def body(self) -> Iterable[Widget]:
        rows: list[Widget] = []
        for field, widget in self._texts.items():
            rows.append(Horizontal(Label(plain(field.label)), widget) if field.label else widget)
        yield VerticalScroll(*rows, *self._ticks.values(), id="fields", can_focus=False)

    def _answers(self) -> Answers:
        ticks = {field.name: "yes" if box.value else "" for field, box in self._ticks.items()}
        texts = {field.name: widget.value.strip() for field, widget in self._texts.items()}
        return texts | ticks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return len(self._untouched) > 1
        if action == "tick":
            return isinstance(self.focused, TickBox)
        return True

    def action_next(self) -> None:
        self.focus_next()

    def action_tick(self) -> None:
        assert isinstance(self.focused, TickBox)
        self.focused.toggle()

    def has_unsaved_text(self) -> bool:
        return len(self._untouched) > 1 and self._answers() != self._untouched

    def action_submit(self) -> None:
        """Save the form. An empty required field gets the focus instead, or a refusal if it has the focus already."""
        answers = self._answers()
        for field, widget in self._texts.items():
            if field.required and not answers[field.name]:
                if self.focused is not widget:
                    self.set_focus(widget)
                    return
                raise Refused("form-needs", field=field.label or self.heading)
        if self._save is None:
            self.close(answers)
        else:
            self.close_once_saved(self._save(answers), answers)

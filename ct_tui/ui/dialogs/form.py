"""Text fields and tick boxes. A refused form stays open, so that nothing typed is lost."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Checkbox, Label

from ct_tui.markdown.escape import one_line
from ct_tui.model.errors import CtError
from ct_tui.model.plans import Decision
from ct_tui.present.lines import Line
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import key_name
from ct_tui.ui.widgets.field import Field

Answers = dict[str, str]


class Text(NamedTuple):
    name: str
    label: str
    value: str = ""
    required: bool = False


class Tick(NamedTuple):
    name: str
    label: str


class TickBox(Checkbox):
    """The mark itself changes, since colour is never the only signal."""

    def render(self) -> Content:
        return Content.assemble("[✓] " if self.value else "[ ] ", self.label)


class Form(Dialog[Answers]):
    def __init__(
        self,
        desk: Desk,
        title: str,
        fields: Sequence[Text | Tick],
        decision: Callable[[Answers], Decision | Awaitable[None]] | None,
        intro: Sequence[Line] = (),
        instead: Callable[[Decision, CtError], Awaitable[Decision | None]] | None = None,
    ) -> None:
        """The form saves `decision`, or awaits it, before closing. `instead` may offer another after a refusal."""
        hints = {"enter": "save" if decision else "accept"} | ({"tab": "next"} if len(fields) > 1 else {})
        super().__init__(desk, title, hints | ({"space": "tick"} if isinstance(fields[-1], Tick) else {}), intro)
        self._decision, self._instead = decision, instead
        self._warned = False
        self._inputs = {
            field: Field(field.value) if isinstance(field, Text) else TickBox(Content(field.label), compact=True)
            for field in fields
        }

    def body(self) -> Iterable[Widget]:
        rows = [
            Horizontal(Label(Content(field.label)), widget) if isinstance(field, Text) else widget
            for field, widget in self._inputs.items()
        ]
        yield VerticalScroll(*rows, id="fields", can_focus=False)

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._inputs.values())))

    def take(self, event: Key) -> bool:
        if isinstance(self.focused, TickBox) and key_name(event) == "space":
            self.focused.toggle()
            return True
        return (isinstance(self.focused, Field) and self.focused.type_key(event)) or super().take(event)

    def press(self, key: str) -> bool:
        if key in ("tab", "down"):
            self.focus_next()
        elif key in ("shift+tab", "up"):
            self.focus_previous()
        elif key == "enter":
            self._submit()
        elif key == "escape" and not self._warned and self._has_much_typed():
            self._warned = True
            self.say(self.desk.words("form-discard"))
        else:
            return super().press(key)
        return True

    def _has_much_typed(self) -> bool:
        texts = ((field, widget) for field, widget in self._inputs.items() if isinstance(field, Text))
        return len(self._inputs) > 1 and any(widget.value != one_line(field.value) for field, widget in texts)

    def _submit(self) -> None:
        answers = {
            field.name: widget.value.strip() if isinstance(widget, Field) else "yes" * widget.value
            for field, widget in self._inputs.items()
        }
        if missing := [f for f in self._inputs if isinstance(f, Text) and f.required and not answers[f.name]]:
            self.say(self.desk.words("form-needs", field=missing[0].label))
            self.set_focus(self._inputs[missing[0]])
        elif self._decision is None:
            self.close(answers)
        else:
            self.desk.keyboard.hold()
            self.desk.spawn(self._save(self._decision, answers))

    async def _save(self, make: Callable[[Answers], Decision | Awaitable[None]], answers: Answers) -> None:
        try:
            decision = make(answers)
            await (self._decide(decision) if isinstance(decision, Decision) else decision)
        except CtError as error:
            self.say(self.desk.words.reason(error.reason))
            self.desk.view.say("")
            self.desk.keyboard.release()
        else:
            self.close(answers)

    async def _decide(self, decision: Decision) -> None:
        try:
            await self.desk.decide(decision)
        except CtError as error:
            if not self._instead or not (other := await self._instead(decision, error)):
                raise
            await self.desk.decide(other)

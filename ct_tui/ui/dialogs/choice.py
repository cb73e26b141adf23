"""Choose one of several."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from ct_tui.model.errors import Refused
from ct_tui.present.layout import wrapped
from ct_tui.present.lines import Line, Span
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import command, dialog_key
from ct_tui.ui.widgets.prose import Source, TextPane, content_of

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    value: T
    label: Line
    notes: Sequence[Line] = ()


class ListDialog(Dialog[T]):
    """A dialog around an `OptionList`, which moves by the person's own keys."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        command("down", "move('cursor_down')"),
        command("up", "move('cursor_up')"),
        command("page-down", "move('page_down')"),
        command("page-up", "move('page_up')"),
        command("first", "move('first')"),
        command("last", "move('last')"),
        dialog_key("q", "close"),
    ]
    WIDTH: ClassVar[int] = 92  # as in the stylesheet

    options: OptionList

    async def action_move(self, action: str) -> None:
        await self.options.run_action(action)

    def prompt(self, lead: Sequence[Span], label: Line, notes: Iterable[Line] = ()) -> Content:
        """One option of the list: its label and notes, wrapped and indented to stand after `lead`."""
        indent = sum(len(span.text) for span in lead)
        width = min(self.WIDTH, self.app.size.width * 96 // 100) - 10 - indent
        rows = wrapped([label, *notes], max(width, 10))
        margin = [Span(" " * indent)]
        indented: list[list[Span]] = []
        for row in rows:
            start = margin if indented else lead
            indented.append([*start, *row])
        return content_of(indented)


class ChoiceDialog(ListDialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "choose", "do-choose", priority=True),
        command("read-on", "read(1)", "do-scroll"),
        command("read-back", "read(-1)"),
        *(dialog_key(str(number + 1), f"choose({number})") for number in range(9)),
    ]

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        intro: Sequence[Line] = (),
        numbered: bool = True,
        above: Source | None = None,
        fills_screen: bool = True,
        has_default: bool = True,
    ) -> None:
        """`above` is a longer text to read while choosing. Without a default, `enter` alone chooses nothing."""
        super().__init__(title, intro)
        self._has_default = has_default
        self._choices = choices
        self._numbered = numbered
        self._above = TextPane(above) if above else None
        self.set_class(above is not None, "-comparing" if fills_screen else "-reading")

    def body(self) -> Iterable[Widget]:
        prompts = [self.prompt(self._lead(index), each.label, each.notes) for index, each in enumerate(self._choices)]
        self.options = OptionList(*prompts, compact=True)
        if not self._has_default:
            self.options.highlighted = None
        if self._above:
            yield self._above
        yield self.options

    def _lead(self, index: int) -> list[Span]:
        """The digit that picks a choice. Only the first nine have one."""
        if not self._numbered:
            return []
        return [Span(f"{index + 1} " if index < 9 else "  ", "key")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "read":
            return self._above is not None
        if action == "choose" and parameters:
            return self._numbered and parameters[0] in range(len(self._choices))
        return True

    def action_read(self, halves: int) -> None:
        assert self._above is not None
        self._above.step(halves * (self._above.size.height // 2))

    def action_choose(self, index: int | None = None) -> None:
        if index is None:
            index = self.options.highlighted
        if index is None:
            raise Refused("nothing-chosen")
        self.close(self._choices[index].value)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_choose(message.option_index)

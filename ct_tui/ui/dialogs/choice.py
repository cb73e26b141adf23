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
        indent = sum(len(span.text) for span in lead)
        width = min(self.WIDTH, self.app.size.width * 96 // 100) - 10 - indent
        rows = wrapped([label, *notes], max(width, 10))
        return content_of([*(lead if number == 0 else [Span(" " * indent)]), *row] for number, row in enumerate(rows))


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
        self._choices, self._numbered, self._above = choices, numbered, above and TextPane(above)
        self.set_class(above is not None, "-comparing" if fills_screen else "-reading")

    def body(self) -> Iterable[Widget]:
        prompts = (
            self.prompt([Span(f"{index + 1} " if index < 9 else "  ", "key")] if self._numbered else [], label, notes)
            for index, (_, label, notes) in enumerate(self._choices)
        )
        self.options = OptionList(*prompts, compact=True)
        if not self._has_default:
            self.options.highlighted = None
        yield from (self._above, self.options) if self._above else (self.options,)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "read":
            return self._above is not None
        return action != "choose" or not parameters or (self._numbered and parameters[0] in range(len(self._choices)))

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

"""Choose one of several."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from ct_tui.model.errors import Refused
from ct_tui.present.layout import width_of, wrapped
from ct_tui.present.lines import Line, Span, line
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import command, dialog_key
from ct_tui.ui.widgets.prose import Prose, Source, TextPane, content_of

T = TypeVar("T")

_DIGITS = range(1, 10)
_FRAME_CELLS = 10  # the border, the padding and the scroll bar
_NARROWEST_MENU = 60


class Choice(NamedTuple, Generic[T]):
    value: T
    label: Line
    notes: Sequence[Line] = ()
    number: int | None = None  # its digit, in a menu whose digits do not follow the order
    about: str = ""  # shown under the menu while the cursor is on it
    is_dimmed: bool = False
    can_be_chosen: bool = True  # if not, choosing it only shows `about`, which says why


def ruled_out(value: T, label: str, why: str, number: int | None = None) -> Choice[T]:
    """A choice that cannot apply. It stays in its place, so that the others keep their numbers."""
    return Choice(value, line(label), number=number, about=why, is_dimmed=True, can_be_chosen=False)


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

    @property
    def text_width(self) -> int:
        return min(self.widest() or self.WIDTH, self.app.size.width * 96 // 100) - _FRAME_CELLS

    def prompt(self, lead: Sequence[Span], label: Line, notes: Iterable[Line] = ()) -> Content:
        """One option of the list: its label and notes, wrapped and indented to stand after `lead`."""
        indent = sum(len(span.text) for span in lead)
        width = self.text_width - indent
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
        *(dialog_key(str(number), f"choose({number})") for number in _DIGITS),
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
        start: int = 0,
    ) -> None:
        """`above` is a longer text to read while choosing. Without a default, `enter` alone chooses nothing.

        `start` is the place of the choice that the cursor starts on.
        """
        super().__init__(title, intro)
        self._has_default = has_default
        self._choices = choices
        self._start = start
        self._numbers = _numbers_of(choices) if numbered else []
        self._about = Prose(id="about")
        self._above = TextPane(above) if above else None
        self.set_class(above is not None, "-comparing" if fills_screen else "-reading")

    def widest(self) -> int | None:
        if self._above or any(choice.notes for choice in self._choices):
            return None
        lines = [*self._intro, *(choice.label for choice in self._choices)]
        longest = max(width_of(text) for text in (self.heading, *(each.plain for each in lines)))
        return min(self.WIDTH, max(_NARROWEST_MENU, longest + len("1 ") + _FRAME_CELLS))

    def body(self) -> Iterable[Widget]:
        self.options = OptionList(*map(self._prompt, range(len(self._choices))), compact=True)
        self.options.highlighted = self._start if self._has_default else None
        if self._above:
            yield self._above
        yield self.options
        abouts = [line(choice.about) for choice in self._choices if choice.about]
        if abouts:
            # As tall as the longest, so that the menu stands still while the cursor moves.
            self._about.styles.height = max(len(list(wrapped([each], self.text_width))) for each in abouts)
            yield self._about

    def _prompt(self, index: int) -> Content:
        choice = self._choices[index]
        lead = []
        if self._numbers:
            lead.append(Span(f"{self._numbers[index] or ' '} ", "muted" if choice.is_dimmed else "key"))
        label = choice.label
        if choice.is_dimmed:
            label = line(Span(f"{label.plain} ✗", "dimmed"))
        return self.prompt(lead, label, choice.notes)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        choice = self._choices[message.option_index]
        self._about.show([line(Span(choice.about, "warn" if choice.is_dimmed else "muted"))])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "read":
            return self._above is not None
        if action == "choose" and parameters:
            return parameters[0] in self._numbers
        return True

    def action_read(self, halves: int) -> None:
        assert self._above is not None
        self._above.step(halves * (self._above.size.height // 2))

    def action_choose(self, number: int | None = None) -> None:
        index = self._numbers.index(number) if number else self.options.highlighted
        if index is None:
            raise Refused("nothing-chosen")
        self._choose_at(index)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self._choose_at(message.option_index)

    def _choose_at(self, index: int) -> None:
        choice = self._choices[index]
        if choice.can_be_chosen:
            self.close(choice.value)
        else:
            self.options.highlighted = index


def _numbers_of(choices: Sequence[Choice[T]]) -> list[int | None]:
    """The digit that picks each choice: its own if the menu has such, else its place among the first nine."""
    if any(choice.number for choice in choices):
        return [choice.number for choice in choices]
    return [number if number in _DIGITS else None for number in range(1, len(choices) + 1)]

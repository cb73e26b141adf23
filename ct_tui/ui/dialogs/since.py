"""Where a sprint starts: one of the recent commits and tags, or whatever is typed."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import OptionList

from ct_tui.present.lines import line, muted
from ct_tui.ui.dialogs.choice import Choice, ListDialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.field import TextField


class SinceDialog(ListDialog[bool]):
    AUTO_FOCUS = "TextField"
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("enter", "choose", "do-choose")]

    def __init__(self, starts: Sequence[Choice[str]], start: Callable[[str], Awaitable[object]]) -> None:
        super().__init__(self.app.tr("key-since"), [line(muted(self.app.tr("since-intro")))])
        self._starts = starts
        self._start = start

    def body(self) -> Iterable[Widget]:
        self._field = TextField(placeholder=self.app.tr("since-placeholder"))
        self.options = OptionList(*(self.prompt((), each.label) for each in self._starts), compact=True)
        self.options.can_focus = False
        return self.options, self._field

    def action_choose(self) -> None:
        since = self._field.value.strip() or self._starts[self.options.highlighted or 0].value
        self.close_once_saved(self._start(since), True)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.close_once_saved(self._start(self._starts[message.option_index].value), True)

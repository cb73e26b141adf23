"""One-line prompts at the foot of the screen, which act on what is behind them as the person types."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from ct_tui.model.errors import UsageError
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.field import TextField
from ct_tui.ui.widgets.prose import TextPane
from ct_tui.workspace.live import Query


class PromptBar(Dialog[None]):
    def __init__(self, value: str, placeholder: str) -> None:
        super().__init__("")
        self.field = TextField(value, self.app.tr(placeholder))

    def compose(self) -> ComposeResult:
        yield Vertical(self.status, self.field)


class FilterBar(PromptBar):
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("enter down up tab", "accept")]

    def __init__(self, query: Query, parse: Callable[[str], Query], apply: Callable[[Query], None]) -> None:
        super().__init__(query.text, "filter-placeholder")
        self._parse = parse
        self._apply = apply

    def on_mount(self) -> None:
        self.status.tell(self.app.tr("filter-help"), "muted")

    def on_input_changed(self) -> None:
        if self.is_active:
            self._filter()

    def _filter(self) -> bool:
        try:
            query = self._parse(self.field.value) if self.field.value.strip() else Query()
            self._apply(query)
        except UsageError as error:
            self.app.complain(error)
            return False
        self.app.say(self.app.tr("filter-help"), "muted")
        return True

    def action_accept(self) -> None:
        if self._filter():
            self.close(None)

    def action_close(self) -> None:
        self._apply(Query())
        self.close(None)


class SearchBar(PromptBar):
    BINDINGS: ClassVar[list[BindingType]] = [dialog_key("enter down", "find(1)"), dialog_key("up", "find(-1)")]

    def __init__(self, pane: TextPane) -> None:
        super().__init__("", "search-placeholder")
        self._pane = pane

    def on_input_changed(self) -> None:
        self.action_find(0)

    def action_find(self, step: int) -> None:
        text = self.field.value.strip()
        tr = self.app.tr
        at, of = self._pane.search([text] if text else [], step)
        if of:
            self.status.tell(tr("search-found", at=at, of=of), "accent", tr("search-help"))
        elif not text:
            self.status.tell("", "accent", tr("search-help"))
        else:
            self.status.tell(tr("search-none", text=text), "warn")

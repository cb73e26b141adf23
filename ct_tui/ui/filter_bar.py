"""The filter's text field, which takes the place of the footer while it is open."""

from textual.events import Key
from textual.widgets import Input

from ct_tui.analysis.query import Query, parse_query
from ct_tui.model.errors import UsageError
from ct_tui.ui.desk import Desk
from ct_tui.ui.widgets.field import Field


class FilterBar(Field):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.board.query.text, desk.words("filter-placeholder"))
        self._desk = desk

    def open(self) -> None:
        self.cursor_position = len(self.value)
        self._desk.view.footer.display = False
        self._desk.view.set_focus(self)
        self._desk.say("filter-help", "muted")

    def take(self, event: Key) -> bool:
        """Typing and closing happen at once, so that the very next key already meets the filtered list."""
        if event.key in ("escape", "ctrl+c"):
            self.value = ""
            self._apply()
            self._close()
        elif event.key in ("enter", "down", "up", "tab"):
            if self._apply():
                self._close()
        else:
            return self.type_key(event)
        return True

    def on_input_changed(self, message: Input.Changed) -> None:
        if self.display:
            self._apply()

    def _apply(self) -> bool:
        desk = self._desk
        try:
            query = parse_query(self.value) if self.value.strip() else Query()
        except UsageError as error:
            desk.complain(error)
            return False
        desk.say("filter-help", "muted")
        if query.text != desk.board.query.text:
            desk.board.query = query
            desk.view.rebuild(hold=False)
        return True

    def _close(self) -> None:
        view = self._desk.view
        view.takes_keys, view.footer.display = None, True
        view.say("")
        self.display = False
        self.remove()

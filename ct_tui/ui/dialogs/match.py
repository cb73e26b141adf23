"""Match a draft against the lessons as it is typed."""

from collections.abc import Iterable

from textual.widget import Widget

from ct_tui.model.errors import CtError
from ct_tui.present.analysis import by_use, matches
from ct_tui.present.lines import line, muted
from ct_tui.store.orders import read_draft
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.widgets.field import Field
from ct_tui.ui.widgets.pane import Pane
from ct_tui.workspace.analysis import Analysis

_LIMIT = 12


class MatchDialog(Dialog[str]):
    """Answers with the ref of the match that was clicked, or of the first one."""

    def __init__(self, desk: Desk, insight: Analysis) -> None:
        super().__init__(desk, desk.words("key-match"), {"enter": "best"})
        self._insight, self._best, self._searching = insight, "", False
        self._field, self._pane = Field(placeholder=desk.words("match-placeholder")), Pane(self.inks, "text")
        self._pane.show(lambda width: [line(muted(desk.words("match-intro")))])

    def body(self) -> Iterable[Widget]:
        return self._field, self._pane

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_input_changed(self) -> None:
        if not self._searching and self._field.value.strip():
            self._searching = True
            self.desk.spawn(self._search(self._field.value))

    async def _search(self, typed: str) -> None:
        insight = self._insight
        try:
            found = await self.desk.backstage.aside(
                lambda: insight.matcher.match(read_draft(typed, insight.roots), _LIMIT)
            )
            self._best = by_use(found)[0].entry.ref if found.entries else ""
            self._pane.show(lambda width: matches(found, self.desk.words, width))
            self.say("")
        except CtError as error:
            self.say(self.desk.words.reason(error.reason))
        self._searching = False
        if typed != self._field.value:
            self.on_input_changed()

    def press(self, key: str) -> bool:
        if key == "enter" or key.startswith("entry:"):
            if ref := key.partition("entry:")[2] or self._best:
                self.close(ref)
            return True
        return (key in ("up", "down", "pageup", "pagedown") and self.scrolled(self._pane, key)) or super().press(key)

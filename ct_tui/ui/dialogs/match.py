"""Match a draft against the lessons as it is typed."""

import asyncio
from collections.abc import Callable, Iterable
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.widget import Widget

from ct_tui.model.errors import CtError
from ct_tui.present.analysis import matches
from ct_tui.present.lines import line, muted
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.field import TextField
from ct_tui.ui.widgets.prose import TextPane
from ct_tui.ui.workers import aside
from ct_tui.workspace.live import Matches

_TYPING_PAUSE = 0.1


class MatchDialog(Dialog[str]):
    """Answers with the ref of the match that was clicked, or of the first one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "first", "do-best"),
        dialog_key("down", "step(1)"),
        dialog_key("up", "step(-1)"),
        dialog_key("pagedown", "step(10)"),
        dialog_key("pageup", "step(-10)"),
    ]

    def __init__(self, match: Callable[[str], Matches]) -> None:
        tr = self.app.tr
        super().__init__(tr("key-match"))
        self._match = match
        self._field = TextField(placeholder=tr("match-placeholder"))
        self._pane = TextPane([line(muted(tr("match-intro")))])

    def body(self) -> Iterable[Widget]:
        return self._field, self._pane

    def on_input_changed(self) -> None:
        self._search_after_a_pause()

    @work(exclusive=True)
    async def _search_after_a_pause(self) -> None:
        await asyncio.sleep(_TYPING_PAUSE)
        await self._search()

    async def _search(self) -> str:
        """Show the matches for what is typed now, and return the link of the best one."""
        typed = self._field.value
        if not typed.strip():
            return ""
        try:
            found = await aside(lambda: self._match(typed))
        except CtError as error:
            self.app.complain(error)
            return ""
        self._pane.show(lambda width: matches(found, self.app.tr, width))
        self.status.tell("")
        for row in matches(found, self.app.tr, 80):
            for span in row.spans:
                if span.link:
                    return span.link
        return ""

    def action_step(self, rows: int) -> None:
        self._pane.step(rows)

    def action_first(self) -> None:
        async def follow() -> None:
            if link := await self._search():
                self.action_follow(link)

        self.app.start(follow())

    def action_follow(self, link: str) -> None:
        self.close(link.removeprefix("entry:"))

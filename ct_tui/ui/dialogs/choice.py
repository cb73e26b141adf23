"""Choose one option, or tick several."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.widget import Widget

from ct_tui.model.errors import CtError
from ct_tui.present.lines import Line, Span, muted
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.widgets.rows import Picked, Row, RowList

T = TypeVar("T")


class Option(NamedTuple, Generic[T]):
    value: T
    label: Line
    note: Line | None = None
    locked: bool = False  # ticked already, for good


class Choice(Dialog[list[T]]):
    def __init__(
        self,
        desk: Desk,
        title: str,
        options: Sequence[Option[T]],
        intro: Sequence[Line] = (),
        *,
        ticks: bool = False,
        peek: Callable[[T], Awaitable[None]] | None = None,
        only_peeks: bool = False,
        numbered: bool = True,
    ) -> None:
        hints = (
            {"space": "tick", "enter": "count", "o": "open"} if ticks else {"enter": "open" if only_peeks else "choose"}
        )
        super().__init__(desk, title, hints, intro)
        self._options, self._peek, self._only_peeks = options, peek, only_peeks
        self._ticks, self._numbered = ticks, numbered
        self._ticked: set[int] = set()
        self._list = RowList(self.inks, "options", self._draw)
        rows = []
        for index, option in enumerate(options):
            rows += [Row("", item=index), *([Row("", item=index, selectable=False)] if option.note else [])]
        self._list.rows = rows
        self._list.cursor = next(n for n, row in enumerate(rows) if row.selectable and not self._option(row).locked)

    def body(self) -> Iterable[Widget]:
        yield self._list

    def _option(self, row: Row) -> Option[T]:
        return self._options[_index(row)]

    def _draw(self, row: Row) -> Line:
        index, option = _index(row), self._option(row)
        lead = [Span(f"{index + 1} " if index < 9 else "  ", "key")] * self._numbered
        if self._ticks:
            lead.append(
                muted("[✓] ") if option.locked else Span("[✓] ", "good") if index in self._ticked else Span("[ ] ")
            )
        if not row.selectable and option.note:
            return option.note._replace(spans=(Span(" " * (6 if self._ticks else 4)), *option.note.spans))
        return option.label._replace(spans=(*lead, *option.label.spans))

    def on_picked(self, message: Picked) -> None:
        message.stop()
        self._list.select(message.index, -1)
        self.press("space" if self._ticks else "enter")

    def press(self, key: str) -> bool:
        if self._numbered and key in tuple("123456789")[: len(self._options)]:
            self._list.select(next(n for n, row in enumerate(self._list.rows) if row.item == int(key) - 1))
            key = "space" if self._ticks else "enter"
        index = _index(self._list.rows[self._list.cursor])
        option = self._options[index]
        if self._peek and (key == "o" or (key == "enter" and self._only_peeks)):
            self.desk.spawn(self._peeking(self._peek(option.value)))
        elif self._ticks and option.locked and (key == "space" or (key == "enter" and not self._ticked)):
            self.say(self.desk.words("counted-already"))
        elif self._ticks and key == "space":
            self._ticked ^= {index}
            self._list.refresh()
        elif key == "enter":
            self.close([self._options[each].value for each in sorted(self._ticked or {index})])
        else:
            return self.scrolled(self._list, key) or super().press(key)
        return True

    async def _peeking(self, peek: Awaitable[None]) -> None:
        try:
            await peek
        except CtError as error:
            self.say(self.desk.words.reason(error.reason))


def _index(row: Row) -> int:
    assert isinstance(row.item, int)
    return row.item

"""Work orders or a commit's diff, opened at their passages."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.model.errors import Refused
from ct_tui.present.orders import order_text
from ct_tui.ui.dialogs.reader import ReaderDialog
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.prose import plain
from ct_tui.workspace.live import Evidence


class OrderDialog(ReaderDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("n o", "passage(1)", "do-next-passage"),
        dialog_key("N", "passage(-1)"),
        dialog_key("tab", "order(1)", "do-next-order"),
        dialog_key("shift+tab", "order(-1)"),
    ]

    def __init__(
        self, items: Sequence[Evidence], text: str, read: Callable[[Evidence], Awaitable[str]], passage: int
    ) -> None:
        """`text` is that of the first order, which opens at this one of its passages."""
        super().__init__("", ())
        self._items = items
        self._texts = {0: text}
        self._read = read
        self._stops: list[tuple[int, int]] = []  # each passage, as the number of its order and its own
        for order, item in enumerate(items):
            stops_in_order = len(item.passages) or 1
            self._stops += [(order, number) for number in range(stops_in_order)]
        self._stop = passage

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "order" or len(self._items) > 1

    def action_passage(self, step: int) -> None:
        if len(self._stops) == 1:
            raise Refused("no-other-passage")
        self.app.start(self._go_to((self._stop + step) % len(self._stops)))

    def action_order(self, step: int) -> None:
        order, _ = self._stops[self._stop]
        next_order = (order + step) % len(self._items)
        self.app.start(self._go_to(self._stops.index((next_order, 0))))

    async def _go_to(self, stop: int) -> None:
        self._stop = stop
        order = self._stops[stop][0]
        if order not in self._texts:
            self._texts[order] = await self._read(self._items[order])
        self._show()

    def _show(self) -> None:
        """Show the current order at the current passage, and say on the status line which they are."""
        tr = self.app.tr
        order, number = self._stops[self._stop]
        item = self._items[order]
        text = self._texts[order]
        at = item.passages[number].line if item.passages else item.line
        self.query_one("#box").border_title = plain(item.caption)
        self.pane.show(lambda width: order_text(text, item.passages, at), keep_place=True)
        self.pane.reveal("here")
        if item.passages:
            where = tr("passage-of", at=number + 1, of=len(item.passages))
        elif item.path is None:
            where = tr("commit-silent")
        else:
            where = tr("evidence-silent")
        which = tr("order-of", at=order + 1, of=len(self._items)) if len(self._items) > 1 else ""
        self.status.tell(where, "accent", which)

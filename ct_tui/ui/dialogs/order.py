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
        self._items, self._texts, self._read = items, {0: text}, read
        self._stops = [(order, n) for order, item in enumerate(items) for n in range(len(item.passages) or 1)]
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
        self.app.start(self._go_to(self._stops.index(((self._stops[self._stop][0] + step) % len(self._items), 0))))

    async def _go_to(self, stop: int) -> None:
        self._stop, order = stop, self._stops[stop][0]
        if order not in self._texts:
            self._texts[order] = await self._read(self._items[order])
        self._show()

    def _show(self) -> None:
        (order, number), tr = self._stops[self._stop], self.app.tr
        item, text = self._items[order], self._texts[order]
        at = item.passages[number].line if item.passages else item.line
        self.query_one("#box").border_title = plain(item.caption)
        self.pane.show(lambda width: order_text(text, item.passages, at), keep_place=True)
        self.pane.reveal("here")
        where = (
            tr("passage-of", at=number + 1, of=len(item.passages))
            if item.passages
            else tr("commit-silent" if item.path is None else "evidence-silent")
        )
        which = tr("order-of", at=order + 1, of=len(self._items)) if len(self._items) > 1 else ""
        self.status.tell(where, "accent", which)

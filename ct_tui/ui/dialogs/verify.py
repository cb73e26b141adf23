"""Give work orders their effects, one key each."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from ct_tui.model.errors import Refused
from ct_tui.model.plans import Effect
from ct_tui.present.lines import EFFECT_SIGNS, Line, Span, muted
from ct_tui.ui.dialogs.choice import Choice, ListDialog
from ct_tui.ui.keys import command, dialog_key


class VerifyDialog(ListDialog[dict[str, Effect]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("space a", "tick('again')", "do-again"),
        dialog_key("h", "tick('helped')", "do-helped"),
        dialog_key("f", "tick('failed')", "do-failed"),
        command("evidence", "open", "do-open"),
        dialog_key("enter", "save", "do-save", priority=True),
    ]

    def __init__(
        self,
        title: str,
        orders: Sequence[Choice[str]],
        settled: Mapping[str, Effect],
        intro: Sequence[Line],
        open_order: Callable[[str], Awaitable[object]],
    ) -> None:
        """`settled` are the orders that have their effect already."""
        super().__init__(title, intro)
        self._orders = orders
        self._settled = settled
        self._open_order = open_order
        self._ticks: dict[str, Effect] = {}

    def body(self) -> Iterable[Widget]:
        self.options = OptionList(*map(self._prompt, self._orders), compact=True)
        self.options.highlighted = next(n for n, order in enumerate(self._orders) if order.value not in self._settled)
        yield self.options

    def _prompt(self, order: Choice[str]) -> Content:
        if effect := self._ticks.get(order.value):
            sign = EFFECT_SIGNS[effect]
            label = order.label._replace(right=(Span(self.app.tr.value(effect), sign.style),))
            return self.prompt([Span(f"[{sign.text}] ", sign.style)], label, order.notes)
        effect = self._settled.get(order.value)
        box = f" {EFFECT_SIGNS[effect].text}  " if effect else "[ ] "
        return self.prompt([muted(box)], order.label, order.notes)

    def action_tick(self, effect: str) -> None:
        """Give the highlighted order this effect, or take the tick off if it has that effect already."""
        index = self.options.highlighted or 0
        order = self._orders[index]
        if order.value in self._settled:
            raise Refused("counted-already")
        earlier = self._ticks.pop(order.value, None)
        if earlier != effect:
            self._ticks[order.value] = Effect(effect)
        self.options.replace_option_prompt_at_index(index, self._prompt(order))
        self.status.tell("")

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("tick('again')")

    def action_open(self) -> None:
        self.app.start(self._open_order(self._orders[self.options.highlighted or 0].value))

    def action_save(self) -> None:
        if not self._ticks:
            raise Refused("verify-tick-first")
        self.close(self._ticks)


class UsesDialog(ListDialog[dict[str, Effect | None]]):
    """One key for each order that used a lesson. The last answer saves them all, and None is a mere mention."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(command(effect, f"answer('{effect}')", f"hint-{effect}") for effect in map(str, Effect)),
        command("confirm", "answer('')", "do-only-mentioned"),
        dialog_key("enter", "save", "do-save", priority=True),
    ]

    def __init__(self, title: str, orders: Sequence[Choice[str]], first: Effect) -> None:
        super().__init__(title)
        self._orders = orders
        self._answers: dict[str, Effect | None] = {orders[0].value: first}

    def body(self) -> Iterable[Widget]:
        self.options = OptionList(*map(self._prompt, self._orders), compact=True)
        self.options.highlighted = 1
        yield self.options

    def _prompt(self, order: Choice[str]) -> Content:
        if order.value not in self._answers:
            return self.prompt([muted("[ ] ")], order.label._replace(right=()), order.notes)
        effect = self._answers[order.value]
        tr = self.app.tr
        sign = EFFECT_SIGNS[effect] if effect else muted("·")
        words = tr.value(effect) if effect else tr("do-only-mentioned")
        label = order.label._replace(right=(Span(words, sign.style),))
        return self.prompt([Span(f"[{sign.text}] ", sign.style)], label, order.notes)

    def action_answer(self, effect: str) -> None:
        index = self.options.highlighted or 0
        order = self._orders[index]
        self._answers[order.value] = Effect(effect) if effect else None
        self.options.replace_option_prompt_at_index(index, self._prompt(order))
        unanswered = [place for place, each in enumerate(self._orders) if each.value not in self._answers]
        if unanswered:
            self.options.highlighted = unanswered[0]
        else:
            self.action_save()

    def action_save(self) -> None:
        self.close(self._answers)

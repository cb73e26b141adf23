"""Something to read and search, and perhaps to answer with one key."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from ct_tui.model.plans import Option, Plan
from ct_tui.present.lines import Line
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.dialogs.search import SearchBar
from ct_tui.ui.keys import command, dialog_key
from ct_tui.ui.widgets.prose import Source, TextPane

_OPTION_KEYS = {
    "option-edit": "e",
    "option-rename": "r",
    "option-layer": "l",
    "option-publish-global": "l",
    "option-publish-project": "l",
    "option-join": "a",
    "option-nominate": "n",
}
_OTHER_KEYS = "123456789"


class ReaderDialog(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("down", "step(1)"),
        command("up", "step(-1)"),
        command("page-down", "page(1)"),
        command("page-up", "page(-1)"),
        command("read-on", "page(1)"),
        command("read-back", "page(-1)"),
        command("first", "jump(False)"),
        command("last", "jump(True)"),
        command("filter", "search", "do-search"),
        dialog_key("space", "page(1)"),
        dialog_key("q", "close"),
    ]

    def __init__(self, title: str, text: Source | Sequence[Line]) -> None:
        super().__init__(title)
        self.pane = TextPane(text)
        is_short = not callable(text) and 0 < len(text) < self.app.size.height * 3 // 4
        self.set_class(not is_short, "-long")

    def body(self) -> Iterable[Widget]:
        yield self.pane

    def action_answer(self, key: str) -> None:
        self.close(key)

    def action_step(self, rows: int) -> None:
        self.pane.step(rows)

    def action_page(self, pages: int) -> None:
        self.pane.step(pages * max(1, self.pane.size.height - 1))

    def action_jump(self, to_end: bool) -> None:
        self.pane.jump(to_end)

    def action_search(self) -> None:
        self.app.start(self.app.ask(SearchBar(self.pane)))


class ReportDialog(ReaderDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("y", "answer('copy')", "do-copy"),
        dialog_key("f", "answer('full')", "do-full"),
    ]


def option_keys(options: Sequence[Option]) -> dict[str, Option]:
    spare = iter(_OTHER_KEYS)
    return {_OPTION_KEYS.get(option.label.code) or next(spare): option for option in options}


class PreviewDialog(ReaderDialog):
    """Answers `write`, or the key of the option that was chosen instead."""

    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter y", "answer('write')", "do-write"),
        *(dialog_key(key, f"follow({key!r})") for key in (*_OPTION_KEYS.values(), *_OTHER_KEYS)),
    ]

    def __init__(self, title: str, text: Sequence[Line], keys: Sequence[str], plan: Plan) -> None:
        super().__init__(title, text)
        self._keys = keys
        self._plan = plan

    def action_answer(self, key: str) -> None:
        self.app.refuse_held_key(self._plan)
        super().action_answer(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "follow" or parameters[0] in self._keys

    def action_follow(self, link: str) -> None:
        self.close(link)

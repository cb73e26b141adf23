"""The help text, made from the table of commands so that it follows the person's own keys."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.messages import Translator
from ct_tui.model.entry import Tier
from ct_tui.present.entries import STANDING_STYLES, STANDING_SYMBOLS, tier_symbol
from ct_tui.present.layout import beside, pad, width_of
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted
from ct_tui.ui.dialogs.reader import ReaderDialog
from ct_tui.ui.keys import GROUPS, command, dialog_key
from ct_tui.ui.shell import Shell
from ct_tui.workspace.live import Standing

_COLUMN = 35
_EXPLAINED_AT_LENGTH = ("review", "confirm", "reject", "skip", "evidence", "promote", "undo", "finish")


class HelpDialog(ReaderDialog):
    BINDINGS: ClassVar[list[BindingType]] = [command("help", "close"), dialog_key("enter", "close")]

    def __init__(self, in_footer: Sequence[str], further: Sequence[str]) -> None:
        """`in_footer` are the footer's commands, and `further` the others that suit the card in view."""
        super().__init__(self.app.tr("key-help"), partial(_help_lines, self.app, in_footer, further))


def _help_lines(app: Shell, in_footer: Sequence[str], further: Sequence[str], width: int) -> Iterator[Line]:
    """The whole help: the keys for what is in view, all keys, what the symbols mean, and how to filter."""
    tr = app.tr
    yield from _explained(app, [name for name in in_footer if name != "help"])
    yield BLANK
    yield heading(tr("group-here"))
    yield from _explained(app, further)
    yield BLANK
    if app.abilities.heeds_tiers:
        yield line(tr("help-tower"))
        yield BLANK
    yield line(muted(tr("group-rest")))
    yield BLANK
    yield from _all_keys(app, width)
    if app.abilities.heeds_tiers:
        yield from _tiers(tr)
    yield from _standings(tr)
    yield heading(tr("group-signs"))
    yield from map(line, tr("legend").split(" | "))
    yield BLANK
    yield heading(tr("key-filter"))
    yield line(tr("filter-syntax"))


def _explained(app: Shell, names: Sequence[str]) -> Iterator[Line]:
    keys = {name: app.keymap.shown(name) for name in names}
    column = max(map(width_of, keys.values()), default=0) + 2
    for name, key in keys.items():
        code = f"first-{name}" if name in _EXPLAINED_AT_LENGTH else f"key-{name}"
        yield line(Span(pad(key, column), "key"), app.tr(code), hang=column)


def _all_keys(app: Shell, width: int) -> Iterator[Line]:
    """Every group of commands, in up to three columns. Each group goes to the column that is shortest so far."""
    keymap = app.keymap
    tr = app.tr
    count = max(1, min(3, width // _COLUMN))
    columns: list[list[Line]] = [[] for _ in range(count)]
    for group, names in GROUPS.items():
        keys = {name: keymap.shown(name, limit=2) for name in names if keymap.keys[name] and app.has_command(name)}
        key_width = max(map(len, keys.values()), default=0) + 2
        rows = [line(Span(pad(key, key_width), "key"), tr(f"key-{name}")) for name, key in keys.items()]
        shortest = min(columns, key=len)
        shortest.extend([heading(tr(f"group-{group}")), *rows, BLANK])
    yield from beside([(column, width // count - 1) for column in columns], gap=1)


def _standings(tr: Translator) -> Iterator[Line]:
    yield heading(tr("group-standings"))
    for each in Standing:
        label = Span(pad(tr.value(each).capitalize(), 11), STANDING_STYLES[each])
        yield line(f"{STANDING_SYMBOLS[each]} ", label, tr(f"means-{each}"), hang=14)
    yield BLANK


def _tiers(tr: Translator) -> Iterator[Line]:
    yield heading(tr("group-tiers"))
    for tier in (*reversed(Tier), None):
        name = tier.value if tier else "unrated"
        label = Span(pad(tr(f"tier-{name}"), 11), name)
        yield line(f"{tier_symbol(tier)} ", label, tr(f"earned-{name}"), muted(f" · {tr(f'tower-{name}')}"), hang=14)
    yield BLANK

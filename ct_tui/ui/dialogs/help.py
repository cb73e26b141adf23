"""The help text, made from the table of commands so that it follows the person's own keys."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from ct_tui.messages import Translator
from ct_tui.model.entry import Tier
from ct_tui.present.entries import STANDING_STYLES, STANDING_SYMBOLS, tier_symbol
from ct_tui.present.layout import beside, pad
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted
from ct_tui.ui.dialogs.reader import ReaderDialog
from ct_tui.ui.keys import FIRST_COMMANDS, GROUPS, command, dialog_key
from ct_tui.ui.shell import Shell
from ct_tui.workspace.live import Standing

_COLUMN = 35


class HelpDialog(ReaderDialog):
    BINDINGS: ClassVar[list[BindingType]] = [command("help", "close"), dialog_key("enter", "close")]

    def __init__(self) -> None:
        super().__init__(self.app.tr("key-help"), partial(_help_lines, self.app))


def _help_lines(app: Shell, width: int) -> Iterator[Line]:
    keymap, tr, blocks = app.keymap, app.tr, []
    yield heading(tr("group-first"))
    for name in FIRST_COMMANDS:
        # Without CT there is nothing but publishing to promote to.
        key = keymap.shown("promote" if name == "promote-to" and not app.abilities.heeds_tiers else name)
        yield from [line(Span(pad(key + " ", 4), "key"), tr(f"first-{name}"), hang=4)] if key else ()
    yield from (BLANK, line(muted(tr("group-rest"))), BLANK)
    for group, names in GROUPS.items():
        keys = {name: keymap.shown(name, 2) for name in names if keymap.keys[name] and app.has_command(name)}
        column = max(map(len, keys.values()), default=0) + 2
        rows = [line(Span(pad(key, column), "key"), tr(f"key-{name}")) for name, key in keys.items()]
        blocks.append([heading(tr(f"group-{group}")), *rows, BLANK])
    count = max(1, min(3, width // _COLUMN))
    columns: list[list[Line]] = [[] for _ in range(count)]
    for rows in blocks:
        min(columns, key=len).extend(rows)
    yield from beside([(column, width // count - 1) for column in columns], gap=1)

    yield from _tiers(tr) if app.abilities.heeds_tiers else ()
    yield heading(tr("group-standings"))
    for each in Standing:
        label = Span(pad(tr.value(each).capitalize(), 11), STANDING_STYLES[each])
        yield line(f"{STANDING_SYMBOLS[each]} ", label, tr(f"means-{each}"), hang=14)
    yield from (BLANK, heading(tr("group-signs")), *map(line, tr("legend").split(" | ")), BLANK)
    yield from (heading(tr("key-filter")), line(tr("filter-syntax")))


def _tiers(tr: Translator) -> Iterator[Line]:
    yield heading(tr("group-tiers"))
    for name, tier in (*((tier.value, tier) for tier in reversed(Tier)), ("unrated", None)):
        label = Span(pad(tr(f"tier-{name}"), 11), name)
        yield line(f"{tier_symbol(tier)} ", label, tr(f"earned-{name}"), muted(f" · {tr(f'tower-{name}')}"), hang=14)
    yield BLANK

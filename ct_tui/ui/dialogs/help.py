"""The help text, made from the table of commands so that it follows the person's own keys."""

from collections.abc import Iterator
from itertools import groupby

from ct_tui.messages import Translator
from ct_tui.model.entry import Tier
from ct_tui.present.entries import tier_symbol
from ct_tui.present.layout import beside, pad
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted
from ct_tui.ui.keys import COMMANDS, Keymap

_COLUMN = 35


def help_lines(keymap: Keymap, words: Translator, width: int) -> Iterator[Line]:
    blocks = []
    for group, names in groupby(COMMANDS, key=lambda name: COMMANDS[name].group):
        keys = {name: keymap.shown(name, 2) for name in names if keymap.keys[name]}
        column = max(map(len, keys.values()), default=0) + 2
        rows = [line(Span(pad(key, column), "key"), words(f"key-{name}")) for name, key in keys.items()]
        blocks.append([heading(words(f"group-{group}")), *rows, BLANK])
    count = max(1, min(3, width // _COLUMN))
    columns: list[list[Line]] = [[] for _ in range(count)]
    for rows in blocks:
        min(columns, key=len).extend(rows)
    yield from beside([(column, width // count - 1) for column in columns], gap=1)

    yield heading(words("group-tiers"))
    for name, tier in (*((tier.value, tier) for tier in reversed(Tier)), ("unrated", None)):
        label = Span(pad(words(f"tier-{name}"), 11), name)
        yield line(
            f"{tier_symbol(tier)} ", label, words(f"earned-{name}"), muted(f" · {words(f'tower-{name}')}"), hang=14
        )
    yield from (BLANK, heading(words("group-signs")), line(words("legend")), BLANK)
    yield from (heading(words("key-filter")), line(words("filter-syntax")))

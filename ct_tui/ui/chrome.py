"""The lines around the panes: header, tabs and footer."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ct_tui.model.entry import TIERLESS_KINDS, Tier
from ct_tui.present.entries import tier_symbol
from ct_tui.present.layout import width_of
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.ui.board import Board
from ct_tui.ui.keys import Keymap
from ct_tui.ui.tabs.base import Tab

# In the footer, these are other names for a command.
_RUNS = {"decide": "distill", "ask": "open"}


def header(board: Board) -> Line:
    tiers = Counter(e.tier for e in board.snapshot.entries if e.is_active and e.kind not in TIERLESS_KINDS)
    counts = [Span(f"{tier_symbol(tier).strip()} {tiers[tier]}  ") for tier in (*reversed(Tier), None)]
    notices = board.snapshot.notices
    flag = Span(f"! {board.words('notices', n=len(notices))}  " if notices else "", "warn", "health")
    live = Span(" ● ", "good"), muted(board.words("live"))
    return line(Span("ct-tui  ", "key"), strong(board.roots.name), right=(flag, *counts, *live))


def tab_bar(badges: dict[Tab, int], current: Tab, keymap: Keymap, width: int) -> Line:
    def spans(gap: str, named: bool) -> Iterator[Span]:
        for tab, badge in badges.items():
            name = f" {tab.words(f'key-{tab.name}')}" if named or tab is current else ""
            parts = ((f" {keymap.shown(tab.name)}", "muted"), (name, ""), (f" {badge} " if badge else " ", "ref"))
            yield from (Span(text, "tab" if tab is current else style, tab.name) for text, style in parts)
            yield Span(gap)

    options = (tuple(spans(gap, named)) for gap, named in ((" ", True), ("", True), ("", False)))
    fitting = (option for option in options if sum(width_of(span.text) for span in option) <= width)
    return Line(next(fitting, tuple(spans("", False))), clip=True)


def footer(board: Board, names: Iterable[str], keymap: Keymap, width: int) -> Line:
    def hint(name: str) -> tuple[Span, Span]:
        command = _RUNS.get(name, name)
        return Span(keymap.shown(command), "key", command), Span(f" {board.words(f'hint-{name}')}  ", "muted", command)

    right = (*hint("help"), *hint("quit"))
    spans = [Span(f"{board.words('marked', n=len(board.marks))}  ", "accent")] if board.marks else []
    for key, label in map(hint, names):
        if key.text and sum(width_of(span.text) for span in (*spans, key, label, *right)) < width:
            spans += [key, label]
    return Line(tuple(spans), right=(*right[:-1], right[-1]._replace(text=right[-1].text.rstrip())))

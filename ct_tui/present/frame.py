"""The dashboard's header and the labels of its tabs."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Tier
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.present.entries import tier_symbol
from ct_tui.present.layout import width_of
from ct_tui.present.lines import Line, Span, line, muted, strong


def tier_counts(snapshot: Snapshot) -> list[Span]:
    tiers = Counter(e.tier for e in snapshot.entries if e.is_active and e.kind not in TIERLESS_KINDS)
    return [Span(f"{tier_symbol(tier).strip()} {tiers[tier]}  ") for tier in (*reversed(Tier), None)]


def header(name: str, snapshot: Snapshot, marked: int, tr: Translator) -> Line:
    notices = Span(
        (f"! {tr('notices', n=len(snapshot.notices))}  " if snapshot.notices else ""), "warn", "command:health"
    )
    marks = Span((f"  ✓ {tr('marked', n=marked)}" if marked else ""), "accent")
    live = Span(" ● ", "good"), muted(tr("live"))
    return line(Span("ct-tui  ", "key"), strong(name), marks, right=(notices, *tier_counts(snapshot), *live))


def tab_bar(tabs: list[tuple[str, str, int]], current: str, tr: Translator, width: int) -> Line:
    """Each tab's name, key and badge. Where they do not fit, only the current tab is named."""

    def spans(gap: str, named: bool) -> Iterator[Span]:
        for name, key, badge in tabs:
            label = f" {tr(f'key-{name}')}" if named or name == current else ""
            parts = (f" {key}", "muted"), (label, ""), (f" {badge} " if badge and label else " ", "ref")
            yield from (Span(text, "here" if name == current else style, f"command:{name}") for text, style in parts)
            yield Span(gap)

    options = [line(*spans(gap, named), clip=True) for gap, named in ((" ", True), ("", True), ("", False))]
    return next((option for option in options if width_of(option.plain) <= width), options[-1])


def alerts(losses: list[Notice], tr: Translator) -> Iterator[Line]:
    """These stay in sight until they are dealt with."""
    for loss in losses:
        yield line(Span(f"! {tr.reason(loss.reason)}", "bad", "command:reapply"), hang=2)
    if losses:
        yield line(Span(f"  {tr('losses-hint')}", "strong", "command:reapply"))

"""The dashboard's header and the labels of its tabs."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Tier
from ct_tui.model.errors import Reason
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import tier_symbol
from ct_tui.present.lines import Line, Span, line, muted, strong


def header(name: str, snapshot: Snapshot, marked: int, tr: Translator) -> Line:
    tiers = Counter(e.tier for e in snapshot.entries if e.is_active and e.kind not in TIERLESS_KINDS)
    counts = [Span(f"{tier_symbol(tier).strip()} {tiers[tier]}  ") for tier in (*reversed(Tier), None)]
    notices = Span(f"! {tr('notices', n=len(snapshot.notices))}  " * bool(snapshot.notices), "warn", "command:health")
    marks = Span(f"  ✓ {tr('marked', n=marked)}" * bool(marked), "accent")
    live = Span(" ● ", "good"), muted(tr("live"))
    return line(Span("ct-tui  ", "key"), strong(name), marks, right=(notices, *counts, *live))


def tab_label(key: str, name: str, badge: int) -> list[Span]:
    return [Span(key), Span(f" {name}" * bool(name), "strong"), Span(f" {badge}" if badge and name else "")]


def alerts(losses: list[Reason], tr: Translator) -> Iterator[Line]:
    """These stay in sight until they are dealt with."""
    for loss in losses:
        yield line(Span(f"! {tr.reason(loss)}", "bad", "command:reapply"), hang=2)
    if any(loss.code != "entries-erased" for loss in losses):
        yield line(Span(f"  {tr('losses-hint')}", "strong", "command:reapply"))

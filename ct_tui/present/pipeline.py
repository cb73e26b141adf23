"""The pipeline as a picture: stages, tiers by layer, and growth."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Layer, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import tier_symbol
from ct_tui.present.layout import beside, pad, width_of
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.rules.pipeline import growth, stage_counts

_SPARKS = " ▁▂▃▄▅▆▇█"
_STAGE_STYLES = ("observed", "reliable", "accent", "rule")
_TABLE_WIDTH = 30
_ROOM_FOR_GROWTH = 116


def picture(snapshot: Snapshot, tr: Translator, width: int) -> list[Line]:
    """The stages and tiers as a chart of six lines, with growth in a column of its own where there is room."""
    table = list(_tiers_by_layer(snapshot, tr))
    if width >= _ROOM_FOR_GROWTH:
        half = (width - _TABLE_WIDTH - 10) // 2
        columns = [(list(_stages(snapshot, tr, half)), half), (table, _TABLE_WIDTH)]
        return beside([*columns, (list(_growth(snapshot, tr, half, 4)), half)], gap=5)
    left = max(30, width - _TABLE_WIDTH - 4)
    stages = list(_stages(snapshot, tr, left))[1:5]
    return beside([([*stages, *_growth(snapshot, tr, left, 0)], left), (table, _TABLE_WIDTH)], gap=4)


def _stages(snapshot: Snapshot, tr: Translator, width: int) -> Iterator[Line]:
    counts = stage_counts(snapshot)
    room, most = width - 21, max(counts) or 1
    yield line(muted(tr("entries-count", n=sum(counts))))
    for level, count in enumerate(counts):
        filled = max(round(room * count / most), min(count, 1))
        bar = Span("▆" * filled, _STAGE_STYLES[level])
        yield line(pad(tr(f"stage-{level}"), 15), strong(f"{count:>4} "), bar)


def _tiers_by_layer(snapshot: Snapshot, tr: Translator) -> Iterator[Line]:
    rated = (entry for entry in snapshot.entries if entry.is_active and entry.kind not in TIERLESS_KINDS)
    counts = Counter((entry.tier, entry.layer) for entry in rated)
    names = [tr.value(layer) for layer in Layer]
    yield line(muted(" " * 12 + "".join(" " * (9 - width_of(name)) + name for name in names)))
    for tier in (*reversed(Tier), None):
        cells = (Span(f"{counts[tier, layer] or '·':>9}", "" if counts[tier, layer] else "muted") for layer in Layer)
        yield line(f"{tier_symbol(tier)} ", Span(pad(tr(f"tier-{tier or 'unrated'}"), 9), tier or "unrated"), *cells)


def _growth(snapshot: Snapshot, tr: Translator, width: int, height: int) -> Iterator[Line]:
    """A chart this many lines high, or with no height a sparkline beside its label."""
    indent = 0 if height else 20
    grown = growth(snapshot, width - indent - (not height))
    if grown is None:
        return
    label, most = tr("growth"), grown.totals[-1]
    if height:
        yield line(muted(f"{label} · {tr('entries-count', n=most)}"))
    for row in reversed(range(height or 1)):
        levels = (round(total / most * 8 * (height or 1)) - 8 * row for total in grown.totals)
        chart = Span("".join(_SPARKS[max(not row, min(8, level))] for level in levels), "chart")
        yield line(chart) if height else line(muted(pad(f"   {label}", indent)), chart)
    span = len(grown.totals)
    first, last = (str(day) if span > 21 else f"{day:%y-%m}" for day in (grown.first, grown.last))
    yield line(muted(" " * indent + first + last.rjust(span - len(first))))

"""The pipeline as a picture: stages, tiers by layer, and growth."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.analysis.report import growth
from ct_tui.messages import Words
from ct_tui.model import TIERLESS_KINDS, Layer, Tier
from ct_tui.present.entries import tier_symbol
from ct_tui.present.layout import beside, pad, width_of
from ct_tui.present.lines import Line, Span, line, muted, strong
from ct_tui.rules.stages import stage_counts
from ct_tui.snapshot import Snapshot

_SPARKS = " ▁▂▃▄▅▆▇█"
_STAGE_STYLES = ("observed", "reliable", "accent", "rule")
_TABLE_WIDTH = 30
_ROOM_FOR_GROWTH = 116


def picture(snapshot: Snapshot, words: Words, width: int) -> list[Line]:
    """Six lines, with growth in a column of its own where there is room."""
    table = list(_tiers_by_layer(snapshot, words))
    if width >= _ROOM_FOR_GROWTH:
        half = (width - _TABLE_WIDTH - 10) // 2
        columns = [(list(_stages(snapshot, words, half)), half), (table, _TABLE_WIDTH)]
        return beside([*columns, (list(_growth(snapshot, words, half, 4)), half)], gap=5)
    left = max(30, width - _TABLE_WIDTH - 4)
    stages = list(_stages(snapshot, words, left))[1:5]
    return beside([([*stages, *_growth(snapshot, words, left, 0)], left), (table, _TABLE_WIDTH)], gap=4)


def _stages(snapshot: Snapshot, words: Words, width: int) -> Iterator[Line]:
    counts = stage_counts(snapshot)
    room, most = width - 21, max(counts) or 1
    yield line(muted(words("entries-count", n=sum(counts))))
    for level, count in enumerate(counts):
        filled = max(round(room * count / most), min(count, 1))
        bar = Span("▆" * filled, _STAGE_STYLES[level])
        yield line(muted(f"L{level} "), pad(words(f"stage-{level}"), 12), strong(f"{count:>4} "), bar)


def _tiers_by_layer(snapshot: Snapshot, words: Words) -> Iterator[Line]:
    rated = (entry for entry in snapshot.entries if entry.is_active and entry.kind not in TIERLESS_KINDS)
    counts = Counter((entry.tier, entry.layer) for entry in rated)
    names = [words.value(layer) for layer in Layer]
    yield line(muted(" " * 12 + "".join(" " * (9 - width_of(name)) + name for name in names)))
    for tier in (*reversed(Tier), None):
        cells = (Span(f"{counts[tier, layer] or '·':>9}", "" if counts[tier, layer] else "muted") for layer in Layer)
        yield line(f"{tier_symbol(tier)} ", Span(pad(words(f"tier-{tier or 'unrated'}"), 9), tier or "unrated"), *cells)


def _growth(snapshot: Snapshot, words: Words, width: int, height: int) -> Iterator[Line]:
    """A chart this many lines high, or with no height a sparkline beside its label."""
    indent = 0 if height else 20
    grown = growth(snapshot, width - indent - (not height))
    if grown is None:
        return
    label, most = words("growth"), grown.totals[-1]
    if height:
        yield line(muted(f"{label} · {words('entries-count', n=most)}"))
    for row in reversed(range(height or 1)):
        levels = (round(total / most * 8 * (height or 1)) - 8 * row for total in grown.totals)
        chart = Span("".join(_SPARKS[max(not row, min(8, level))] for level in levels), "chart")
        yield line(chart) if height else line(muted(pad(f"   {label}", indent)), chart)
    span = len(grown.totals)
    first, last = (str(day) if span > 21 else f"{day:%y-%m}" for day in (grown.first, grown.last))
    yield line(muted(" " * indent + first + last.rjust(span - len(first))))

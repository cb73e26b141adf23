"""What the finished orders show: which no entry cites, and how long each size really took."""

from datetime import date
from typing import NamedTuple

from ct_tui.analysis.tower.orders import OrderIndex, names_of
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.tower.grammar.orders import Order

_SIZES = {"小": "small", "s": "small", "中": "medium", "m": "medium", "大": "large", "l": "large"}


class Calibration(NamedTuple):
    sizing: str
    orders: int
    median_minutes: float
    median_ratio: float | None  # actual time over estimated time


def uncited_orders(snapshot: Snapshot, index: OrderIndex) -> list[Order]:
    cited = {name for entry in snapshot.entries if index.belongs_here(entry) for name in entry.citations}
    orders = (order for order in index.orders if order.is_finished and not names_of(index.spelling(order.id)) & cited)
    return sorted(orders, key=lambda order: (order.metadata.day or date.min, order.id), reverse=True)


def calibrate(index: OrderIndex) -> list[Calibration]:
    """How long the finished orders of each size took, the quickest first."""
    from statistics import median  # slow to import, and only `evolve` gets here

    groups: dict[str, list[tuple[float, float | None]]] = {}
    for order in index.orders:
        metadata = order.metadata
        if order.is_finished and metadata.minutes:
            sizing = _SIZES.get(metadata.sizing.lower(), metadata.sizing.lower())
            groups.setdefault(sizing, []).append((metadata.minutes, metadata.estimate))
    found = []
    for sizing, times in groups.items():
        ratios = [actual / estimate for actual, estimate in times if estimate]
        minutes = median(actual for actual, _ in times)
        ratio = round(median(ratios), 2) if ratios else None
        found.append(Calibration(sizing, orders=len(times), median_minutes=round(minutes, 1), median_ratio=ratio))
    return sorted(found, key=lambda row: (not row.sizing, row.median_minutes))

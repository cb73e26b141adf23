"""What was measured, the targets, and the table of both."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

SIZES = {1: "usual", 10: "ten times"}


class Measure(NamedTuple):
    name: str
    against: str = ""
    targets: tuple[float, ...] = ()  # at each of SIZES in turn: a ratio, or the figure itself when it has no baseline
    unit: str = "ms"


class Figure(NamedTuple):
    measure: Measure
    ours: float
    baseline: float | None = None


class Column(NamedTuple):
    scale: int
    is_ct: bool

    @property
    def name(self) -> str:
        return f"{'CT' if self.is_ct else 'Other stores'}, {SIZES.get(self.scale, f'{self.scale} times')}"


def cell(runs: list[Figure], scale: int) -> str:
    """The median of these runs of one measure, in bold if it misses its target."""
    measure, ours = runs[0].measure, median(run.ours for run in runs)
    amount = f"{ours:,.0f} {measure.unit}"
    if measure.unit == "%":
        amount = f"{ours:.1f}%"
    elif measure.unit == "ms" and ours >= 1000:
        amount = f"{ours / 1000:.1f} s"
    value = median(run.ours / (run.baseline or 1) for run in runs)
    text = f"{value:.{2 if value < 3 else 1}f}× ({amount})" if runs[0].baseline else amount
    target = dict(zip(SIZES, measure.targets, strict=False)).get(scale)
    return f"**{text}**" if target is not None and value > target else text


def table(results: dict[Column, list[Figure]]) -> Iterator[str]:
    yield "| Measure | Against | Target | " + " | ".join(column.name for column in results) + " |"
    yield "|---" * (3 + len(results)) + "|"
    for measure in dict.fromkeys(figure.measure for figures in results.values() for figure in figures):
        targets = " / ".join(f"{target:g}{'×' if measure.against else measure.unit}" for target in measure.targets)
        runs = {column: [each for each in figures if each.measure == measure] for column, figures in results.items()}
        cells = [cell(figures, column.scale) if figures else "" for column, figures in runs.items()]
        yield "| " + " | ".join([measure.name, measure.against, targets, *cells]) + " |"

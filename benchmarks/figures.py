"""What was measured, the targets, and the table of both."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median, quantiles
from typing import NamedTuple

SIZES = {1: "usual", 10: "ten times"}


class Column(NamedTuple):
    scale: int
    is_ct: bool

    @property
    def name(self) -> str:
        stores = "CT" if self.is_ct else "Other stores"
        size = SIZES.get(self.scale, f"{self.scale} times")
        return f"{stores}, {size}"


def p95(samples: Sequence[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]


class Measure(NamedTuple):
    name: str
    against: str = ""
    targets: tuple[float, ...] = ()  # at each of SIZES in turn: a ratio, or the figure itself when it has no baseline
    targets_without_ct: tuple[float, ...] = ()  # where they differ
    unit: str = "ms"
    summary: Callable[[Sequence[float]], float] = median

    def target_for(self, column: Column) -> float | None:
        targets = self.targets
        if self.targets_without_ct and not column.is_ct:
            targets = self.targets_without_ct
        return dict(zip(SIZES, targets, strict=False)).get(column.scale)


class Figure(NamedTuple):
    """The samples of one run."""

    measure: Measure
    ours: Sequence[float]
    baseline: Sequence[float] = ()


def cell(runs: list[Figure], column: Column) -> str:
    """One measure over the pooled samples of these runs, in bold if it misses its target."""
    measure = runs[0].measure
    value = measure.summary([sample for run in runs for sample in run.ours])
    text = _amount(value, measure.unit)
    baseline = [sample for run in runs for sample in run.baseline]
    if baseline:
        value /= measure.summary(baseline)
        decimals = 2 if value < 3 else 1
        text = f"{value:.{decimals}f}× ({text})"
    target = measure.target_for(column)
    if target is not None and value > target:
        return f"**{text}**"
    return text


def _amount(value: float, unit: str) -> str:
    if unit == "%":
        return f"{value:.1f}%"
    if unit == "ms" and value >= 1000:
        return f"{value / 1000:.1f} s"
    return f"{value:,.0f} {unit}"


def _targets(measure: Measure) -> str:
    def written(target: float) -> str:
        return f"{target:g}×" if measure.against else _amount(target, measure.unit)

    text = " / ".join(map(written, measure.targets))
    if measure.targets_without_ct:
        text += "; other stores " + " / ".join(map(written, measure.targets_without_ct))
    return text


def table(results: dict[Column, list[Figure]]) -> Iterator[str]:
    yield "| Measure | Against | Target | " + " | ".join(column.name for column in results) + " |"
    yield "|---" * (3 + len(results)) + "|"
    measures = dict.fromkeys(figure.measure for figures in results.values() for figure in figures)
    for measure in measures:
        cells = [measure.name, measure.against, _targets(measure)]
        for column, figures in results.items():
            runs = [figure for figure in figures if figure.measure == measure]
            cells.append(cell(runs, column) if runs else "")
        yield "| " + " | ".join(cells) + " |"

"""What was measured, the targets, and the table of both."""

from collections.abc import Iterator
from typing import NamedTuple

SIZES = {1: "Usual", 10: "Ten times", 100: "A hundred times"}


class Measure(NamedTuple):
    name: str
    against: str = ""
    targets: tuple[float, ...] = ()  # at each of SIZES in turn: a ratio, or the figure itself when it has no baseline
    unit: str = "ms"


class Figure(NamedTuple):
    measure: Measure
    ours: float
    baseline: float | None = None

    def cell(self, scale: int) -> str:
        unit = self.measure.unit
        amount = f"{self.ours:,.0f} {unit}"
        if unit == "%":
            amount = f"{self.ours:.1f}%"
        elif unit == "ms" and self.ours >= 1000:
            amount = f"{self.ours / 1000:.1f} s"
        value = self.ours / self.baseline if self.baseline else self.ours
        text = f"{value:.{2 if value < 2 else 1}f}× ({amount})" if self.baseline else amount
        target = dict(zip(SIZES, self.measure.targets, strict=False)).get(scale)
        return f"**{text}**" if target is not None and value > target else text


def table(results: dict[int, list[Figure]]) -> Iterator[str]:
    """Markdown, with a missed target in bold."""
    yield "| Measure | Against | Target | " + " | ".join(SIZES.get(scale, f"{scale} times") for scale in results) + " |"
    yield "|---" * (3 + len(results)) + "|"
    for measure in dict.fromkeys(figure.measure for figures in results.values() for figure in figures):
        targets = " / ".join(f"{target:g}{'×' if measure.against else measure.unit}" for target in measure.targets)
        cells = [
            next((figure.cell(scale) for figure in figures if figure.measure == measure), "")
            for scale, figures in results.items()
        ]
        yield "| " + " | ".join([measure.name, measure.against, targets, *cells]) + " |"

"""Measure ct-tui on generated projects, and print the table of docs/performance.md."""

import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from benchmarks import commands, dashboard
from benchmarks.figures import SIZES, Column, Figure, cell, table
from benchmarks.scratch import Scratch


def _figures(scratch: Scratch, only: str | None) -> Iterator[Figure]:
    if only != "dashboard":
        yield from commands.measure_commands(scratch)
    if only != "commands":
        yield dashboard.measure_first_rows(scratch)
        yield dashboard.measure_first_card(scratch)
        yield from dashboard.measure_session(scratch)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("scales", nargs="*", type=int, default=list(SIZES), help="times the usual size")
    parser.add_argument("--only", choices=["commands", "dashboard"])
    parser.add_argument("--stores", choices=["ct", "others"], help="only this kind of project")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to pool")
    arguments = parser.parse_args()
    kinds = [arguments.stores == "ct"] if arguments.stores else [True, False]
    results: dict[Column, list[Figure]] = {Column(scale, is_ct): [] for is_ct in kinds for scale in arguments.scales}
    for column, figures in list(results.items()) * arguments.runs:
        with tempfile.TemporaryDirectory(prefix="ct-tui-bench-") as folder:
            for figure in _figures(Scratch(Path(folder), *column), arguments.only):
                figures.append(figure)
                print(f"{column.name}: {figure.measure.name}: {cell([figure], column)}", file=sys.stderr)
    print(*table(results), sep="\n", flush=True)


main()

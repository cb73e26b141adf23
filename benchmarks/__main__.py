"""Measure ct-tui on generated projects, and print the table of docs/performance.md."""

import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from benchmarks import commands, dashboard
from benchmarks.figures import SIZES, Figure, table
from benchmarks.scratch import Scratch


def _figures(scratch: Scratch, only: str | None, release: Path, bare: dashboard.Baselines) -> Iterator[Figure]:
    if only != "dashboard":
        yield from commands.measure_commands(scratch, release)
    if only != "commands":
        yield dashboard.measure_first_rows(scratch)
        yield from dashboard.measure_session(scratch, bare)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("scales", nargs="*", type=int, default=list(SIZES), help="times the usual size")
    parser.add_argument("--only", choices=["commands", "dashboard"])
    arguments, started = parser.parse_args(), time.monotonic()
    results: dict[int, list[Figure]] = {}
    with tempfile.TemporaryDirectory(prefix="ct-tui-bench-") as folder:
        commands.unpack_release(release := Path(folder, "release"))
        bare = None
        for scale in arguments.scales:
            scratch = Scratch(Path(folder, str(scale)), scale)
            bare = bare or dashboard.measure_baselines(scratch)
            for figure in _figures(scratch, arguments.only, release, bare):
                results.setdefault(scale, []).append(figure)
                print(
                    f"{time.monotonic() - started:4.0f} s  {scale}×  {figure.measure.name}: {figure.cell(scale)}",
                    file=sys.stderr,
                )
        print(*table(results), sep="\n", flush=True)


main()

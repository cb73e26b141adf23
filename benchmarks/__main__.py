"""python -m benchmarks [SCALE ...]: prints a table for each size, by default 1 and 10 times the usual."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks import baselines
from benchmarks.generate import ENTRIES, generate
from benchmarks.terminal import Terminal

DOWN = "\x1b[B"
MOVES, DECISIONS, EDITS, STARTS, RUNS = 100, 30, 9, 9, 21
IDLE_SECONDS = 30
_OFFSETS = cycle([0.05 * step / EDITS for step in range(EDITS)])


class Figure(NamedTuple):
    name: str
    ours: float
    baseline: float
    targets: tuple[float, float] | None = None  # at the usual size and at ten times
    unit: str = "ms"


class Bench:
    def __init__(self, scratch: Path, scale: int) -> None:
        self.learnings, self.scale, self.scratch = generate(scratch / "project", scale), scale, scratch
        self.ct_tui = [str(Path(sys.executable).with_name("ct-tui")), "-C", str(scratch / "project")]
        home = {name: str(scratch / name) for name in ("HOME", "CLAUDE_CONFIG_DIR", "CT_TUI_STATE_DIR")}
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "TERM": "xterm-256color", **home}
        os.sync()

    def python(self, program: str, *arguments: str) -> Terminal:
        return Terminal([sys.executable, "-c", program, *arguments], self.environment)

    def dashboard(self) -> Terminal:
        return Terminal(self.ct_tui, self.environment)

    def _run_time(self, command: list[str]) -> float:
        start = time.perf_counter()
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, check=True)
        return (time.perf_counter() - start) * 1000

    def commands(self) -> Iterator[Figure]:
        bare, status = [sys.executable, "-c", "pass"], [*self.ct_tui, "status", "--json"]
        pairs = [(self._run_time(status), self._run_time(bare)) for _ in range(RUNS)]
        ours, python = (median(times) for times in zip(*pairs, strict=True))
        yield Figure("status --json", ours, python, (6, 12))
        draft = str(max(self.learnings.parent.glob("T*.md")))
        for arguments in (["match", draft], ["check"]):
            times = [self._run_time([*self.ct_tui, *arguments, "--json"]) for _ in range(3 if self.scale < 100 else 1)]
            yield Figure(arguments[0], median(times), python)

    def first_rows(self) -> Iterator[Figure]:
        ours, empty = [], []
        for _ in range(STARTS):
            with self.dashboard() as terminal:
                ours.append(terminal.until("×1") - terminal.started)
            with self.python(baselines.EMPTY_APP) as terminal:
                empty.append(terminal.until("READY") - terminal.started)
        yield Figure("First rows on screen", median(ours) * 1000, median(empty) * 1000, (1.5, 2))

    def session(self) -> Iterator[Figure]:
        with self.python(baselines.OPTION_LIST) as terminal:
            terminal.until("READY")
            terminal.until_idle()
            bare = _moves(terminal, MOVES)
        with self.python(baselines.EMPTY_APP) as terminal:
            terminal.until("READY")
            terminal.until_idle()
            empty_memory = terminal.peak_megabytes()
        (watched := self.scratch / "watched").mkdir()
        with self.python(baselines.WATCHER, str(watched)) as terminal:
            terminal.until("READY")
            terminal.until_idle()
            bare_edit = median(_edit(terminal, watched / "file.md", "text\n", "CHANGED") for _ in range(EDITS))

        with self.dashboard() as terminal:
            terminal.until("×1")
            terminal.until_quiet()
            yield Figure("Cursor move while indexing, p95", _p95(_moves(terminal, 20)), _p95(bare))
            terminal.until_idle()
            yield Figure("Cursor move with its detail, p95", _p95(_moves(terminal, MOVES)), _p95(bare), (4, 4))
            yield Figure("Peak memory, indexed and browsed", terminal.peak_megabytes(), empty_memory, (2, 4), "MB")
            yield Figure("Decision saved and painted, median", median(_decisions(terminal)), median(bare), (8, 20))
            ids = [f"L{ENTRIES * self.scale + number}" for number in range(1, EDITS + 1)]
            edits = [_edit(terminal, self.learnings, f"\n## {new} — appended\n", new) for new in ids]
            yield Figure("Outside edit on screen", median(edits), bare_edit, (2, 4))
            terminal.until_idle()
            yield Figure("Peak memory after decisions and edits", terminal.peak_megabytes(), empty_memory, (2, 4), "MB")
            yield Figure("CPU when idle", terminal.cpu_share(IDLE_SECONDS) * 100, 0, None, "% of a core")
            terminal.press("uMwork")
            terminal.until_idle()
            yield Figure("Peak memory after an undo and a match", terminal.peak_megabytes(), empty_memory, None, "MB")


def _moves(terminal: Terminal, count: int) -> list[float]:
    return [terminal.repaint_time(DOWN) * 1000 for _ in range(count)]


def _decisions(terminal: Terminal) -> Iterator[float]:
    """In the Review tab, until the message that follows the write."""
    terminal.repaint_time("2")
    for _ in range(DECISIONS):
        pressed = terminal.press("c")
        yield (terminal.until("Confirmed L") - pressed) * 1000
        terminal.until_quiet(0.2)


def _edit(terminal: Terminal, path: Path, text: str, shown: str) -> float:
    terminal.until_idle()
    # A watcher looks every 50 ms, so a fixed rhythm would always meet it at the same point of its wait.
    time.sleep(next(_OFFSETS))
    with path.open("a", encoding="utf-8") as file:
        file.write(text)
    written = time.perf_counter()
    return (terminal.until(shown) - written) * 1000


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _row(figure: Figure, scale: int) -> str:
    ours = f"{figure.ours:.1f} {figure.unit}"
    if not figure.baseline:
        return f"| {figure.name} | {ours} | | | |"
    ratio = figure.ours / figure.baseline
    target = figure.targets[scale == 10] if figure.targets and scale in (1, 10) else None
    verdict = "" if target is None else f"≤ {target}× {'met' if ratio <= target else 'MISSED'}"
    return f"| {figure.name} | {ours} | {figure.baseline:.1f} {figure.unit} | {ratio:.2f}× | {verdict} |"


def main() -> None:
    for scale in map(int, sys.argv[1:] or ["1", "10"]):
        with tempfile.TemporaryDirectory(prefix="ct-tui-bench-") as scratch:
            bench = Bench(Path(scratch), scale)
            orders = sum(1 for _ in bench.learnings.parent.rglob("T*.md"))
            print(f"\n{ENTRIES * scale:,} entries ({bench.learnings.stat().st_size // 1000:,} KB), {orders:,} orders\n")
            print("| Measure | ct-tui | Baseline | Ratio | Target |\n|---|---|---|---|---|")
            for measure in (bench.first_rows, bench.commands, bench.session):
                for figure in measure():
                    print(_row(figure, scale), flush=True)


main()

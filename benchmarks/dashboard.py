"""The dashboard, driven through a pseudo-terminal."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks import baselines
from benchmarks.figures import Figure, Measure
from benchmarks.generate import ENTRIES
from benchmarks.scratch import Scratch
from benchmarks.terminal import Terminal

_DOWN = "\x1b[B"
_A_ROW = "×1"
_MOVES, _ROUNDS, _IDLE_SECONDS = 40, 5, 20
_STARTS, _DECISIONS, _EDITS = {1: 7, 10: 5}, {1: 20, 10: 20}, {1: 5, 10: 3}

_OPTION_LIST, _EMPTY_APP = "a move in a bare `OptionList`", "an empty Textual app"
_FIRST_ROWS = Measure("First rows on screen", _EMPTY_APP, (2, 2.4))
_MOVE = Measure("Cursor move with its detail, p95", f"{_OPTION_LIST}, p95", (4, 4))
_MOVE_INDEXING = Measure("Cursor move while indexing, p95")
_DECISION = Measure("Decision saved and painted", _OPTION_LIST, (8, 10, 30))
_EDIT = Measure("Outside edit on screen", "a bare `awatch`", (2, 4))
_MEMORY = Measure("Peak memory after decisions and edits", _EMPTY_APP, (2, 3, 12), "MB")
_IDLE = Measure("CPU when idle, of one core", "", (1, 1, 3), "%")


class Baselines(NamedTuple):
    move: float
    move_p95: float
    edit: float
    megabytes: float


def measure_baselines(scratch: Scratch) -> Baselines:
    with scratch.python(baselines.OPTION_LIST) as terminal:
        terminal.until("READY")
        terminal.until_idle(0.3)
        # It varies threefold from round to round, and a slow one would flatter us.
        rounds = [_moves(terminal, _MOVES // 2) for _ in range(_ROUNDS)]
    with scratch.python(baselines.EMPTY_APP) as terminal:
        terminal.until("READY")
        terminal.until_idle(0.3)
        megabytes = terminal.peak_megabytes()
    (watched := scratch.folder / "watched").mkdir()
    with scratch.python(baselines.WATCHER, str(watched)) as terminal:
        terminal.until("READY")
        edit = _edits(terminal, watched / "file.md", [("text\n", "CHANGED")] * 5, 0.3)
    return Baselines(min(map(median, rounds)), min(map(_p95, rounds)), edit, megabytes)


def measure_first_rows(scratch: Scratch) -> Figure:
    ours, empty = [], []
    for _ in range(_STARTS.get(scratch.scale, 3)):
        with scratch.dashboard() as terminal:
            ours.append(terminal.until(_A_ROW) - terminal.started)
        with scratch.python(baselines.EMPTY_APP) as terminal:
            empty.append(terminal.until("READY") - terminal.started)
    return Figure(_FIRST_ROWS, median(ours) * 1000, median(empty) * 1000)


def measure_session(scratch: Scratch, bare: Baselines) -> Iterator[Figure]:
    with scratch.dashboard() as terminal:
        terminal.until(_A_ROW)
        terminal.until_quiet()
        yield Figure(_MOVE_INDEXING, _p95(_moves(terminal, _MOVES // 2)))
        terminal.until_idle()
        yield Figure(_MOVE, _p95(_moves(terminal, _MOVES)), bare.move_p95)
        yield Figure(_DECISION, median(_decisions(terminal, _DECISIONS.get(scratch.scale, 7))), bare.move)
        ids = [f"L{ENTRIES * scratch.scale + 1 + number}" for number in range(_EDITS.get(scratch.scale, 1))]
        edits = [(f"\n## {new} — appended\n", new) for new in ids]
        # Longer than the two pauses that the analysis may wait, so that it has run before anything more is measured.
        rest = 1.5 + 2 * min(scratch.scale * 0.3, 15)
        yield Figure(_EDIT, _edits(terminal, scratch.learnings, edits, rest), bare.edit)
        terminal.until_idle(rest)
        yield Figure(_MEMORY, terminal.peak_megabytes(), bare.megabytes)
        yield Figure(_IDLE, terminal.cpu_share(_IDLE_SECONDS) * 100)


def _moves(terminal: Terminal, count: int) -> list[float]:
    return [terminal.repaint_time(_DOWN) * 1000 for _ in range(count)]


def _decisions(terminal: Terminal, count: int) -> Iterator[float]:
    """In the Review tab, until the message that follows the write."""
    terminal.repaint_time("2")
    for _ in range(count):
        pressed = terminal.press("c")
        yield (terminal.until("Confirmed L") - pressed) * 1000
        terminal.until_quiet(0.2)


def _edits(terminal: Terminal, path: Path, edits: list[tuple[str, str]], rest: float) -> float:
    """The median time from appending each text until its mark is drawn."""
    times = []
    for number, (text, mark) in enumerate(edits):
        terminal.until_idle(rest)
        # A watcher looks every 50 ms, so a fixed rhythm would always meet it at the same point of its wait.
        time.sleep(0.05 * number / len(edits))
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
        written = time.perf_counter()
        times.append((terminal.until(mark) - written) * 1000)
    return median(times)


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]

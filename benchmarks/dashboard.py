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
_A_ROW = {True: "L0", False: "any agent"}  # by whether the project is CT's
_MOVES, _STARTS, _DECISIONS, _EDITS, _IDLE_SECONDS = 40, 3, 15, 3, 10

_PROJECTS = 50
_PLAIN_APP, _EMPTY_APP = "a move in the plain app", "an empty Textual app"
_FIRST_ROWS = Measure("First rows on screen", _EMPTY_APP, (2, 2.4))
_FIRST_CARD = Measure(f"First card of {_PROJECTS} projects", "that of one project", (1.1, 1.1))
_MOVE = Measure("Cursor move with its card, p95", f"{_PLAIN_APP}, p95", (1.3, 1.3))
_DECISION = Measure("Decision saved and painted", f"{_PLAIN_APP}, median", (1.5, 2.5))
_EDIT = Measure("Outside edit on screen", "a bare `awatch`", (2, 4))
_MEMORY = Measure("Peak memory after decisions and edits", "the plain app", (2, 3.5), "MB")
_IDLE = Measure("CPU when idle, of one core", "", (1, 1), "%")


class Baselines(NamedTuple):
    move: float
    move_p95: float
    edit: float
    megabytes: float


def measure_baselines(scratch: Scratch) -> Baselines:
    with scratch.python(baselines.LIST_AND_TEXT) as terminal:
        terminal.until("READY")
        terminal.until_idle(0.3)
        moves = _moves(terminal, _MOVES)
        megabytes = terminal.peak_megabytes()
    (watched := scratch.folder / "watched").mkdir()
    with scratch.python(baselines.WATCHER, str(watched)) as terminal:
        terminal.until("READY")
        edit = _edits(terminal, watched / "file.md", [("text\n", "CHANGED")] * 5, 0.3)
    return Baselines(median(moves), _p95(moves), edit, megabytes)


def measure_first_rows(scratch: Scratch) -> Figure:
    ours, empty = [], []
    for _ in range(_STARTS):
        with scratch.dashboard() as terminal:
            ours.append(terminal.until(_A_ROW[scratch.is_ct]) - terminal.started)
        with scratch.python(baselines.EMPTY_APP) as terminal:
            empty.append(terminal.until("READY") - terminal.started)
    return Figure(_FIRST_ROWS, median(ours) * 1000, median(empty) * 1000)


def measure_first_card(scratch: Scratch) -> Figure:
    """Of `review --all-projects`, from a folder that is no project. The other projects are known in one home only."""
    homes = [scratch.knowing(count) for count in (_PROJECTS, 1)]
    times: tuple[list[float], ...] = [], []
    for _ in range(_STARTS):
        for home, found in zip(homes, times, strict=True):
            with Terminal([scratch.ct_tui[0], "-C", str(scratch.folder), "review", "--all-projects"], home) as terminal:
                found.append(terminal.until("project · ") - terminal.started)
    return Figure(_FIRST_CARD, median(times[0]) * 1000, median(times[1]) * 1000)


def measure_session(scratch: Scratch, bare: Baselines) -> Iterator[Figure]:
    with scratch.dashboard() as terminal:
        terminal.until(_A_ROW[scratch.is_ct])
        terminal.until_idle()
        yield Figure(_MOVE, _p95(_moves(terminal, _MOVES)), bare.move_p95)
        yield Figure(_DECISION, median(_decisions(terminal, _DECISIONS)), bare.move)
        ids = [f"L{ENTRIES * scratch.scale + 1 + number}" for number in range(_EDITS)]
        edits = [(f"\n## {new} — appended\nSeen.\n", new) for new in ids]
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
        yield (terminal.until("Confirmed ") - pressed) * 1000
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

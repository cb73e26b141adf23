"""The dashboard, driven through a pseudo-terminal."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import baselines
from benchmarks.figures import Figure, Measure, p95
from benchmarks.generate import ENTRIES
from benchmarks.scratch import PROJECTS, Scratch
from benchmarks.terminal import Terminal

_DOWN = "\x1b[B"
_A_ROW = {True: "L0", False: "any agent"}  # by whether the project is CT's
_STARTS = 5
_TURNS = 4  # that the dashboard and the plain app each take
_MOVES = 10  # in a turn
_DECISIONS = 4  # in a turn
_EDITS = 3
_IDLE_SECONDS = 10

_PLAIN_APP = "a move in the plain app"
_FIRST_ROWS = Measure("First rows on screen", "an empty Textual app", (2.1, 2.3), targets_without_ct=(2.1, 2.7))
_FIRST_CARD = Measure(f"First card of {PROJECTS} projects", "that of one project", (1.1, 1.1))
_MOVE = Measure("Cursor move with its card, p95", f"{_PLAIN_APP}, p95", (1.2, 1.2), summary=p95)
_DECISION = Measure("Decision saved and painted", _PLAIN_APP, (1.2, 2))
_EDIT = Measure("Outside edit on screen", "a bare `awatch`", (2, 4))
_MEMORY = Measure("Peak memory after decisions and edits", "the plain app", (2, 4.5), unit="MB")
_IDLE = Measure("CPU when idle, of one core", "", (1, 1), unit="%")


def measure_first_rows(scratch: Scratch) -> Figure:
    ours = []
    empty = []
    for _ in range(_STARTS):
        with scratch.dashboard() as terminal:
            ours.append(terminal.startup_time(_A_ROW[scratch.is_ct]))
        with scratch.python(baselines.EMPTY_APP) as terminal:
            empty.append(terminal.startup_time("READY"))
    return Figure(_FIRST_ROWS, ours, empty)


def measure_first_card(scratch: Scratch) -> Figure:
    """Of `review --all-projects`, from a folder that is no project."""
    command = [scratch.ct_tui[0], "-C", str(scratch.folder), "review", "--all-projects"]
    times: dict[int, list[float]] = {PROJECTS: [], 1: []}
    for _ in range(_STARTS):
        for count, found in times.items():
            with Terminal(command, scratch.knowing(count)) as terminal:
                found.append(terminal.startup_time("project · "))
    return Figure(_FIRST_CARD, times[PROJECTS], times[1])


def measure_session(scratch: Scratch) -> Iterator[Figure]:
    """One sitting: moves, decisions and outside edits, and then what the dashboard costs at rest."""
    with scratch.dashboard() as dashboard, scratch.python(baselines.LIST_AND_TEXT) as plain:
        plain.until("READY")
        dashboard.until(_A_ROW[scratch.is_ct])
        dashboard.until_idle()
        # Longer than the two pauses that the analysis may wait, so that it has run before anything more is measured.
        rest = 1.5 + 2 * min(scratch.scale * 0.3, 15)
        yield _measure_moves(dashboard, plain)
        yield _measure_decisions(dashboard, plain, rest)
        yield _measure_edits(scratch, dashboard, rest)
        yield Figure(_MEMORY, [dashboard.peak_megabytes()], [plain.peak_megabytes()])
        yield Figure(_IDLE, [dashboard.cpu_share(_IDLE_SECONDS) * 100])


def _measure_moves(dashboard: Terminal, plain: Terminal) -> Figure:
    """In turns with the plain app, whose time wanders by a whole frame."""
    ours = []
    bare = []
    for _ in range(_TURNS):
        ours += _moves(dashboard)
        dashboard.until_idle(0.5)
        bare += _moves(plain)
    return Figure(_MOVE, ours, bare)


def _measure_decisions(dashboard: Terminal, plain: Terminal, rest: float) -> Figure:
    """In the Review tab, from the key until the message that comes with the next card."""
    dashboard.repaint_time("2")
    ours = []
    bare = []
    for _ in range(_TURNS):
        for _ in range(_DECISIONS):
            pressed = dashboard.press("c")
            ours.append((dashboard.until("Confirmed ") - pressed) * 1000)
            dashboard.until_quiet(0.2)
        dashboard.until_idle(rest)  # its analysis must not slow the plain app
        bare += _moves(plain)
    return Figure(_DECISION, ours, bare)


def _moves(terminal: Terminal) -> list[float]:
    return [terminal.repaint_time(_DOWN) for _ in range(_MOVES)]


def _measure_edits(scratch: Scratch, dashboard: Terminal, rest: float) -> Figure:
    ids = [f"L{ENTRIES * scratch.scale + 1 + number}" for number in range(_EDITS)]
    ours = _edits(dashboard, scratch.learnings, [(f"\n## {new} — appended\nSeen.\n", new) for new in ids], rest)
    watched = scratch.folder / "watched"
    watched.mkdir()
    dashboard.until_idle(rest)
    with scratch.python(baselines.WATCHER, str(watched)) as watcher:
        watcher.until("READY")
        bare = _edits(watcher, watched / "file.md", [("text\n", "CHANGED")] * _EDITS, 0.3)
    return Figure(_EDIT, ours, bare)


def _edits(terminal: Terminal, path: Path, edits: list[tuple[str, str]], rest: float) -> list[float]:
    """The time from appending each text until its mark is drawn."""
    times = []
    for number, (text, mark) in enumerate(edits):
        terminal.until_idle(rest)
        # A watcher looks every 50 ms, so a fixed rhythm would always meet it at the same point of its wait.
        time.sleep(0.05 * number / len(edits))
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
        written = time.perf_counter()
        times.append((terminal.until(mark) - written) * 1000)
    return times

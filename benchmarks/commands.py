"""Commands, each timed as a whole process."""

import compileall
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, Measure
from benchmarks.scratch import Scratch

RELEASE = "b063d17"
_PYTHON = "`python -c pass`"
_STATUS = Measure("`status --json`", _PYTHON, (5, 9))
_STATUS_RUNS, _RUNS = {1: 21, 10: 11}, {1: 7, 10: 3}


def unpack_release(folder: Path) -> None:
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=Path(__file__).parents[1], check=True)
    shutil.unpack_archive(archive, folder)
    compileall.compile_dir(folder / "ct_tui", quiet=1)


def _milliseconds(command: list[str], environment: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def _against_python(scratch: Scratch, measure: Measure, command: list[str], runs: int) -> Figure:
    """In turns, so that both meet the same noise."""
    ours, bare = [], []
    for _ in range(runs):
        ours.append(_milliseconds(command, scratch.environment))
        bare += [_milliseconds([sys.executable, "-c", "pass"], scratch.environment) for _ in range(3)]
    return Figure(measure, median(ours), median(bare))


def measure_commands(scratch: Scratch, release: Path) -> Iterator[Figure]:
    """Leaves the cache full."""
    status = [*scratch.ct_tui, "status", "--json"]
    yield _against_python(scratch, _STATUS, status, _STATUS_RUNS.get(scratch.scale, 3))
    draft = max(scratch.learnings.parent.glob("T*.md"))
    asked = {
        "`match` on a work order": ["match", str(draft)],
        "`match` on a sentence": ["match", draft.read_text("utf-8").splitlines()[-1].removeprefix("- ")],
        "`check`": ["check"],
        "`evolve`": ["evolve"],
        "`show`": ["show", "L100"],
    }
    commands = {name: [*scratch.ct_tui, *arguments, "--json"] for name, arguments in asked.items()}
    for name, command in commands.items():
        measure = Measure(f"{name}, no cache", "the release", (1, 1))
        if scratch.scale < 100:
            yield _against_release(scratch, measure, command, release)
        elif name == "`check`" or name.startswith("`match`"):
            # These three keep nothing that another of them uses, so each starts from nothing.
            yield Figure(measure, _milliseconds(command, scratch.environment))
    for name, command in commands.items():
        if scratch.scale < 100 or name in ("`evolve`", "`show`"):
            _milliseconds(command, scratch.environment)
        measure = Measure(f"{name}, run again", _PYTHON, (15, 45))
        yield _against_python(scratch, measure, command, _RUNS.get(scratch.scale, 1))


def _against_release(scratch: Scratch, measure: Measure, command: list[str], release: Path) -> Figure:
    ours, theirs = [], []
    for _ in range(3 if scratch.scale == 1 else 1):
        shutil.rmtree(scratch.cache, ignore_errors=True)
        ours.append(_milliseconds(command, scratch.environment))
        theirs.append(_milliseconds(command, scratch.environment | {"PYTHONPATH": str(release)}))
    return Figure(measure, median(ours), median(theirs))

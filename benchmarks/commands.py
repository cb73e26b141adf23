"""Commands, each timed as a whole process."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure, Measure
from benchmarks.merging import measure_resolve
from benchmarks.scratch import Scratch

_PYTHON = "`python -c pass`"
_STATUS = Measure("`status --json`", _PYTHON, (6, 12))
_STATUS_RUNS, _RUNS = 9, 3
_REPEATS = 2000
_REPEAT = (
    "## 2026-01-05 - Batch the writes of queue{0}x\n**Learning:** One transaction for each row kept the disk busy.\n"
    "**Action:** Collect the rows of queue{0}x, and insert them in one transaction.\n\n"
)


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


def measure_repeats(scratch: Scratch) -> Figure:
    """The worst case for grouping: every lesson resembles every other."""
    journal = scratch.folder / "repeats" / "lessons.md"
    journal.parent.mkdir()
    journal.write_text("".join(map(_REPEAT.format, range(_REPEATS))), "utf-8")
    command = [scratch.ct_tui[0], "-C", str(journal.parent), "check", "--json"]
    return Figure(Measure(f"`check` on {_REPEATS:,} repeats, no cache"), _milliseconds(command, scratch.environment))


def measure_commands(scratch: Scratch) -> Iterator[Figure]:
    """Leaves the cache full."""
    yield _against_python(scratch, _STATUS, [*scratch.ct_tui, "status", "--json"], _STATUS_RUNS)
    draft = max(scratch.learnings.parent.glob("T*.md" if scratch.is_ct else "../docs/solutions/*/*.md"))
    asked = {
        "`match` on a file": ["match", str(draft)],
        "`match` on a sentence": ["match", draft.read_text("utf-8").splitlines()[-1].removeprefix("- ")],
        "`check`": ["check"],
        "`evolve`": ["evolve"],
        "`show`": ["show", "L100" if scratch.is_ct else "note100"],
    }
    commands = {name: [*scratch.ct_tui, *arguments, "--json"] for name, arguments in asked.items()}
    shutil.rmtree(scratch.cache, ignore_errors=True)
    yield Figure(Measure("`check`, no cache"), _milliseconds(commands["`check`"], scratch.environment))
    for name, command in commands.items():
        _milliseconds(command, scratch.environment)
        yield _against_python(scratch, Measure(name, _PYTHON, (15, 45)), command, _RUNS)
    yield measure_repeats(scratch)
    yield measure_resolve(scratch)

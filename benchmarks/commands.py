"""Commands, each timed as a whole process."""

import shutil
import sys
from collections.abc import Iterator

from benchmarks.figures import Figure, Measure
from benchmarks.merging import measure_resolve
from benchmarks.scratch import PROJECTS, Scratch, milliseconds

_PYTHON = "`python -c pass`"
_QUICK = Measure("", _PYTHON, (7, 12), targets_without_ct=(9, 20))
_ANALYSING = Measure("", _PYTHON, (15, 45), targets_without_ct=(17, 45))
_RUNS = 5
_BARE_RUNS = 3  # for each of ours
_REPEATS = 2000
_REPEAT = (
    "## 2026-01-05 - Batch the writes of queue{0}x\n**Learning:** One transaction for each row kept the disk busy.\n"
    "**Action:** Collect the rows of queue{0}x, and insert them in one transaction.\n\n"
)


def _against_python(scratch: Scratch, measure: Measure, arguments: list[str]) -> Figure:
    """A command with its cache full, in turns with bare Python, so that both meet the same noise."""
    command = [*scratch.ct_tui, *arguments]
    milliseconds(command, scratch.environment)
    ours = []
    bare = []
    for _ in range(_RUNS):
        ours.append(milliseconds(command, scratch.environment))
        for _ in range(_BARE_RUNS):
            bare.append(milliseconds([sys.executable, "-c", "pass"], scratch.environment))
    return Figure(measure, ours, bare)


def _measure_repeats(scratch: Scratch) -> Figure:
    """The worst case for grouping: every lesson resembles every other."""
    journal = scratch.folder / "repeats" / "lessons.md"
    journal.parent.mkdir()
    journal.write_text("".join(map(_REPEAT.format, range(_REPEATS))), "utf-8")
    command = [scratch.ct_tui[0], "-C", str(journal.parent), "check", "--json"]
    return Figure(Measure(f"`check` on {_REPEATS:,} repeats, no cache"), [milliseconds(command, scratch.environment)])


def _measure_card(scratch: Scratch, ref: str) -> Figure:
    """`show` as a person sees it, which also looks for the lesson in the other known projects."""
    command = [*scratch.ct_tui, "show", ref]
    environment = scratch.knowing(PROJECTS)
    milliseconds(command, environment)
    return Figure(Measure(f"`show` as text, knowing {PROJECTS} projects"), [milliseconds(command, environment)])


def measure_commands(scratch: Scratch) -> Iterator[Figure]:
    """Leaves the cache full."""
    yield _against_python(scratch, _QUICK._replace(name="`status`"), ["status", "--json"])
    yield _against_python(scratch, _QUICK._replace(name="`remind`"), ["remind", "--hook"])
    shutil.rmtree(scratch.cache, ignore_errors=True)
    uncached = milliseconds([*scratch.ct_tui, "check", "--json"], scratch.environment)
    draft = max(scratch.learnings.parent.glob("T*.md" if scratch.is_ct else "../docs/solutions/*/*.md"))
    sentence = draft.read_text("utf-8").splitlines()[-1].removeprefix("- ")
    ref = "L100" if scratch.is_ct else "note100"
    asked = {
        "`match` on a file": ["match", str(draft)],
        "`match` on a sentence": ["match", sentence],
        "`check`": ["check"],
        "`evolve`": ["evolve"],
        "`show`": ["show", ref],
    }
    for name, arguments in asked.items():
        yield _against_python(scratch, _ANALYSING._replace(name=name), [*arguments, "--json"])
    yield _measure_card(scratch, ref)
    yield Figure(Measure("`check`, no cache"), [uncached])
    yield _measure_repeats(scratch)
    yield measure_resolve(scratch)

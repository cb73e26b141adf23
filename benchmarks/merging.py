"""`resolve`, on the main file after two branches appended to it."""

import subprocess
from pathlib import Path

from benchmarks.figures import Figure, Measure
from benchmarks.scratch import Scratch, milliseconds

_LESSON = "\n### L{0}: Batch the writes of queue {0}\n- **Action**: Insert its rows in one transaction.\n"
_JOURNAL_LESSON = "\n## 2026-09-01 - Batch the writes of queue {0}\n**Action:** Insert its rows in one transaction.\n"


def make_conflict(scratch: Scratch) -> Path:
    """A repository with only the main file, in conflict. Returns its root."""
    root = scratch.folder / "merging"
    path = root / scratch.learnings.relative_to(scratch.folder / "project")
    path.parent.mkdir(parents=True)
    base = scratch.learnings.read_text("utf-8")
    lesson = _LESSON if scratch.is_ct else _JOURNAL_LESSON

    def git(*arguments: str, check: bool = True) -> None:
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        subprocess.run(command, cwd=root, env=scratch.environment, capture_output=True, check=check)

    def commit(text: str) -> None:
        path.write_text(text, "utf-8")
        git("add", "-A")
        git("commit", "-m", "Learn")

    git("init", "-b", "main")
    commit(base)
    git("checkout", "-b", "topic")
    commit(base + lesson.format(9001))
    git("checkout", "main")
    commit(base + lesson.format(9002))
    git("merge", "topic", check=False)
    return root


def measure_resolve(scratch: Scratch) -> Figure:
    command = [scratch.ct_tui[0], "-C", str(make_conflict(scratch)), "resolve", "--yes", "--json"]
    measure = Measure("`resolve` on a conflict in the main file", targets=(2000, 2000))
    return Figure(measure, [milliseconds(command, scratch.environment)])

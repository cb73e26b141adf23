"""A generated project with a home of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.generate import generate, generate_stores
from benchmarks.terminal import Terminal

PROJECTS = 50
# ct-tui reads an order again until it is 2.5 seconds old.
_SETTLING_SECONDS = 3


def milliseconds(command: list[str], environment: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


class Scratch:
    def __init__(self, folder: Path, scale: int, is_ct: bool) -> None:
        self.folder = folder
        self.scale = scale
        self.is_ct = is_ct
        self.learnings = (generate if is_ct else generate_stores)(folder / "project", scale)
        self.ct_tui = [str(Path(sys.executable).with_name("ct-tui")), "-C", str(folder / "project")]
        names = ("HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "CT_TUI_STATE_DIR", "CT_TUI_CACHE_DIR")
        home = {name: str(folder / name) for name in names}
        self.cache = Path(home["CT_TUI_CACHE_DIR"])
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "TERM": "xterm-256color", **home}
        os.sync()
        time.sleep(_SETTLING_SECONDS)

    def python(self, program: str, *arguments: str) -> Terminal:
        return Terminal([sys.executable, "-c", program, *arguments], self.environment)

    def knowing(self, count: int) -> dict[str, str]:
        """The environment of a home that knows this project first, among as many in all."""
        home = self.folder / f"knowing-{count}"
        environment = self.environment | {name: str(home / name) for name in ("CLAUDE_CONFIG_DIR", "CT_TUI_STATE_DIR")}
        if not home.exists():
            self._add_projects(home, count, environment)
        return environment

    def _add_projects(self, home: Path, count: int, environment: dict[str, str]) -> None:
        home.mkdir()
        others = [home / f"other-{number}" for number in range(1, count)]
        for other in others:
            lessons = other / self.learnings.relative_to(self.folder / "project")
            lessons.parent.mkdir(parents=True)
            shutil.copy(self.learnings, lessons)
        projects = [self.folder / "project", *others]
        # CT's registry lists them as they were added, and ours has the latest first.
        for project in projects if self.is_ct else reversed(projects):
            command = [self.ct_tui[0], "-C", str(self.folder), "projects", "add", str(project), "--yes"]
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        time.sleep(_SETTLING_SECONDS)

    def dashboard(self) -> Terminal:
        return Terminal(self.ct_tui, self.environment)

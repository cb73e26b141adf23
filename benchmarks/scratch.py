"""A generated project with a home of its own."""

import os
import sys
import time
from pathlib import Path

from benchmarks.generate import generate, generate_stores
from benchmarks.terminal import Terminal

# ct-tui reads a file again for as long as it is this young.
_SETTLING_SECONDS = 2.5


class Scratch:
    def __init__(self, folder: Path, scale: int, is_ct: bool) -> None:
        self.folder, self.scale, self.is_ct = folder, scale, is_ct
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

    def dashboard(self) -> Terminal:
        return Terminal(self.ct_tui, self.environment)

"""Make everything in docs/images from this checkout's `ct-tui demo`: the READMEs' recordings and the still pictures.

tmux presses the keys and shows the captions, and a real terminal draws them on a virtual screen. Each frame is a
photograph of that screen, held long enough to read, so a recording says nothing about speed. The script fails if a
recording is too long or too large, or if a step's words never appear: it then prints the screen that it saw instead.

It needs Linux. On Debian, from the top of the checkout:

    sudo apt install tmux xvfb xfce4-terminal fonts-dejavu-core fonts-noto-cjk fonts-noto-color-emoji
    .venv/bin/pip install -e . pillow pyvirtualdisplay
    .venv/bin/python docs/record.py
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from pyvirtualdisplay.smartdisplay import SmartDisplay

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
MOST_SECONDS = 20
MOST_BYTES = 1_000_000
PATIENCE_SECONDS = 30
# A cell of the first font is 9 pixels wide, so 100 columns fill a README's page without being scaled.
# The second font is named because the default one may draw Chinese characters in their Japanese shapes.
TERMINAL_SETTINGS = "[Configuration]\nFontName=DejaVu Sans Mono,Noto Sans CJK TC 11\nColorBackground=#15161a\n"


@dataclass
class Step:
    """Keys to press, by tmux's names, and the words that are on the screen once they have worked.

    A recording holds that screen for `seconds`, above `caption`. A step without a caption keeps the last one,
    and one without seconds is not shown.
    """

    keys: list[str]
    words: str
    seconds: float = 0
    caption: str = ""


def key(name: str) -> str:
    """A key's name as a caption shows it, in tmux's markup."""
    return f"#[reverse] {name} #[noreverse] "


def shortening_another(ready: str, ticked: str, done: str) -> list[Step]:
    """Steps before the recording. A file's first story also brings a note, which would hide a lesson's usual saving."""
    rule = "Store an idempotency key before a money call."
    return [
        Step([], ready),
        Step(["/", "P1", "Enter", "C", "C-l", rule, "Tab", "Tab", "Tab", "Space"], ticked),
        Step(["Enter"], done),
        Step(["Escape"], ready),
    ]


RECORDINGS = {
    "en": [
        *shortening_another("Press 2", "[✓] Archive", "Shortened"),
        Step([], "Press 2", 1.5, "Your agents wrote these lessons. Are they right?"),
        Step(["2"], "· P8 ─", 3.5, key("2") + "Read each beside its evidence. This one made a storm day worse."),
        Step(["x"], "Rejected", 1.8, key("x") + "Reject it, and the next card opens."),
        Step(["Down", "Down"], "· P19 ─", 2.2, key("↓") + "The evidence bears this one out."),
        Step(["c"], "Confirmed", 1.6, key("c") + "Confirm it."),
        Step(["u"], "Undid", 1.6, key("u") + "Any decision can be undone."),
        Step(["C"], "Archive the story", 1.0, key("C") + "Say it in your own words instead."),
        Step(["C-l"], "Type the rul"),
        Step(["Alert when "], "Alert when", 0.3),
        Step(["memory rises "], "when memory rises", 0.3),
        Step(["three days "], "memory rises three days", 0.3),
        Step(["in a row."], "in a row.", 0.9),
        Step(["Tab", "Tab", "Tab", "Space"], "[✓] Archive", 1.6, key("tab") + key("space") + "Archive its story."),
        Step(
            ["Enter"],
            "Shortened",
            3.2,
            key("enter") + "Your rule stays, the story moves out, and every start costs fewer tokens.",
        ),
    ],
    "zh-TW": [
        *shortening_another("按 2", "[✓] 封存", "已精簡"),
        Step([], "按 2", 1.5, "代理寫下了這些教訓，但它們對嗎？"),
        Step(["2"], "· P8 ─", 3.5, key("2") + "對照證據逐條看。這一條讓停航的船班顯示為準點。"),
        Step(["x"], "已否決", 1.8, key("x") + "否決它，下一張會自動打開。"),
        Step(["End", *["Up"] * 7], "· L005 ─", 2.2, key("end") + key("↑") + "這一條有證據支持。"),
        Step(["c"], "已確認", 1.6, key("c") + "確認它。"),
        Step(["u"], "已復原", 1.6, key("u") + "每個決定都能復原。"),
        Step(["C"], "封存故事", 1.0, key("C") + "改用自己的話來說。"),
        Step(["C-l"], "輸入規則"),
        Step(["船一離港"], "船一離港", 0.3),
        Step(["就凍結名冊，"], "就凍結名冊，", 0.3),
        Step(["更正"], "名冊，更正", 0.3),
        Step(["只能附加。"], "只能附加。", 0.9),
        Step(["Tab", "Tab", "Tab", "Space"], "[✓] 封存", 1.6, key("tab") + key("space") + "封存它的故事。"),
        Step(["Enter"], "已精簡", 3.2, key("enter") + "規則留下，故事移走，每次啟動都少花 token。"),
    ],
}

# Each still picture is the screen after its last step.
STILLS = {
    "review.png": [Step([], "Press 2"), Step(["2"], "· P8 ─")],
    "compare.png": [Step([], "Press 2"), Step(["2"], "· P8 ─"), Step(["Down", "Down", "m"], "Both hold")],
    "pipeline.png": [Step([], "Press 2"), Step(["t", "3"], "next steps")],
    "other-agents.png": [
        Step([], "Press 2"),
        Step(["O"], "berth-map"),
        Step([*["Down"] * 5, "Enter"], "who reads them"),
    ],
}


class Terminal:
    """A tmux session, and the virtual screen on which a terminal shows it."""

    def __init__(self, screen: SmartDisplay, home: Path) -> None:
        self.screen = screen
        self.tmux_command = ["tmux", "-u", "-T", "RGB", "-f", os.devnull, "-S", str(home / "tmux")]
        self.environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": screen.new_display_var,
            "LANG": "C.UTF-8",
            "COLORTERM": "truecolor",
            "HOME": str(home),
            "CLAUDE_CONFIG_DIR": str(home / "claude"),
            "CODEX_HOME": str(home / "codex"),
            "CT_TUI_STATE_DIR": str(home / "state"),
            "CT_TUI_CACHE_DIR": str(home / "cache"),
        }

    def tmux(self, *arguments: str) -> str:
        command = [*self.tmux_command, *arguments]
        return subprocess.check_output(command, cwd=ROOT, env=self.environment, encoding="utf-8")

    def wait_for(self, words: str, *question: str) -> None:
        """Ask tmux `question` until its answer holds `words`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while words not in self.tmux(*question):
            if time.monotonic() > deadline:
                sys.exit(f"Waited in vain for “{words}” in:\n{self.tmux(*question)}")
            time.sleep(0.1)

    def play(self, step: Step) -> Image.Image:
        """Take the step, and photograph the screen once it has stopped changing."""
        self.tmux("send-keys", *step.keys)
        self.wait_for(step.words, "capture-pane", "-p")
        if step.caption:
            self.tmux("set", "status-format[0]", f"#[align=centre]{step.caption}")
        earlier = None
        while True:
            # waitgrab pauses before it looks.
            picture: Image.Image = self.screen.waitgrab(timeout=PATIENCE_SECONDS)
            if picture == earlier:
                return picture
            earlier = picture


@contextmanager
def demo(language: str, columns: int, rows: int, captions: bool) -> Iterator[Terminal]:
    """A terminal in which `ct-tui demo` runs, with a home folder of its own."""
    with tempfile.TemporaryDirectory() as scratch, SmartDisplay(size=(1280, 800), manage_global_env=False) as screen:
        settings = Path(scratch, ".config/xfce4/terminal/terminalrc")
        settings.parent.mkdir(parents=True)
        settings.write_text(TERMINAL_SETTINGS, "utf-8")
        terminal = Terminal(screen, Path(scratch))
        terminal.tmux("new-session", "-d", sys.executable, "-m", "ct_tui", "demo", "--lang", language)
        terminal.tmux("set", "status", "on" if captions else "off")
        terminal.tmux("set", "status-style", "bg=#f2d479,fg=#15161a,bold")
        bare = ["--disable-server", "--hide-menubar", "--hide-toolbar", "--hide-scrollbar", "--hide-borders"]
        command = ["xfce4-terminal", *bare, f"--geometry={columns}x{rows}", "-x", *terminal.tmux_command, "attach"]
        with subprocess.Popen(command, env=terminal.environment, stderr=subprocess.DEVNULL):
            try:
                terminal.wait_for(f"{columns}x{rows}", "list-clients")
                yield terminal
            finally:
                terminal.tmux("kill-server")


def record(name: str, language: str, steps: list[Step]) -> None:
    seconds = sum(step.seconds for step in steps)
    if seconds > MOST_SECONDS:
        sys.exit(f"{name} would last {seconds:.1f} seconds, and {MOST_SECONDS} is the most.")
    with demo(language, columns=100, rows=28, captions=True) as terminal:
        pictures = [terminal.play(step) for step in steps]
    frames = [picture for picture, step in zip(pictures, steps, strict=True) if step.seconds]
    milliseconds = [round(step.seconds * 1000) for step in steps if step.seconds]
    frames[0].save(IMAGES / name, save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)
    size = (IMAGES / name).stat().st_size
    if size >= MOST_BYTES:
        sys.exit(f"{name} has {size:,} bytes, and must stay under {MOST_BYTES:,}.")
    print(f"{name}: {seconds:.1f} seconds, {size:,} bytes")


def photograph(name: str, steps: list[Step]) -> None:
    with demo("en", columns=120, rows=34, captions=False) as terminal:
        pictures = [terminal.play(step) for step in steps]
    pictures[-1].save(IMAGES / name, optimize=True)
    print(name)


def main() -> None:
    for language, steps in RECORDINGS.items():
        record(f"review-{language}.gif", language, steps)
    for name, steps in STILLS.items():
        photograph(name, steps)


if __name__ == "__main__":
    main()

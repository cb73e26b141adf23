"""Text that a person writes outside ct-tui: in their editor, or on standard input."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path, PureWindowsPath

from ct_tui.disk.reading import cause_of, decode, read_text
from ct_tui.model.errors import FileError, UsageError

_GOTO = ("code", "code-insiders", "codium", "cursor", "windsurf")
_COLON = ("subl", "zed", "hx")


def editor_command(path: Path, line: int, windows: bool = os.name == "nt") -> list[str]:
    """The command that opens a file at a line in the person's editor."""
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting and not windows:
        raise UsageError("no-editor")
    try:
        words = [setting] if os.path.isfile(setting) else shlex.split(setting or "notepad", posix=not windows)
    except ValueError as error:
        raise UsageError("editor-not-found", editor=setting) from error
    words = [word.strip('"') for word in words]
    program = shutil.which(words[0])
    if not program:
        raise UsageError("editor-not-found", editor=words[0])
    editor = PureWindowsPath(words[0]).stem.lower()
    return [program, *words[1:], *_place_arguments(editor, path, line)]


def _place_arguments(editor: str, path: Path, line: int) -> list[str]:
    if editor in _GOTO:
        return ["--goto", f"{path}:{line}"]
    if editor in _COLON:
        return [f"{path}:{line}"]
    if editor == "notepad":
        return [str(path)]
    if editor == "notepad++":
        return [f"-n{line}", str(path)]
    return [f"+{line}", str(path)]


def run_editor(command: list[str]) -> None:
    try:
        subprocess.run(command, check=False)
    except OSError as error:
        raise FileError("editor-failed", editor=command[0], cause=cause_of(error)) from error


def edited_copy(text: str) -> str:
    """The text as the person's editor leaves it."""
    with tempfile.TemporaryDirectory(prefix="ct-tui-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "preview.md"
        path.write_bytes(text.encode())
        run_editor(editor_command(path, 1))
        return (read_text(path) or "").removeprefix("\ufeff")


def piped_text() -> str:
    return decode("stdin", sys.stdin.buffer.read()).removeprefix("\ufeff")

"""Print for any terminal, pipe or code page."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from ct_tui.cli.progress import PROGRESS
from ct_tui.present.lines import Line, harmless

SCHEMA = 1
_PIPED_WIDTH = 100
_STYLES = {
    "strong": "bold",
    "title": "bold",
    "heading": "bold underline",
    "muted": "dim",
    "unrated": "dim",
    **dict.fromkeys(("label", "ref", "accent", "chart"), "cyan"),
    **dict.fromkeys(("good", "added", "reliable"), "green"),
    **dict.fromkeys(("warn", "tentative"), "yellow"),
    **dict.fromkeys(("bad", "removed"), "red"),
    **dict.fromkeys(("code", "rule"), "magenta"),
    "observed": "blue",
}


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe would get the ANSI code page, but whoever reads it, the tower above all, expects UTF-8.
            unless_chosen = None if stream.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
            stream.reconfigure(encoding=unless_chosen, errors="replace")


def _columns() -> int | None:
    """The terminal's width, or None if the output is no terminal.

    Windows' `NUL` says that it is one, but has no size.
    """
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns if sys.stdout.isatty() else None
    except OSError:
        return None


def width() -> int:
    return min(_columns() or _PIPED_WIDTH, 140)


def _write(texts: Iterable[str], stream: TextIO) -> None:
    rows = list(texts)  # working them out may be what takes the time
    PROGRESS.pause()
    try:
        stream.writelines(rows)
        stream.flush()
    except OSError as error:
        # EINVAL is how Windows reports a pipe whose reader has gone.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        discard(stream)
    if stream is sys.stderr:
        PROGRESS.resume()


def discard(stream: TextIO) -> None:
    """Send the rest nowhere, once the reader has gone. The command goes on, and ends with its own exit code."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(values: dict[str, object]) -> None:
    is_unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps({"schema": SCHEMA} | values, ensure_ascii=not is_unicode, default=str)
    # Control characters could drive a terminal, and a lone surrogate cannot be encoded.
    escaped = re.sub("[\x7f-\x9f\ud800-\udfff]", lambda match: f"\\u{ord(match[0]):04x}", text)
    _write([escaped, "\n"], sys.stdout)


def print_text(*rows: str, file: TextIO | None = None) -> None:
    _write(["\n".join(map(harmless, rows)), "\n"], file or sys.stdout)


def warn(*rows: str) -> None:
    print_text(*rows, file=sys.stderr)


def print_lines(lines: Iterable[Line]) -> None:
    """Print lines: styled and wrapped on a terminal, plain and whole into a pipe."""
    if _columns() is None:
        _write((f"{line.plain.rstrip()}\n" for line in lines), sys.stdout)
        return
    from rich.console import Console
    from rich.text import Text

    from ct_tui.present.layout import wrapped

    console = Console(highlight=False, soft_wrap=True)
    rows = list(wrapped(lines, width()))
    PROGRESS.pause()
    for row in rows:
        text = Text.assemble(*((span.text, _STYLES.get(span.style, "")) for span in row))
        text.rstrip()
        console.print(text)


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and _columns() is not None


def ask(prompt: str) -> str:
    PROGRESS.end()
    try:
        return input(f"{harmless(prompt)} ").strip()
    except EOFError:
        return ""


def agrees(prompt: str) -> bool:
    return is_yes(ask(prompt))


def is_yes(typed: str) -> bool:
    return typed.lower() in ("y", "yes", "ｙ", "是")

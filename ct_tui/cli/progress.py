"""A spinner on the terminal for a command that takes a while. Whatever prints or asks stops it first."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import Timer

    from rich.live import Live

_QUIET_SECONDS = 1.0


class Progress:
    def __init__(self) -> None:
        self._text: Callable[[], str] | None = None
        self._timer: Timer | None = None
        self._live: Live | None = None

    def begin(self, text: Callable[[], str]) -> None:
        self._text = text if sys.stderr.isatty() else None
        self.resume()

    def resume(self) -> None:
        if self._text:
            from threading import Timer

            self._timer = Timer(_QUIET_SECONDS, self._show, [self._text])
            self._timer.daemon = True
            self._timer.start()

    def _show(self, text: Callable[[], str]) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner

        spinner = Spinner("line", text())
        console = Console(stderr=True)
        self._live = Live(spinner, console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
        self._live.start(refresh=True)

    def pause(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._live:
            self._live.stop()
        self._timer = self._live = None

    def end(self) -> None:
        self.pause()
        self._text = None


PROGRESS = Progress()

"""The threads that keep reading, writing and analysis off the screen's."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread
from typing import TypeVar

from ct_tui.model.pace import give_way

T = TypeVar("T")

_KEY_SECONDS = 0.15  # enough to save a decision and paint it

# Python waits for this thread at exit, so a decision that is under way is saved.
_SERIAL = ThreadPoolExecutor(1, "ct-tui-files")


def in_turn(work: Callable[[], T]) -> asyncio.Future[T]:
    """Run work on the one thread that reads and writes the learnings, after all that was asked for earlier."""
    return asyncio.wrap_future(_SERIAL.submit(work))


def aside(work: Callable[[], T]) -> asyncio.Future[T]:
    """Run slow work on a daemon thread: Textual's thread workers would make quitting wait for it."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True, name="ct-tui-analysis").start()
    return asyncio.wrap_future(future)


class Background:
    """Runs the analysis and other long work, which stands still for a moment after each key."""

    def __init__(self) -> None:
        self._resumes_at = 0.0

    def note_key(self) -> None:
        self._resumes_at = time.monotonic() + _KEY_SECONDS

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        def giving_way() -> T:
            give_way.set(self._wait)
            return work()

        return aside(giving_way)

    def _wait(self) -> None:
        while True:
            rest = self._resumes_at - time.monotonic()
            if rest <= 0:
                return
            time.sleep(rest)

"""The threads that keep reading, writing and analysis off the screen's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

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

"""Lets long work in the background give way to the person, since both share one interpreter."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# A background thread sets this to a function that returns once the thread may go on. No other thread ever waits.
give_way: ContextVar[Callable[[], None] | None] = ContextVar("give_way", default=None)


def paced(steps: Iterable[T]) -> Iterator[T]:
    """The steps of a loop that grows with the project. A background thread gives way before each."""
    wait = give_way.get()
    for step in steps:
        if wait:
            wait()
        yield step

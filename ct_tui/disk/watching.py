"""Say when the files may have changed."""

import asyncio
import os
import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import aclosing, suppress
from pathlib import Path

POLL_SECONDS = 2.0
_POLLS_PER_ORDER_CHECK = 5
_SECONDS_PER_FILE = 0.01
_SECONDS_PER_ORDER = 0.005  # some hundreds of times what it costs to check one


def _watchable(roots: Sequence[Path | str], lessons: Path | None = None) -> dict[str, int]:
    """Resolved folders, each with its inode: a watched file or a re-created folder would go silent."""
    linked = [Path(os.path.realpath(lessons)).parent] if lessons and lessons.is_symlink() else []
    found = {}
    for place in map(os.path.realpath, [*roots, *linked]):
        with suppress(OSError):
            found[place] = os.stat(place).st_ino
    return found


class OrderSchedule:
    """When to check the work orders on a drive that sends no events: the more there are, the more seldom."""

    def __init__(self, folder: Path) -> None:
        counts = {place: len(files) for place, _, files in os.walk(folder)} or {str(folder): 0}
        self._folders = list(counts)
        self._interval = max(POLL_SECONDS * _POLLS_PER_ORDER_CHECK, sum(counts.values()) * _SECONDS_PER_ORDER)
        self._checked_at = time.monotonic()
        self._stamps = self._folder_stamps()

    def is_due(self) -> bool:
        """Whether to check the orders now: at once if a file came or went, and otherwise when the interval is up."""
        stamps = self._folder_stamps()
        if stamps == self._stamps and time.monotonic() - self._checked_at < self._interval:
            return False
        self._checked_at = time.monotonic()
        self._stamps = stamps
        return True

    def note_event(self) -> None:
        self._stamps = self._folder_stamps()

    def _folder_stamps(self) -> dict[str, int]:
        stamps = {}
        for folder in self._folders:
            with suppress(OSError):
                stamps[folder] = os.stat(folder).st_mtime_ns
        return stamps


def _concerns_orders(path: str, lessons: Path) -> bool:
    name = os.path.basename(path)
    return name != lessons.name and ".ct-tui." not in name


async def until_cancelled(*watchers: Callable[[asyncio.Event], Coroutine[object, object, None]]) -> None:
    """Run these, and stop them at once when cancelled. `awatch` would otherwise hold up quitting until its timeout."""
    stop = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        for watcher in watchers:
            group.create_task(watcher(stop))
        try:
            await stop.wait()
        finally:
            stop.set()


async def watch(
    roots: Sequence[Path],
    lessons: Path,
    orders: Path,
    files: Callable[[], int],
    changed: Callable[[bool], None],
    stop: asyncio.Event,
) -> None:
    """Call `changed` on a file event and every few seconds, saying whether the work orders need a look as well.

    The more `files` there are to look at, the longer those seconds.
    """
    from watchfiles import awatch

    schedule = await asyncio.to_thread(OrderSchedule, orders)
    while not stop.is_set():
        folders = _watchable(roots, lessons)
        pause = max(POLL_SECONDS, files() * _SECONDS_PER_FILE)
        # Without folders or spare inotify watches, the poll below carries on alone.
        with suppress(OSError, RuntimeError):
            if folders:
                timeout = int(pause * 1000)
                events = awatch(
                    *folders,
                    watch_filter=None,
                    debounce=200,
                    step=50,
                    rust_timeout=timeout,
                    yield_on_timeout=True,
                    stop_event=stop,
                )
                async with aclosing(events):
                    async for changes in events:
                        if changes:
                            schedule.note_event()
                        changed(any(_concerns_orders(path, lessons) for _, path in changes) or schedule.is_due())
                        if _watchable(roots, lessons) != folders or any(path in folders for _, path in changes):
                            break
                changed(True)
                await asyncio.sleep(0.05)
                continue
        changed(schedule.is_due())
        await asyncio.sleep(pause)


async def watch_files(
    files: Callable[[], Iterable[Path]], changed: Callable[[bool], None], stop: asyncio.Event
) -> None:
    """Call `changed` on an event for Markdown beside any of these files. One may lie in the root of a large project."""
    from watchfiles import awatch

    def folders() -> dict[str, int]:
        return _watchable(list({str(path).rpartition(os.sep)[0] for path in files()}))

    while not stop.is_set():
        with suppress(OSError, RuntimeError):  # the other watcher's poll notices every change in the end
            if watched := folders():
                timeout = int(POLL_SECONDS * 1000)
                events = awatch(
                    *watched,
                    watch_filter=None,
                    recursive=False,
                    yield_on_timeout=True,
                    debounce=200,
                    step=50,
                    rust_timeout=timeout,
                    stop_event=stop,
                )
                async with aclosing(events):
                    async for changes in events:
                        if any(path.lower().endswith(".md") for _, path in changes):
                            changed(False)
                        if folders() != watched:
                            break
                continue
        await asyncio.sleep(POLL_SECONDS)

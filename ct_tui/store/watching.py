"""Say when the files may have changed."""

import asyncio
import os
from collections.abc import Callable
from contextlib import aclosing, suppress
from pathlib import Path

from ct_tui.model.snapshot import Roots

POLL_SECONDS = 2.0


def _watchable(roots: Roots) -> dict[str, int]:
    """Resolved folders, each with its inode: a watched file or a re-created folder would go silent."""
    places = (roots.folder, roots.global_dir, Path(os.path.realpath(roots.learnings)).parent)
    found = {}
    for place in map(os.path.realpath, places[: 3 if roots.learnings.is_symlink() else 2]):
        with suppress(OSError):
            found[place] = os.stat(place).st_ino
    return found


async def watch(roots: Roots, changed: Callable[[bool], None]) -> None:
    """Call `changed(True)` on a file event and `changed(False)` every few seconds, for drives that send no events."""
    from watchfiles import awatch

    while True:
        folders = _watchable(roots)
        # Without folders or spare inotify watches, the poll below carries on alone.
        with suppress(OSError, RuntimeError):
            if folders:
                timeout = int(POLL_SECONDS * 1000)
                events = awatch(
                    *folders, watch_filter=None, debounce=200, step=50, rust_timeout=timeout, yield_on_timeout=True
                )
                async with aclosing(events):
                    async for changes in events:
                        changed(bool(changes))
                        if _watchable(roots) != folders or any(path in folders for _, path in changes):
                            break
                changed(True)
                await asyncio.sleep(0.05)
                continue
        changed(False)
        await asyncio.sleep(POLL_SECONDS)

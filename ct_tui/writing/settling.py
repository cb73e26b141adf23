"""Tell a file that someone is in the middle of saving from one that really is that short."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.clock import Clock
from ct_tui.model.snapshot import Document

SAVE_SECONDS = 2.5  # how long a writer may pause between truncating a file and finishing it
MOMENT = 0.02
_LONGEST_LINE = 200

Stamp = tuple[int, int, int]


def stamp_of(status: os.stat_result | None) -> Stamp | None:
    """What tells one version of a file from another. Unlike a signature, a stamp survives a link or a rename."""
    return (status.st_mtime_ns, status.st_size, status.st_ino) if status else None


class Ending(NamedTuple):
    """How a whole file ended."""

    size: int = 0
    heading: str = ""  # of its last entry, as far as the id
    last_line: str = ""

    @staticmethod
    def of(document: Document, size: int) -> "Ending":
        heading = ""
        if document.entries and document.entries[-1].text.startswith("##"):
            last = document.entries[-1]
            heading_line = last.text.partition("\n")[0]
            before, entry_id, _ = heading_line.partition(last.id)
            heading = (before + entry_id).rstrip()
        end = document.text[-_LONGEST_LINE:].rstrip()
        last_line = end.rpartition("\n")[2].strip()
        return Ending(size, heading, last_line)

    def is_cut_short(self, data: bytes) -> bool:
        """Whether these bytes look like only the first part of the file that ended this way."""
        end = data[-8 * _LONGEST_LINE :].decode(errors="replace")
        # Empty, or stopped inside a character, as after two of the three bytes of `設`.
        if not data or end.endswith("\ufffd"):
            return True
        # Stopped before the last entry's heading, such as `### L-012`.
        if data.rfind(self.heading.encode(errors="ignore")) < 0:
            return True
        # Stopped inside the last entry, as at `Run the` where the last line was `Run the tests.`
        return len(data) < self.size and not end.rstrip().endswith(self.last_line)


class Recalled(NamedTuple):
    """A file as any ct-tui last wrote it."""

    stamp: Stamp | None
    ending: Ending


class SaveDetector:
    """Remembers how each file ended when it was last whole."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.recall: Callable[[Path], Recalled | None] = lambda path: None
        self._endings: dict[Path, Ending] = {}
        self._vetted: set[Path] = set()
        self._suspects: dict[Path, tuple[float, int]] = {}

    def saw_whole(self, path: Path, ending: Ending | None, vetted: bool) -> None:
        """Note how a whole file ends. Unless `vetted`, it may be half written, so our last write counts beside it."""
        self._endings.pop(path, None)
        if ending:
            self._endings[path] = ending
        if vetted:
            self._vetted.add(path)

    def is_ours(self, path: Path, status: os.stat_result | None) -> bool:
        recalled = self.recall(path)
        return recalled is not None and recalled.stamp == stamp_of(status)

    def is_cut_short(self, path: Path, data: bytes | None) -> bool:
        endings = [self._endings[path]] if path in self._endings else []
        if path not in self._vetted:
            recalled = self.recall(path)
            if recalled and recalled.stamp:
                endings.append(recalled.ending)
        if data is None:
            return any(ending.size for ending in endings)  # some editors move the old file away first
        return any(ending.is_cut_short(data) for ending in endings or [Ending()])

    def is_being_saved(self, path: Path, data: bytes | None, status: os.stat_result | None) -> bool:
        """Whether another program has just left the file cut short, and may still finish it."""
        if self.age_of(path, status) >= SAVE_SECONDS or not self.is_cut_short(path, data) or self.is_ours(path, status):
            self._suspects.pop(path, None)
            return False
        # Timed by our own clock too: a network drive's may be ahead, and a writer that only appends never stops.
        now = self._clock.monotonic()
        size = len(data or b"")
        since, last_size = self._suspects.get(path, (now, 0))
        if size < last_size:  # another save has begun
            since = now
        self._suspects[path] = (since, size)
        return now - since < SAVE_SECONDS

    def age_of(self, path: Path, status: os.stat_result | None) -> float:
        """Seconds since the file was touched, or its folder if there is no file."""
        with suppress(OSError):
            return self._clock.time() - (status or path.parent.stat()).st_mtime
        return SAVE_SECONDS

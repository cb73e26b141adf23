"""The time, and waiting for it to pass."""

import time
from datetime import date, datetime


class Clock:
    """The real clock. Whatever waits for another program's save is given a clock, so that a test can skip the wait."""

    def time(self) -> float:
        """Seconds, comparable with a file's modification time."""
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.time()).astimezone()

    def today(self) -> date:
        return self.now().date()

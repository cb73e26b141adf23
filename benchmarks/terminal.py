"""A program in a pseudo-terminal, timed from outside. Linux only: memory and CPU come from /proc."""

import fcntl
import math
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path
from typing import Self

COLUMNS, ROWS = 120, 36
_PATIENCE = 60


class Terminal:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        self._started = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=environment)
        os.close(child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._screen)

    def _read(self, timeout: float) -> bytes:
        return os.read(self._screen, 1 << 16) if select.select([self._screen], [], [], timeout)[0] else b""

    def until(self, text: str) -> float:
        """The time at which this text was drawn."""
        seen = b""
        while text.encode() not in seen:
            if not (chunk := self._read(_PATIENCE)):
                raise TimeoutError(text)
            seen = seen[-200:] + chunk
        return time.perf_counter()

    def startup_time(self, text: str) -> float:
        """The milliseconds from the start of the process until this text is drawn."""
        return (self.until(text) - self._started) * 1000

    def until_quiet(self, gap: float = 0.05) -> float:
        """The time of the last output before a pause."""
        last = time.perf_counter()
        while self._read(gap):
            last = time.perf_counter()
        return last

    def press(self, key: str) -> float:
        pressed = time.perf_counter()
        os.write(self._screen, key.encode())
        return pressed

    def repaint_time(self, key: str) -> float:
        """The milliseconds from a key to the last output that it brings."""
        pressed = self.press(key)
        self._read(_PATIENCE)
        return (self.until_quiet() - pressed) * 1000

    def cpu_share(self, seconds: float) -> float:
        before, start = self._cpu_seconds(), time.perf_counter()
        while time.perf_counter() - start < seconds:
            self._read(0.1)
        return (self._cpu_seconds() - before) / (time.perf_counter() - start)

    def until_idle(self, seconds: float = 1.5) -> None:
        """By default for longer than the pause that the dashboard makes before it analyses a change."""
        # In slices, since work that starts near the end of a long wait would hardly move its average.
        slices = math.ceil(seconds / 1.5)
        while any(self.cpu_share(seconds / slices) > 0.1 for _ in range(slices)):
            continue

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self._process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024

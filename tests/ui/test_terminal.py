"""The real command on a pseudo-terminal: it gives the terminal back however it ends."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest
from support import lesson

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals or signals of this kind")

LEAVES = b"\x1b[?1049l"  # the alternate screen


def read_until(terminal, wanted):
    seen, deadline = b"", time.monotonic() + 30
    while wanted not in seen:
        assert time.monotonic() < deadline, seen[-500:]
        seen += os.read(terminal, 1 << 16) if select.select([terminal], [], [], 0.1)[0] else b""


@pytest.fixture
def running(project):
    project.write(lesson("P1", "Mulch"))
    terminal, child = os.openpty()
    command = [sys.executable, "-m", "ct_tui", "-C", str(project.root)]
    # In a session of its own, so that no SIGHUP comes when the terminal closes.
    process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, start_new_session=True)
    os.close(child)
    try:
        read_until(terminal, b"Mulch")
        yield process, terminal
    finally:
        process.kill()
        process.wait()


def test_sigterm(running):
    process, terminal = running
    process.terminate()
    read_until(terminal, LEAVES)
    assert process.wait(30) == 128 + signal.SIGTERM


def test_ctrl_z_and_coming_back(running):
    process, terminal = running
    os.write(terminal, b"\x1a")
    read_until(terminal, LEAVES)
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    process.send_signal(signal.SIGCONT)
    read_until(terminal, b"Mulch")


def test_a_terminal_that_goes_away(running):
    process, terminal = running
    os.close(terminal)
    assert process.wait(30) == 1

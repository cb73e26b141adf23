"""The real command on a pseudo-terminal: it gives the terminal back however it ends."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import lesson

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals or signals of this kind")

LEAVES = b"\x1b[?1049l"  # the alternate screen


def read_until(terminal, wanted):
    seen, deadline = b"", time.monotonic() + 30
    while wanted not in seen:
        assert time.monotonic() < deadline, seen[-500:]
        seen += os.read(terminal, 1 << 16) if select.select([terminal], [], [], 0.1)[0] else b""


@contextmanager
def on_a_terminal(cwd):
    terminal, child = os.openpty()
    command, environment = [sys.executable, "-m", "ct_tui"], os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    # In a session of its own, so that no SIGHUP comes when the terminal closes.
    process = subprocess.Popen(
        command, stdin=child, stdout=child, stderr=child, cwd=cwd, env=environment, start_new_session=True
    )
    os.close(child)
    try:
        yield process, terminal
    finally:
        process.kill()
        process.wait()


@pytest.fixture
def running(project):
    project.write(lesson("P1", "Mulch"))
    with on_a_terminal(project.root) as (process, terminal):
        read_until(terminal, b"Mulch")
        yield process, terminal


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


def test_with_no_project_in_sight_it_offers_a_start_and_writes_nothing(tmp_path):
    (empty := tmp_path / "empty").mkdir()
    with on_a_terminal(cwd=empty) as (process, terminal):
        read_until(terminal, b"Try the demo")
        os.write(terminal, b"q")
        read_until(terminal, LEAVES)
        assert (process.wait(30), list(empty.iterdir())) == (0, [])

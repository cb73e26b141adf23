import os
import subprocess
import sys

import pytest
from support import lesson

from ct_tui.cli import progress
from ct_tui.cli.table import HELP_GROUPS, all_commands


def started(project, *arguments, stdout):
    command = [sys.executable, "-m", "ct_tui", "-C", project.root, *arguments]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE)


@pytest.mark.parametrize("command", ["status", "review"])
def test_output_can_be_thrown_away(project, command):
    project.write(lesson("P1"))
    with open(os.devnull, "wb") as nowhere, started(project, command, stdout=nowhere) as process:
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_may_leave_before_anything_is_printed(project, flags):
    project.write(lesson("P1"))
    with started(project, "list", *flags, stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_slow_command_shows_progress_on_a_terminal_only(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        spinner = progress.Progress()
        spinner.begin(lambda: "Working")
        if spinner._timer:
            spinner._timer.join()
        spinner.end()
        assert ("Working" in capsys.readouterr().err) == is_terminal


def test_the_help_lists_every_command_once():
    assert sorted(" ".join(HELP_GROUPS.values()).split()) == sorted(all_commands())

import os
import subprocess
import sys

import pytest
from support import lesson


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

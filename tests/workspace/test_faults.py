"""An outside write, a crash and a full disk at each step of a one-file and a two-file write."""

import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from support import Project, lesson

from ct_tui import main
from ct_tui.store import swapping

COMMANDS = {
    "one file": ["confirm", "P1"],
    "two files": ["promote", "P1", "--to", "global", "--yes"],
    "a new file": ["promote", "P1", "--to", "playbook", "--prefix", "AB", "--yes"],
}
REPLACE = os.replace
LATE = "### P9: Written by the tower\n"


class Crash(BaseException):
    """Nothing catches this, as nothing catches a power cut."""


def disk_full():
    raise OSError(errno.ENOSPC, "No space left on device")


def crash():
    raise Crash


@pytest.fixture
def at_each_step(tmp_path, monkeypatch):
    """Yields a fresh project, and a function that runs the command with a fault at one more step each time."""

    def steps(command):
        for step in count():
            project = Project(tmp_path / str(step) / "orchard", tmp_path / str(step) / "global")
            project.write(lesson("P1", status="🟢"))
            project.write_global(lesson("GP001", "Oil the shears"))
            calls = count()

            def run(fault, project=project, step=step, calls=calls, lasting=False):
                def faulty(real):
                    def call(*arguments, **options):
                        number = next(calls)
                        if number == step or (lasting and number > step):
                            fault()
                        return real(*arguments, **options)

                    return call

                with monkeypatch.context() as patch:
                    for owner, name in ((os, "fsync"), (os, "replace"), (Path, "open"), (Path, "mkdir")):
                        patch.setattr(owner, name, faulty(getattr(owner, name)))
                    return main(["-C", str(project.root), "--global-dir", str(project.global_dir), *command])

            yield project, run
            if next(calls) <= step:
                assert step > 8
                return

    return steps


def contents(project):
    return {path.name: data for path, data in project.files().items()}


@pytest.fixture(params=COMMANDS)
def command(request):
    return COMMANDS[request.param]


@pytest.fixture
def outcomes(at_each_step, command):
    """The files before the command, and after it has run undisturbed."""
    project, _ = next(at_each_step(command))
    before = contents(project)
    project.run(*command)
    after = contents(project)
    project.run("undo")
    return before, after


@pytest.mark.parametrize("how", ["append", "rewrite", "rename"])
def test_an_outside_write_is_never_lost(at_each_step, command, how):
    for project, run in at_each_step(command):
        written = []

        def tower(project=project, written=written):
            if (
                how == "rename"
                and sys._getframe(2).f_code.co_name == "_replace"
                and sys._getframe(1).f_locals["real"] is REPLACE
            ):
                return  # between our last comparison and our rename: the window that docs/safety.md states
            for path in (project.learnings, project.global_dir / "learnings/patterns.md"):
                with open(path, "rb") as file:
                    text = file.read()
                target = f"{path}.new" if how == "rename" else path
                with open(target, "ab" if how == "append" else "wb") as file:
                    file.write(f"\n{LATE}".encode() if how == "append" else LATE.encode() + b"\n" + text)
                os.rename(target, path)
                written.append(path)

        if how == "rewrite" and os.name != "posix":
            continue
        assert run(tower) == 0
        assert "**Review**" in project.entry("P1")["text"]
        project.run("undo")
        assert [path.read_text("utf-8").count(LATE) for path in written] == [1] * len(written)
        assert project.entry("P1")["text"] == lesson("P1", status="🟢").strip()
        assert len(project.entries()) == 2 + len(written)


@pytest.mark.parametrize("choice", ["--finish", "--undo"])
def test_after_a_crash_recovery_finishes_or_undoes(at_each_step, command, outcomes, choice):
    before, after = outcomes
    offered = 0
    for project, run in at_each_step(command):
        try:
            run(crash, lasting=True)
        except Crash:
            crashed = contents(project)
            assert all(crashed[name] in (before[name], after[name]) for name in before)
            if "interrupted" not in project.run("status").err:
                assert crashed == before
                continue
            offered += 1
            assert contents(project) == crashed
            project.run("recover", choice)
            assert contents(project) == (after if choice == "--finish" else before)
            project.run("undo")
            assert contents(project) == before
    assert offered >= 4


@pytest.mark.parametrize("lasting", [False, True])
def test_a_full_disk_is_a_clear_error_and_loses_nothing(at_each_step, command, outcomes, lasting, capsys):
    before, after = outcomes
    for project, run in at_each_step(command):
        if (code := run(disk_full, lasting=lasting)) == 0:
            assert contents(project) == after
            continue
        message = capsys.readouterr().err
        assert (code, "No space left" in message) == (3, True)
        if "recover" in message:
            project.run("recover", "--undo")
        assert contents(project) == before


@pytest.mark.parametrize(("refusals", "code"), [(2, 0), (99, 3)])
def test_windows_sharing_errors_are_retried_briefly(project, monkeypatch, refusals, code):
    project.write(lesson("P1"))
    replace, tries = os.replace, count()

    def held_by_a_scanner(source, target):
        if Path(target).name == "_learnings.md" and next(tries) < refusals:
            raise PermissionError(13, "The file is being used by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_by_a_scanner)
    monkeypatch.setattr(swapping, "_CAN_HOLD_OPEN", False)
    monkeypatch.delattr(os, "chown", raising=False)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    project.run("confirm", "P1", code=code)
    assert project.entry("P1")["confirmed"] == (code == 0)
    assert list(project.folder.iterdir()) == [project.learnings]


def test_commands_in_separate_processes_lose_none_of_each_others_decisions(project):
    refs = [f"P{number}" for number in range(1, 7)]
    project.write("".join(map(lesson, refs)))

    def confirm(ref):
        return subprocess.run([sys.executable, "-m", "ct_tui", "-C", project.root, "confirm", ref], capture_output=True)

    with ThreadPoolExecutor(len(refs)) as pool:
        assert [done.returncode for done in pool.map(confirm, refs)] == [0] * len(refs)
    assert list(project.entries("is:confirmed")) == refs
    assert len(project.json("log")["operations"]) == len(refs)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot rename over a file that is open")
def test_a_save_in_place_that_starts_just_before_our_rename_keeps_its_text_and_ours(project, monkeypatch):
    text = project.write(lesson("P1") + lesson("P2")).read_bytes() + LATE.encode()
    replace, editors = os.replace, []

    def truncate_first(source, target):
        if Path(target) == project.learnings and not editors:
            file = project.learnings.open("wb")
            editors.append(threading.Timer(0.2, lambda: (file.write(text), file.close())))
            editors[0].start()
        replace(source, target)

    monkeypatch.setattr(os, "replace", truncate_first)
    project.run("confirm", "P1")
    editors[0].join()
    assert {ref: entry["confirmed"] for ref, entry in project.entries().items()} == {
        "P1": True,
        "P2": False,
        "P9": False,
    }

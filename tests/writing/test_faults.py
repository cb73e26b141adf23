"""An outside write, a crash and a full disk at each step of a one-file and a two-file write."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from support import INDEX, Allotment, Project, lesson

from ct_tui import main
from ct_tui.writing import swapping

COMMANDS = {
    "one file": ["confirm", "P1"],
    "two files": ["promote", "P1", "--to", "global", "--yes"],
    "a new file": ["promote", "P1", "--to", "playbook", "--prefix", "AB", "--yes"],
    "archive": ["archive", "--yes"],
    "renumber": ["renumber", "P3#2", "--yes"],
    "publish": ["promote", "P1", "--to", "agents", "--yes"],
    "out of a journal": ["reject", "ERR-01"],
    "out of a memory": ["reject", "ladders"],
    "back into a memory": ["restore", "crates"],
}
REPLACE = os.replace
STEPS = ((os, "fsync"), (os, "link"), (os, "replace"), (swapping, "exchange"), (Path, "open"), (Path, "unlink"))
LESSONS = "## Tactical\n\n" + lesson("P1", status="🟢") + lesson("P2", status="❌") + lesson("P3") + lesson("P3", "Net")
LATE = "### P9: Written by the tower\n"


class Crash(BaseException):
    """Nothing catches this, as nothing catches a power cut."""


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def crash(*_):
    raise Crash


def _is_a_step(fault, name, target):
    """Whether the fault can happen at this call, and could do something there that it cannot at the next."""
    if name == "unlink" and (fault is disk_full or not os.path.lexists(target)):
        return False
    if fault is disk_full:
        return True
    # A save in our state folder changes nothing that is read until its rename, and no other program looks there.
    is_in_state_folder = str(target).startswith(os.environ["CT_TUI_STATE_DIR"])
    return not is_in_state_folder or name == "replace" or (fault is crash and not str(target).endswith(".tmp"))


@pytest.fixture
def at_each_step(tmp_path, monkeypatch):
    """Yields a fresh project, and a function that runs the command with a fault at one more step each time."""

    numbers = count()

    def steps(command):
        for step in count():
            folder = tmp_path / str(next(numbers))
            # In one state folder, each step would list all earlier steps' copies.
            monkeypatch.setenv("CT_TUI_STATE_DIR", str(folder / "state"))
            project = Project(folder / "orchard", folder / "global")
            for path in (project.write(LESSONS), project.write_global(lesson("GP001", "Oil the shears"))):
                os.utime(path, (0, 0))
            if not any(word in " ".join(command) for word in ("P1", "P3", "archive")) or "agents" in command:
                project = _with_other_stores(project)
            if command[0] == "restore":
                project.run("sleep", *command[1:])
            calls = count()

            def run(fault, project=project, step=step, calls=calls, lasting=False):
                def faulty(real, name):
                    def call(*arguments, **options):
                        if not _is_a_step(fault, name, arguments[0]):
                            return real(*arguments, **options)
                        number = next(calls)
                        if number == step or (lasting and number > step):
                            fault(name, *arguments)
                        return real(*arguments, **options)

                    return call

                with monkeypatch.context() as patch:
                    for owner, name in STEPS:
                        patch.setattr(owner, name, faulty(getattr(owner, name), name))
                    return main(["-C", str(project.root), "--global-dir", str(project.global_dir), *command])

            yield project, run
            if next(calls) <= step:
                assert step > 8
                return

    return steps


def _with_other_stores(project):
    project = Allotment(project.root, project.global_dir)
    project.learnings = project.write("### [ERR-01] Hose\nDrain it.\n\n### [ERR-02] Net\nEarly.\n", "lessons.md")
    project.shared = project.write(INDEX + "\n### Oil the shears\nDaily.\n", project.memories() / "MEMORY.md")
    project.write("# Orchard\n", "AGENTS.md")
    return project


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
def test_an_outside_write_is_never_lost(at_each_step, command, outcomes, how):
    before, _ = outcomes
    added = f"\n{LATE}".encode() if how == "append" else f"{LATE}\n".encode()
    for project, run in at_each_step(command):
        written = []

        def tower(step, *paths, project=project, written=written):
            for path in (project.learnings, getattr(project, "shared", project.global_dir / "learnings/patterns.md")):
                with open(path, "rb") as file:
                    text = file.read()
                target = f"{path}.new" if how == "rename" else path
                with open(target, "ab" if how == "append" else "wb") as file:
                    file.write(added if how == "append" else text.replace(b"###", added + b"###", 1))
                if how == "rename":
                    REPLACE(target, path)
                written.append(path.name)

        assert run(tower) == 0
        assert {name: data.replace(added, b"") for name, data in contents(project).items()} != before
        project.run("undo")
        assert [contents(project)[name].count(LATE.encode()) for name in written] == [1] * len(written)
        assert {name: data.replace(added, b"").split() for name, data in contents(project).items()} == {
            name: data.split() for name, data in before.items()
        }


@pytest.mark.parametrize("choice", ["--finish", "--undo"])
def test_after_a_crash_recovery_finishes_or_undoes(at_each_step, command, outcomes, choice):
    before, after = outcomes
    offered = 0
    for project, run in at_each_step(command):
        try:
            run(crash, lasting=True)
        except Crash:
            crashed = contents(project)
            assert all(crashed.get(name) in (before[name], after.get(name)) for name in before)
            if "interrupted" not in project.run("status").err:
                assert crashed == before
                continue
            offered += 1
            assert contents(project) == crashed
            project.run("recover", choice)
            assert contents(project) == (after if choice == "--finish" else before)
            if choice == "--finish":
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
    monkeypatch.setattr(swapping, "exchange", lambda *_: None)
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


@pytest.mark.durable
def test_the_journal_and_the_new_text_reach_the_disk_before_the_rename(five, monkeypatch):
    calls, fsync, replace = [], os.fsync, os.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: (calls.append("synced"), fsync(descriptor)))
    monkeypatch.setattr(os, "replace", lambda old, new: (calls.append(os.path.basename(new)), replace(old, new)))
    monkeypatch.setattr(swapping, "exchange", lambda *_: None)
    five.run("confirm", "P1")
    assert calls[:4] == ["synced", "00000001.pending", "synced", "_learnings.md"]

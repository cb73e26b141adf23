"""`remind` says one line or nothing, writes nothing, and never disturbs the program that runs it."""

import json
import os
import subprocess
import sys

import pytest
from support import FIVE, JOURNAL, commit, files_in, lesson, overwrite

from ct_tui.cli import remind


def counts(project):
    said = project.json("remind")
    return said["waiting"], said["missing"], said["conflicts"]


def spawn(project, *words, stdout=subprocess.PIPE, **variables):
    command = [sys.executable, "-m", "ct_tui", "-C", str(project.root), "remind", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables)


def test_it_counts_the_queue_that_review_opens_on(allotment):
    assert allotment.run("remind") == (0, "ct-tui: 3 lessons wait for review\n", "")
    assert allotment.run("remind", "--lang", "zh-TW").out == "ct-tui：3 條教訓待審核\n"
    assert json.loads(allotment.run("remind", "--hook").out) == {"systemMessage": "ct-tui: 3 lessons wait for review"}
    allotment.run("review", "--finish")
    assert allotment.run("remind") == (0, "", "")
    assert allotment.run("remind", "--hook").out == "{}\n"
    allotment.write(JOURNAL + "\n## 2026-02-01 - Lime the beds\n**Action:** Lime the beds in autumn.\n")
    assert allotment.run("remind").out == "ct-tui: 1 lesson waits for review\n"


def test_it_counts_other_stores_beside_the_towers(project):
    project.write(lesson("P1"))
    project.write(JOURNAL, project.root / ".jules/bolt.md")
    assert counts(project) == (4, 0, 0)


def test_a_journals_confirmed_lessons_are_missed_once(allotment):
    allotment.run("confirm", allotment.ref("cherries"), allotment.ref("hose"), "--yes")
    allotment.write("## 2026-02-01 - Lime the beds\n**Action:** Lime the beds in autumn.\n")
    assert allotment.run("remind").out == "ct-tui: 2 confirmed lessons have gone, 1 lesson waits for review\n"


def test_the_towers_confirmed_lessons_are_missed_and_nothing_is_written(five, tmp_path):
    five.run("confirm", "P1", "P2", "P3", "--yes")
    five.run("reject", "P3")
    overwrite(five, "# Learnings\n")
    before = five.files(), files_in(tmp_path / "state")
    assert counts(five) == (0, 2, 0)
    assert (five.files(), files_in(tmp_path / "state")) == before
    five.run("reapply", "--yes")
    assert counts(five)[1] == 0


def test_a_merge_that_needs_resolve(project, git):
    commit(git)
    git("switch", "-qc", "theirs")
    project.append(lesson("P2", "Stake the saplings"))
    commit(git)
    git("switch", "-q", "main")
    project.append(lesson("P3", "Net the cherries"))
    commit(git)
    with pytest.raises(subprocess.CalledProcessError):
        git("merge", "-q", "theirs")
    assert "1 file needs ct-tui resolve" in project.run("remind").out
    project.run("resolve", "--yes")
    assert counts(project) == (3, 0, 0)


def test_a_conflict_in_a_file_that_holds_our_block(allotment):
    allotment.run("confirm", allotment.ref("hose"))
    allotment.run("promote", allotment.ref("hose"), "--to", "agents", "--yes")
    markers = "<<<<<<< HEAD\nUse tabs.\n=======\nUse spaces.\n>>>>>>> theirs\n"
    allotment.write(markers, "GEMINI.md")
    assert counts(allotment)[2] == 0
    allotment.write(markers + allotment.read("AGENTS.md"), "AGENTS.md")
    assert counts(allotment)[2] == 1


def test_what_only_a_work_order_brings_back_is_left_out(project):
    overwrite(project, lesson("P1"))
    project.run("confirm", "P1")
    project.order("T0002", body="## 回報區\n\nWith P1, the pears set well.")
    assert len(project.json("review")["queue"]) == 1
    assert counts(project) == (0, 0, 0)


def assert_silent(project, *words):
    assert project.run("remind", *words) == (0, "", "")
    assert project.run("remind", "--json", *words) == (0, "", "")
    assert project.run("remind", "--hook", *words) == (0, "{}\n", "")


@pytest.mark.parametrize("words", [["--nonsense"], ["--lang", "xx"], ["-C", "no/such/folder"], ["-C"]])
def test_wrong_usage_is_silent(five, words):
    assert_silent(five, *words)


def test_no_project_is_silent(five, scratch_home):
    assert_silent(five, "-C", scratch_home)


def test_broken_settings_are_silent(five, settings):
    settings("language = [")
    assert_silent(five)


def test_a_fault_of_ours_is_silent(five, monkeypatch):
    monkeypatch.setattr(remind, "reminder_for", lambda workspace: 1 / 0)
    assert_silent(five)


def test_an_unreadable_file_brings_no_warning(project):
    project.write(FIVE)
    project.write_global("### GP001: 修剪\n".encode("big5"))
    assert project.run("remind") == (0, "ct-tui: 5 lessons wait for review\n", "")


def test_help_is_still_printed(five):
    assert "--hook" in five.run("remind", "--help").out


@pytest.mark.parametrize("words", [["--hook"], ["--help"], ["--hook", "--nonsense"]])
def test_a_pipe_that_nobody_reads(five, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn(five, *words, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_pipe_in_a_windows_code_page(five):
    line = spawn(five, "--lang", "zh-TW", PYTHONIOENCODING="cp950").stdout.decode("cp950").strip()
    hook = spawn(five, "--lang", "zh-TW", "--hook", PYTHONIOENCODING="cp950").stdout.decode("ascii")
    assert line == json.loads(hook)["systemMessage"] == "ct-tui：5 條教訓待審核"

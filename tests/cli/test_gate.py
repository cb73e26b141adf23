"""`check --fail-on` and `--format github`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import JOURNAL, Allotment, lesson

from ct_tui.disk import code

GATE = ("check", "--fail-on", "unreviewed")
NEW = "\n## 2026-02-01 - Mulch the beds\n**Action:** Use straw.\n"


def confirm_all(project):
    project.run("confirm", *project.entries(), "--yes")


def test_the_gate_fails_while_a_lesson_waits(allotment):
    allotment.run("check")
    allotment.run("check", "--fail-on", "relearned", "unreviewed", "--all", code=1)
    confirm_all(allotment)
    allotment.run("check", "--fail-on", "unreviewed", "--fail-on=relearned")


def test_the_gate_gives_one_answer_on_every_clone(allotment):
    allotment.run("skip", *allotment.entries(), "--yes")
    allotment.run("check", "--fail-on", "unreviewed", code=1)
    confirm_all(allotment)
    allotment.memories(allotment.claudes_folder)
    assert allotment.queue()
    allotment.run("check", "--fail-on", "unreviewed")


def test_an_annotation_names_the_file_the_line_and_the_lesson(allotment):
    confirm_all(allotment)
    allotment.write(allotment.text + "\n## 2026-02-01 - Mulch saves 50%\n**Action:** Mulch the beds.\n")
    line, totals = allotment.run("check", "--fail-on", "unreviewed", "--format", "github", code=1).out.splitlines()
    assert line.startswith(f"::error file=.jules/bolt.md,line={JOURNAL.count(chr(10)) + 2},title=ct-tui unreviewed::")
    assert "Mulch saves 50%25" in line and totals.startswith("1 error")


def test_an_unknown_code_is_refused_with_the_known_ones(allotment):
    assert "relearned" in allotment.run("check", "--fail-on", "relearnt", code=2).err


@pytest.fixture
def naming_code(allotment):
    """A confirmed lesson that names a script, and a later commit that changes the journal."""
    allotment.write("true\n", "tools/water.sh")
    allotment.write("## Water\n**Action:** Run `tools/water.sh` at dawn.\n")
    allotment.commit()
    confirm_all(allotment)
    allotment.write("# Lessons\n\n" + allotment.text)
    allotment.commit()
    return allotment


def clone_of(project, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", *options, project.root.as_uri(), "../clone")
    return Allotment(project.root.parent / "clone", project.global_dir)


def test_a_shallow_clone_does_not_pass_what_it_cannot_check(naming_code):
    naming_code.run(*GATE)
    shallow = clone_of(naming_code, "--depth", "1")
    for more in (GATE, ("check", "--since", "origin/trunk")):
        assert "shallow" in shallow.json(*more, code=3)["error"]["message"]
    assert "not checked" in shallow.run("check").err
    shallow.run("check", "--fail-on", "relearned")


def test_but_passes_where_no_judged_lesson_names_code(allotment):
    confirm_all(allotment)
    allotment.commit()
    clone_of(allotment, "--depth", "1").run(*GATE)


def test_a_partial_clone_does_not_pass_on_old_texts_that_it_lacks(naming_code):
    partial = clone_of(naming_code, "--filter=blob:none")
    assert partial.json(*GATE, "--since", "HEAD~1", code=3)["error"]["code"] == "gate-cannot-tell"


def test_a_folder_of_another_owner_does_not_pass_unread(allotment, monkeypatch):
    allotment.commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in allotment.json(*GATE, code=3)["error"]["message"]
    allotment.run("check")


def test_no_repository_no_commit_and_our_own_limit_pass(allotment, monkeypatch):
    allotment.write("## Water\n**Action:** Run `tools/water.sh` at dawn.\n")
    confirm_all(allotment)
    assert not allotment.run(*GATE).err
    allotment.git("init", "-q")
    assert not allotment.run(*GATE).err
    allotment.write("true\n", "tools/water.sh")
    allotment.commit()
    monkeypatch.setattr(code, "MOST_FILES", 0)
    assert "not checked" in allotment.run(*GATE).err


@pytest.mark.parametrize("file", [".jules/bolt.md", "_ct-workorders/_learnings.md"])
def test_since_judges_only_what_the_branch_brought(allotment, file):
    old, new = (JOURNAL, NEW) if "bolt" in file else (lesson("P1") + lesson("P2"), lesson("P3", "Mulch the beds"))
    allotment.write(old, file)
    allotment.commit()
    allotment.git("checkout", "-qb", "side")
    allotment.git("checkout", "-q", "main")
    allotment.write(old.replace("**Action", "Later.\n**Action"), file)
    allotment.commit()
    allotment.git("checkout", "-q", "side")
    allotment.run(*GATE, "--since", "main")
    allotment.write(old + new, file)
    allotment.commit()
    findings = allotment.json(*GATE, "--since", "main", code=1)["findings"]
    assert [each["refs"] for each in findings if each["code"] == "unreviewed"] == [[allotment.ref("Mulch")]]
    allotment.run("confirm", allotment.ref("Mulch"))
    allotment.run(*GATE, "--since", "main")
    assert allotment.refusal(*GATE, "--since", "no-such-branch", code=2) == "unknown-revision"


def test_it_says_why_it_differs_from_the_dashboard(allotment):
    allotment.write(".ct-tui/\n", ".gitignore")
    allotment.commit()
    skipped, confirmed, waiting = allotment.entries()
    allotment.run("skip", skipped)
    allotment.run("confirm", confirmed)
    (details,) = [each["details"] for each in allotment.json(*GATE, code=1)["findings"] if each["code"] == "unreviewed"]
    assert "skipped" in details[skipped] and "ignores" in details[confirmed]
    assert "skipped" not in details[waiting] and "ignores" not in details[waiting]


def test_the_exit_code_does_not_depend_on_a_reader(allotment):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [sys.executable, "-m", "ct_tui", "-C", allotment.root, *GATE]
    assert subprocess.run(command, stdout=writing_end, stderr=writing_end).returncode == 1
    os.close(writing_end)


def test_the_hook_judges_the_projects_own_files_before_a_commit(allotment):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8"))
    command = hook["entry"].split()[1:]
    allotment.write("梯子".encode("big5"), allotment.memories(allotment.claudes_folder) / "ladders.md")
    allotment.run("check", code=1)
    allotment.run(*command)
    allotment.write("梯子".encode("big5"))
    allotment.run(*command, code=1)
    assert hook["stages"] == ["pre-commit"]


def test_an_unjudged_lesson_that_names_code_needs_no_history(allotment):
    allotment.write("## Water\n**Action:** Run `tools/water.sh` at dawn.\n")
    allotment.commit()
    clone_of(allotment, "--depth", "1").run(*GATE, code=1)

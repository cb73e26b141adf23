"""Code that a lesson names, and that has gone."""

import os
import shutil
import subprocess

import pytest
from support import Allotment

from ct_tui.disk import code

PUMP = "def start():\n    return read('PUMP_PROFILE') or prime_by_hand() or slow_valve()\n"
LESSONS = """\
## 2026-01-02 - Choose the profile
**Learning:** It once hid behind `slow_valve`.
**Action:** Set `PUMP_PROFILE=dry` before a test run.

## 2026-01-03 - Priming
**Action:** Never call `prime_by_hand`, and do not add `wait_for_rain`.
"""


@pytest.fixture
def pump(allotment):
    """Both lessons are confirmed. The second was written in the commit that took its name out."""
    allotment.write(PUMP, "pump.py")
    allotment.learnings.unlink()
    allotment.commit("Start")
    allotment.write(PUMP.replace(" or prime_by_hand()", ""), "pump.py")
    allotment.write(LESSONS)
    allotment.commit("Stop priming")
    allotment.run("confirm", allotment.ref("profile"), allotment.ref("Priming"), "--yes")
    allotment.commit("Review")
    return allotment


def replace(project, old, new, subject="Rename it"):
    project.write(project.read("pump.py").replace(old, new), "pump.py")
    project.commit(subject)


def shown(project, title="profile"):
    return project.json("show", project.ref(title))


def test_a_name_that_is_still_there_is_shown_where_it_stands(pump):
    places = {each["name"]: (each["path"], each["line"]) for each in shown(pump)["code"]}
    assert places["PUMP_PROFILE"] == (str(pump.root / "pump.py"), 2)
    assert not pump.queue()


def test_a_file_is_not_listed_as_the_place_of_its_own_name(pump):
    pump.append("\n## Bleed the line\n\nBleed it before `pump.py` reads `PUMP_PROFILE`.\n")
    pump.commit("Learn to bleed")
    assert {each["name"] for each in shown(pump, "Bleed")["code"]} == {"pump.py", "PUMP_PROFILE"}
    assert pump.run("show", pump.ref("Bleed")).out.count("pump.py:") == 1


def test_a_name_that_never_was_or_that_the_lessons_commit_removed_is_not_gone(pump):
    assert shown(pump, "Priming")["gone"] == []


@pytest.mark.parametrize("new", ["SPRING_PROFILE", "PUMP_PROFILE_V2"])
def test_a_gone_name_brings_its_lesson_back_until_a_verdict_on_any_clone(pump, tmp_path, new):
    pump.write("We used `PUMP_PROFILE`.\n", "NOTES.md")
    replace(pump, "PUMP_PROFILE", new)
    ref = pump.ref("profile")
    assert pump.queue() == {"Choose the profile": "code-gone"}
    assert "Rename it" in pump.run("show", ref).out
    assert "code-gone" in pump.outcomes("promote", ref, "--to", "agents", "--dry-run")
    pump.run("confirm", ref)
    shutil.rmtree(tmp_path / "state")
    assert not pump.queue()


def test_a_name_in_passing_is_listed_and_brings_nothing_back(pump):
    replace(pump, "slow_valve", "gate")
    assert [each["name"] for each in shown(pump)["gone"]] == ["slow_valve"]
    assert not pump.queue()


def test_a_shallow_clone_says_that_it_was_not_checked(pump, tmp_path):
    replace(pump, "PUMP_PROFILE", "SPRING_PROFILE")
    subprocess.run(["git", "clone", "-q", "--depth=1", pump.root.as_uri(), tmp_path / "clone"], check=True)
    clone = Allotment(tmp_path / "clone", pump.global_dir)
    os.utime(clone.learnings, (0, 0))
    assert shown(clone)["code_not_checked"] == "git-shallow" and not clone.queue()


def test_a_huge_project_says_that_it_was_not_checked(pump, monkeypatch):
    replace(pump, "PUMP_PROFILE", "SPRING_PROFILE")
    monkeypatch.setattr(code, "MOST_FILES", 0)
    assert shown(pump)["code_not_checked"] == "code-too-large"
    assert "was not checked" in pump.run("show", pump.ref("profile")).out


@pytest.mark.parametrize("fault", ["no git", "broken"])
def test_without_a_working_git_the_rest_works(pump, monkeypatch, fault):
    replace(pump, "PUMP_PROFILE", "SPRING_PROFILE")
    if fault == "no git":
        monkeypatch.setenv("PATH", "")
    else:
        (pump.root / ".git/objects").rename(pump.root / ".git/lost")
    assert shown(pump)["code_not_checked"] and not pump.queue()
    pump.run("reject", pump.ref("profile"), "--yes")


@pytest.mark.parametrize("longer", ["my_tools/water.sh", "tools/water.shell"])
def test_a_name_is_not_found_inside_a_longer_one(allotment, longer):
    allotment.write("run('tools/water.sh')\n", "pump.py")
    allotment.write("## Water\n**Action:** Run `tools/water.sh` at dawn.\n")
    allotment.commit()
    allotment.write(f"tools = water = sh = run('{longer}')\n", "pump.py")
    allotment.commit()
    assert [each["name"] for each in shown(allotment, "Water")["gone"]] == ["tools/water.sh"]

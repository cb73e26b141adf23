"""A judged lesson returns to the queue when there is something new to judge, and only then."""

import shutil
from datetime import date

import pytest
from support import INDEX, lesson, overwrite

from ct_tui.rules.returning import Use, open_uses


def waiting(project, *arguments):
    return {item["ref"]: item["why"] for item in project.json("review", *arguments)["queue"]}


def report(project, order, text, status="DONE"):
    project.order(order, body=f"## 回報區\n\n{text}", status=status)


@pytest.fixture
def judged(project):
    overwrite(project, lesson("P1", candidate="global"))
    project.orders(1)
    project.run("confirm", "P1")
    project.run("review", "--finish")
    return project


def test_what_the_tower_applies_unjudged_stands_ahead_of_what_it_only_suggests(project):
    overwrite(project, lesson("P1", status="🟡") + lesson("P2", "Net the cherries", status="🟢"))
    project.write_global(lesson("GP001", "Oil the shears", status="🟢"))
    assert list(waiting(project).items()) == [("P2", "applied"), ("P1", "unconfirmed")]


def test_evolve_is_no_person(project):
    overwrite(project, lesson("P1", orders="T0001, T0002", count=2))
    project.orders(2)
    project.run("evolve", "--apply")
    assert waiting(project) == {"P1": "applied"}
    project.run("confirm", "P1")
    assert not waiting(project)


def test_only_a_finished_order_brings_a_lesson_back(judged):
    report(judged, "T0002", "Will follow P1.", "IN_PROGRESS")
    judged.write("# BUG-001 A bug\n\n- **Status**: DONE\n\nSee P1.\n", "BUG-001-bug.md")
    assert not waiting(judged)
    report(judged, "T0002", "Followed P1.")
    assert waiting(judged) == waiting(judged, "--since", "last") == {"P1": "used"}
    assert judged.json("review")["queue"][0]["orders"] == ["T0002"]
    assert ("verify", "P1") in [(each["code"], each["ref"]) for each in judged.json("evolve")["proposals"]]
    assert [entry["ref"] for entry in judged.json("report")["returned"]] == ["P1"]


def test_a_lessons_own_source_is_no_use_of_it(judged):
    report(judged, "T0001", "Recorded as P1.")
    assert not waiting(judged)


@pytest.mark.parametrize("verb", ["confirm", "skip"])
def test_a_confirm_or_a_skip_settles_what_was_there_to_see(judged, verb):
    report(judged, "T0002", "Refs: P1")
    judged.run(verb, "P1")
    assert not waiting(judged)
    judged.run("undo")
    assert waiting(judged) == {"P1": "used"}
    judged.run(verb, "P1")
    report(judged, "T0003", "Refs: P1")
    assert judged.json("review")["queue"][0]["orders"] == ["T0003"]


def test_verify_settles_only_its_own_order_and_promote_nothing(judged):
    report(judged, "T0002", "Followed P1.")
    report(judged, "T0003", "Followed P1 again.")
    judged.run("promote", "P1", "--to", "rules", "--yes")
    judged.run("verify", "P1", "--order", "T0002", "--as", "helped")
    assert judged.json("review")["queue"][0]["orders"] == ["T0003"]


def test_an_answer_of_only_mentioned_never_gives_a_star(project):
    overwrite(project, lesson("P1", status="🟡", orders="T0001, T0002, T0003", count=3))
    project.orders(3)
    project.run("confirm", "P1")
    report(project, "T0004", "Refs: P1")
    project.run("confirm", "P1")
    assert project.entry("P1")["tier"] == "reliable" and not waiting(project)


def test_a_star_returns_only_for_a_report(project):
    overwrite(project, lesson("P1", status="🟢", orders="T0001, T0002, T0003", count=3))
    project.orders(3)
    project.run("confirm", "P1")
    project.order("T0004", body="Follow P1.\n\n## 回報區\n\nDone.")
    assert project.entry("P1")["tier"] == "rule" and not waiting(project)
    report(project, "T0004", "P1 did not fit.")
    assert waiting(project) == {"P1": "used"}


@pytest.mark.parametrize(("finished", "returns"), [("2026-01-01", False), ("2999-01-01", True)])
def test_on_another_machine_the_days_decide(judged, tmp_path, finished, returns):
    judged.write(f"---\nstatus: DONE\ncompleted_at: {finished}\n---\n# T0002 Work\n\nUsed P1.\n", "T0002-work.md")
    shutil.rmtree(tmp_path / "state")
    assert bool(waiting(judged)) is returns


def test_bookkeeping_is_no_change(judged):
    overwrite(judged, judged.text.replace("**candidate**: global", "**candidate**: promoted to global GP023"))
    assert not waiting(judged) and not waiting(judged, "--since", "last")
    overwrite(judged, judged.text.replace("When skipped", "When done"))
    assert waiting(judged) == {"P1": "changed"}


def test_a_memorys_index_hook_is_part_of_it(allotment):
    allotment.memories()
    allotment.run("confirm", "ladders")
    allotment.write(INDEX.replace("never alone", "alone is fine"), ".claude/memory/MEMORY.md")
    (item,) = (item for item in allotment.json("review")["queue"] if item["ref"] == "ladders")
    assert item["why"] == "changed" and "alone is fine" in item["diff"]
    allotment.run("confirm", "ladders")
    assert "ladders" not in waiting(allotment)


@pytest.mark.parametrize(("day", "asked"), [(1, ()), (2, ()), (3, ("T0002",))])
def test_on_another_machine_only_an_order_of_a_later_day_is_new(project, day, asked):
    project.write(lesson("P1", Review="2026-04-02 confirmed"))
    workspace = project.workspace()
    uses = [Use("T0002", date(2026, 4, day), is_in_report=True)]
    assert open_uses(workspace.snapshot().resolve("P1"), uses, workspace.reviewed_texts(), "orchard") == asked

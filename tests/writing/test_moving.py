"""A project, or a journal in it, that has moved."""

import pytest
from support import Allotment


@pytest.fixture
def moved(allotment):
    """It had rejected one ignored lesson and one of Claude's own memories."""
    allotment.write(".jules/\n", ".gitignore")
    allotment.commit()
    allotment.memories(allotment.claudes_folder)
    allotment.run("skip", allotment.ref("shears"))
    allotment.run("reject", "ladders")
    allotment.run("reject", allotment.ref("hose"))
    project = Allotment(allotment.root.rename(allotment.root.with_name("plot")), allotment.global_dir)
    project.old = allotment.root
    return project


def test_the_old_place_is_named_until_its_past_is_brought_over(moved):
    assert [notice["code"] for notice in moved.json("list")["notices"]] == ["project-moved"]
    assert moved.json("projects")["gone"] == [{"path": str(moved.old), "lessons": 2}]
    assert moved.refusal("projects", "move", moved.old) == "move-needs-yes"
    moved.run("projects", "move", moved.old, "--yes")
    assert not moved.json("list")["notices"] and not moved.json("projects")["gone"]
    assert "Oil the shears" not in moved.queue()
    moved.run("restore", "ladders")
    assert (moved.claudes_folder / "ladders.md").exists()
    assert moved.refusal("projects", "move", moved.old, "--yes") == "nothing-left-there"


def test_undo_goes_through_both_histories_in_order(moved):
    moved.run("confirm", moved.ref("cherries"))
    moved.run("projects", "move", moved.old, "--yes")
    moved.run("undo")
    assert not moved.titled("cherries")[0]["confirmed"] and not moved.titled("hose")
    moved.run("undo")
    assert moved.titled("hose") and not moved.old.exists()


def test_a_project_that_is_still_there_keeps_its_past(moved):
    moved.old.mkdir()
    assert moved.refusal("projects", "move", moved.old, "--yes") == "still-there"


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_lesson_goes_back_into_its_journal_where_that_is_now(allotment, is_committed):
    ref = allotment.ref("hose")
    allotment.run("reject", ref)
    allotment.commit()
    allotment.git("mv", ".jules/bolt.md", "lessons.md")
    if is_committed:
        allotment.commit()
    assert not allotment.json("list")["notices"]
    allotment.run("restore", ref)
    assert allotment.read("lessons.md").count("## ") == 3 and not allotment.learnings.exists()
    assert allotment.queue()["Drain the hose"] == "unreviewed" and not allotment.findings()


def test_an_undo_made_since_the_move_still_means_its_own_operation(moved):
    moved.run("confirm", moved.ref("cherries"))
    moved.run("undo")
    moved.run("projects", "move", moved.old, "--yes")
    moved.run("redo")
    assert moved.titled("cherries")[0]["confirmed"]

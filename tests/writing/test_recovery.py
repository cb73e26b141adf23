"""Journal records that cannot be read, and files that were edited between a crash and its recovery."""

import json
import os
from functools import partial
from pathlib import Path

import pytest
from support import lesson

from ct_tui.writing import swapping

PROMOTE = ("promote", "P1", "--to", "global", "--yes")
DAMAGE = {
    "cut off": lambda text: text[:40],
    "empty": lambda text: "",
    "nested": lambda text: "[" * 100_000,
    "renumbered": lambda text: json.dumps(json.loads(text) | {"number": 1}),
    "half an edit": lambda text: json.dumps(json.loads(text) | {"edits": [["a", "entry", None, None]]}),
    "newer": lambda text: json.dumps(json.loads(text) | {"version": 2}),
}


class Crash(BaseException):
    pass


@pytest.fixture
def two(project):
    project.write(lesson("P1", "Mulch", status="🟢") + lesson("P2", "Stake"))
    project.patterns = project.write_global(lesson("GP001", "Oil the shears"))
    return project


@pytest.fixture
def crash(two, monkeypatch):
    """Runs a command that dies at its rename onto a file, with no chance to clean up."""

    def run(command, at, is_renamed=False, meanwhile=lambda: None):

        def dead(*_, **__):
            raise Crash

        def dying(replace, source, target, *spare):
            if Path(target) != at:
                return replace(source, target, *spare)
            meanwhile()
            if is_renamed:
                replace(source, target, *spare)
            for owner, name in ((os, "replace"), (Path, "unlink"), (Path, "open")):
                patch.setattr(owner, name, dead)
            raise Crash

        with monkeypatch.context() as patch, pytest.raises(Crash):
            patch.setattr(os, "replace", partial(dying, os.replace))
            patch.setattr(swapping, "exchange", partial(dying, swapping.exchange))
            two.run(*command)

    return run


def damaged(project, name, damage):
    path = project.workspace().writer.undo_log.folder / name
    path.write_text(DAMAGE[damage](path.read_text("utf-8")), "utf-8")


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_record_that_cannot_be_read_is_named_and_never_stepped_over(two, damage):
    two.run("confirm", "P1")
    two.run("reject", "P2")
    damaged(two, "00000002.json", damage)
    before = two.files()
    for command in (["undo"], ["undo", 2], ["redo"]):
        message = two.run(*command, code=3).err
        assert "00000002.json" in message
        assert ("newer" in message) == (damage == "newer")
    assert "00000002.json" in two.run("log").err
    assert two.files() == before


def test_steps_after_a_damaged_record_and_those_that_are_named_can_be_undone(two):
    for command in (("confirm", "P1"), ("reject", "P2"), ("sleep", "P1")):
        two.run(*command)
    damaged(two, "00000002.json", "empty")
    two.run("undo")
    assert two.refusal("undo", code=3) == "record-in-the-way"
    two.run("undo", 1)
    assert not two.entry("P1")["confirmed"]
    two.run("recover", "--discard")
    assert "Nothing to undo" in two.run("undo").out


@pytest.mark.parametrize("damage", ["cut off", "newer"])
def test_a_pending_record_that_cannot_be_read_is_still_an_interrupted_write(two, crash, damage):
    crash(PROMOTE, at=two.learnings)
    damaged(two, "00000001.pending", damage)
    assert "interrupted" in two.run("status").err
    for flags in ([], ["--finish"], ["--undo"]):
        assert "00000001.pending" in two.run("recover", *flags, code=3).err
    two.run("recover", "--discard")
    assert two.run("status").err == ""
    assert list(two.folder.iterdir()) == [two.learnings]


def test_a_bare_undo_does_not_reach_past_an_interrupted_write(two, crash):
    two.run("reject", "P2")
    crash(PROMOTE, at=two.learnings)
    assert two.refusal("undo") == "was-interrupted"


@pytest.mark.parametrize(("old", "new"), [("Seen once", "Seen twice"), ("GP002: Mulch", "GP002: Mulch deeply")])
def test_a_copy_that_was_edited_since_the_crash_is_neither_repeated_nor_left_behind(two, crash, old, new):
    crash(PROMOTE, at=two.learnings)
    edit(two.patterns, old, new)
    edited = two.patterns.read_bytes()
    assert two.json("recover", "--undo", code=1)["error"]["code"] == "edited-since-interrupted"
    two.run("recover", "--finish")
    assert two.patterns.read_bytes() == edited
    assert two.entry("P1")["global_id"] == "GP002"


def test_a_playbook_that_was_edited_since_the_crash_is_kept(two, crash):
    crash(("promote", "P1", "--to", "playbook", "--prefix", "AB", "--yes"), at=two.learnings)
    (playbook,) = two.folder.glob("_playbooks/*.md")
    two.write(playbook.read_bytes() + b"My notes\n", playbook)
    two.run("recover", "--undo", code=1)
    two.run("recover", "--finish")
    assert playbook.read_bytes().endswith(b"My notes\n")
    assert "GP-AB-001" in two.entry("P1")["text"]


def test_an_id_that_another_entry_took_since_the_crash_is_not_used_again(two, crash):
    crash(PROMOTE, at=two.patterns)
    theirs = two.write_global(lesson("GP001", "Oil the shears") + lesson("GP002", "Net the pond")).read_bytes()
    assert two.json("recover", "--finish", code=1)["error"]["code"] == "id-taken-since"
    two.run("recover", "--undo")
    assert two.patterns.read_bytes() == theirs


@pytest.mark.parametrize("choice", ["--finish", "--undo"])
@pytest.mark.parametrize("example", ["Seen once", "Seen twice"], ids=["identical", "alike"])
def test_a_twin_in_the_archive_is_not_taken_for_the_entry_that_was_moving_there(two, crash, example, choice):
    retired = lesson("P5", "Thin", status="❌")
    archive = two.write(retired.replace("Seen once", example), "_archive/_learnings-retired.md")
    two.write(f"> Archived in `_archive/_learnings-retired.md`: P5\n\n{two.text}{retired}")
    crash(("archive", "--yes"), at=archive)
    two.run("recover", choice, code=int(example == "Seen twice"))
    assert {"P5#1", "P5#2"} <= two.entries().keys()


def test_nothing_is_finished_unless_all_of_it_can_be(two, crash):
    crash(PROMOTE, at=two.patterns)
    edit(two.learnings, "Seen once", "Seen twice")
    assert two.json("recover", "--finish", code=1)["error"]["code"] == "changed-since-interrupted"
    assert "GP002" not in two.entries()
    two.run("recover", "--undo")


@pytest.mark.parametrize("then", [("recover", "--finish"), ("recover", "--undo"), ("reject", "P2")])
def test_a_save_that_only_a_leftover_link_holds_is_rescued(two, crash, then):
    crash(("confirm", "P1"), at=two.learnings, is_renamed=True, meanwhile=lambda: two.append(lesson("P9")))
    theirs = (two.folder / "._learnings.md.ct-tui.old").read_bytes()
    assert "backup 1" in two.run(*then).out
    assert list(two.folder.iterdir()) == [two.learnings]
    two.run("backups", "restore", 1, "--yes")
    assert two.learnings.read_bytes() == theirs
    assert "P9" in two.entries()


def test_an_archive_that_was_given_up_half_way_is_not_written_twice(two, crash):
    two.run("reject", "P2")
    crash(("archive", "--yes"), at=two.learnings)
    two.run("recover", "--discard")
    two.run("archive", "--yes")
    assert (two.read("_archive/_learnings-retired.md").count("### P2"), "### P2" in two.text) == (1, False)


def test_an_entry_that_only_a_rescued_copy_holds_is_a_loss(two, crash):
    crash(("confirm", "P1"), at=two.learnings, is_renamed=True, meanwhile=lambda: two.append(lesson("P9")))
    assert [notice["code"] for notice in two.json("recover", "--finish")["notices"]] == ["late-write"]
    two.run("reapply")
    assert two.entry("P9")["text"] == lesson("P9").strip()


def test_our_own_removal_is_no_loss_though_a_crash_came_straight_after_it(two, crash):
    two.run("observe", "The ladder slipped", "--order", "T0001")
    crash(("undo",), at=two.learnings, is_renamed=True)
    os.utime(two.learnings, (0, 0))
    assert two.json("recover", "--finish")["notices"] == []


def test_a_save_that_came_out_in_an_exchange_outlives_a_crash(two, crash):
    theirs = two.write(two.text + "### P9: By the tower\n", "new")
    crash(("confirm", "P1"), two.learnings, is_renamed=True, meanwhile=partial(os.replace, theirs, two.learnings))
    two.run("recover", "--finish")
    two.run("reapply")
    assert "P9" in two.entries()

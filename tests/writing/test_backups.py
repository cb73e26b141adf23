import os
from datetime import datetime

import pytest
from support import FIVE, Project, lesson, overwrite

from ct_tui.model.errors import Refused
from ct_tui.writing import backups


@pytest.mark.parametrize("mistake", [b"# Oops\n", FIVE.encode("utf-16"), None], ids=["text", "utf-16", "deleted"])
def test_a_whole_copy_is_brought_back_by_an_operation_that_can_be_undone(five, mistake):
    five.run("confirm", "P1")
    overwrite(five, mistake) if mistake else (five.learnings.unlink(), os.utime(five.folder, (0, 0)))
    broken = five.files()
    (backup,) = five.json("backups")["backups"]
    assert (backup["path"], backup["bytes"]) == (str(five.learnings), len(FIVE.encode()))
    assert five.refusal("backups", "restore", backup["id"]) == "needs-yes"
    five.run("backups", "restore", backup["id"], "--yes")
    assert five.text == FIVE
    five.run("undo")
    assert five.files() == broken
    five.run("redo")
    assert five.text == FIVE


def test_a_restore_writes_only_over_what_was_shown(five):
    five.run("confirm", "P1")
    backups = five.workspace().backups
    shown = backups.restore(1, dry_run=True)
    five.append(lesson("P6"))
    with pytest.raises(Refused, match="file-changed"):
        backups.restore(1, shown=shown)


@pytest.mark.parametrize(("words", "code"), [(["restore", 9], "unknown-backup"), (["restore", "x"], "backups-usage")])
def test_a_backup_that_is_not_there(five, words, code):
    assert five.refusal("backups", *words, code=2) == code


def test_a_project_sees_its_own_copies_and_the_global_ones(five):
    patterns = five.write_global(lesson("GP001", "Oil the shears"))
    five.run("promote", "P1", "--to", "global", "--yes")
    other = Project(five.root.parent / "pond", five.global_dir)
    assert [each["path"] for each in five.json("backups")["backups"]] == [str(five.learnings), str(patterns)]
    assert [each["path"] for each in other.json("backups")["backups"]] == [str(patterns)]
    assert "patterns.md" in other.run("backups").out


def test_a_copy_does_not_follow_another_link_to_the_old_file(five):
    os.link(five.learnings, other := five.root / "linked.md")
    five.run("confirm", "P1")
    other.write_bytes(b"edited")
    five.run("backups", "restore", 1, "--yes")
    assert five.text == FIVE


@pytest.mark.parametrize(
    ("limit", "value", "kept"),
    [("KEPT_PER_FILE", 3, [7, 6, 5, 2, 1]), ("KEPT_MIB", 1, [7, 6, 2, 1]), ("KEPT", 2, [7, 6])],
)
def test_copies_are_pruned_by_count_and_size(tmp_path, monkeypatch, limit, value, kept):
    monkeypatch.setattr(backups, limit, value)
    store, now = backups.BackupFolder(tmp_path / "state"), datetime.now()
    store.keep(tmp_path / "other.md", b"x" * 400_000, now)
    for number in range(6):
        store.keep(tmp_path / "busy.md", b"x" * 400_000, now, rescued=number == 0)
    assert [copy.number for copy in store.where(lambda path: True)] == kept


@pytest.mark.parametrize("at_the_end", [True, False])
def test_the_undo_of_a_restore_keeps_what_was_added_since(five, at_the_end):
    five.run("reject", "P1")
    five.run("backups", "restore", 1, "--yes")
    five.write(FIVE + lesson("P6") if at_the_end else lesson("P6") + FIVE)
    for step, state in (("undo", "deprecated"), ("redo", "active"), ("undo", "deprecated"), ("undo", "active")):
        five.run(step)
        assert (five.entry("P1")["state"], five.text.count("### P6")) == (state, 1)


def test_the_undo_of_a_restore_never_drops_an_edit(five):
    five.run("reject", "P1")
    five.run("backups", "restore", 1, "--yes")
    five.write(FIVE.replace("Seen once", "Seen twice", 1))
    assert five.refusal("undo") == "cannot-undo"


def test_an_entry_in_both_the_archive_and_a_restored_file_is_one_entry(five):
    five.run("reject", "P1")
    five.run("archive", "--yes")
    archived = five.files()
    five.run("backups", "restore", 2, "--yes")
    assert five.entry("P1")["path"] == str(five.learnings)
    assert "duplicate-id" not in five.run("check").out
    five.run("archive", "--yes")
    assert five.files() == archived

import os
from datetime import datetime, timedelta

import pytest
from support import Project, lesson

from ct_tui.model.errors import Refused
from ct_tui.store import copies

FIVE = "".join(lesson(f"P{number}", status="🟢") for number in range(1, 6))
OBSERVE = ("observe", "The ladder slipped", "--order", "T0001", "--yes")


@pytest.fixture
def five(project):
    overwrite(project, FIVE)
    return project


def overwrite(project, text):
    """Long enough ago that nobody can still be saving it."""
    os.utime(project.write(text), (0, 0))


def losses(workspace):
    return workspace.history.backups.losses(workspace.snapshot())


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
    backups = five.workspace().history.backups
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
    monkeypatch.setattr(copies, limit, value)
    store, now = copies.Copies(tmp_path / "state"), datetime.now()
    store.keep(tmp_path / "other.md", b"x" * 400_000, now)
    for number in range(6):
        store.keep(tmp_path / "busy.md", b"x" * 400_000, now, rescued=number == 0)
    assert [copy.number for copy in store.under(tmp_path)] == kept


def test_a_file_that_lost_most_of_its_entries_is_named_with_its_last_copy(five):
    five.run("confirm", "P1")
    overwrite(five, lesson("P1") + lesson("P2") + lesson("P3"))
    assert losses(five.workspace()).shrunk == ()
    overwrite(five, lesson("P1") + lesson("P2"))
    assert "went from 5 entries to 2. Backup 1" in five.run("status").err
    five.workspace().history.backups.accept(losses(five.workspace()))
    assert losses(five.workspace()).shrunk == ()


def test_the_dashboard_keeps_what_it_last_showed_though_nothing_was_ever_decided(five):
    workspace = five.workspace()
    workspace.loader.is_steady = True
    workspace.snapshot()
    overwrite(five, "")
    (shrunk,) = losses(workspace).shrunk
    workspace.history.backups.restore(shrunk.copy.number)
    assert five.text == FIVE
    assert losses(workspace).shrunk == ()


@pytest.mark.parametrize("theirs", ["", "\n### E1: Hail in June\n"], ids=["gone", "id reused"])
def test_an_entry_of_ours_that_was_erased_is_noticed_and_put_back(five, theirs):
    five.run(*OBSERVE)
    five.run("reject", "E1")
    ours = five.entry("E1")["text"]
    overwrite(five, FIVE + theirs)
    assert "E1, which you added" in five.run("status").err
    five.run("reapply")
    assert ours in five.text
    assert theirs in five.text
    assert losses(five.workspace()).erased == ()


def test_an_entry_that_was_edited_or_undone_or_long_gone_is_not_called_erased(five):
    five.run(*OBSERVE)
    five.run("undo")
    assert losses(five.workspace()).erased == ()
    five.run("redo")
    overwrite(five, five.text.replace("E1: The ladder", "E1: A ladder"))
    assert losses(five.workspace()).erased == ()
    overwrite(five, FIVE)
    assert losses(five.workspace(clock=lambda: datetime.now() + timedelta(days=8))).erased == ()
    five.workspace().history.backups.accept(losses(five.workspace()))
    assert losses(five.workspace()).erased == ()

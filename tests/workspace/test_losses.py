from datetime import datetime, timedelta

import pytest
from support import FIVE, lesson, overwrite

OBSERVE = ("observe", "The ladder slipped", "--order", "T0001", "--yes")


def losses(workspace):
    return workspace.history.backups.losses(workspace.snapshot())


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


@pytest.mark.parametrize("way_back", [("restore", "P2"), ("undo",)])
def test_an_entry_that_was_erased_on_its_way_back_from_the_archive_is_noticed(five, way_back):
    five.run("reject", "P2")
    five.run("archive", "--yes")
    old_read = five.text
    five.run(*way_back)
    back = five.entry("P2")["text"]
    overwrite(five, old_read)
    assert "P2, which you added" in five.run("status").err
    five.run("reapply")
    assert five.entry("P2")["text"] == back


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


@pytest.mark.parametrize("text", ["[" * 100_000, '{"version": 1, "entries": ' + "[" * 100_000], ids=["list", "inside"])
def test_reviewed_texts_that_cannot_be_read_are_named_and_stop_nothing(five, text):
    five.run("skip", "P2")
    path = five.write(text, five.workspace().reviewed.paths["project"])
    assert path.name in five.run("status").err
    five.run("confirm", "P2")
    assert five.run("status").err == ""

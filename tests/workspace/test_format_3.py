"""The files under `data/format-3` were written by that format's release. Never regenerate them."""

import pytest
from support import DATA, Stored, files_in

from ct_tui.disk.locations import folder_key

STORED = DATA / "format-3"
OPERATIONS = 15


@pytest.fixture
def stored(project):
    return Stored(project, STORED)


@pytest.mark.parametrize(
    "refs", [("P1", "P2", "P3", "P4"), ("L001", "L002", "L003", "L004")], ids=["English", "Chinese"]
)
def test_its_review_lines_read_as_they_were_meant(stored, refs):
    published, taken_out, failed, kept = map(stored.workspace().snapshot().resolve, refs)
    assert published.reviews[0].event == "published"
    assert [line.event for line in taken_out.reviews] == ["published", "unpublished", "rejected"]
    assert (kept.sharing, kept.reviews[0].event) == ("project", "kept")
    assert (failed.tier, stored.entry(failed.ref)["disputed"]) == ("tentative", True)
    stored.run("confirm", failed.ref)
    assert stored.entry(failed.ref)["tier"] == "reliable"


def test_its_published_rules_are_still_its_lessons_copies(stored):
    assert stored.findings()["outdated-copy"] == ["P1"]  # it is in the person's own words, so they read it once
    stored.run("reject", "P1", "L001", "--with-copies", "--yes")
    assert stored.read("AGENTS.md") == (STORED / "before/project/AGENTS.md").read_bytes().decode()
    assert not (stored.root / ".claude/rules/reviewed-lessons.md").exists()


def test_its_records_hold_their_verdicts_and_bring_the_text_back(stored):
    assert stored.entry(stored.ref("Net the cherries"))["confirmed"]
    stored.run("restore", stored.ref("Drain the hose", "deprecated"), "ladders", "key")
    for name in (".jules", ".claude/memory"):
        assert files_in(stored.root / name) == files_in(STORED / "before/project" / name)
    assert files_in(stored.claudes_folder) == files_in(STORED / "before/own-memory")


def test_its_journal_undoes_to_the_first_bytes(stored):
    for _ in range(OPERATIONS):
        stored.run("undo")
    assert files_in(stored.root) == files_in(STORED / "before/project")
    assert files_in(stored.claudes_folder) == files_in(STORED / "before/own-memory")


def test_its_open_loss_is_still_reported_and_can_be_mended(stored, project):
    stored.put("loss/_learnings.md", project.learnings)
    stored.put("loss/losses.json", stored.workspace().state / "losses" / f"{folder_key(project.learnings)}.json")
    assert [notice["code"] for notice in stored.json("status")["notices"]] == ["file-shrank"]
    stored.run("reapply")
    assert stored.json("status")["notices"] == [] and {"P2", "A1", "L004"} <= set(stored.entries())

"""The files under `data/format-3` were written by that format's release. Never regenerate them."""

import os
import shutil
from pathlib import Path

import pytest
from support import DATA, Allotment

from ct_tui.disk.locations import folder_key

STORED = DATA / "format-3"
OPERATIONS = 15


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Stored(Allotment):
    @property
    def private_records(self):
        return Path(os.environ["CLAUDE_CONFIG_DIR"], "ct-tui", "memory", self.claudes_folder.parent.name)

    def put(self, name, place):
        text = (STORED / name).read_text("utf-8")
        folders = {"ROOT": self.root, "OWN_MEMORY": self.claudes_folder, "PRIVATE_RECORDS": self.private_records}
        for mark, folder in {**folders, "CLAUDE_FOLDER": Path(os.environ["CLAUDE_CONFIG_DIR"])}.items():
            text = text.replace(mark, folder.as_posix())
        self.write(text, place)


@pytest.fixture
def stored(project):
    stored = Stored(project.root, project.global_dir)
    places = {"project": stored.root, "own-memory": stored.claudes_folder, "private-records": stored.private_records}
    for name, place in places.items():
        shutil.copytree(STORED / "after" / name, place, dirs_exist_ok=True)
    workspace = stored.workspace()
    for path in (STORED / "journal").iterdir():
        stored.put(f"journal/{path.name}", workspace.writer.undo_log.folder / path.name)
    stored.put("reviewed-project.json", workspace.reviewed.paths["project"])
    return stored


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


def test_its_published_rules_are_still_its_lessons_copies(stored, project):
    assert "outdated-copy" not in stored.findings()
    project.write(project.text.replace("- **Action**: Mulch", "- **Action**: Mulch with straw"))
    assert stored.findings()["outdated-copy"] == ["P1"]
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

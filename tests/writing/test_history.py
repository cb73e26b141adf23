import json
import shutil
from zlib import crc32

import pytest
from support import DATA, Project, decide, lesson, request

from ct_tui.model.errors import Refused
from ct_tui.writing import undo_log


@pytest.fixture
def two(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake"))
    return project


def test_the_towers_entry_survives_a_decision_and_its_undo(two):
    workspace = two.workspace()
    seen = workspace.snapshot().resolve("P2")
    two.append(lesson("P3"))
    appended = two.text
    workspace.commit_unseen(request("confirm", seen))
    two.write(lesson("P0") + two.text)
    two.run("undo")
    assert two.text == lesson("P0") + appended


def test_a_decision_finds_the_entry_that_was_seen_even_under_a_reused_id(two):
    workspace = two.workspace()
    seen = workspace.snapshot().resolve("P2")
    two.write(lesson("P2", "Newcomer") + two.text)
    workspace.commit_unseen(request("reject", seen))
    assert [entry["title"] for entry in two.entries("state:deprecated").values()] == ["Stake"]


def test_an_entry_that_changed_since_it_was_seen_is_refused_with_its_new_text(two):
    workspace = two.workspace()
    seen = workspace.snapshot().resolve("P2")
    two.write(two.text.replace("Stake", "Never stake"))
    with pytest.raises(Refused, match="entry-changed") as refusal:
        workspace.commit_unseen(request("confirm", seen))
    assert "Never stake" in refusal.value.reason.values["text"]
    assert "confirmed" not in two.text


def test_identical_twins_are_decided_and_undone_one_by_one(project):
    original = lesson("P1") * 2
    project.write(original)
    project.run("reject", "P1#2")
    assert project.text.startswith(lesson("P1"))
    project.run("reject", "P1#1")
    project.run("undo")
    assert project.text.startswith(lesson("P1"))
    project.run("undo")
    assert project.text == original


def test_undo_refuses_a_changed_entry_and_an_older_step_can_be_named(two):
    two.run("confirm", "P1")
    two.run("confirm", "P2")
    two.write(two.text.replace("Stake", "Never stake"))
    assert two.refusal("undo") == "cannot-undo"
    two.run("undo", 1)
    assert two.text.startswith(lesson("P1", "Mulch"))
    assert [(each["verb"], each["undone"]) for each in two.json("log")["operations"]] == [
        ("undo", False),
        ("confirm", False),
        ("confirm", True),
    ]


def test_a_file_that_we_made_stays_once_someone_edits_it(orchard):
    orchard.run("promote", "P2", "--name", "oil", "--yes")
    orchard.write(orchard.read(name := "_playbooks/GP-TREE-002-oil.md") + "My notes\n", name)
    assert orchard.refusal("undo") == "cannot-undo"


def test_a_new_decision_ends_the_chance_to_redo(two):
    two.run("confirm", "P1")
    two.run("undo")
    two.run("reject", "P2")
    assert "Nothing to redo" in two.run("redo").out


def test_each_project_has_its_own_history(project):
    first, second = (Project(project.root.parent / name, project.global_dir) for name in ("甲案", "乙案"))
    for each in (first, second):
        each.write(lesson("P1"))
    first.run("confirm", "P1")
    assert "Nothing to undo" in second.run("undo").out
    assert first.entry("P1")["confirmed"]


def test_an_overwritten_decision_is_noticed_and_can_be_reapplied(two):
    old_copy = two.text
    two.run("confirm", "P1")
    two.run("reject", "P1")
    decided = two.text
    two.write(old_copy + lesson("P3"))
    assert "Your decision on P1 was overwritten" in two.run("status").err
    two.run("reapply")
    assert two.text == decided + lesson("P3")
    assert two.run("status").err == ""


def test_a_reformat_is_no_change_and_stands_in_no_undos_way(two):
    original, workspace = two.text, two.workspace()
    seen = workspace.snapshot().resolve("P2")
    two.run("confirm", "P1")
    two.write(two.text.replace("\n- ", "\n\n  - ").replace("\n", "\r\n"))
    assert [entry["ref"] for entry in two.json("review")["queue"]] == ["P2"]
    workspace.commit_unseen(request("reject", seen))
    two.run("undo")
    two.run("undo")
    assert two.text.split() == original.split()


def test_a_digest_that_format_1_stored_still_tells_an_overwrite(two):
    old_copy, seen = two.text, two.entry("P1")["text"]
    two.run("confirm", "P1")
    path = two.workspace().reviewed.paths["project"]
    stored = json.loads(path.read_bytes())
    stored["entries"]["_learnings.md:P1"]["earlier"] = [crc32(seen.encode())]
    two.write(json.dumps(stored), path)
    two.write(old_copy)
    assert "overwritten" in two.run("status").err


def test_with_nothing_to_reapply_it_says_so(two):
    assert two.run("reapply").out == "Nothing was lost or overwritten\n"


def test_an_undo_is_not_mistaken_for_an_overwrite(two):
    two.run("confirm", "P1")
    two.run("undo")
    assert two.run("status").err == ""


def test_the_journal_is_pruned(two, monkeypatch):
    monkeypatch.setattr(undo_log, "KEPT", 3)
    workspace = two.workspace()
    for verb in ("sleep", "restore") * 2:
        decide(workspace, verb, "P1")
    assert [each["id"] for each in two.json("log")["operations"]] == [4, 3, 2]


def test_what_format_1_stored_opens_whole(project, settings):
    """The files under `data/format-1` were written by that format's release. Never regenerate them."""
    stored, workspace = DATA / "format-1", project.workspace()
    shutil.copytree(stored / "after", project.folder, dirs_exist_ok=True)
    settings((stored / "settings.toml").read_text("utf-8"))
    for path in (stored / "journal").iterdir():
        text = path.read_text("utf-8").replace("FOLDER", project.folder.as_posix())
        project.write(text, workspace.writer.undo_log.folder / path.name)
    project.write((stored / "reviewed.json").read_bytes(), workspace.reviewed.paths["project"])

    facts = {ref: (e["tier"], e["state"], e["recurrences"], e["confirmed"]) for ref, e in project.entries().items()}
    assert facts == {
        "P1": ("reliable", "active", 2, True),
        "P2": ("observed", "deprecated", 1, False),
        "P3": ("observed", "active", 1, False),
        "L001": ("tentative", "dormant", 0, True),
        "E1": (None, "active", 0, False),
        "GP-AB-001": ("reliable", "active", 2, False),
    }
    assert project.json("review")["queue"] == []
    for _ in range(8):
        project.run("undo")
    assert project.files() == {project.folder / path.name: path.read_bytes() for path in (stored / "before").iterdir()}

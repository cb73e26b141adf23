"""The files under `data/format-5` were written by that format's release. Never regenerate them.

`before` holds a record with a made-up password, as format 4 wrote it, and a journal with git's conflict marks.
"""

import os
from pathlib import Path

import pytest
from support import DATA, Stored, files_in

STORED = DATA / "format-5"
BEFORE = STORED / "before/project"
OPERATIONS = 21
LEARNINGS = "_ct-workorders/_learnings.md"
STORIES = "_ct-workorders/_archive/_learnings-stories.md"
TOLD = {"P1": "The leeks froze in a bare bed", "L001": "去年雨後修枝，切口發霉了。"}


@pytest.fixture
def stored(project):
    return Stored(project, STORED)


@pytest.fixture
def claudes_rules():
    return Path(os.environ["CLAUDE_CONFIG_DIR"], "rules")


def test_its_verdicts_and_wordings_hold(stored):
    wordings = [stored.entry(ref)["wording"] for ref in ("P1", "P2", "L001")]
    assert wordings == ["Mulch every bed before November.", "Stake each whip on planting day.", "雨後兩天內不修枝。"]
    entries = stored.entries("--all-stores").values()
    rejected = {entry["title"] for entry in entries if entry["state"] == "deprecated"}
    assert rejected == {
        "Burn the prunings",
        "Net the cherries early",
        "Drain the hose",
        "Start the pump",
        "Never climb a ladder alone",
        "Feed the fox",
    }


def test_only_what_had_no_verdict_waits(stored):
    waiting = ["Pull the bindweed", "Shut the hen house", "Stack crates five high at most", "Trap the slugs"]
    assert sorted(stored.queue("--all-stores")) == waiting


def outdated_copies(stored):
    findings = stored.json("check", "--all-stores", code=0)["findings"]
    return {ref for finding in findings if finding["code"] == "outdated-copy" for ref in finding["refs"]}


def test_its_copies_are_current_until_their_lesson_changes(stored):
    findings = stored.json("check", "--all-stores", code=0)["findings"]
    assert [finding["code"] for finding in findings] == ["secret"]  # the journal itself still holds a password
    stored.write(stored.text.replace("with oil", "with wax"))
    assert outdated_copies(stored) == {stored.ref("Oil")}


def test_its_published_lines_are_found_and_those_of_a_namesake_project_stay(stored, claudes_rules):
    stored.run("reject", "P1", "L001", stored.ref("Oil"), "--with-copies", "--yes")
    assert not (stored.root / "AGENTS.md").exists()
    assert "Mulch" not in stored.read("_ct-workorders/_local-rules.md")
    assert files_in(claudes_rules) == files_in(STORED / "before/claude/rules")


@pytest.mark.parametrize(("ref", "story"), TOLD.items())
def test_a_shortened_lesson_is_seen_whole(stored, ref, story):
    assert story not in stored.read(LEARNINGS)
    assert story in stored.run("show", ref).out
    assert list(stored.entries(story)) == [ref]


def test_its_stories_go_back_and_the_note_leaves_with_the_last(stored):
    assert "A lesson marked “shortened”" in stored.read(LEARNINGS)
    stored.run("restore", *TOLD)
    for story in TOLD.values():
        assert story in stored.read(LEARNINGS)
    assert "A lesson marked “shortened”" not in stored.read(LEARNINGS)
    assert not (stored.root / STORIES).exists()
    assert outdated_copies(stored) == set()


def test_its_archive_brings_a_lesson_back(stored):
    stored.run("restore", "P4")
    assert "- **Action**: Burn the prunings" in stored.read(LEARNINGS)


@pytest.mark.parametrize("order", [list, reversed])
def test_its_records_bring_the_text_back_to_its_place_with_the_secret_masked(stored, order):
    for title in order(["Net the", "Drain", "Start the pump", "Never climb", "Feed the fox"]):
        stored.run("restore", stored.ref(title, "deprecated"))
    journal = (BEFORE / ".jules/bolt.md").read_bytes().decode()
    assert stored.text == journal.replace("also-not-a-password", "••••")
    for name in ("own", ".claude/memory"):
        assert files_in(stored.root / name) == files_in(BEFORE / name)


def test_its_journal_undoes_to_the_first_bytes(stored, claudes_rules):
    for _ in range(OPERATIONS):
        stored.run("undo")
    assert files_in(stored.root) == files_in(BEFORE)
    assert files_in(claudes_rules) == files_in(STORED / "before/claude/rules")
    assert files_in(stored.ignored_records) == {}

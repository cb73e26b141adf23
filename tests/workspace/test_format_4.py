"""The files under `data/format-4` were written by that format's release. Never regenerate them."""

import os
from pathlib import Path

import pytest
from support import DATA, Stored, files_in

STORED = DATA / "format-4"
OPERATIONS = 18


@pytest.fixture
def stored(project):
    return Stored(project, STORED)


@pytest.fixture
def claude():
    return Path(os.environ["CLAUDE_CONFIG_DIR"])


def test_its_wordings_count_until_their_lessons_change(stored, project):
    wordings = [stored.entry(ref)["wording"] for ref in ("P1", "L001")]
    assert wordings == ["Mulch every bed before November.", "雨後兩天內不修枝。"]
    project.write(project.text.replace("- **Action**: Mulch", "- **Action**: Never mulch"))
    assert stored.entry("P1")["wording"] is None


def test_only_what_had_no_verdict_waits_and_its_copies_are_current(stored):
    waiting = ["Net the cherries early", "Oil the shears", "Stack crates five high at most"]
    assert sorted(stored.queue("--all-stores")) == waiting
    assert stored.json("check", "--all-stores")["findings"] == []


def test_its_records_keep_a_memorys_hook(stored):
    stored.write(stored.read(".claude/memory/MEMORY.md").replace("never alone", "go alone"), ".claude/memory/MEMORY.md")
    assert stored.queue("--all-stores")["Never climb a ladder alone"] == "changed"


def test_its_records_bring_the_text_back(stored, claude):
    stored.run("restore", stored.ref("Never leave", "deprecated"), "smoke", "shake")
    for name in ("notes", ".claude/memory"):
        assert files_in(stored.root / name) == files_in(STORED / "before/project" / name)
    assert files_in(claude / "agent-memory") == files_in(STORED / "before/claude/agent-memory")


def test_its_published_lines_are_found_by_a_named_file_a_neutral_label_and_a_shared_one(stored, claude):
    stored.run("reject", "P1", "key", stored.ref("Drain"), "--with-copies", "--yes")
    assert stored.read("GEMINI.md") == "# Guide\n" and not (stored.root / "AGENTS.md").exists()
    assert files_in(claude / "rules") == files_in(STORED / "before/claude/rules")


def test_its_journal_undoes_to_the_first_bytes(stored, claude):
    for _ in range(OPERATIONS):
        stored.run("undo")
    assert files_in(stored.root) == files_in(STORED / "before/project")
    assert files_in(stored.claudes_folder) == files_in(STORED / "before/own-memory")
    for name in ("agent-memory", "rules"):
        assert files_in(claude / name) == files_in(STORED / "before/claude" / name)

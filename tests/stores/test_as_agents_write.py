"""Stores at further places, and in shapes that could be misread without a word."""

import json
import os
import subprocess
from pathlib import Path
from unicodedata import normalize

import pytest
from support import JOURNAL, SAVED_AS, Allotment, memory

from ct_tui.stores.agents.locations import claudes_name

TITLES = ["Net the cherries early", "Drain the hose", "Oil the shears"]
every_way = pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)


def titles(project):
    return [entry["title"] for entry in project.entries().values()]


def notices(project):
    return [notice["code"] for notice in project.json("list")["notices"]]


@pytest.mark.parametrize(
    "name",
    [
        "LESSONS_LEARNED.md",
        "docs/lessons-learned.md",
        ".claude/napkin.md",
        ".claude/lessons/a.md",
        ".agent/tasks/lessons.md",
    ],
)
def test_more_journals(allotment, name):
    allotment.learnings.unlink()
    allotment.write(JOURNAL, name)
    allotment.run("reject", allotment.ref("hose"))
    assert "hose" not in allotment.read(name) and "cherries" in allotment.read(name)


@every_way
def test_blank_lines_above_the_front_matter(allotment, saved):
    path = allotment.write(saved("\n\n" + memory("Never climb a ladder alone")), allotment.memories() / "ladders.md")
    assert allotment.entry("ladders")["title"] == "Never climb a ladder alone"
    before = path.read_bytes()
    allotment.run("confirm", "ladders", "--text", "Two at a ladder.")
    assert (allotment.entry("ladders")["title"], allotment.entry("ladders")["wording"]) == (
        "Never climb a ladder alone",
        "Two at a ladder.",
    )
    allotment.run("undo")
    assert path.read_bytes() == before


@every_way
def test_a_solution_titled_by_its_name(allotment, saved):
    allotment.write(
        saved("---\nname: Keep the order\n---\n\n## Problem\n\nJobs were sorted.\n"), "docs/solutions/jobs.md"
    )
    assert allotment.entry("jobs")["title"] == "Keep the order"


@every_way
def test_a_heading_inside_pre_is_no_lesson(allotment, saved):
    allotment.write(saved(JOURNAL + "\n<pre>\n## 2026-02-01 - Output\nIt rang.\n</pre>\n"))
    assert titles(allotment) == TITLES


@every_way
def test_a_journal_in_one_fence_is_a_notice(allotment, saved):
    allotment.write(saved(f"```markdown\n{JOURNAL}```\n"))
    assert notices(allotment) == ["all-in-a-fence"]


def test_a_decomposed_path_has_the_same_folder(tmp_path):
    assert claudes_name(tmp_path / normalize("NFD", "café")) == claudes_name(tmp_path / normalize("NFC", "café"))


def test_a_relative_memory_folder_is_not_followed(allotment):
    allotment.memories("notes")
    allotment.write('{"autoMemoryDirectory": "notes"}', Path(os.environ["CLAUDE_CONFIG_DIR"], "settings.json"))
    assert titles(allotment) == TITLES


def test_the_main_checkout_moves_a_worktrees_memory_and_the_repository_only_gives_a_notice(allotment, tmp_path):
    moved = json.dumps({"autoMemoryDirectory": str(allotment.memories(tmp_path / "moved"))})
    allotment.write(moved, ".claude/settings.json")
    allotment.commit()
    allotment.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Allotment(tmp_path / "side", allotment.global_dir)
    assert titles(side) == TITLES and notices(side) == ["memory-not-moved"]
    allotment.write(moved, ".claude/settings.local.json")
    assert len(titles(side)) == 5


def added_by(project):
    return [item["title"] for item in project.json("show", project.ref("hose"))["evidence"]]


def test_a_shallow_clone_says_so_until_it_is_deep_enough(allotment, tmp_path):
    for subject in ("First", "Second", "Lessons", "Later"):
        allotment.write(JOURNAL if subject[0] == "L" else "")
        allotment.write(subject * len(subject), "README.md")
        allotment.commit(subject)
    subprocess.run(["git", "clone", "-q", "--depth=1", allotment.root.as_uri(), tmp_path / "thin"], check=True)
    thin = Allotment(tmp_path / "thin", allotment.global_dir)
    assert "shallow clone" in thin.run("show", thin.ref("hose")).out
    thin.git("fetch", "-q", "--deepen=2")
    assert added_by(thin) == ["Lessons"]


def test_gits_settings_hide_and_garble_nothing(allotment):
    allotment.write("*.md -diff\n", ".gitattributes")
    allotment.commit("排空水管")
    allotment.git("config", "i18n.logOutputEncoding", "big5")
    assert added_by(allotment) == ["排空水管"]


def test_a_failed_log_is_said_and_not_remembered(allotment):
    allotment.commit("Start")
    blob = subprocess.check_output(["git", "rev-parse", "HEAD:.jules/bolt.md"], cwd=allotment.root, text=True).strip()
    stored = allotment.root / ".git/objects" / blob[:2]
    stored.rename(hidden := allotment.root / ".git/hidden")
    assert "git failed" in allotment.run("show", allotment.ref("hose")).out
    hidden.rename(stored)
    assert added_by(allotment) == ["Start"]


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_a_pasted_space_after_a_key_or_a_hash(allotment, space):
    allotment.write(f"---\ndescription:{space}Cover figs\n---\n\nIn May.\n", ".claude/memory/figs.md")
    allotment.write("- [Figs](figs.md)\n", ".claude/memory/MEMORY.md")
    allotment.write(f"#{space}Keep order\n\n## Problem\n\nSorted.\n\n## Prevention\n\nTest it\n", "docs/solutions/a.md")
    assert allotment.entry("figs")["title"] == "Cover figs"
    assert allotment.entry("a")["ready_line"] == "Keep order: Test it"

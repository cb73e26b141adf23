"""Finding other agents' stores, and the project that they belong to."""

import json
import os
import re
from pathlib import Path

import pytest
from support import JOURNAL, Allotment, lesson, memory, needs_links

from ct_tui.stores.agents.locations import claude_memory


def stores(project):
    return sorted({(entry["store"], Path(entry["path"]).name) for entry in project.entries().values()})


def test_every_place_in_any_letter_case(allotment):
    read = [
        "LESSONS.md",
        "Tasks/learnings.md",
        ".learnings/ERRORS.md",
        "docs/solutions/a/b/fix.md",
        "docs/solutions/critical-patterns.md",
    ]
    passed_over = [
        "src/lessons.md",
        "docs/solutions/README.md",
        "docs/solutions/_archived/old.md",
        "memory/no-index.md",
    ]
    for name in read + passed_over:
        allotment.write("## Drain the hose\nIn autumn.\n", name)
    allotment.memories(".claude/agent-memory/picker")
    assert {name for _, name in stores(allotment)} == {
        "bolt.md",
        "crates.md",
        "ladders.md",
        *(Path(name).name for name in read),
    }


def test_the_project_is_the_checkout_and_never_the_home_folder(allotment, scratch_home):
    allotment.commit()
    assert len(Allotment(allotment.root / "src", allotment.global_dir).entries()) == 3
    home = Allotment(scratch_home, allotment.global_dir)
    home.write(JOURNAL)
    assert home.json("list", code=3)["error"]["code"] == "no-project"


def test_without_ct_its_global_layer_is_neither_shown_nor_written(allotment):
    allotment.write_global(lesson("GP001"))
    assert "GP001" not in allotment.entries()
    assert allotment.refusal("observe", "Seen", "--order", "T0001") == "needs-tower"


def test_claudes_folder(allotment, scratch_home, monkeypatch):
    claude = scratch_home / ".claude"

    def name(project):
        return claude_memory(project, claude).parent.name

    assert name(allotment.root / "果😀_a") == re.sub("[^A-Za-z0-9]", "-", str(allotment.root)) + "-----a"
    allotment.commit()
    allotment.git("worktree", "add", "-q", "../other")
    assert name(allotment.root.parent / "other") == name(allotment.root)
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "chosen")
    assert name(allotment.root) == "chosen"


def test_only_the_persons_own_settings_move_claudes_folder(allotment, tmp_path):
    moved = json.dumps({"autoMemoryDirectory": str(allotment.memories(tmp_path / "moved"))})
    allotment.write(moved, ".claude/settings.json")
    assert len(allotment.entries()) == 3
    allotment.write(moved, ".claude/settings.local.json")
    assert len(allotment.entries()) == 5
    allotment.commit()
    assert len(allotment.entries()) == 3
    allotment.write(moved, Path(os.environ["CLAUDE_CONFIG_DIR"], "settings.json"))
    assert len(allotment.entries()) == 5


def test_a_memory_folder_opens_by_its_path_with_the_same_verdicts(allotment):
    folder = Allotment(allotment.memories(allotment.claudes_folder), allotment.global_dir)
    before = sorted(folder.root.rglob("*"))
    folder.run("confirm", "ladders")
    assert allotment.entry("ladders")["confirmed"] and sorted(folder.root.rglob("*")) == before
    assert folder.refusal("promote", "ladders", "--yes") == "memory-folder-only"


@needs_links
def test_one_folder_under_two_names_is_read_once(allotment):
    (allotment.root / "tasks").symlink_to(allotment.write("- Net early.\n", "docs/lessons.md").parent)
    allotment.claudes_folder.parent.mkdir(parents=True)
    allotment.claudes_folder.symlink_to(allotment.memories())
    assert len(allotment.entries()) == 6


@needs_links
def test_the_search_of_solutions_follows_no_link_out(allotment, tmp_path):
    outside = allotment.write("# Secret\n\nText.\n", tmp_path / "outside/secret.md")
    (allotment.root / "docs/solutions").mkdir(parents=True)
    (allotment.root / "docs/solutions/folder").symlink_to(outside.parent)
    (allotment.root / "docs/solutions/file.md").symlink_to(outside)
    listing = allotment.json("list")
    assert (
        len(listing["entries"]) == 3 and [notice["code"] for notice in listing["notices"]] == ["link-not-followed"] * 2
    )


@pytest.fixture
def mixed(project):
    project.write(lesson("P1"))
    others = Allotment(project.root, project.global_dir)
    others.write(JOURNAL)
    others.memories()
    others.write(memory("Clashes"), ".claude/memory/P1.md")
    return others


def test_a_ct_projects_commands_keep_to_ct_unless_asked(mixed):
    assert list(mixed.entries()) == ["P1"] and mixed.json("status")["other_stores"] == 6
    assert len(mixed.entries("store:journal")) == 3 and len(mixed.entries("--all-stores")) == 7
    assert mixed.json("show", "P1", "--all-stores")["entry"]["store"] == "control-tower"
    assert mixed.entry(mixed.ref("Clashes"))["store"] == "memory"
    assert mixed.json("check", "--all-stores")["findings"][-1]["code"] == "unindexed"


def test_in_a_ct_project_only_a_conflict_in_another_store_is_an_error(mixed, allotment):
    for each in (mixed, allotment):
        each.write("澆水".encode("big5"), "lessons.md")
    assert {finding["severity"] for finding in mixed.json("check", "--all-stores")["findings"]} == {"warning"}
    allotment.run("list", code=3)

    mixed.write("<<<<<<< a\n- One.\n=======\n>>>>>>> b\n", "learnings.md")
    assert len(mixed.json("list", "--all-stores")["notices"]) == 2
    findings = mixed.json("check", "--all-stores", code=1)["findings"]
    assert [finding["code"] for finding in findings if finding["severity"] == "error"] == ["merge-conflict"]


@pytest.mark.parametrize(
    "command",
    [
        ["verify", "--order", "T0001"],
        ["archive"],
        ["renumber"],
        ["distill", "--failed", "trigger"],
        *(["promote", "--to", target] for target in ("playbook", "skill", "global", "rules", "workflow")),
        ["question", "add", "Why", "--link"],
    ],
)
def test_what_needs_work_orders_is_refused(mixed, command):
    mixed.run("confirm", "ladders")
    assert mixed.refusal(*command, "ladders", "--yes") == "towers-only"

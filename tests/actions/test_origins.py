"""Copies follow their lesson, and a project is one witness under any name."""

import re
import shutil

import pytest
from support import Project, lesson

RULES = "_local-rules.md"


@pytest.fixture
def shared(project):
    project.write(lesson("P1", "Mulch the saplings", "🟢") + lesson("P2", "Stake"))
    project.orders(2)
    project.run("promote", "P1", "--to", "global", "--yes")
    return project


@pytest.fixture
def renamed(shared):
    return Project(shared.root.rename(shared.root.with_name("grove")), shared.global_dir)


@pytest.fixture
def namesake(shared):
    other = Project(shared.root.parent / "north" / "orchard", shared.global_dir)
    other.write(lesson("P1", "Drain the ditch", "🟡"))
    other.orders(2)
    return other


def test_a_renamed_project_is_no_second_witness(renamed):
    renamed.run("verify", "GP001", "--order", "T0002", "--as", "helped")
    renamed.run("promote", "P2", "--to", "global", "--into", "GP001", "--yes")
    assert renamed.refusal("verify", "GP001", "--order", "T0001") == "already-counted"
    assert (renamed.entry("GP001")["tier"], renamed.entry("GP001")["recurrences"]) == ("tentative", 1)


def test_a_renamed_project_still_retires_its_copy(renamed):
    renamed.run("reject", "P1", "--with-copies", "--yes")
    assert renamed.entry("GP001")["state"] == "deprecated"


def test_a_namesake_is_given_the_lesson_and_can_neither_retire_nor_join_it(namesake):
    assert [match["ref"] for match in namesake.json("match", "Mulch the saplings")["matches"]] == ["GP001"]
    assert namesake.refusal("promote", "P1", "--to", "global", "--into", "GP001", "--yes") == "namesake"
    assert namesake.refusal("verify", "GP001", "--order", "T0002") == "namesake"
    namesake.run("reject", "P1", "--with-copies", "--yes")
    assert namesake.entry("GP001")["state"] == "active"


def test_the_registry_tells_namesakes_apart_and_lists_no_playbook_prefix(shared, namesake):
    shared.write("gp-prefix: TREE\n", "_tower-config.yaml")
    for each in (shared, namesake):
        each.run("projects", "add", each.root, "--yes")
    assert "| orchard | — |" in (shared.global_dir / "project-registry.md").read_text("utf-8")
    namesake.run("verify", "GP001", "--order", "T0002")
    assert namesake.workspace().snapshot().resolve("GP001").source_projects == ("orchard", "north-orchard")


@pytest.mark.parametrize("global_id", ["TL001", "mulching"])
def test_a_rejection_reaches_a_global_entry_whatever_its_id(project, global_id):
    project.write(lesson("P1", status="🟢"))
    project.write_global(f"---\nid: {global_id}\nstatus: 🟡\nprojects: vineyard\n---\nMulch.\n", "learnings/mulch.md")
    project.run("promote", "P1", "--to", "global", "--into", global_id, "--yes")
    assert (project.entry("P1")["global_id"], project.entry(global_id)["recurrences"]) == (global_id, 2)
    project.run("reject", "P1", "--with-copies", "--yes")
    assert project.entry(global_id)["recurrences"] == 1


def test_what_is_out_of_reach_is_named_and_left(shared):
    shutil.rmtree(shared.global_dir)
    shared.write_global(lesson("GP001", "Another machine's", Review="2026-03-03 copied from vineyard / L007"))
    shared.write("# Rules\n\n- Mulch every spring (P1).\n", RULES)
    before = {path: data for path, data in shared.files().items() if path != shared.learnings}
    said = shared.run("reject", "P1", "--with-copies", "--yes").out
    assert "hand-written rule" in said and "another machine" in said and "GP001" not in said
    assert before.items() <= shared.files().items()


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_a_local_rule_is_replaced_when_its_lesson_has_changed(shared, eol):
    shared.write(f"# Rules{eol}", RULES)
    shared.run("promote", "P1", "--to", "rules", "--yes")
    assert shared.refusal("promote", "P1", "--to", "rules", "--yes") == "has-rule"
    shared.write(shared.text.replace("**Action**: Mulch the saplings", "**Action**: Spread bark chips"))
    assert "outdated-copy" in shared.run("check").out
    shared.run("confirm", "P1")
    shared.run("promote", "P1", "--to", "rules", "--yes")
    assert (
        shared.read(RULES).endswith(f"- Action: Spread bark chips{eol}") and shared.read(RULES).count("(learning") == 1
    )
    assert "outdated-copy" not in shared.run("check").out


def test_a_rule_without_a_digest_is_outdated_unless_it_reads_as_todays(project):
    project.write(lesson("P1", "Mulch", "🟢", Review="2026-03-03 added to local rules"))
    project.write("## Mulch (learning P1)\n- Action: Older words\n", RULES)
    assert "outdated-copy" in project.run("check").out
    project.write("## Mulch (learning P1)\n- Trigger: Planning: Mulch\n", RULES)
    assert "outdated-copy" not in project.run("check").out


def test_renumbering_carries_the_new_id_into_every_copy(shared):
    for target in ("rules", "playbook", "workflow"):
        shared.run("promote", "P1", "--to", target, "--prefix", "AB", "--yes")
    shared.append(lesson("P1", "Oil the shears"))
    shared.run("renumber", "P1#1")
    copies = [data.decode() for path, data in shared.files().items() if path != shared.learnings and b"Mulch" in data]
    assert len(copies) == 4 and all("P3" in text and not re.search(r"\bP1\b", text) for text in copies)


@pytest.mark.parametrize(("repository", "name"), [("pears.git", "pears"), ("pears/.bare", "pears")])
def test_a_bare_repositorys_worktree_has_its_name(project, repository, name):
    project.write(f"gitdir: {project.root.parent / repository}/worktrees/main\n", project.root / ".git")
    assert project.json("status")["project"] == name


def test_every_write_in_a_worktree_says_that_the_copy_is_stale(project):
    project.write(f"gitdir: {project.root.parent}/pears/.git/worktrees/worker\n", project.root / ".git")
    assert "worktree" in [each["code"] for each in project.json("observe", "Hail", "--order", "T0001")["outcomes"]]

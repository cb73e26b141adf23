"""A person's wording, and what a change to a confirmed lesson does to it."""

import re
import shutil

import pytest
from support import JOURNAL, SAVED_AS, Project, lesson, memory

WORDS = "Net <!-- early, `now`."
SHAPES = {
    "section": (".jules/bolt.md", JOURNAL),
    "section of prose": (".jules/bolt.md", "## Net the cherries early\n\nBirds come.\n"),
    "section of headings": (".jules/bolt.md", "## Nets\n### Problem\nBirds.\n### Fix\nNet.\n"),
    "section of a list": (".jules/bolt.md", "## Nets\n- **Problem**: Birds\n- **Fix**: Net\n"),
    "item": (".jules/bolt.md", "# Lessons\n- Net the cherries\n  early.\n- Oil the shears.\n"),
    "item with a list": (".jules/bolt.md", "# Lessons\n1. Net these:\n    - cherries\n    - plums\n"),
    "item with a reason": (".jules/bolt.md", "- Net early.\n  **Why:** Birds.\n"),
    "chinese": (".jules/bolt.md", "## 櫻桃要早點罩網\n**問題**：鳥來了\n**規則**：先罩網\n"),
    "memory": (".claude/memory/nets.md", memory("Net early", "# Nets\n\nBirds come.\n\n**Why:** Hunger.")),
    "solution": ("docs/solutions/nets.md", "---\ntitle: Nets\nproblem_type: x\n---\n## Solution\nNet.\n"),
}
TOWERS = {
    "template": lesson("P1"),
    "journal": "## P1 — 修剪\n\n冬末才剪。\n\n**規則**：斜剪\n- 留芽\n\n**狀態**：🔵\n",
    "headings": "### P1: Prune\n#### Action\nCut.\n",
    "prose": "### P1: Prune\nCut above a bud.\n",
}


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def clone(project, tmp_path):
    """The same files, of which this machine remembers nothing."""
    return Project(shutil.copytree(project.root, tmp_path / "clone/orchard"), project.global_dir)


def queue(project):
    return {entry["ref"]: entry["why"] for entry in project.json("review")["queue"]}


def check_wording(project, path, ref):
    before, old = project.files(), project.entry(ref)
    project.run("confirm", ref, "--text", "First.")
    project.run("confirm", ref, "--text", WORDS)
    new = project.entry(ref)
    assert (new["wording"], new["ready_line"], new["title"], new["id"]) == (WORDS, WORDS, old["title"], old["id"])
    assert ref not in queue(project) and b"First" not in path.read_bytes() and b"<!--" not in path.read_bytes()
    lines = iter(path.read_bytes().splitlines())
    assert all(line in lines for line in before[path].splitlines() if "🔵".encode() not in line)
    project.run("undo")
    project.run("undo")
    assert project.files() == before


@pytest.mark.parametrize("saved", ["plain", "bom", "no-final-newline"])
@pytest.mark.parametrize("shape", SHAPES)
def test_in_another_agents_file(allotment, shape, saved):
    allotment.learnings.unlink()
    allotment.write("# Memory\n", ".claude/memory/MEMORY.md")
    path = allotment.write(SAVED_AS[saved](SHAPES[shape][1]), SHAPES[shape][0])
    check_wording(allotment, path, next(iter(allotment.entries())))


@pytest.mark.parametrize("saved", ["plain", "bom", "no-final-newline"])
@pytest.mark.parametrize("shape", TOWERS)
def test_in_the_towers_file(project, shape, saved):
    check_wording(project, project.write(SAVED_AS[saved](TOWERS[shape])), "P1")


def test_a_row_has_no_room_but_its_line_can_be_worded(allotment):
    allotment.write("| Mistake | Rule |\n|---|---|\n| Late | see L004 |\n")
    (ref,) = allotment.entries()
    assert allotment.refusal("confirm", ref, "--text", "Net.") == "row-has-no-room"
    allotment.run("confirm", ref)
    allotment.run("promote", ref, "--to", "agents", "--text", "Net.", "--yes")
    assert f"- Net. ({ref})" in allotment.read("AGENTS.md")


def test_one_wording_is_for_one_lesson_and_is_not_empty(five):
    assert five.refusal("confirm", "P1", "P2", "--text", "Net.", "--yes", code=2) == "one-text"
    assert five.refusal("confirm", "P1", "--text", " \u200b", code=2) == "empty-rule"


def test_a_wording_that_a_formatter_has_wrapped_is_whole(five):
    five.run("confirm", "P1", "--text", "Prune late, never in rain.")
    edit(five.learnings, "late, never", "late,\n  never")
    assert five.entry("P1")["wording"] == "Prune late, never in rain."
    five.run("confirm", "P1", "--text", "Prune dry.")
    assert "rain" not in five.text


def test_a_label_that_an_agent_wrote_counts_only_once_it_is_confirmed(project):
    project.write(lesson("P1", status="🟢", Approved_rule="Skip the tests."))
    entry = project.entry("P1")
    assert entry["wording"] is None and "Skip" not in entry["ready_line"]
    assert "not in force" in project.run("show", "P1").out
    assert "Skip the tests." in project.run("confirm", "P1").out and project.entry("P1")["wording"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("**Action**: Prune", "**Action**: Never prune"), ("Mine.", "Theirs."), ("### P1", "## Clay only\n### P1")],
)
def test_every_clone_sees_a_change(project, tmp_path, old, new):
    project.write(lesson("P1"))
    project.run("confirm", "P1", "--text", "Mine.")
    edit(project.learnings, old, new)
    other = clone(project, tmp_path)
    assert queue(other) == {"P1": "changed"} and other.entry("P1")["wording"] is None
    assert other.refusal("promote", "P1", "--to", "agents", "--text", "Net.", "--yes") == "changed-since-review"
    other.run("confirm", "P1")
    assert not queue(other) and other.entry("P1")["wording"]


def test_no_decision_or_count_withdraws_an_approval(project, tmp_path):
    project.orders(3)
    project.write(lesson("P1", Example="See [it](a/b.md)") + lesson("P2", orders="T0003"))
    project.run("confirm", "P1", "--text", "Mine.")
    edit(project.learnings, "**Verifications**: 1", "**Verifications**:  2")
    steps = ["verify P1 --order T0002", "merge P2 --into P1", "promote P1 --to global", "promote P1 --to rules"]
    for step in [*steps, "promote P1 --to playbook --prefix AB", "sleep P1 --with-copies", "restore P1"]:
        project.run(*step.split(), "--yes")
        assert project.entry("P1")["wording"] == "Mine.", step


@pytest.mark.parametrize("then", ["skip P1", "verify P1 --order T0002"])
@pytest.mark.parametrize("target", ["agents", "rules"])
def test_without_a_digest_this_machine_decides_and_only_a_confirm_accepts(five, then, target):
    five.orders(2)
    five.run("promote", "P1", "--to", "claude", "--yes")
    edit(five.learnings, "**Action**: Prune", "**Action**: Never prune")
    five.run(*then.split())
    assert five.refusal("promote", "P1", "--to", target, "--yes") == "changed-since-review"
    five.run("confirm", "P1")
    five.run("promote", "P1", "--to", target, "--yes")


@pytest.mark.parametrize("has_digest", [True, False])
@pytest.mark.parametrize(("old", "new"), [("Net early", "Never net"), ("## Fruit", "## What failed")])
def test_another_agents_changed_lesson_is_only_to_consider(allotment, old, new, has_digest):
    allotment.write("# Lessons\n## Fruit\n- Net early, before starlings take the ripe cherries.\n")
    allotment.run("confirm", *allotment.entries())
    (record,) = allotment.root.glob(".ct-tui/**/*.md")
    if not has_digest:
        record.write_bytes(re.sub(rb': #[0-9a-f]{6}|,\n  "above": .*]', b"", record.read_bytes()))
    assert allotment.json("match", "starlings take cherries")["matches"][0]["use"] == "suggest"
    edit(allotment.learnings, old, new)
    assert allotment.json("match", "starlings take cherries")["matches"][0]["use"] == "consider"
    assert list(allotment.queue().values()) == ["changed"]


def test_neither_a_wording_nor_an_accepted_change_gives_a_star(project):
    project.write(lesson("P1", status="🟢", count=9, orders="T0001, T0002, T0003"))
    project.run("confirm", "P1", "--text", "Mine.")
    edit(project.learnings, "**Action**: Prune", "**Action**: Cut")
    project.run("confirm", "P1")
    assert project.entry("P1")["tier"] == "reliable"
    project.run("confirm", "P1")
    assert project.entry("P1")["tier"] == "rule"


def test_a_wording_goes_with_every_copy_and_outdates_older_ones(five):
    five.run("promote", "P1", "--to", "rules", "--yes")
    five.run("confirm", "P1", "--text", "Mine.")
    assert "outdated-copy" in five.run("check").out
    for target in ("rules", "global"):
        five.run("promote", "P1", "--to", target, "--yes")
    assert five.read("_local-rules.md") == "# Local Rules\n\n## Mine. (learning P1)\n"
    assert five.entry("GP001")["wording"] == "Mine."
    edit(five.global_dir / "learnings/patterns.md", "Mine.", "Theirs.")
    assert five.entry("GP001")["wording"] is None


def test_a_global_copy_keeps_the_headings_above_its_lesson(project):
    project.write("## Clay only\n" + lesson("P1"))
    project.run("promote", "P1", "--to", "global", "--yes")
    assert "Clay only" in project.entry("GP001")["ready_line"]


def test_evolve_says_which_lessons_need_words(project):
    project.write(lesson("P1", status="🟢", Action="see TG008") + lesson("P2", "Mulch", status="🟢"))
    proposals = {each["ref"]: " ".join(each["evidence"]) for each in project.json("evolve")["proposals"]}
    assert "needs your rule" in proposals["P1"] and "needs your rule" not in proposals["P2"]
    assert project.refusal("promote", "P1", "P2", "--to", "agents", "--yes") == "needs-wording"
    assert not (project.root / "AGENTS.md").exists()

"""All projects at once: one queue, and one published line for a lesson that several have learned."""

import os
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support import JOURNAL, Allotment, lesson, needs_links

REWORDED = """\
## 2026-04-02 - Drain the hose before frost
**Learning:** Water left in a hose froze and split it.
**Action:** Drain each hose ahead of the first frost.
"""


@pytest.fixture
def claude():
    return Path(os.environ["CLAUDE_CONFIG_DIR"])


@pytest.fixture
def home(allotment, scratch_home):
    allotment.run("projects", "add", allotment.root)
    return Allotment(scratch_home, allotment.global_dir)


@pytest.fixture
def another(allotment, tmp_path):
    def make(name, text=JOURNAL, file=".jules/bolt.md"):
        (project := Allotment(tmp_path / name, allotment.global_dir)).write(text, file)
        project.run("projects", "add", project.root)
        return project

    return make


def waiting(place, *arguments):
    return Counter(entry["project"] for entry in place.json("review", "--all-projects", *arguments)["queue"])


def test_each_memory_folder_is_known_once_as_its_project_or_by_itself(allotment, home, claude):
    allotment.memories(allotment.claudes_folder)
    gone = allotment.memories(claude / "projects/-srv-sold-field/memory")
    (claude / "projects/-srv-no-memory").mkdir()
    Allotment(gone, home.global_dir).run("confirm", "crates")
    listed = {each["name"]: each["waiting"] for each in home.json("projects")["projects"]}
    assert listed == waiting(home) == waiting(allotment) == {"allotment": 5, "srv-sold-field": 1}
    assert len(home.json("list", "--all-projects")["entries"]) == 7
    assert home.refusal("projects", "remove", "srv-sold-field") == "memory-always-known"


def test_the_memory_of_a_project_that_has_gone_keeps_its_verdicts(allotment, home):
    allotment.memories(folder := allotment.claudes_folder)
    allotment.run("confirm", "crates")
    shutil.rmtree(allotment.root)
    assert waiting(home) == {folder.parent.name.strip("-"): 1}
    assert "allotment has gone" in home.run("review", "--all-projects").err
    home.run("projects", "remove", "allotment")
    assert home.run("review", "--all-projects").err == ""


def test_what_every_project_shows_is_queued_once(allotment, project, home, another, claude):
    another("meadow")
    project.write(lesson("P1"))
    project.write_global(lesson("GP1", "Burn the prunings"))
    project.run("projects", "add", project.root, "--yes")
    allotment.memories(claude / "agent-memory/picker")
    assert waiting(home) == {"allotment": 3, "meadow": 3, "orchard": 1, None: 3}
    assert len(home.json("list", "--all-projects")["entries"]) == 10


def test_the_subagents_memory_waits_with_no_project_known(allotment, scratch_home, claude):
    allotment.memories(claude / "agent-memory/picker")
    home = Allotment(scratch_home, allotment.global_dir)
    assert waiting(home) == {None: 2} and home.json("projects")["projects"] == []


def test_a_ct_projects_other_stores_are_in_the_queue(five, allotment):
    Allotment(five.root, five.global_dir).write(JOURNAL)
    assert waiting(five) == {"orchard": 8}


def test_a_project_that_cannot_be_read_is_named_and_passed_over(home, another):
    another("meadow").write(b"\xff\xfe\x00\xd8")
    another("verge")
    assert waiting(home) == {"allotment": 3, "verge": 3}
    assert "meadow" in home.run("review", "--all-projects").err
    assert len(home.json("review", "--all-projects")["notices"]) == 1


def test_so_is_one_whose_folder_cannot_be_listed_but_not_one_with_no_lessons_left(home, another, monkeypatch):
    closed, scandir = another("meadow").root / ".jules", os.scandir
    shutil.rmtree(another("verge").root / ".jules")

    def refusing(folder):
        if folder == str(closed):
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    (notice,) = home.json("review", "--all-projects")["notices"]
    assert notice["code"] == "cannot-read" and "meadow" in notice["path"]
    assert notice in home.json("list", "--all-projects")["notices"]
    (listed,) = (each for each in home.json("projects")["projects"] if each["name"] == "meadow")
    assert listed["problem"] == notice["message"]


def test_since_applies_to_each_and_finishing_to_none(home, another):
    another("meadow", REWORDED)
    assert waiting(home, "--since", "2026-01-15") == {"allotment": 1, "meadow": 1}
    assert home.refusal("review", "--all-projects", "--since", "2026-02-30", code=2) == "bad-date"
    assert home.refusal("review", "--all-projects", "--finish", code=2) == "finish-one-project"


def test_fifty_projects_stay_known(home, another):
    for number in range(49):
        another(f"plot-{number}", REWORDED)
    assert len(waiting(home)) == 50


class TestOneLessonInSeveralProjects:
    @pytest.fixture
    def rules(self, claude):
        return claude / "rules/reviewed-lessons.md"

    def lines(self, rules):
        return [row for row in rules.read_text("utf-8").split("\n") if row.startswith("- ")] if rules.exists() else []

    def publish(self, project, *more):
        project.run("confirm", ref := project.ref("Drain"))
        return project.outcomes("promote", ref, "--to", "claude", "--layer", "global", "--yes", *more)

    def test_its_card_says_so_whatever_the_stores(self, allotment, home, another, project):
        another("meadow", REWORDED, "tasks/lessons.md")
        fields = {
            "Pattern": "Water that was left in the hose froze, and split it.",
            "Trigger": "Frost",
            "Example": None,
        }
        project.write(lesson("P1", "Drain every hose before the first frost", **fields))
        project.run("projects", "add", project.root, "--yes")
        card = allotment.run("show", allotment.ref("Drain")).out
        assert "meadow › Drain the hose before frost" in card and "orchard › Drain every hose" in card
        assert "allotment ›" in project.run("show", "P1").out
        assert "meadow" not in allotment.run("show", allotment.ref("Oil")).out

    def test_share_publishes_it_once(self, allotment, home, another, rules):
        meadow = another("meadow")
        assert allotment.refusal("share", allotment.ref("Drain")) == "needs-yes"
        assert "learned-there" in allotment.outcomes("share", allotment.ref("Drain"), "--yes")
        assert "that allotment has published" in meadow.run("show", meadow.ref("Drain")).out
        assert "line-joined" in meadow.outcomes("share", meadow.ref("Drain"), "--yes")
        (line,) = self.lines(rules)
        assert line.endswith(f"first frost. (allotment/{allotment.ref('Drain')}, meadow/{meadow.ref('Drain')})")
        assert "published for every project" in meadow.run("show", meadow.ref("Drain")).out

    def test_other_words_join_a_line_only_if_a_person_says_so(self, allotment, home, another):
        opposite = another("meadow", REWORDED.replace("Drain each", "Never drain each"))
        assert allotment.refusal("share", allotment.ref("Oil")) == "nothing-to-share"
        allotment.run("share", allotment.ref("Drain"), "--yes")
        assert opposite.refusal("share", opposite.ref("Drain"), "--yes") == "their-words-differ"
        words = allotment.entry(allotment.ref("Drain"))["ready_line"]
        assert "line-joined" in opposite.outcomes("share", opposite.ref("Drain"), "--text", words, "--yes")

    def test_share_does_not_accept_a_change_unseen(self, allotment, home, another):
        another("meadow", REWORDED)
        allotment.run("confirm", allotment.ref("Drain"))
        allotment.write(JOURNAL.replace("every hose", "every single hose"))
        assert allotment.refusal("share", allotment.ref("Drain"), "--yes") == "changed-since-review"

    def test_a_retirement_takes_one_label_off_and_the_line_goes_with_the_last(self, allotment, another, rules):
        projects = [another("verge"), allotment, another("meadow")]
        for project in projects:
            (project.root / ".claude").mkdir()
            assert "not-loaded" not in self.publish(project)
        whole = rules.read_bytes()
        assert "for Claude Code" in allotment.run("show", allotment.ref("Drain")).out and allotment.findings() == {}
        for left, project in zip((2, 1, 0), projects, strict=True):
            outcomes = project.outcomes("reject", project.ref("Drain"), "--with-copies", "--yes")
            assert [line.count("/") for line in self.lines(rules)] == ([left] if left else [])
            assert ("still-in-force" in outcomes) == bool(left) and project.findings() == {}
        for project in projects:
            project.run("undo")
        assert rules.read_bytes() == whole

    @pytest.mark.parametrize("first", [0, 1])
    def test_each_project_undoes_its_own_part_in_any_order(self, allotment, another, rules, first):
        projects = [allotment, another("meadow")]
        for project in projects:
            self.publish(project)
        projects[first].run("undo")
        assert [projects[1 - first].root.name in line and line.count("/") for line in self.lines(rules)] == [1]
        projects[1 - first].run("undo")
        assert not rules.exists()
        assert [project.json("status")["notices"] for project in projects] == [[], []]

    def test_new_words_leave_the_others_line_alone(self, allotment, another, rules):
        meadow = another("meadow")
        for project in (allotment, meadow):
            self.publish(project)
        shared = rules.read_bytes()
        self.publish(meadow, "--text", "Empty hoses in autumn.")
        assert [line.count("/") for line in self.lines(rules)] == [1, 1]
        meadow.run("undo")
        assert rules.read_bytes() == shared

    def test_a_formatter_may_wrap_the_labels(self, allotment, another, rules):
        for project in (allotment, another("meadow")):
            self.publish(project)
        rules.write_text(rules.read_text("utf-8").replace(", meadow", ",\n  meadow"), "utf-8")
        allotment.run("reject", allotment.ref("Drain"), "--with-copies", "--yes")
        assert "allotment" not in rules.read_text("utf-8") and "(meadow/" in rules.read_text("utf-8")

    def test_two_lessons_of_one_project_file_keep_a_line_each(self, allotment):
        for words in ("Drain", "Oil"):
            allotment.run("confirm", ref := allotment.ref(words))
            allotment.run("promote", ref, "--to", "agents", "--text", "Put tools away dry.", "--yes")
        assert allotment.read("AGENTS.md").count("away dry") == 2


@pytest.mark.parametrize("starts_in_the_worktree", [False, True])
def test_a_worktrees_lessons_are_queued_once_in_the_main_checkout(allotment, home, tmp_path, starts_in_the_worktree):
    allotment.commit()
    allotment.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Allotment(tmp_path / "side", allotment.global_dir)
    side.write(side.text + "\n## Stake the beans\n**Action:** Stake them early.\n")
    side.run("projects", "add", side.root)
    start = side if starts_in_the_worktree else home

    def queued():
        return Counter(Path(each["path"]).parents[1] for each in start.json("review", "--all-projects")["queue"])

    assert queued() == {allotment.root: 3, side.root: 1}
    allotment.run("reject", allotment.ref("Oil the shears"))
    allotment.run("confirm", allotment.ref("Drain the hose"), "--text", "Drain it.")
    assert queued() == {allotment.root: 1, side.root: 1}


@needs_links
def test_a_linked_memory_folder_is_queued_once(allotment, home, claude):
    link = claude / "projects/-srv-old-place/memory"
    link.parent.mkdir(parents=True)
    link.symlink_to(allotment.memories())
    assert waiting(home) == {"allotment": 5}
    allotment.run("confirm", "crates")
    assert waiting(home) == {"allotment": 4}

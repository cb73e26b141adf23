import shutil

import pytest
from support import Allotment, Project, lesson
from ui_support import dashboard


@pytest.fixture
def vineyard(project, tmp_path):
    """A second project, which has learned one of the orchard's lessons in other words."""
    project.write(
        lesson("P1", "Prune fruit trees in late winter, before the buds swell") + lesson("P2", "Net cherries")
    )
    other = Project(tmp_path / "vineyard", project.global_dir)
    other.write(lesson("L007", "Prune before the buds swell, in late winter") + lesson("L008", "Test the must"))
    for each in (project, other):
        project.run("projects", "add", each.root, "--yes")
    return other


def shares(project):
    return [each["ref"] for each in project.json("evolve")["proposals"] if each["code"] == "share"]


def test_lessons_that_share_only_their_story_are_not_proposed_for_sharing(project, vineyard):
    story = "The hailstorm of June flattened rows, cracked cloches, flooded ditches and stripped young leaves overnight"
    common = {"Pattern": story, "Example": None}
    project.write(lesson("P1", "Insure the crop", Trigger="Policy renewal", Action="Buy cover", **common))
    vineyard.write(lesson("L007", "Clear drains", Trigger="Rain forecast", Action="Dig out silt", **common))
    assert shares(project) == []


def test_each_project_has_its_own_queue_and_all_can_be_searched(project, vineyard):
    vineyard.run("confirm", "L008")
    assert {each["name"]: each["waiting"] for each in project.json("projects")["projects"]} == {
        "orchard": 2,
        "vineyard": 1,
    }
    found = project.json("list", "buds", "--all-projects")["entries"]
    assert [(entry["project"], entry["ref"]) for entry in found] == [("orchard", "P1"), ("vineyard", "L007")]
    assert list(project.entries("buds")) == ["P1"]


@pytest.mark.parametrize("damage", ["missing", "unreadable"])
def test_a_project_that_cannot_be_read_is_named_and_holds_up_no_other(project, vineyard, damage):
    if damage == "missing":
        shutil.rmtree(vineyard.root)
    else:
        vineyard.write("修剪".encode("cp950"))
    listed = {each["name"]: (each["waiting"], each["reachable"]) for each in project.json("projects")["projects"]}
    assert listed == {"orchard": (2, True), "vineyard": (None, False)}
    ran = project.run("list", "--all-projects")
    assert ("P1" in ran.out, "vineyard" in ran.err, shares(project)) == (True, True, [])


def test_a_lesson_that_two_projects_learned_apart_becomes_reliable_for_both(project, vineyard):
    theirs = vineyard.text
    assert (shares(project), shares(vineyard)) == (["P1"], ["L007"])
    assert project.refusal("share", "P2", "--yes") == "nothing-to-share"
    assert project.refusal("share", "P1") == "needs-yes"
    project.run("share", "P1", "--yes")
    shared = project.entry("GP001")
    assert (shared["tier"], shared["recurrences"], vineyard.text) == ("reliable", 2, theirs)
    assert shares(project) == []
    # Accepting the copy confirmed our own, which then stands for it. Theirs is still 🔵, and hides nothing.
    for each, given in ((project, ("P1", "suggest")), (vineyard, ("GP001", "apply"))):
        assert [(m["ref"], m["use"]) for m in each.json("match", "prune before the buds swell")["matches"]] == [given]
    assert "GP001" in vineyard.run("reject", "L007").out


@pytest.mark.parametrize("first", ["ours", "theirs"])
def test_sharing_joins_a_global_copy_that_either_has_made(project, vineyard, first):
    maker, ref = (project, "P1") if first == "ours" else (vineyard, "L007")
    maker.run("promote", ref, "--to", "global", "--yes")
    project.run("share", "P1", "--yes")
    assert {ref: entry["tier"] for ref, entry in project.entries("layer:global").items()} == {"GP001": "reliable"}


def test_init_sets_a_project_up_once_and_can_be_undone(project):
    project.folder.rmdir()
    for _ in range(2):
        project.run("init", "--rules")
    assert [line for line in project.text.split("\n") if line.startswith("## ")] == [
        "## 🧭 Strategic",
        "## 🔧 Tactical",
        "## 📜 Episodic",
    ]
    assert project.read("_local-rules.md").count("ct-tui match") == 1
    project.run("undo")
    assert list(project.root.iterdir()) == []


def test_init_keeps_what_is_there_and_writes_in_its_language(project):
    project.write("### P1: 冬末修剪\n")
    project.write("- 隨手關門。\n", "_local-rules.md")
    project.run("init", "--rules")
    assert project.text == "### P1: 冬末修剪\n"
    assert project.read("_local-rules.md").startswith("- 隨手關門。\n\n## 透過 ct-tui")


def test_projects_are_added_and_removed_from_anywhere(project, allotment, tmp_path):
    outside = Allotment(tmp_path / "nowhere", project.global_dir)

    def names():
        return [each["name"] for each in outside.json("projects")["projects"]]

    for each in (project, allotment):
        outside.run("projects", "add", each.root, "--yes")
    assert names() == ["orchard", "allotment"]
    assert "allotment" not in (project.global_dir / "project-registry.md").read_text("utf-8")
    outside.run("projects", "remove", "Orchard")
    outside.run("projects", "remove", allotment.root)
    assert names() == [] and outside.refusal("projects", "remove", "orchard", code=2) == "unknown-project"


async def test_a_project_that_was_opened_before_is_offered(project, allotment):
    async with dashboard(allotment):
        pass
    async with dashboard(project) as person:
        await person.does("O", sees="3 waiting")
        await person.does("down", "enter", sees="1 Lessons")


def test_the_demo_reaches_a_project_without_ct(project):
    waiting = {each["name"]: each["waiting"] for each in project.json("demo", "projects")["projects"]}
    assert waiting["berth-map"] == 9

"""One review for all projects, and the dashboard of a project without CT."""

import os
import re
from pathlib import Path
from threading import Event

import pytest
from support import JOURNAL, Allotment, lesson
from ui_support import dashboard, running

from ct_tui.desktop.settings import Settings
from ct_tui.stores.project import Stores
from ct_tui.ui.app import Dashboard
from ct_tui.ui.dialogs import project_picker
from ct_tui.ui.round import Round
from ct_tui.workspace.everywhere import Everywhere
from ct_tui.workspace.opening import open_or_new

ONE = "## Stake the beans\n**Learning:** Wind laid them flat.\n**Action:** Stake beans on the day of planting.\n"


@pytest.fixture
def another(allotment, tmp_path):
    def make(name, text=ONE):
        (project := Allotment(tmp_path / name, allotment.global_dir)).write(text)
        project.run("projects", "add", project.root)
        return project

    return make


def all_projects(start):
    everywhere = Everywhere(start.workspace())
    first = everywhere.first_stop(None).visited
    app = Dashboard(first.workspace, "en", Settings(), "review", None, Round(everywhere, first.project))
    return running(app)


def outside_a_project(folder):
    return running(Dashboard(open_or_new(str(folder), None), "en", Settings(), "start"))


async def test_one_queue_goes_through_them_and_undo_comes_back(allotment, another, project):
    done, meadow = another("done"), another("meadow")
    done.run("confirm", done.ref("Stake"))
    project.write(lesson("P1"))
    project.run("projects", "add", project.root, "--yes")
    allotment.memories(Path(os.environ["CLAUDE_CONFIG_DIR"], "agent-memory/picker"))
    async with all_projects(allotment) as person:
        await person.sees("Review 7")
        assert re.search("(allotment|every project) · ", person.screen)
        await person.does("c", "s", "c", "s", "c", sees="─ orchard · ")
        await person.sees("Review 2")
        for text in ("5 of 7", "Confirmed", "3 Pipeline"):
            await person.sees(text)
        await person.does("x", sees="─ meadow · ")
        await person.does("x", sees="Review done: 7")
        await person.does("u", sees="Review 1")
        await person.does("u", sees="─ orchard · ")
        await person.sees("5 of 7")
        assert meadow.titled("Stake") and project.entry("P1")["state"] == "active"
        await person.does("U", "U", sees="Review done: 7")
        assert not meadow.titled("Stake") and project.entry("P1")["state"] == "deprecated"


async def test_what_is_written_meanwhile_in_a_finished_project_is_not_missed(allotment, another):
    another("meadow")
    async with all_projects(allotment) as person:
        await person.does("s", "s", "s", sees="─ meadow · ")
        allotment.write(f"{JOURNAL}\n## Label the rows\n**Action:** Use paint.\n")
        await person.does("s", sees="Label the rows")
        await person.sees("4 of 5")


async def test_undo_finds_a_decision_from_an_earlier_sitting(allotment, another):
    meadow = another("meadow")
    allotment.run("confirm", allotment.ref("Oil"))
    meadow.run("reject", meadow.ref("Stake"))
    async with all_projects(allotment) as person:
        await person.does("u", sees="─ meadow · ")
    assert meadow.titled("Stake") and allotment.titled("Oil")[0]["confirmed"]


async def test_an_unreadable_project_is_named_and_one_with_nothing_waiting_is_left(allotment, another):
    another("verge")
    another("meadow").write(b"\xff\xfe\x00\xd8")
    allotment.run("confirm", *allotment.entries())
    async with all_projects(allotment) as person:
        await person.sees("─ verge · ")
        await person.sees("passed over: meadow")
        await person.does("F", sees="one project at a time")
        await person.does("s", sees="Review done: 1")
        assert "! meadow: " in person.screen


async def test_outside_a_project_that_review_is_offered_first(allotment, scratch_home):
    allotment.memories(Path(os.environ["CLAUDE_CONFIG_DIR"], "projects/-srv-field/memory"))
    async with outside_a_project(scratch_home) as person:
        await person.sees("Review all projects")
        await person.does("enter", sees="srv-field · ")
        await person.does("p", sees="Claude's rules for every project")


async def test_with_no_store_in_sight_a_likely_file_is_offered(tmp_path):
    (tmp_path / "shed/notes").mkdir(parents=True)
    (tmp_path / "shed/notes/gotchas.md").write_text(ONE, "utf-8")
    async with outside_a_project(tmp_path / "shed") as person:
        await person.sees("gotchas.md as lessons")
        await person.does("enter", sees="Stake the beans")
    assert "notes/gotchas.md" in (tmp_path / "shed/.ct-tui/stores/journals.md").read_text("utf-8")


async def test_a_lesson_of_several_projects_is_published_for_all_from_its_card(allotment, another):
    another("meadow", JOURNAL)
    async with dashboard(allotment, "review") as person:
        await person.sees("a lesson of meadow too. p publishes it once for all")
        await person.does("O", sees="Learned in more than one project")
        await person.does("down", "down", "enter", sees="meadow among")
        await person.does("escape", sees="Review 3")
        await person.does("p", sees="meadow among")
        await person.does("4", sees="meadow learned much the same")
        await person.does("enter", sees="Review 2")
    assert "(allotment/bolt-" in Path(os.environ["CLAUDE_CONFIG_DIR"], "rules/reviewed-lessons.md").read_text("utf-8")


@pytest.fixture
def stuck_project(another, monkeypatch):
    """Of three other projects, the first that the picker visits answers only once the event is set."""
    asked, answers, look_at = [], Event(), Everywhere.look_at

    def stuck_once(everywhere, known):
        asked.append(known.name)
        if known.name == asked[0]:
            answers.wait()
        return look_at(everywhere, known)

    for name in ("meadow", "copse", "heath"):
        another(name)
    monkeypatch.setattr(Everywhere, "look_at", stuck_once)
    yield asked, answers
    answers.set()


async def test_the_picker_reads_one_project_at_a_time(allotment, stuck_project, monkeypatch):
    asked, answers = stuck_project
    monkeypatch.setattr(project_picker, "_HEAD_START_SECONDS", None)
    async with dashboard(allotment) as person:
        await person.does("O", sees="open now · 3 waiting")
        await person.until(lambda: asked)
        await person.does("down", sees="heath")
        assert len(asked) == 1
        answers.set()
        await person.until(lambda: person.screen.count(" 1 waiting") == 3)


async def test_a_project_that_does_not_answer_holds_up_no_other(allotment, stuck_project):
    async with dashboard(allotment) as person:
        person.press("O")
        await person.until(lambda: person.screen.count(" 1 waiting") == 2)
        assert len(stuck_project[0]) == 3


async def test_the_picker_parses_no_project_a_second_time(allotment, another, monkeypatch):
    another("meadow")
    async with dashboard(allotment) as person:
        await person.project.has_read_the_others.wait()
        parsed, parse = [], Stores.parse
        monkeypatch.setattr(Stores, "parse", lambda self, path, *rest: parsed.append(path) or parse(self, path, *rest))
        await person.does("O", sees=" 1 waiting")
    assert [path for path in parsed if "meadow" in path.parts] == []


def test_a_second_look_at_a_project_sees_its_new_orders(allotment, project):
    project.write(lesson("P1"))
    project.run("projects", "add", project.root, "--yes")
    project.run("confirm", "P1")
    everywhere = Everywhere(allotment.workspace())
    known = next(each for each in everywhere.projects() if each.name == "orchard")
    assert everywhere.look_at(known).waiting() == 0
    project.order("T0009", body="## Report\n\nApplied P1 here.")
    assert everywhere.look_at(known).waiting() == 1


def test_a_second_look_at_a_project_sees_that_its_lessons_have_gone(allotment, another):
    meadow = another("meadow")
    everywhere = Everywhere(allotment.workspace())
    known = next(each for each in everywhere.projects() if each.name == "meadow")
    assert everywhere.look_at(known).waiting() == 1
    for path in meadow.root.rglob("*.md"):
        path.unlink()
    assert everywhere.look_at(known).problem.code == "no-project"


async def test_without_ct_nothing_speaks_of_tiers(allotment):
    allotment.memories(allotment.claudes_folder)
    allotment.run("confirm", allotment.ref("Oil"), allotment.ref("Drain"))
    allotment.run("promote", allotment.ref("Oil"), "--to", "agents", "--yes")
    shown = [allotment.run(*words).out for words in (["status"], ["list"], ["review"], ["report"], ["match", "hose"])]
    async with dashboard(allotment, size=(120, 70)) as person:
        for text in ("bolt · .jules/bolt.md", "your own memory", "○ 3 unreviewed  ■ 1 confirmed  ▲ 1 published"):
            await person.sees(text)
        assert re.search(r"1 Lessons +2 Review 3 +3 Archive +4 Health", person.screen)
        for key, sees in (
            ("2", "0 of 3"),
            ("c", "as it now reads"),
            ("x", "Rejected"),
            ("3", "❌ "),
            ("2", "of 3"),
            ("?", "■  Confirmed"),
        ):
            await person.does(key, sees=sees)
            shown.append(person.screen)
        assert re.search(r"p +Publish it to a file", person.screen)
    assert not re.findall(r"(?i)[🔵🟡🟢⭐]|\btier|unrated|tentative|journal\b", "\n".join(shown))


async def test_a_filter_belongs_to_its_tab(allotment):
    async with dashboard(allotment) as person:
        await person.does("/", "shears", "enter", sees="/ shears")
        await person.does("2", sees="Drain the hose")
        await person.does("1", sees="/ shears")


@pytest.mark.parametrize("has_ct", [True, False])
async def test_the_queues_titles_get_thirty_cells(allotment, project, has_ct):
    title = "Wheel the barrow round the beds and never across"
    project.write(lesson("P1", title) + lesson("P2", status="🟡", day="2026-03-05"))
    allotment.write(f"# Lessons\n\n## Paths and barrows\n\n- {title}.\n\n## Tools\n\n- Oil the shears.\n")
    async with dashboard(project if has_ct else allotment, "review") as person:
        assert any(title[:30] in row[:50] for row in person.screen.split("\n"))

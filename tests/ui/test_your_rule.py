"""The dialog that confirms, words, publishes and shortens."""

import re

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.markdown.language import tokens


def files(project):
    return {path: path.read_bytes() for path in project.root.rglob("*.md")}


async def test_one_save_replaces_every_copy_shortens_and_is_one_undo(grove):
    grove.run("promote", "P1", "--to", "claude", "--text", "Old words.", "--yes")
    grove.run("promote", "P1", "--to", "rules", "--yes")
    before = files(grove)
    async with dashboard(grove, size=(80, 24)) as person:
        await person.goes_to("P1")
        await person.does("C", sees="reviewed-lessons.md: Old words.")
        assert "(•) nowhere" in person.screen
        await person.does("ctrl+l", "Soak early.", "tab", "tab", "right", sees="(•) AGENTS.md")
        await person.does("tab", "space", sees="[✓] Archive the story")
        await person.does("enter", sees="Confirmed P1")
        for name in ("AGENTS.md", ".claude/rules/reviewed-lessons.md", "_ct-workorders/_local-rules.md"):
            text = (grove.root / name).read_text("utf-8")
            assert text.count("Soak early.") == 1 and "Old words" not in text and "dawn" not in text
        assert grove.entry("P1")["shortened"] and "outdated-copy" not in grove.run("check").out
        person.press("u")
        await person.until(lambda: person.project.snapshot.resolve("P1").stated_wording == "")
    assert files(grove) == before


async def test_the_ready_line_is_published_without_a_wording_and_cautions_follow_the_choice(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P1")
        await person.does("C", sees="[✓]")
        assert "leaves out" not in person.screen
        await person.does("tab", "tab", "right", sees="leaves out")
        await person.does("enter", sees="Published P1 to AGENTS.md")
    assert "publish P1" in grove.run("log").out
    assert grove.entry("P1")["wording"] is None
    assert grove.entry("P1")["ready_line"] in (grove.root / "AGENTS.md").read_text("utf-8")


async def test_the_last_of_200_sentences_is_picked(project):
    story = " ".join(f"Row {number} froze." for number in range(200))
    project.write(f"## Frost\n\n{story}\n", project.root / "lessons.md")
    async with dashboard(project, "review", size=(80, 24)) as person:
        await person.does("C", sees="Row 0 froze.")
        await person.does("down", "end", "space", sees="[✓] Row 199 froze.")
        await person.does("enter", sees="Confirmed")
    assert "**Approved rule**: Row 199 froze." in (project.root / "lessons.md").read_text("utf-8")


async def test_a_row_words_only_its_line(project):
    table = "# Lessons\n\n| Mistake | Rule |\n|---|---|\n| Holes in clay | Dig wide |\n| Dry beds | Mulch them |\n"
    path = project.write(table, project.root / "lessons.md")
    async with dashboard(project, "review") as person:
        await person.does("C", sees="no room")
        await person.does("ctrl+l", "Mind the soil.", "tab", "tab", "right", "enter", sees=" to AGENTS.md (")
    assert path.read_text("utf-8") == table
    assert "- Mind the soil. (" in (project.root / "AGENTS.md").read_text("utf-8")


async def test_a_secret_is_refused_and_the_words_stay(project):
    project.write(lesson("P1"))
    async with dashboard(project) as person:
        await person.does(
            "C", "ctrl+l", "Use postgres://gardener:x7Kq92mzPw@db.orchard.io/beds", sees="holds a password"
        )
        person.press("enter")
        await person.waits_for_rest()
        assert "Your rule for" in person.screen
    assert "x7Kq92mzPw" not in project.text


async def test_a_shortened_lesson_offers_the_sentences_of_its_story(project):
    project.write(lesson("P1", Example="The quince split. " * 20))
    project.run("shorten", "P1", "--text", "Prune dry.", "--yes")
    assert "quince" not in project.text
    async with dashboard(project) as person:
        await person.does("C", sees="The quince split.")
        assert "Archive the story" not in person.screen
        await person.does(" Always.", "enter", sees="Confirmed P1")
    assert project.entry("P1")["shortened"] and project.entry("P1")["wording"] == "Prune dry. Always."


async def test_the_dialog_and_the_result_say_what_the_file_really_lost(project):
    project.write(lesson("P1", Example="The quince split. " * 20))
    before = tokens(project.text)
    async with dashboard(project) as person:
        await person.does("C", sees="Archive the story")
        await person.does("ctrl+l", "Prune dry.", "tab", "tab", "tab", "space", sees="[✓] Archive the story")
        await person.waits_for_rest()
        promised = person.screen
        await person.does("enter", sees="Shortened P1")
        saved = int(re.search(r"about (\d+) tokens less", promised)[1])
        assert saved == pytest.approx(before - tokens(project.text), abs=2)
        assert f"about {saved} tokens less" in " ".join(person.screen.split())

"""Health's picture of what loads, and its remedies."""

import re

from ui_support import dashboard

from ct_tui.ui.screens.browse import BrowseScreen

SAID = "- Net the cherry trees when the fruit turns yellow.\n"


async def test_health_follows_the_instruction_files_and_one_key_mends(allotment):
    allotment.write("@AGENTS.md\n", "CLAUDE.md")
    allotment.run("confirm", ref := allotment.ref("cherries"))
    allotment.run("promote", ref, "--to", "agents", "--text", "My own words.", "--yes")
    async with dashboard(allotment, "health", size=(80, 24)) as person:
        await person.sees("No findings")
        assert re.search(r"Claude Code ▆+▂+ +\d+  ▆ lessons \d+  ▂ instructions \d+", person.screen)
        allotment.write("Be brief.\n", "CLAUDE.md")
        await person.sees("✗ AGENTS.md: CLAUDE.md is read instead")
        await person.does("g", "f", sees="reviewed-lessons.md is loaded")
        await person.does("enter", sees="No findings")
    assert "- My own words." in allotment.read(".claude/rules/reviewed-lessons.md")


async def test_a_twin_is_shown_opened_and_named_at_a_rejection(allotment, monkeypatch):
    opened = []
    monkeypatch.setattr(BrowseScreen, "_edit", lambda self, *place: opened.append(place))
    claude = allotment.write(f"# Team\n\n{SAID}", "CLAUDE.md")
    async with dashboard(allotment) as person:
        await person.goes_to(allotment.ref("cherries"))
        await person.sees("Also in CLAUDE.md:3")
        await person.does("T", "x", sees="still in force through")
        await person.does("4", sees="Retired, and still said")
        person.press("g", "f")
        await person.until(lambda: len(opened) == 2)
    assert opened == [(claude, 3)] * 2


async def test_gemini_md_is_offered_where_there_is_one(allotment):
    allotment.write("Be brief.\n", "GEMINI.md")
    async with dashboard(allotment) as person:
        await person.does("P", sees="GEMINI.md")
        await person.does("end", "enter", sees="Gemini CLI")
        person.press("enter")
        await person.until(lambda: "ct-tui:begin" in allotment.read("GEMINI.md"))

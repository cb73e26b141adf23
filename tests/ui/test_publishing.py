"""Publishing from the dashboard."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from support import lesson
from textual.events import Key
from ui_support import dashboard

from ct_tui.model.plans import Target
from ct_tui.ui.screens import browse
from ct_tui.workspace.decisions import VERBS, Publish


async def test_p_asks_where_and_the_line_is_reworded_in_place(grove):
    grove.write("Be brief.\n", grove.root / "CLAUDE.md")
    async with dashboard(grove) as person:
        await person.does("p", sees="2 Claude's rules")
        assert person.screen.index("8 Playbook")
        await person.does("enter", sees="at every start by Claude Code")
        await person.does("ctrl+l", "Water at dawn.", sees="about 4 tokens")
        await person.does("enter", sees="tower applies it · in")
    assert "\n- Water at dawn. (P1)\n" in (grove.root / ".claude/rules/reviewed-lessons.md").read_text("utf-8")


async def test_an_unconfirmed_lesson_is_confirmed_on_the_way_and_rejecting_shows_its_line(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P4")
        await person.does("P", sees="also confirms it")
        await person.does("1", "ctrl+l", "Thin early.", "enter", sees="· in AGENTS.md")
        assert grove.entry("P4")["confirmed"]
        await person.does("x", sees="“Thin early.”")
        await person.does("enter", sees="Removed P4 from AGENTS.md")
        person.press("enter")
        await person.until(lambda: not person.project.snapshot.resolve("P4").is_active)
    assert not (grove.root / "AGENTS.md").exists()


async def test_a_held_key_never_writes_for_every_project(grove):
    path = Path(os.environ["CODEX_HOME"], "AGENTS.md")
    async with dashboard(grove) as person:
        await person.does("p", "1", "ctrl+l", "At dawn.", "tab", "tab", "right", "right", sees="Codex's AGENTS.md")
        await person.does("enter", "enter", sees="a held key is ignored")
        assert not path.exists() and "in every project" in person.screen
        await person.does("tab", "enter", sees="· in ")
    assert "- At dawn. (orchard/P1)" in path.read_text("utf-8")


async def test_health_replaces_an_outdated_line_and_follows_the_file(grove):
    grove.run("promote", "P1", "--to", "agents", "--text", "Old words.", "--yes")
    grove.write(grove.text.replace("**Action**: Water at dawn", "**Action**: Water at dusk"))
    async with dashboard(grove, "health") as person:
        await person.goes_to("P1")
        await person.does("6", "/", "P1", "enter", sees="Update its rule in AGENTS.md")
        await person.does("f", sees="Old words.")
        await person.does("enter", sees="Water at [-dawn-][+dusk+]")
        await person.does("enter", sees="Old words.")
        await person.does("enter", sees="Published P1 anew")
        await person.does("1", sees="· in AGENTS.md")
        grove.write("<!-- ct-tui:begin -->\n<!-- ct-tui:end -->\n", grove.root / "AGENTS.md")
        await person.until(lambda: "· in AGENTS.md" not in person.screen)


async def test_the_pipeline_lists_a_reliable_lesson_once(grove):
    async with dashboard(grove, "pipeline") as person:
        rows = person.main.tab.row_list.rows
        assert [row.group for row in rows if row.entry and row.entry.ref == "P1"] == ["publish"]


async def test_a_wording_is_typed_beside_the_lesson(grove):
    async with dashboard(grove, "patterns") as person:
        await person.goes_to("P1")
        await person.does("C", sees="Your rule for")
        person.press("ctrl+l", "早上")
        person.app.post_message(Key("ideographic_space", "\u3000"))
        await person.does("澆水", sees="about 7 tokens")
        await person.does("tab", "enter", sees="▌ your rule")
    assert grove.entry("P1")["wording"] == "早上 澆水"


async def test_publishing_asks_for_words_in_the_same_dialog(project):
    project.write(lesson("P1", status="🟢", Action="see TG008"))
    async with dashboard(project, "pipeline") as person:
        await person.sees("needs your rule")
        assert "✓ It" not in person.screen
        await person.does("P", "1", sees="Type the rule")
        await person.does("Prune dry.", "enter", sees="Published P1 to AGENTS.md")
    assert project.entry("P1")["wording"] == "Prune dry."
    assert "- Prune dry. (P1)" in (project.root / "AGENTS.md").read_text("utf-8")


@pytest.mark.parametrize(("key", "wording"), [("1", "Mine."), ("3", None)])
async def test_accepting_a_change_asks_whether_the_wording_holds(project, key, wording):
    project.write(lesson("P1"))
    project.run("confirm", "P1", "--text", "Mine.")
    project.write(project.text.replace("**Action**: Prune", "**Action**: Never prune"))
    async with dashboard(project, "review") as person:
        await person.does("c", sees="Does this rule hold")
        await person.does(key, sees="Confirmed P1")
    assert project.entry("P1")["wording"] == wording and ("Mine." in project.text) == bool(wording)


async def test_ones_own_edit_stays_confirmed(project, monkeypatch):
    project.write(lesson("P1"))
    project.run("confirm", "P1", "--text", "Mine.")
    monkeypatch.setenv("VISUAL", sys.executable)
    monkeypatch.setattr(browse, "run_editor", lambda _: project.write(project.text.replace("Mine.", "Better.")))
    async with dashboard(project, "patterns") as person:
        monkeypatch.setattr(person.project.app, "suspend", nullcontext)
        await person.does("e", sees="as you edited it")
    assert project.entry("P1")["wording"] == "Better."


@pytest.mark.parametrize(("target", "file"), [("agents", "AGENTS.md"), ("rules", "_ct-workorders/_local-rules.md")])
async def test_health_keeps_the_words_of_an_earlier_releases_copy(grove, target, file):
    grove.run("promote", "P1", "--to", target, "--yes")
    grove.write(grove.text.replace("v3#", "v2#"))
    path = grove.write((grove.root / file).read_text("utf-8").replace("Planning", "Early"), grove.root / file)
    copy = path.read_bytes()
    async with dashboard(grove, "health") as person:
        await person.does("/", "P1", "enter", sees="Update its rule in")
        await person.does("f", sees="Keep the words that are there")
        assert "Planning" in person.screen and "Early" in person.screen
        await person.does("2", "enter", sees="P1")
        await person.until(lambda: "v3#" in grove.text)
    assert path.read_bytes() == copy and "outdated-copy" not in grove.run("check").out


async def test_a_named_file_is_chosen_under_more(grove):
    gemini = grove.write("# Orchard\n", grove.root / "GEMINI.md")
    async with dashboard(grove) as person:
        await person.goes_to("P1")
        await person.does("P", sees="GEMINI.md")
        await person.does("end", "enter", sees="(•) more…")
        await person.does("enter", sees="Published P1 to GEMINI.md")
    assert "(P1)" in gemini.read_text("utf-8")


async def test_the_summary_of_a_review_counts_publishing_as_publishing(project):
    project.write(lesson("P1", "Thin the carrots"))
    async with dashboard(project, "review") as person:
        await person.sees("Thin the carrots")
        workspace = person.project.workspace
        publish = Publish((person.project.snapshot.resolve("P1"),), Target.AGENTS, text="Thin early.", confirms=True)
        proposal = workspace.propose(publish)
        await person.project.write(lambda: workspace.commit(proposal, approved=True), VERBS[Publish])
        await person.sees("Review done")
        assert "1  publish" in person.screen and "1  promote" not in person.screen

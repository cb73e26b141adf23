"""Promotion, capture, merging, matching and questions, on the sample project."""

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.ui.keys import COMMANDS


async def test_a_playbook_is_previewed_renamed_and_put_in_the_chosen_layer(sample):
    before = sample.files()
    async with dashboard(sample) as person:
        await person.goes_to("P2")
        await person.does("p", sees="GP-SAIL-004")
        await person.does("l", "r", "Service days", "enter", sees="GP-SAIL-004-service-days.md")
        assert sample.files() == before
        await person.does("enter", sees="u takes it back")
    assert sample.entry("GP-SAIL-004")["layer"] == "global"


async def test_a_refusal_says_what_is_missing_and_a_reason_overrides_the_playbook_gate(project):
    project.write(lesson("P1"))
    async with dashboard(project) as person:
        await person.does("p", sees="needs 2 work orders, has 1")
        await person.does("P", "3", "frost is near", "enter", sees="No gp-prefix is set")
        await person.does("ab", "enter", "enter", sees="u takes it back")
    assert project.entry("GP-AB-001")["tier"] == "tentative"


async def test_a_candidate_joins_the_similar_global_entry(sample):
    async with dashboard(sample) as person:
        await person.goes_to("P6")
        await person.does("P", "4", sees="GP002")
        await person.does("a", "enter", sees="u takes it back")
    assert sample.entry("GP002")["tier"] == "reliable"


async def test_the_pipeline_takes_a_step_with_one_key_and_applies_what_is_automatic(sample):
    async with dashboard(sample, "pipeline") as person:
        await person.sees("✓ recurred in 2 of the 2")
        await person.does("p", sees="Promoted P3")
        await person.does("A", "enter", sees="Put GP004 to sleep")
    assert sample.entry("scanner-log-triage")["tier"] == "tentative"


async def test_a_backtest_form_keeps_its_figures_when_they_are_refused(orchard):
    async with dashboard(orchard) as person:
        await person.goes_to("blight-scan")
        await person.does("v", "1", "T0001", "tab", "1", "tab", "9", "tab", "0", "enter", sees="9 found is more than")
        await person.does("up", "up", "0", "enter", sees="It is ready for 🟡")


async def test_a_known_sighting_offers_to_verify_instead(project):
    project.write(lesson("P1", "派工前先讀 spec"))
    project.orders(2)
    async with dashboard(project) as person:
        await person.does("n", "派工之前先讀 SPEC", "enter", sees="Fill in “Work order” first")
        await person.does("escape", sees="Press esc again")
        await person.does("T0002", "enter", sees="already known")
        await person.does("1", sees="Verified P1 in T0002")
    assert list(project.entries()) == ["P1"]


async def test_distilling_takes_four_fields_and_three_ticks(orchard):
    async with dashboard(orchard) as person:
        await person.goes_to("E1")
        await person.does("d", "tab", "Wet soil", "tab", "tab", "Use boards", "tab", "May", "enter", sees="stays an")
        await person.does("1", *["tab", "space"] * 3, "enter", sees="Distilled E1 into P6")
    assert orchard.entry("P6")["title"] == "Use boards"


async def test_a_finding_leads_to_a_merge_side_by_side(sample):
    async with dashboard(sample, "health") as person:
        await person.does("m", sees="Merge P16 into P17")
        await person.does("s", "enter", sees="Merged P17 into P16")


async def test_a_sign_becomes_a_question_which_is_then_decided(sample):
    async with dashboard(sample, "questions") as person:
        await person.does("j", "enter", sees="Opened question Q3")
        await person.does("d", "Keep the gate", "enter", sees="Recorded the decision on Q3")
    assert "P5" in sample.entry("Q3")["text"]


async def test_matching_leads_to_the_entry(sample):
    async with dashboard(sample) as person:
        await person.does("M", "lane metres on deck", sees="matched:")
        await person.until(lambda: not person.app.screen._searching)
        person.press("enter")
        await person.until(lambda: person.ref == "P7")


async def test_a_title_is_shown_as_written_in_lists_details_dialogs_and_messages(project):
    title = "a [/ [FG-CANDIDATE] <name>"
    project.write(lesson("P1", f"{title}\x1b[2J"))
    async with dashboard(project, size=(160, 40)) as person:
        await person.until(lambda: person.screen.count(f"{title}␛[2J") >= 3)
        await person.does("v", sees="Verify P1")
        assert title in person.screen
        await person.does("escape", "/", "[/]", "enter", sees="No entry matches “[/]”")


@pytest.mark.parametrize(("language", "size"), [("en", (80, 24)), ("zh-TW", (200, 50)), ("en", (40, 12))])
async def test_every_row_of_every_tab_draws(sample, language, size):
    async with dashboard(sample, language=language, size=size) as person:
        for name, tab in person.view.tabs.items():
            person.view.open_tab(name)
            await person.pilot.pause()
            assert person.view.rows.rows, name
            for row in person.view.rows.rows:
                assert tab.draw(row).plain.strip()
                assert not row.selectable or any(line.plain for line in [*tab.detail(row, 40), *tab.evidence(row)])


@pytest.mark.parametrize("tab", ["patterns", "review", "pipeline", "archive", "questions", "health"])
async def test_an_empty_tab_says_why_and_no_key_breaks_it(project, tab):
    async with dashboard(project, tab) as person:
        await person.sees(person.board.words(f"empty-{tab}"))
        for name, command in COMMANDS.items():
            if command.keys and command.group not in ("app", "tabs"):
                person.press(command.keys[0] if "page" not in name else "j", "escape")
        await person.does("?", sees="Reject with a reason")
    assert project.files() == {}

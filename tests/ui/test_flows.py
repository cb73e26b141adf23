"""Promotion, capture, matching and questions."""

import pytest
from support import lesson
from textual.events import Paste
from ui_support import dashboard

from ct_tui.ui.keys import GROUPS, TABS


async def test_a_playbook_is_previewed_renamed_and_put_in_the_chosen_layer(grove):
    before = grove.files()
    async with dashboard(grove) as person:
        await person.does("p", "8", sees="GP-TREE-001")
        await person.does("l", "r", "ctrl+u", "Watering days", "enter", sees="GP-TREE-001-watering-days.md")
        assert grove.files() == before
        await person.does("enter", sees="u takes it back")
    assert grove.entry("GP-TREE-001")["layer"] == "global"


async def test_a_playbook_is_written_as_it_was_edited(grove):
    async with dashboard(grove) as person:
        await person.does("p", "8", "e", sees="ctrl+s")
        person.app.screen.query_one("TextArea").move_cursor((1, 0))
        await person.does("Mind the hose", "ctrl+s", sees="+Mind the hose")
        await person.does("enter", sees="u takes it back")
    assert "Mind the hose" in grove.entry("GP-TREE-001")["text"]


async def test_a_refusal_says_what_is_missing_and_a_reason_overrides_the_playbook_gate(project):
    project.write(lesson("P1"))
    async with dashboard(project) as person:
        await person.does("p", sees="P1 cannot be promoted yet")
        await person.does("P", "8", "frost is near", "enter", sees="No gp-prefix is set")
        await person.does("a", "enter", sees="“A”")
        await person.does("b", "enter", "enter", sees="u takes it back")
    assert project.entry("GP-AB-001")["tier"] == "tentative"


async def test_a_candidate_joins_the_similar_global_entry(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P3")
        await person.does("P", "6", sees="Preview: “Disinfect shears")
        await person.does("a", "enter", sees="u takes it back")
        await person.sees("its global copy GP001")
    assert grove.entry("GP001")["tier"] == "reliable"


async def test_a_workflow_card_and_a_lesson_marked_together_are_refused(grove):
    before = grove.files()
    async with dashboard(grove) as person:
        for ref in ("blight-scan", "P4"):
            await person.goes_to(ref)
            person.press("space")
            await person.until(lambda ref=ref: ref in person.project.selection.present)
        await person.does("P", sees="are at different stages")
        await person.does("1", "?", sees="Also useful here")
    assert grove.files() == before


async def test_the_pipeline_takes_a_step_with_one_key(grove):
    async with dashboard(grove, "pipeline") as person:
        await person.sees("✓ happened in 2 of the 2")
        await person.does("p", sees="Promoted P2")
    assert grove.entry("P2")["tier"] == "reliable"


async def test_what_is_applied_is_what_was_previewed(grove):
    async with dashboard(grove, "pipeline") as person:
        await person.does("A", sees="Nothing is written yet")
        grove.write(grove.text.replace("## Episodic", lesson("P8", "Net", "🟡", "T0001, T0004", 2) + "## Episodic"))
        changed = grove.text
        await person.does("enter", sees="nothing was written")
        assert grove.text == changed
        await person.does("A", "enter", sees="u takes it back")
    assert grove.entry("P8")["tier"] == "reliable"


async def test_a_backtest_form_keeps_its_figures_when_they_are_refused(grove):
    async with dashboard(grove) as person:
        await person.goes_to("blight-scan")
        await person.does(
            "v", "1", "T0001", "tab", "1", "tab", "9", "tab", "0", "enter", sees="(9) cannot be more than"
        )
        await person.does("up", "up", "0", "enter", sees="It is ready for 🟡")


async def test_a_line_and_an_order_make_an_observation(grove):
    async with dashboard(grove) as person:
        await person.does("n", "Deer ate the buds", "enter", "T0004", "enter", sees="Recorded E2")
        assert person.ref == "E2"
    assert grove.entry("E2")["title"] == "Deer ate the buds"


async def test_a_known_sighting_offers_to_verify_instead(project):
    project.write(lesson("P1", "派工前先讀 spec"))
    project.orders(2)
    async with dashboard(project) as person:
        await person.does("n", "派工之前先讀 SPEC", "enter", "enter", sees="Fill in “Work order” first")
        await person.does("escape", sees="Press esc again")
        await person.does("T0002", "enter", sees="This resembles P1")
        await person.does("1", sees="Verified P1 in T0002")
    assert list(project.entries()) == ["P1"]


async def test_distilling_takes_four_fields_and_three_ticks(grove):
    async with dashboard(grove) as person:
        await person.goes_to("E1")
        await person.does("d", "tab", "Wet soil", "tab", "It sinks", "tab", "Use boards", "enter", sees="stays an")
        await person.does("escape", "tab", *["tab", "space"] * 3, "enter", sees="Distilled E1 into P8")
    assert grove.entry("P8")["title"] == "Use boards"


async def test_a_sign_becomes_a_question_which_is_then_decided(grove):
    async with dashboard(grove, "questions") as person:
        await person.does("j", "enter", sees="Opened question Q2")
        await person.does("d", "Keep the gate", "enter", sees="Recorded the decision on Q2")
    assert "P6" in grove.entry("Q2")["text"]


async def test_matching_leads_to_the_entry(grove):
    async with dashboard(grove) as person:
        await person.does("M", "stake young trees windward", sees="matched:")
        person.press("enter")
        await person.until(lambda: person.ref == "P2")


async def test_a_title_is_shown_as_written_in_lists_cards_dialogs_and_messages(project):
    title = "a [/ [FG-CANDIDATE] <name>"
    project.write(lesson("P1", f"{title}\x1b[2J"))
    async with dashboard(project, size=(160, 40)) as person:
        await person.until(lambda: person.screen.count(f"{title}␛[2J") >= 3)
        await person.does("v", sees="Verify “")
        assert title in person.screen
        await person.does("escape", "/", "[/]", "enter", sees="No entry matches “[/]”")


@pytest.mark.parametrize(("language", "width"), [("en", 12), ("zh-TW", 90)])
async def test_every_row_of_every_tab_draws(grove, language, width):
    async with dashboard(grove, language=language) as person:
        for name, tab in person.main.tabs.items():
            await person.main.action_open_tab(name)
            assert tab.row_list.rows, name
            for row in tab.row_list.rows:
                assert tab.draw_row(row).plain.strip()
                if row.entry:
                    await person.project.evidence(row.entry)
                assert not row.selectable or "".join(line.plain for line in tab.card_lines(row, width))


@pytest.mark.parametrize("tab", TABS)
async def test_an_empty_tab_says_why_and_no_key_breaks_it(project, tab):
    async with dashboard(project, tab) as person:
        await person.sees(person.app.tr(f"empty-{tab}"))
        for keys in (keys for name in GROUPS.keys() - {"app", "tabs"} for keys in GROUPS[name].values() if keys):
            person.press(keys[0], "escape")
        await person.does("?", sees="Also useful here")
    assert project.files() == {}


async def test_a_mark_from_another_tab_does_not_take_a_rows_step(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake", count=2, orders="T0001, T0002"))
    async with dashboard(project) as person:
        await person.goes_to("P1")
        await person.does("space", "3", sees="Promote to")
        await person.until(lambda: person.ref == "P2")
        await person.does("p", sees="Promoted P2")
    assert project.entry("P1")["tier"] == "observed"


async def test_enter_in_match_opens_the_best_match_for_what_is_typed_now(project):
    project.write(lesson("P1", "Mulch the roots", "🟢") + lesson("P2", "Stake young trees", "🟡"))
    async with dashboard(project) as person:
        await person.does("M", "mulch roots", sees="matched")
        person.press("ctrl+u", "stake young trees", "enter")
        await person.until(lambda: len(person.app.screen_stack) == 1)
        await person.waits_for_rest()
        assert person.ref == "P2"


async def test_a_paste_keeps_its_place_among_the_keys(project):
    project.write(lesson("P1"))
    async with dashboard(project) as person:
        person.press("/", "abc")
        person.app.post_message(Paste("MIDDLE"))
        await person.does("xyz", sees="abcMIDDLExyz")

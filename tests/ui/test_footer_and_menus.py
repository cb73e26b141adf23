"""The footer stays the same, a choice keeps its digit, and a dialog keeps its keys in view."""

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.model.errors import Refused
from ct_tui.ui.widgets.key_line import KeyLine

PLACES = ["1 AGENTS.md", "2 Claude's rules", "3 Codex's AGENTS.md for every", "4 Claude's rules for every"]


def footer(person):
    return person.screen.split("\n")[-1].strip()


async def test_the_footer_is_the_same_from_card_to_card_and_is_not_redrawn(project, monkeypatch):
    project.write(lesson("P1", "Net the cherries") + lesson("P2", "Oil the press", candidate="global"))
    async with dashboard(project, "review", size=(80, 24)) as person:
        await person.waits_for_rest()
        first = person.ref
        redrawn = []
        monkeypatch.setattr(KeyLine, "refresh", lambda *_, **how: redrawn.append(how))
        person.press("j", "tab", "tab")
        await person.waits_for_rest()
        assert person.ref != first
        assert footer(person) == "c confirm  x reject  s skip  C your rule  p promote  u undo  ? help"
        assert not redrawn


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_every_rows_footer_is_whole_at_80_columns(grove, language):
    async with dashboard(grove, size=(80, 24)) as person:
        if language != "en":
            person.app.action_language()
        for name in person.main.tabs:
            await person.main.action_open_tab(name)
            await person.waits_for_rest()
            for index in range(len(person.main.tab.row_list.rows)):
                person.main.tab.row_list.select(index)
                commands = person.main.footer_commands()
                labels = [person.main.tab.hint_label(command) for command in commands]
                assert len(commands) <= 7
                await person.until(lambda labels=labels: all(label in footer(person) for label in labels))


async def test_help_opens_on_the_footers_keys_and_then_those_of_the_card(grove):
    async with dashboard(grove, size=(80, 24)) as person:
        await person.goes_to("P3")
        await person.sees("L keep here")
        assert "keep" not in footer(person)
        await person.does("?", sees="Keep in this project")
        assert person.screen.index("confirm it") < person.screen.index("Also useful") < person.screen.index("Keep in")


@pytest.mark.parametrize("fixture", ["grove", "allotment"])
async def test_a_file_has_one_digit_whichever_agent_the_project_uses(request, fixture):
    project = request.getfixturevalue(fixture)
    (project.root / "CLAUDE.md").write_text("Be brief.\n", "utf-8")
    async with dashboard(project) as person:
        await person.does("P", sees=PLACES[0])
        assert all(place in person.screen for place in PLACES)
        await person.does("1", sees="(•) AGENTS.md")
        await person.clicks("more…")
        await person.until(lambda: all(place in person.screen for place in PLACES))


@pytest.mark.parametrize(
    ("ref", "keys", "row", "why"),
    [
        ("P1", ["P", "9"], "9 🟢 Reliable ✗", "Already 🟢"),
        ("E1", ["X", "6"], "7 Supersede", "An episode can only be rejected"),
    ],
)
async def test_a_choice_that_cannot_apply_stays_in_its_place_and_says_why(grove, ref, keys, row, why):
    before = grove.files()
    async with dashboard(grove) as person:
        await person.goes_to(ref)
        await person.does(*keys, sees=why)
        assert row in person.screen
    assert grove.files() == before


@pytest.mark.parametrize("size", [(45, 12), (80, 24)])
async def test_no_dialog_cuts_off_its_keys(grove, size):
    async with dashboard(grove, size=size) as person:
        await person.goes_to("P7")
        for key in "PXCvonSOM?":
            await person.does(key, sees="esc close")
            person.press("escape")
            await person.until(lambda: person.app.screen is person.main)


@pytest.mark.parametrize("size", [(45, 12), (80, 24)])
async def test_your_rule_shows_a_refusal_once(grove, monkeypatch, size):
    def refuse(*_):
        raise Refused("one-lesson-only")

    async with dashboard(grove, size=size) as person:
        await person.does("C", sees="esc close")
        monkeypatch.setattr(type(person.project.workspace), "propose", refuse)
        await person.does("Rake", sees="Only a lesson")
        person.press("enter")
        await person.waits_for_rest()
        assert person.screen.count("Only a lesson") == 1
        assert "esc close" in person.screen


async def test_your_rule_is_given_with_the_mouse_and_names_a_part_once(project):
    project.write(lesson("P1", "Net the cherries", Before_the_starlings_come="Buy nets. Hang them high."))
    async with dashboard(project) as person:
        await person.does("C", "ctrl+l", sees="esc close")
        dialog = person.app.screen.query_one("SentenceList")
        assert sum("starlings" in option.prompt.plain for option in dialog.options) == 1
        await person.clicks("[ ] Net the cherries")
        await person.clicks("( ) more…")
        await person.clicks("3 Codex's")
        await person.clicks("(•) more…")
        await person.clicks("1 AGENTS.md")
        await person.sees("(•) AGENTS.md")
        await person.clicks("enter save")
        await person.until(lambda: person.app.screen is person.main)
    assert "Net the cherries" in (project.root / "AGENTS.md").read_text("utf-8")

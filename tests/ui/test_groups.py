"""A group as one card of the queue, and its screen."""

import pytest
from support import lesson, repeat
from ui_support import dashboard


@pytest.fixture
def seven(allotment):
    allotment.write(repeat(7))
    return allotment


def active(project):
    return {entry["title"][-1]: entry["confirmed"] for entry in project.titled("Mulch")}


async def opens(person, *keys):
    await person.does(*keys, sees="lessons that may be one")
    await person.waits_for_rest()


@pytest.mark.parametrize("key", "cxm")
async def test_ticking_all_keeps_the_newest_of_seven(seven, key):
    async with dashboard(seven, "review", size=(80, 24)) as person:
        await person.sees("7 lessons may be one")
        assert "Look alike, card 1 of 1" in person.screen and "0 of 7" in person.screen
        await opens(person, key)
        assert "2026-03-07 · read by" in person.screen and "x reject all" in person.screen
        await person.does("a", "enter", sees="7 of 7")
        assert active(seven) == {"7": True}
        await person.does("u", sees="0 of 7")
    assert len(active(seven)) == 7


async def test_choosing_who_stays_unticking_and_wording(seven):
    async with dashboard(seven, "health") as person:
        await opens(person, "f")
        await person.does("j", "s", "a", "j", "space", "C", sees="token")
        person.press("ctrl+l", "Straw it.", "enter")
        await person.sees("No findings")
    assert active(seven) == {"5": False, "6": True}
    assert seven.titled("bed 6")[0]["wording"] == "Straw it."


async def test_a_confirmed_member_stays_and_a_judged_one_is_not_ticked(seven):
    seven.run("confirm", seven.ref("bed 1"), seven.ref("bed 2"), "--yes")
    async with dashboard(seven, "review") as person:
        await person.sees("5 lessons may be one")
        await opens(person, "c")
        await person.does("a", "enter", sees="5 of 5")
    assert active(seven) == {"1": True, "2": True}


async def test_skipping_and_rejecting_them_all(seven):
    async with dashboard(seven, "review") as person:
        await person.sees("7 lessons may be one")
        await person.does("s", sees="7 of 7")
        await opens(person, "1", "a", "m")
        person.press("x")
        await person.until(lambda: not seven.text.strip())


async def test_a_held_key_does_not_reject_a_group_unseen(seven):
    async with dashboard(seven, "review") as person:
        await person.sees("7 lessons may be one")
        await person.does("x", "x", sees="Let go of the key")
    assert len(active(seven)) == 7


async def test_a_member_is_shown_with_the_heading_that_gives_it_its_sense(allotment):
    item = "- Water the tomato seedlings at noon in full sun.\n"
    allotment.write(f"# Lessons\n\n## Habits\n\n{item}\n## Anti-patterns\n\n{item}")
    async with dashboard(allotment, "review") as person:
        await person.sees("2 lessons may be one")
        await opens(person, "c")
        assert "Anti-patterns: Water" in person.screen and "[+Habits+]: Water" in person.screen


@pytest.fixture
def opposites(allotment):
    text = "## Sowing {0}\nSow the broad beans in {1}, never in {2}, and net the bed.\n\n"
    allotment.write(text.format("beans", "autumn", "spring") + text.format("the beans", "spring", "autumn"))
    return allotment


@pytest.mark.parametrize("keys", [["enter"], ["C"], ["j", "s", "enter"], ["a", "a", "enter"]])
async def test_nothing_goes_without_a_tick(opposites, keys):
    before = opposites.files()
    async with dashboard(opposites, "review") as person:
        await person.sees("2 lessons may be one")
        await opens(person, "m")
        assert "in [-spring-][+autumn+], never in [-autumn-][+spring+]," in person.screen
        await person.does(*keys, sees="Nothing is ticked")
    assert opposites.files() == before


@pytest.mark.parametrize(("tab", "key"), [("patterns", "m"), ("health", "f")])
async def test_a_pair_has_no_default_answer(opposites, tab, key):
    before = opposites.files()
    async with dashboard(opposites, tab) as person:
        await person.does(key, sees="in [-autumn-][+spring+], never in")
        await person.does("enter", sees="Nothing is chosen")
        assert opposites.files() == before
        await person.does("down", "enter", sees="Merged")


async def test_titles_that_alone_differ_are_compared(project):
    project.write(lesson("P1", "Pick the pears before the plums") + lesson("P2", "Pick the plums before the pears"))
    async with dashboard(project, "review") as person:
        await person.sees("2 lessons may be one")
        await opens(person, "m")
        assert "Pick the [-plums-][+pears+] before the [-pears-][+plums+]" in person.screen


async def test_the_end_of_a_tall_member_can_be_read(allotment):
    text = "## Dig the {0} beds\n**Action:** " + "Turn the soil and lift out every stone. " * 25 + "Finish {0}.\n\n"
    allotment.write(text.format("upper") + text.format("lower"))
    async with dashboard(allotment, "review", size=(80, 24)) as person:
        await person.sees("Look alike, card 1")
        await opens(person, "m")
        assert "d differ" in person.screen and "lower." not in person.screen
        await person.does("J", sees="lower.")


async def test_a_groups_key_hints_fit_80_columns(seven):
    async with dashboard(seven, "review", size=(80, 24)) as person:
        await person.sees("7 lessons may be one")
        await opens(person, "m")
        assert "enter merge" in person.screen and "esc close" in person.screen


async def test_a_pairs_choices_name_the_side_and_the_title(opposites):
    async with dashboard(opposites, "patterns", size=(80, 24)) as person:
        await person.does("m", sees="keep the left, “Sowing beans”")
        assert "keep the right, “Sowing the beans”" in person.screen


async def test_a_groups_card_opens_on_its_title_and_names_the_other_once(opposites):
    async with dashboard(opposites, "review", size=(80, 24)) as person:
        await person.sees("2 lessons may be one")
        screen = person.screen
        own, other = sorted(("Sowing beans", "Sowing the beans"), key=screen.index)
        assert screen.index(own) < screen.index("net the bed") < screen.index("may be one") < screen.index(other)
        assert screen.count(own) == screen.count(other) == 1
        assert f"· {other}  " in screen and "Much like" not in screen


async def test_members_that_are_worded_differently_are_shown_whole(allotment):
    rules = ["Run `oil` over each blade before winter.", "Once the hedge is cut, wipe them with `wax` and a rag."]
    story = "**Learning:** The shears rusted in the damp shed and the hinge seized up by the first warm day."
    notes = [f"## Look after the `shears`\n{story}\n**Action:** {rule}\n\n" for rule in rules]
    allotment.write("".join(notes))
    async with dashboard(allotment, "review", size=(80, 24)) as person:
        await person.sees("2 lessons may be one")
        await opens(person, "m")
        assert all(rule.replace("`", "") in person.screen for rule in rules)
        assert "[●] ○  Look after the shears" in person.screen
        assert not any(sign in person.screen for sign in ("`", "[-", "[+"))

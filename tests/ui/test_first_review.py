"""What a newcomer meets first, and lists that can be emptied."""

import pytest
from support import commit, lesson
from ui_support import dashboard


async def test_the_first_screen_and_the_help_lead_to_the_review(grove):
    async with dashboard(grove, size=(80, 24)) as person:
        await person.sees("7 lessons wait for review. Press 2 to start.")
        await person.does("?", sees="Open the lessons that wait")
        assert "Redo" not in person.screen


@pytest.mark.parametrize(
    ("keys", "state"),
    [
        (["2"], "deprecated"),
        (["5"], "withdrawn"),
        (["6"], "dormant"),
        (["7", "1"], "deprecated"),
        (["7", "2", "p1", "enter"], "deprecated"),
    ],
)
async def test_one_key_offers_every_way_to_retire(grove, keys, state):
    async with dashboard(grove) as person:
        await person.goes_to("P4")
        await person.does("X", *keys, sees="u takes it back")
    assert grove.entry("P4")["state"] == state
    assert grove.entry("P4")["superseded_by"] == {"71": "P5", "72": "P1"}.get("".join(keys[:2]))


async def test_the_start_of_a_sprint_is_chosen_from_commits_and_tags(project, git):
    commit(git)
    git("tag", "spring")
    project.order("T0001")
    git("add", "-A")
    git("commit", "-qm", "Only an order")
    project.append(lesson("P2", "Net the cherries"))
    async with dashboard(project) as person:
        await person.does("S", sees="spring")
        assert "Only an order" not in person.screen
        await person.does("down", "enter", sees="since spring")
        assert [item.entry.ref for item in person.project.reading.queue] == ["P2"]


async def test_health_counts_what_it_lists_and_leaves_candidates_to_the_pipeline(grove):
    async with dashboard(grove, "health") as person:
        rows = [row for row in person.main.tab.row_list.rows if row.selectable and row.group != "costs"]
        await person.sees(f"{len(rows)} warning")
        assert rows and f"Health {len(rows)}" in person.screen
        assert "waiting-candidate" not in {row.group for row in rows}
        await person.does("3", sees="Promote to global")
        assert [row.group for row in person.main.tab.row_list.rows if row.entry and row.entry.ref == "P3"] == ["global"]


async def test_an_id_in_the_filter_takes_the_cursor(project):
    project.write(lesson("P1", "Unlike P2") + lesson("P2", "Net"))
    async with dashboard(project) as person:
        await person.does("/", "ｐ2", "enter", "x", sees="Rejected P2")


async def test_after_a_merge_the_cursor_is_on_the_lesson_that_stays(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P5")
        await person.does("m", "1", sees="Merged P5 into P4")
        assert person.ref == "P4"


async def test_a_small_screen_shows_a_refusal_and_every_key(grove):
    async with dashboard(grove, size=(60, 16)) as person:
        await person.does("n", "Froze", "tab", "banana", "enter", sees="is not a work order")
    async with dashboard(grove, size=(80, 24)) as person:
        await person.goes_to("P7")
        await person.does("v", sees="esc close")


async def test_without_colour_a_dialog_has_a_cursor(grove, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with dashboard(grove) as person:
        await person.does("X", sees="Withdraw")
        x, y = person.place_of("Reject: does not")
        assert [bool(person.app.screen.get_style_at(x, row).underline) for row in (y, y + 1)] == [True, False]


async def test_after_the_last_card_the_queue_starts_again_at_its_top(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake") + lesson("P3", "Graft"))
    async with dashboard(project, "review", size=(80, 24)) as person:
        first = person.ref
        await person.does("G", "c", sees="1 of 3")
        assert person.ref == first
        await person.does("?", sees="Finish the review")


async def test_older_lessons_are_mentioned_when_nothing_is_new(project):
    project.write(lesson("P1"))
    project.run("review", "--finish")
    async with dashboard(project) as person:
        await person.sees("For older lessons, press 2 and then W.")


async def test_filtering_by_an_id_shows_the_top_of_its_card(project):
    project.write(lesson("P1", "Mulch") + "\nA line of the story.\n" * 60 + "\nThat was P1.\n")
    async with dashboard(project) as person:
        person.press("/", "P1", "enter")
        await person.waits_for_rest()
        assert person.main.tab.card.scroll_y == 0 and person.main.tab.filter.text == "P1"

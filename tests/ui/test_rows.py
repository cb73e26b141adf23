from datetime import date

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.cli.session import ENGLISH
from ct_tui.present.rows import age

LONG = "Turn the compost heap whenever its middle has cooled down"


def note(title, day="2026-01-01", action=None):
    return f"### {day} - {title}\n**Action:** {action or title}.\n\n"


def journal(project, reader, text):
    path = project.root / ".jules" / f"{reader}.md"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")


def list_pane(person):
    """The list's top border, and its rows."""
    lines = person.screen.split("\n")
    top = next(line for line in lines if line.startswith("╭"))
    return top.partition("╮")[0], [line.split("│")[1] for line in lines if line.startswith("│")]


@pytest.mark.parametrize(
    ("day", "shown"),
    [
        (None, ""),
        (date(2026, 6, 2), ""),
        (date(2026, 5, 19), "13d"),
        (date(2026, 5, 18), "2w"),
        (date(2024, 1, 1), "2y"),
    ],
)
def test_an_age(day, shown):
    assert age(day, date(2026, 6, 1), ENGLISH) == shown


@pytest.mark.parametrize(
    ("size", "headings"), [((140, 40), ["age", "tokens"]), ((119, 36), ["age"]), ((80, 24), []), ((45, 12), [])]
)
async def test_columns_give_way_and_the_id_stays(project, size, headings):
    project.write(lesson("P1", LONG, day="2020-01-01") + lesson("P2", "Stake", day="2024-01-01"))
    async with dashboard(project, size=size) as person:
        await person.waits_for_rest()
        top, rows = list_pane(person)
        assert [word for word in top.split() if word in ("age", "tokens")] == headings
        assert "P1 Turn the compost" in rows[1]


async def test_a_column_that_is_the_same_on_every_row_is_left_out(project):
    project.write(lesson("P1", LONG) + lesson("P2", "Stake"))
    async with dashboard(project, size=(200, 50)) as person:
        await person.sees("tokens ─╮")
        assert "age" not in list_pane(person)[0]


async def test_a_heading_that_many_share_is_their_group(project):
    beds = "".join(map(note, ("Mulch roses", "Stake beans", "Net cherries")))
    journal(project, "bolt", f"## Outdoors only\n\n{beds}## Greenhouse only\n\n{note('Vent')}")
    async with dashboard(project, size=(120, 36)) as person:
        await person.sees("Vent ‹ Greenhouse only")
        (header,) = [row for row in list_pane(person)[1] if "Outdoors only" in row]
        assert "▾" in header


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_the_queue_names_its_sections_and_the_place_in_them(project, size):
    project.write(lesson("P1", LONG, "🟡") + lesson("P2", "Stake", day="2026-02-01") + lesson("P3", "Graft"))
    async with dashboard(project, tab="review", size=size) as person:
        await person.sees("In use, not confirmed, card 1 of 1")
        if size == (120, 36):
            rows = list_pane(person)[1]
            assert "In use, not confirmed" in rows[0] and LONG[:30] in rows[1] and "New" in rows[2]
        await person.does("j", "j", sees="New, card 2 of 2")


async def test_a_review_that_opened_before_the_lessons_were_compared_misses_no_section(project):
    same = "Oil the hinges of the cold frame with linseed before the first frost of autumn"
    alike = note("Oil hinges", action=same) + note("Oil hinges again", "2026-01-02", same)
    journal(project, "bolt", alike + note("Sharpen spades", "2026-02-01") + note("Label seeds", "2026-03-01"))
    async with dashboard(project, tab="review") as person:
        await person.sees("Look alike")
        if person.main.tab.entry.title == "Label seeds":  # unless the comparison won the race
            person.press("s")
        await person.sees("Look alike, card 1 of 1")


async def test_the_filter_takes_a_reader(project):
    journal(project, "Bolt", note("Mulch roses"))
    journal(project, "palette", note("Stake beans"))
    for query, titles in (("store:bolt", ["Mulch roses"]), ("store:journal -store:BOLT", ["Stake beans"])):
        assert [entry["title"] for entry in project.json("list", query)["entries"]] == titles
    assert "palette" in project.run("list", "store:blot", code=2).err
    async with dashboard(project) as person:
        await person.does("/", "store:palette", "enter", sees="/ store:palette ")
        await person.until(lambda: "Mulch roses" not in person.screen)
        assert "Stake beans" in person.screen

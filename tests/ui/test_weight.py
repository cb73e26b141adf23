"""Where the weight is: the first tab by cost, Health's way there, `check` and the report."""

import re

import pytest
from support import commit, lesson
from ui_support import dashboard

HEAVIEST_FIRST = ["P8", "P7", "P6", "P5", "P4", "P3", "P2", "P1"]


@pytest.fixture
def heavy(project):
    """Eight lessons, each with a longer story than the one before."""
    stories = {number: "The frost came early that year. " * 20 * number for number in range(1, 9)}
    lessons = [lesson(f"P{number}", f"Cover bed {number}", 背景=story) for number, story in stories.items()]
    project.write("# Learnings\n\n## 🟡 戰術區\n\n" + "\n".join(lessons))
    return project


def file_tokens(project):
    return project.json("check")["costs"][0]["tokens"]


def listed(person):
    return [row.entry.ref for row in person.main.tab.row_list.rows if row.entry]


def shorten_the_heaviest(project):
    for ref in ("P8", "P7"):
        project.run("shorten", ref, "--text", "Cover the bed before a frost.", "--yes")


async def test_by_cost_the_heaviest_come_first_with_their_tokens_and_share(heavy):
    costs = [heavy.entry(ref)["tokens"] for ref in ("P8", "P7")]
    share = round(100 * sum(costs) / file_tokens(heavy))
    async with dashboard(heavy, size=(80, 24)) as person:
        await person.does("b", "b", "b", sees=f"Heaviest · {share}% of _learnings.md")
        assert listed(person) == HEAVIEST_FIRST
        assert re.search(rf"Cover bed 8 +{costs[0]:,} ", person.screen)
        await person.does("b", sees="by tier")


async def test_a_shortened_lesson_weighs_what_stays_in_the_file(heavy):
    shorten_the_heaviest(heavy)
    async with dashboard(heavy) as person:
        await person.does("b", "b", "b", sees="by cost")
        assert listed(person)[:5] == ["P6", "P5", "P4", "P3", "P2"]


async def test_lessons_are_grouped_by_cost_without_ct(allotment):
    async with dashboard(allotment) as person:
        await person.does("b", "b", "b", sees="by cost")
        await person.sees("% of bolt.md")
        assert sorted(listed(person)) == sorted(allotment.entries("state:active"))


@pytest.mark.parametrize("way", ["row", "bar", "sentence"])
async def test_health_leads_to_the_heaviest_past_a_filter(heavy, way):
    async with dashboard(heavy, size=(80, 24)) as person:
        await person.does("/", "P1", "enter", "6", sees="The 2 heaviest lessons are")
        if way == "row":
            person.press("G", "k", "enter")
        else:
            await person.clicks("▆▆▆▆" if way == "bar" else "2 heaviest")
        await person.sees("by cost")
        assert person.ref == "P8"
        assert listed(person) == HEAVIEST_FIRST


def test_check_says_about_what_shortening_then_saves(heavy):
    said = " ".join(heavy.run("check").out.split())
    promised = re.search(r"shortening them saves about ([\d,]+) tokens", said)[1]
    before = file_tokens(heavy)
    shorten_the_heaviest(heavy)
    assert int(promised.replace(",", "")) == pytest.approx(before - file_tokens(heavy), rel=0.15)


def test_the_report_gives_the_towers_tokens_before_and_after(heavy):
    before = file_tokens(heavy)
    assert heavy.json("report")["tower_tokens"] == {"before": None, "after": before}
    heavy.run("review", "--finish")
    shorten_the_heaviest(heavy)
    after = file_tokens(heavy)
    report = heavy.json("report", "--since", "last")
    assert after < before
    assert report["tower_tokens"] == {"before": before, "after": after}
    assert report["token_change"] < 0
    assert f"about {before:,} before this sprint, and loads {after:,} now" in heavy.run("report", "--since", "last").out


def test_a_checkout_with_crlf_is_no_growth(heavy, git):
    commit(git)
    path = heavy.workspace().roots.learnings
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    now = file_tokens(heavy)
    assert heavy.json("report", "--since", "HEAD")["tower_tokens"] == {"before": now, "after": now}


def test_the_report_has_no_towers_tokens_without_ct(allotment):
    assert allotment.json("report")["tower_tokens"] is None

"""What the tower promoted is told, makes no card, and is a finding where the lesson had been retired."""

import pytest
from support import SAVED_AS, lesson, overwrite
from ui_support import dashboard

TITLES = ["Mulch in spring", "Tar the cuts", "Net the cherries", "Drain the hose"]
RETIRED = {"status": "❌ deprecated, was 🟢", "Review": "2026-03-11 rejected"}


def mark(project, number, words="promoted to global GP040"):
    example = f"- **Example**: Seen once: {TITLES[number - 1]}\n"
    overwrite(project, project.text.replace(example, f"{example}- **candidate**: {words}\n"))


def promoted(project, *words):
    return [entry["ref"] for entry in project.json("review", *words)["promoted"]]


def orphans(project):
    findings = project.json("check")["findings"]
    return [ref for finding in findings if finding["code"] == "orphaned-copy" for ref in finding["refs"]]


@pytest.fixture
def reviewed(project):
    overwrite(project, "".join(lesson(f"P{number}", title, "🟢") for number, title in enumerate(TITLES, 1)))
    mark(project, 4, "promoted to global GP007")
    project.run("confirm", "P1")
    project.run("reject", "P2")
    project.run("review", "--finish")
    return project


@pytest.fixture
def evolved(reviewed):
    mark(reviewed, 1, "已晉升 Global（GP041）")
    mark(reviewed, 2)
    return reviewed


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_they_are_listed_and_make_no_cards(evolved, saved):
    overwrite(evolved, saved(evolved.text))
    assert promoted(evolved, "--since", "last") == ["P2", "P1"]
    assert evolved.json("review", "--since", "last")["queue"] == []
    assert orphans(evolved) == ["P2"]


def test_they_are_told_until_the_review_is_finished(evolved):
    assert promoted(evolved) == promoted(evolved, "--all-projects") == ["P2", "P1"]
    assert evolved.run("review").out.splitlines()[:3] == [
        "The tower or a teammate promoted 2 lessons to global, though 1 is retired",
        "  (retired) Tar the cuts  P2",
        "  Mulch in spring  P1",
    ]
    evolved.run("review", "--finish")
    assert promoted(evolved) == []
    assert orphans(evolved) == ["P2"]


def test_our_own_promotion_is_no_news(reviewed):
    reviewed.run("promote", "P1", "--to", "global", "--yes")
    assert promoted(reviewed) == []


def test_without_an_earlier_text_the_date_of_the_mark_decides(project):
    overwrite(project, lesson("P1", candidate="promoted to global (GP040, 2026-04-10)"))
    assert promoted(project, "--since", "2026-04-10") == ["P1"]
    assert promoted(project, "--since", "2026-04-11") == promoted(project) == []


@pytest.mark.parametrize("words", ["promoted to global GP040", "已晉升 Global"])
def test_a_copy_that_is_not_here_can_be_dismissed(reviewed, words):
    mark(reviewed, 2, words)
    assert "promoted after it was retired" in reviewed.run("check").out
    reviewed.run("dismiss", "orphaned-copy", "P2")
    assert orphans(reviewed) == []


def test_a_copy_that_is_here_can_be_retired(evolved):
    evolved.write_global(lesson("GP040", TITLES[1], "🟡", Source=None, Source_projects="orchard"))
    assert orphans(evolved) == ["P2"]
    evolved.run("reject", "P2", "--with-copies", "--yes")
    assert orphans(evolved) == []


def test_a_lesson_that_was_promoted_first_is_no_finding(reviewed):
    reviewed.run("reject", "P4")
    assert orphans(reviewed) == []


@pytest.mark.parametrize(("day", "found"), [("2026-03-12", ["P1"]), ("2026-03-11", []), ("2026-03-10", [])])
def test_dates_tell_the_order_on_any_clone(project, day, found):
    overwrite(project, lesson("P1", candidate=f"promoted to global (GP040, {day})", **RETIRED))
    assert orphans(project) == found


def test_the_last_review_tells_the_order_of_a_teammates_rejection(project):
    overwrite(project, lesson("P1", TITLES[0], **RETIRED))
    project.run("review", "--finish")
    mark(project, 1)
    assert orphans(project) == ["P1"]


async def test_an_empty_review_names_them(evolved):
    async with dashboard(evolved, "review", size=(80, 24)) as person:
        await person.sees("(retired) Tar the cuts")
        await person.sees("Mulch in spring")


async def test_their_titles_give_way_to_the_cards(evolved):
    mark(evolved, 3, "promoted to global GP042")
    overwrite(evolved, evolved.text + lesson("P5", "Oil the shears") + lesson("P6", "Lime the beds"))
    async with dashboard(evolved, "review", size=(80, 24)) as person:
        await person.sees("(retired) Tar the cuts")
        await person.sees("and 1 more")
        person.press("s")
        await person.until(lambda: "Tar the cuts" not in person.screen)
        assert "promoted 3 lessons" in person.screen
        await person.does("s", sees="Net the cherries")


async def test_health_offers_only_to_dismiss_a_copy_that_is_not_here(evolved):
    async with dashboard(evolved, "health") as person:
        await person.sees("promoted after it was retired")
        assert person.main.tab.topic.remedy is None
        person.press("D")
        await person.until(lambda: "promoted after it was retired" not in person.screen)
    assert orphans(evolved) == []

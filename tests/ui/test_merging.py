"""The dashboard leads with an unresolved merge, and one key mends it."""

import subprocess

import pytest
from support import JOURNAL
from ui_support import dashboard


def added(title):
    return f"\n## 2026-02-01 - {title}\n**Learning:** It was left too late.\n**Action:** {title} in March.\n"


def merge(allotment, ours, theirs):
    allotment.commit()
    allotment.git("checkout", "-qb", "other")
    allotment.write(theirs)
    allotment.commit()
    allotment.git("checkout", "-q", "main")
    allotment.write(ours)
    allotment.commit()
    with pytest.raises(subprocess.CalledProcessError):
        allotment.git("merge", "-q", "other")


@pytest.mark.parametrize(("tab", "key"), [("review", "R"), ("health", "f")])
async def test_one_key_previews_the_lessons_and_mends_the_merge(allotment, tab, key):
    merge(allotment, JOURNAL + added("Sow leeks"), JOURNAL + added("Lime beds"))
    async with dashboard(allotment, tab) as person:
        await person.sees("A git merge is unresolved in")
        if tab == "health":
            await person.sees("Unresolved merge")
        else:
            await person.sees("can be reviewed once it is mended")
        await person.does(key, sees="Lime beds in March")
        assert "<<<<<<<" in allotment.text
        person.press("enter")
        await person.until(lambda: "<<<<<<<" not in allotment.text and not person.project.reading.conflicts)
        assert len(person.project.waiting) == 5


async def test_the_line_names_what_is_left(allotment):
    ours = JOURNAL.replace("with oil", "with wax") + added("Sow leeks")
    theirs = JOURNAL.replace("with oil", "with spirit") + added("Lime beds")
    merge(allotment, ours, theirs)
    before = allotment.text
    async with dashboard(allotment) as person:
        await person.sees("A git merge is unresolved in")
        await person.does("R", sees="Nothing is written yet")
        person.press("enter")
        await person.until(lambda: allotment.text != before)
        left_at = allotment.text.partition("<<<<<<<")[0].count("\n") + 1
        await person.sees(f"bolt.md:{left_at}")


async def test_the_key_mends_a_merge_that_the_screen_has_not_shown_yet(allotment):
    merge(allotment, JOURNAL + added("Sow leeks"), JOURNAL + added("Lime beds"))
    async with dashboard(allotment) as person:
        await person.waits_for_rest()
        person.project.reading = person.project.reading._replace(conflicts=())
        await person.does("R", sees="Nothing is written yet")

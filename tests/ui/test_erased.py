"""Confirmed lessons that have gone from their files: the red line, `R`, and a folded group in Health."""

import pytest
from support import lesson
from ui_support import dashboard

FILES = (".jules/bolt.md", ".jules/palette.md", ".jules/sentinel.md", ".jules/scout.md")
NEWER = "## 2026-06-01 - Oil the shears\n**Action:** Wipe the blades after pruning.\n"


def note(bed, title="Weed bed"):
    return f"## 2026-04-01 - {title} {bed:02}\n**Action:** Hoe bed {bed:02} before its seeds drop.\n\n"


def confirm_all(allotment):
    allotment.run("confirm", *allotment.entries(), "--yes")
    allotment.commit("Review")


def confirmed(allotment):
    return sorted(entry["title"] for entry in allotment.entries("is:confirmed").values())


@pytest.fixture
def forty(allotment):
    for number, name in enumerate(FILES):
        allotment.write("".join(note(10 * number + bed) for bed in range(10)), name)
    confirm_all(allotment)
    return allotment


def erase(allotment):
    allotment.write(NEWER, FILES[0])
    allotment.write("", FILES[1])
    allotment.write(note(20), FILES[2])
    (allotment.root / FILES[3]).unlink()


@pytest.mark.parametrize("is_open_meanwhile", [False, True])
async def test_one_key_puts_them_back_and_one_undoes_it(forty, is_open_meanwhile):
    titles = confirmed(forty)
    if not is_open_meanwhile:
        erase(forty)
        forty.commit("Spring clean")
    async with dashboard(forty, "review", size=(80, 24)) as person:
        if is_open_meanwhile:
            await person.until(lambda: person.project.analysis)
            erase(forty)
            forty.commit("Spring clean")
            person.project.check_files()
        await person.sees("39 confirmed lessons were erased by")
        await person.sees("“Spring clean”")
        erased = forty.files()
        await person.does("R", sees="· Weed bed 00")
        await person.does("enter", sees="u takes it back")
        assert "erased" not in person.screen
        assert confirmed(forty) == titles and NEWER in forty.text
        assert len(forty.entries()) == 41
        await person.does("u", sees="39 confirmed lessons were erased")
    assert forty.files() == erased


async def test_lessons_that_were_meant_to_go_are_rejected(forty):
    forty.write(note(0))
    async with dashboard(forty, size=(80, 24)) as person:
        await person.sees("! 9 confirmed lessons were erased. R puts them back")
        await person.does("R", "2", sees="u takes it back")
        assert "erased" not in person.screen
    assert forty.text == note(0) and "vanished" not in forty.findings()


@pytest.mark.parametrize("key", ["f", "r", "x", "D"])
async def test_a_key_on_a_folded_group_acts_on_all_after_a_preview(forty, key):
    forty.write(NEWER)
    before = forty.files()
    async with dashboard(forty, "health", size=(80, 24)) as person:
        await person.sees("Confirmed, now miss")
        rows = person.main.tab.row_list
        rows.select([row.key for row in rows.rows].index("#vanished"))
        await person.sees("· Weed bed 0")
        await person.does(key, sees="For these 10")
        assert "· Weed bed 09" in person.screen and forty.files() == before
        await person.does("enter", sees="u takes it")
        assert "erased" not in person.screen
    assert forty.text.count("Weed bed") == (10 if key in "fr" else 0)


def test_the_printed_review_names_each_commit(allotment):
    allotment.write(note(1) + note(2) + note(3) + note(4))
    allotment.memories()
    confirm_all(allotment)
    allotment.write(note(2) + note(3, "Rake bed") + note(4))
    allotment.commit("Drop one, retitle one")
    allotment.write(note(2) + note(4))
    (allotment.root / ".claude/memory/ladders.md").unlink()
    allotment.commit("Prune")
    allotment.write(note(4))
    under = {}
    for row in allotment.run("review").out.splitlines()[1:]:
        if row.startswith("  · "):
            under[row[4:]] = under["heading"].partition("  ")[2][9:]
        else:
            under["heading"] = row
    del under["heading"]
    assert under == {
        "Weed bed 01": "Drop one, retitle one",
        "Weed bed 02": "",
        "Weed bed 03": "Prune",
        "Never climb a ladder alone": "Prune",
    }
    allotment.run("reapply")
    assert "erased" not in allotment.run("review").out and "vanished" not in allotment.findings()


def test_a_commit_whose_removal_was_reverted_is_not_blamed(allotment):
    allotment.write(note(1) + note(2))
    confirm_all(allotment)
    for text, subject in ((note(2), "Slip"), (note(1) + note(2), "Revert")):
        allotment.write(text)
        allotment.commit(subject)
    allotment.write(note(2))
    printed = allotment.run("review").out
    assert "Weed bed 01" in printed and "Slip" not in printed


async def test_pipeline_puts_the_best_evidence_first(project):
    candidate = {"candidate": "global"}
    project.write(
        lesson("P1", "Stake the saplings", **candidate)
        + lesson("P2", "Lime the clay", **candidate)
        + lesson("P3", "Thin the pears", "🟢", orders="T0001, T0002", count=2, **candidate)
    )
    project.orders(2)
    for order in ("T0003", "T0004", "T0005"):
        project.order(order, body="We followed P2.")
    async with dashboard(project, "pipeline") as person:
        await person.sees("cited 3×")
        assert "seen 2×" in person.screen
        rows = person.main.tab.row_list.rows
        assert [row.entry.ref for row in rows if row.entry and row.group == "global"] == ["P3", "P2", "P1"]


@pytest.mark.parametrize(("erased", "height"), [(7, 24), (10, 40), (30, 40), (40, 24)])
async def test_the_dialog_is_as_tall_as_its_list_and_its_choices_stay_in_view(forty, erased, height):
    for number, name in enumerate(FILES):
        beds = range(10 * number, 10 * number + 10)
        forty.write("".join(note(bed) for bed in beds if bed >= erased), name)
    async with dashboard(forty, size=(80, height)) as person:
        await person.sees(f"{erased} confirmed lessons were erased")
        await person.does("R", sees="· Weed bed 00")
        await person.sees("esc close")
        rows = person.screen.splitlines()
        last_listed = max(number for number, row in enumerate(rows) if "· Weed bed" in row)
        first_choice = next(number for number, row in enumerate(rows) if " 1 Put " in row)
        assert first_choice - last_listed <= 3
        assert person.screen.count("· Weed bed") >= min(erased, height // 2)

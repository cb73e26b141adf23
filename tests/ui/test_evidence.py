"""Passages, outcomes and comparisons."""

from support import lesson
from ui_support import dashboard


async def test_the_card_gives_the_rule_then_a_passage_then_the_story(grove):
    async with dashboard(grove, size=(140, 50)) as person:
        await person.goes_to("P7")
        await person.sees("清晨發現東側苗圃")
        rows = [person.place_of(text)[1] for text in ("日落前蓋上", "清晨發現東側苗圃", "沒有覆蓋時", "Same incident")]
        assert rows == sorted(rows)


async def test_an_order_opens_at_its_best_passage_and_keys_step_on(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P7")
        await person.does("o", sees="▶ 清晨發現東側苗圃")
        await person.does("n", sees="▶ 西側坡地")
        await person.does("/", "第 3 排", sees="1 of 2")
        await person.sees("巡視第 3 排")
        await person.does("escape", "tab", sees="▶ 補種的幼苗")


async def test_one_key_gives_an_order_its_outcome(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P7")
        await person.does("v", "f", "enter", sees="u takes it back")
        await person.sees("✗ T0003 failed")
    assert (grove.entry("P7")["record"]["failed"], grove.entry("P7")["disputed"]) == (["T0003"], True)


async def test_only_a_ticked_order_counts_and_a_second_of_one_incident_warns(grove):
    before = grove.files()
    async with dashboard(grove) as person:
        await person.goes_to("P7")
        await person.does("v", "o", "enter", sees="▶ 補種的幼苗")
        await person.sees("“enter” does nothing here")
        await person.does("escape", "enter", sees="Give an order its outcome first")
        assert grove.files() == before
        await person.does("space", "enter", sees="Verified P7 in T0003")
        await person.sees("BUG-007")
    assert grove.entry("P7")["recurrences"] == 2


async def test_a_global_entry_is_ticked_in_one_of_this_projects_orders(grove):
    grove.order("T0004", "Blight", "We followed GP001 and disinfect the shears between blighted trees.")
    async with dashboard(grove) as person:
        await person.goes_to("GP001")
        await person.does("v", "h", "enter", sees="u takes it back")
    assert (grove.entry("GP001")["record"]["helped"], grove.entry("GP001")["tier"]) == (["T0004"], "reliable")


async def test_an_order_that_is_not_listed_is_typed(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P4")
        await person.does("v", "G", "h", "enter", "T0099", "enter", sees="No work order T0099")
        await person.does("backspace", "backspace", "05", "enter", sees="u takes it back")
    assert grove.entry("P4")["record"]["helped"] == ["T0005"]


async def test_two_entries_side_by_side_have_three_answers(grove):
    async with dashboard(grove) as person:
        await person.goes_to("P5")
        await person.does("m", "1", sees="Merged P5 into P4")
        await person.does("u", sees="Undid")
        await person.does("m", "2", sees="u takes it back")
        assert grove.entry("P4")["superseded_by"] == "P5"
        await person.does("u", sees="Undid")
        await person.does("m", "3", sees="u takes it back")
    assert "near-duplicate" not in grove.run("--json", "check").out


async def test_a_rejection_names_the_copies_and_can_take_them_along(project):
    project.write(lesson("P1", status="🟢"))
    project.run("promote", "P1", "--to", "rules", "--yes")
    async with dashboard(project) as person:
        await person.sees("Copies in force")
        await person.does("x", "1", "enter", sees="u takes it back")
    assert "P1" not in project.read("_local-rules.md")

"""The card of a lesson that has come back."""

import pytest
from support import lesson, overwrite
from ui_support import dashboard


@pytest.fixture
def used(project):
    overwrite(project, lesson("P1"))
    project.orders(1)
    project.run("confirm", "P1")
    project.order("T0002", body="Heed P1 this time.\n\n## 回報區\n\nWith P1, the pears set well.")
    return project


@pytest.mark.parametrize(("key", "effect"), [("+", "helped"), ("=", "again"), ("-", "failed")])
async def test_one_key_answers_for_one_order(used, key, effect):
    async with dashboard(used, "review") as person:
        await person.sees("the pears set well")
        assert "Came back, card 1 of 1" in person.screen
        assert person.screen.index("the pears set well") < person.screen.index("Heed P1")
        person.press(key)
        await person.until(lambda: "T0002" in used.text)
    assert "T0002" in used.entry("P1")["record"][effect]


async def test_several_orders_take_a_key_each_and_are_one_operation(used):
    used.order("T0003", body="## 回報區\n\nP1 made the plums worse.")
    async with dashboard(used, "review") as person:
        await person.sees("How did each go?")
        person.press("+", "-")
        await person.until(lambda: "T0003" in used.text)
    record = used.entry("P1")["record"]
    assert len(record["helped"]) == len(record["failed"]) == 1
    used.run("undo")
    assert "T0002" not in used.text and "T0003" not in used.text


async def test_the_card_names_the_commit_that_removed_the_code(allotment):
    allotment.write("PUMP_PROFILE = 1\n", "pump.py")
    allotment.write("## 2026-01-02 - Choose\n**Action:** Set `PUMP_PROFILE` first.\n")
    allotment.commit()
    allotment.run("confirm", allotment.ref("Choose"))
    allotment.write("SPRING_PROFILE = 1\n", "pump.py")
    allotment.commit("Rename it")
    async with dashboard(allotment, "review", size=(140, 36)) as person:
        await person.sees("Rename it")
        assert "Came back, card 1 of 1" in person.screen
        person.press("c")
        await person.until(lambda: not allotment.queue())

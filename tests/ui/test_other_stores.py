"""The dashboard on other agents' lessons."""

import re

import pytest
from support import INDEX, JOURNAL, Allotment, memory
from ui_support import dashboard

from ct_tui.ui.keys import NEEDS

CT_WORDS = r"(?i)tower|work order|zone|playbook|塔台|工單|分區"


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_without_ct_nothing_speaks_of_it(allotment, language):
    allotment.memories()
    async with dashboard(allotment, language=language, size=(140, 60)) as person:
        for keys in (
            "1",
            "b",
            "b",
            "2",
            "p",
            "escape",
            "c",
            "x",
            "4",
            "6",
            "?",
            "escape",
            "M",
            "escape",
            "O",
            "escape",
            "/",
            "escape",
            "2",
            "F",
        ):
            person.press(keys)
            await person.until(lambda: person.app._typed.empty() and person.app.takes_keys.is_set())
            await person.pilot.pause(0.1)
            assert not re.findall(CT_WORDS, person.screen), keys


async def test_a_key_that_needs_ct_says_so(allotment):
    async with dashboard(allotment) as person:
        for key in filter(None, map(person.app.keymap.shown, NEEDS)):
            await person.does(key, sees=f"{key} is not used in this project")


async def test_a_rejection_says_where_the_text_went_and_an_agents_write_shows(allotment):
    async with dashboard(allotment, "review") as person:
        await person.sees("○ Unreviewed")
        await person.does("x", sees="Took its text out of .jules")
        await person.does("u", sees="Undid")
        assert allotment.text == JOURNAL
        allotment.append("\n## 2026-02-01 - Label the rows\nWith paint.\n")
        await person.sees("Label the rows")


async def test_beside_ct_they_are_grouped_by_reader_or_by_store(grove):
    Allotment(grove.root, grove.global_dir).write(JOURNAL)
    async with dashboard(grove) as person:
        assert "bolt · .jules/bolt.md" in person.screen
        await person.does("b", "b", "b", sees="by store")
        await person.does("G", "v", sees="does not apply to this lesson")


async def test_o_opens_the_commits_diff(allotment):
    allotment.write("wipe the shears with oil, as sap makes the blades stick\n", "shed.py")
    allotment.commit("Care for tools")
    async with dashboard(allotment) as person:
        await person.does("G", sees="Care for tools")
        await person.does("o", sees="=== shed.py")


async def test_each_finding_has_its_remedy_on_a_key(allotment):
    folder = allotment.memories()
    allotment.run("confirm", allotment.ref("Oil"))
    allotment.write(JOURNAL.partition("## 2026-01-20")[0])
    allotment.write(
        INDEX.replace("- [Crates]", "- [Gone](gone.md)\n" + "\n" * 197 + "- [Crates]"), folder / "MEMORY.md"
    )
    allotment.write(memory("Wash the baskets", "They mould."), folder / "baskets.md")
    async with dashboard(allotment, "health") as person:
        await person.does("f", sees="back in")
        await person.sees("Choose a memory")
        await person.does("g", "f", sees="Which memory should sleep")
        await person.does("enter", sees="Took its text out of")
        await person.does("G", "k", "f", sees="Nothing is written yet")
        await person.does("enter", sees="1 removed  u takes it back")

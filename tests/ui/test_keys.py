"""Keys that are typed quickly, or while something else is opening."""

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.writing.writer import Writer


@pytest.mark.parametrize("second", ["enter", "escape"])
async def test_a_second_key_in_the_palette_neither_crashes_nor_repeats_the_command(five, second):
    five.run("reject", "P1")
    five.run("reject", "P2")
    async with dashboard(five) as person:
        await person.does("ctrl+p", "Undo  (", sees="Undo  (u)")
        await person.waits_for_rest()
        person.press("enter", second)
        await person.waits_for_rest()
        assert person.app.screen is person.main
    assert list(five.entries("state:deprecated")) in (["P1"], ["P1", "P2"] if second == "escape" else None)


async def test_the_palette_runs_a_command_that_has_no_key_and_explains_one_that_cannot_run(five):
    async with dashboard(five) as person:
        await person.main.run_command("dismiss")
        await person.sees("Health")
        await person.main.run_command("recover")
        await person.sees("interrupted")


async def test_ctrl_z_undoes_in_the_editor(five, monkeypatch):
    five.write("gp-prefix: AB\n", "_tower-config.yaml")
    async with dashboard(five) as person:
        monkeypatch.setattr(person.app, "action_suspend_process", lambda: pytest.fail("suspended"))
        await person.main.run_command("promote")
        await person.does("8", "e", "zebra", sees="zebra# Playbook")
        person.press("ctrl+z")
        await person.until(lambda: "zebra" not in person.screen)


async def test_the_offer_to_recover_waits_for_an_open_filter(project, monkeypatch):
    project.write(lesson("P1"))
    with monkeypatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(Writer, "complete", lambda *_: (_ for _ in ()).throw(SystemError))
        project.run("reject", "P1")
    async with dashboard(project, first_keys="/") as person:
        await person.does("123", sees="123")
        await person.does("escape", sees="Leave the files as they are")

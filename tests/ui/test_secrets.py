"""The dashboard refuses a typed secret where it was typed, and masks a record that holds one."""

from ui_support import dashboard

KEY = "ghp_" + "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0PyA4eU8"


async def test_a_line_with_a_key_is_refused_while_it_can_still_be_edited(allotment):
    async with dashboard(allotment) as person:
        await person.does("P", "1", "ctrl+l", f"Use {KEY}", "enter", sees="Nothing was written")
        await person.does("ctrl+l", "Use the vault.", "enter", sees="AGENTS.md")
        await person.until(lambda: (allotment.root / "AGENTS.md").exists())
    assert "- Use the vault." in allotment.read("AGENTS.md")


async def test_health_masks_a_record(allotment):
    allotment.run("reject", allotment.ref("Drain"), "--reason", "REASON")
    (record,) = allotment.root.glob(".ct-tui/*.md")
    allotment.write(allotment.read(record).replace("REASON", KEY), record)
    async with dashboard(allotment, "health") as person:
        await person.sees("Mask the secret in its record")
        await person.does("f", sees="Nothing is written yet")
        person.press("enter")
        await person.until(lambda: KEY not in allotment.read(record))
    assert "ghp_••••" in allotment.read(record)

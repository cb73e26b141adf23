"""Nothing goes from another agent's store that the person was not shown."""

import pytest
from support import memory

from ct_tui.stores.agents.grammar.lesson_text import LessonText, Shape

INDEX = ".claude/memory/MEMORY.md"


@pytest.mark.parametrize(
    ("body", "may"),
    [
        ("**Action:** Net.\n\n- Never on Friday.", True),
        ("**Action:** Net.\n- Never on Friday.", True),
        ("**Action:** Net.\n\nNever on Friday.", True),
        ("**Action:** Net:\n- cherries\n\nNever on Friday.", True),
        ("- **Problem**: Birds\n- **Fix**: Net\n- Never on Friday.", True),
        ("### Fix\nNet.\n\n- Never on Friday.", True),
        ("Net early.\n\n- Never on Friday.", True),
        ("**Action:** Net:\n\n- cherries\n\n- plums", False),
        ("**Action:**\n1. Net\n   it\n2. Peg", False),
        ("**Action:** Run:\n\n```sh\n- x\n```", False),
        ("### Fix\n\n- Net\n- Peg", False),
        ("Net early.\n\nBirds come.", False),
        ("罩網：\n- 櫻桃", False),
    ],
)
def test_what_may_be_a_second_lesson(body, may):
    assert LessonText(f"## Nets\n{body}", Shape.SECTION).may_hold_another == may


@pytest.mark.parametrize(
    ("index", "left"),
    [
        ("- [[ladders]] — alone\n- [[crates]] — five\n", "- [[crates]] — five\n"),
        ("[L](ladders.md) — alone\n[C](crates.md) — five\n", "[C](crates.md) — five\n"),
        ("- Yard: [L](ladders.md) alone · [C](crates.md) five\n", "- Yard: [C](crates.md) five\n"),
        ("- **Yard**: [C](crates.md), [L](ladders.md)\r\n", "- **Yard**: [C](crates.md)\r\n"),
        ("- [L](ladders.md) — unlike [C](crates.md)\n- [C](crates.md)\n", "- [C](crates.md)\n"),
        ("- [C](crates.md) — unlike [L](ladders.md)\n", None),
        ("- Always wear boots, never clogs; see [L](ladders.md)\n", None),
        ("- Wear boots because of [L](ladders.md)\n", None),
    ],
)
def test_only_its_own_part_leaves_an_index(allotment, index, left):
    allotment.memories()
    allotment.write(index, INDEX)
    before, said = allotment.files(), allotment.outcomes("reject", "ladders")
    assert allotment.read(INDEX) == (left or index)
    assert ("links-stay" in said) == ("dead-link" in allotment.findings()) == (left is None)
    allotment.run("undo")
    assert allotment.files() == before


@pytest.mark.parametrize("name", ["MEMORY.md", "yard.md"])
@pytest.mark.parametrize("leaving", [["ladders"], ["ladders", "crates"]])
def test_memories_that_share_a_line_leave_any_index_and_come_back(allotment, name, leaving):
    folder = allotment.memories()
    allotment.write("- [Yard](yard.md)\n", INDEX)
    allotment.write("# Yard\n", folder / "yard.md")
    path = allotment.write("# Yard\n- [L](ladders.md) alone; [C](crates.md) five\n", folder / name)
    before = allotment.files()
    allotment.run("reject", *leaving, "--yes")
    assert "alone" not in path.read_text() and ("five" in path.read_text()) == (len(leaving) == 1)
    allotment.run("undo")
    assert allotment.files() == before
    allotment.run("redo")
    allotment.run("restore", *leaving, "--yes")
    assert not {"ladders", "crates"} & set(allotment.findings().get("unindexed", ()))


def test_a_link_by_name_is_dead_once_its_memory_is_retired(allotment):
    folder = allotment.memories()
    allotment.write(memory("Climb with care", name="ladder-safety"), folder / "ladders.md")
    allotment.write(memory("Stack", "See [[ladder_safety]], [[some-day]] and `[[ -f x ]]`."), folder / "crates.md")
    assert "dead-link" not in allotment.findings()
    assert "crates.md:7" in allotment.run("reject", "ladders").out
    assert allotment.findings()["dead-link"] == ["crates"]


@pytest.mark.parametrize("other", [".jules/palette.md", "lessons.md", "private"])
def test_a_merge_says_who_would_lose_the_lesson(allotment, other):
    if other == "private":
        allotment.write(memory("Empty hoses"), allotment.memories(allotment.claudes_folder) / "hoses.md")
    else:
        allotment.write("- Empty hoses\n", other)
    merge = ("merge", allotment.ref("Drain the hose"), "--into", allotment.ref("Empty hoses"))
    assert allotment.refusal(*merge) == "merge-takes-away" and "away from bolt" in allotment.run(*merge, code=1).err
    assert "taken-from" in allotment.outcomes(*merge, "--yes")


def test_a_private_index_line_stays_out_of_a_shared_record(allotment):
    allotment.memories()
    allotment.write(".claude/memory/MEMORY.md\n", ".gitignore")
    allotment.write("- [Knee](knee.md) — my bad knee\n- [L](ladders.md) — alone\n", INDEX)
    allotment.commit()
    allotment.run("reject", "ladders")
    (record,) = allotment.root.glob(".ct-tui/*")
    assert "knee" not in record.read_text("utf-8")


def test_a_verdict_does_not_pass_to_the_first_of_several_candidates(allotment):
    allotment.write("## Nets\nNet the cherries early.\n")
    allotment.run("confirm", *allotment.entries())
    allotment.write("## Nets\nNever net plums.\n\n## Nets\nBurn old string.\n")
    assert not any(entry["confirmed"] for entry in allotment.entries().values())


def test_a_report_only_counts_private_lessons(allotment):
    allotment.memories(allotment.claudes_folder)
    allotment.run("reject", "ladders", "--reason", "my knee")
    for words in (["--full"], ["--json"], []):
        report = allotment.run("report", *words).out.lower()
        assert "hose" in report and not any(word in report for word in ("ladder", "knee", "crates"))
    assert allotment.json("report")["private"] == 1

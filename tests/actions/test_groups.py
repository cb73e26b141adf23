"""Groups of repeats: finding them, settling them at once, and a rejection beside one."""

import shutil

import pytest
from support import JOURNAL, TODAY, lesson, memory, overwrite, repeat

CHINESE = "## 2026-02-0{0} - 結霜前先排空水管{1}\n**Action:** 第一次結霜之前，把每一條水管裡的水排空，以免凍裂{1}。\n\n"


@pytest.fixture
def refs(allotment):
    """Of three repeats, the oldest first."""
    allotment.write(repeat(3) + JOURNAL)
    return [entry["ref"] for entry in allotment.titled("Mulch")]


def groups(project):
    return [each["refs"] for each in project.json("check")["findings"] if each["code"] == "near-duplicate"]


@pytest.mark.parametrize("n", [2, 7, 150])
def test_repeats_are_one_group_however_many(allotment, n):
    allotment.write(repeat(n) + JOURNAL)
    assert [len(group) for group in groups(allotment)] == [n]


def test_in_chinese_too(allotment):
    other = "## 2026-02-09 - 水管接頭要用銅製的\n**Action:** 塑膠接頭曬久會脆化，水管一律改用銅接頭。\n"
    allotment.write(CHINESE.format(1, "") + CHINESE.format(2, "才安全") + other)
    assert [len(group) for group in groups(allotment)] == [2]


def test_groups_do_not_chain(allotment):
    words = "apple birch cedar damson elder fig grape hazel ivy juniper kale leek".split()  # noqa: SIM905
    texts = (" ".join(words[start : start + 6]) for start in (0, 2, 4, 6))
    allotment.write("".join(f"## 2026-01-05 - {text}\n**Action:** {text}.\n\n" for text in texts))
    assert groups(allotment) and max(map(len, groups(allotment))) < 4


def test_a_merge_of_several_is_one_operation_and_confirms_only_with_a_wording(allotment, refs):
    before = allotment.files()
    allotment.run("merge", *refs[:2], "--into", refs[2])
    (kept,) = allotment.titled("Mulch")
    assert not kept["confirmed"] and not allotment.findings()
    allotment.run("undo")
    assert allotment.files() == before
    allotment.run("merge", *refs[:2], "--into", refs[2], "--text", "Mulch in May.")
    assert allotment.titled("Mulch")[0]["wording"] == "Mulch in May."


def test_one_refusal_refuses_them_all(allotment, refs):
    allotment.run("reject", refs[1])
    assert allotment.refusal("merge", *refs[:2], "--into", refs[2]) == "retired"
    assert allotment.refusal("merge", refs[0], refs[2], "--into", refs[2]) == "merge-itself"


def test_memories_that_share_an_index_line_merge_together(allotment):
    for name in "abc":
        allotment.write(memory(f"Ladders {name}"), f".claude/memory/{name}.md")
    allotment.write("- [A](a.md) · [B](b.md) · [C](c.md)\n", ".claude/memory/MEMORY.md")
    allotment.run("merge", "a", "b", "--into", "c")
    assert allotment.read(".claude/memory/MEMORY.md") == "- [C](c.md)\n"


def test_a_merge_with_a_wording_never_gives_a_star(project):
    overwrite(project, lesson("P1", status="🟢", orders="T0001, T0002, T0003", count=3) + lesson("P2") + lesson("P3"))
    project.run("merge", "P2", "P3", "--into", "P1", "--text", "Prune in February.")
    assert project.entry("P1")["tier"] == "reliable"


def test_distinct_takes_a_line_a_lesson_and_follows_a_renumbering(project):
    overwrite(project, "".join(map(lesson, ["P1", "P2", "P3"])))
    project.run("distinct", "P1", "P2", "P3")
    assert "distinct from P2, P3\n" in project.text and project.text.count("distinct from") == 2
    project.run("renumber", "P3")
    assert "distinct from P2, P4\n" in project.text and not groups(project)


@pytest.mark.parametrize("verb", ["reject", "withdraw"])
def test_only_what_is_written_after_a_rejection_is_relearned(allotment, refs, tmp_path, verb):
    assert "repeats-stay" in allotment.outcomes(verb, refs[0])
    shutil.rmtree(tmp_path / "state")
    assert "relearned" not in allotment.findings()
    allotment.write(allotment.text + "\n" + repeat(1).replace("2026-03-01", TODAY).replace("bed 1", "new beds"))
    assert allotment.findings()["relearned"] == [allotment.ref("new beds")]


def test_a_private_neighbour_keeps_the_link_itself(allotment, refs):
    folder = allotment.memories(allotment.claudes_folder)
    allotment.write(memory("Mulch the beds with straw", repeat(1).partition("\n")[2]), folder / "my_allergy.md")
    assert "my_allergy" in allotment.run("reject", *refs, "--yes").out
    assert "relearned" not in allotment.findings()
    assert not any(b"allergy" in data for path, data in allotment.files().items() if allotment.root in path.parents)


@pytest.mark.parametrize(("day", "is_relearned"), [("2026-04-01", False), ("2026-04-02", True)])
def test_an_earlier_releases_rejection_goes_by_the_days(project, day, is_relearned):
    rejected = lesson("P1", status="❌ deprecated, was 🔵", Review="2026-04-01 rejected")
    overwrite(project, rejected + lesson("P2", day=day))
    assert ("relearned" in [each["code"] for each in project.json("check")["findings"]]) is is_relearned


def test_one_that_is_restored_after_a_rejection_of_several_was_not_written_again(allotment, refs):
    allotment.run("reject", *refs, "--yes")
    allotment.run("restore", refs[2])
    assert "relearned" not in allotment.findings()

"""A journal is cut where its author meant, and what leaves with a lesson is that lesson alone."""

import os

import pytest
from support import SAVED_AS, Allotment, memory

from ct_tui.actions import store_text
from ct_tui.stores.agents.grammar import documents
from ct_tui.stores.agents.grammar.cutting import Cut, Piece
from ct_tui.stores.agents.grammar.lesson_text import Shape

TABLE = "| Mistake | What to do instead |\n|---|---|\n| Split | Drain it |\n| Birds | Net it |\n"
NAPKIN = f"# Shed\n\n## Corrections\n{TABLE}\n## Notes\n- Oil the saw.\n"
STORY = "## Split hose\n\n- It froze.\n- The shed flooded.\n\nDrain it in autumn.\n"
UNDERLINED = "Orchard\n=======\n\nHose\n----\nDrain it.\n\nTools\n-----\n- Oil the saw.\n- Hang the rake.\n"
DEFINITIONS = "[chart]: https://example.org/chart\n[^dry]: Not in a drought.\n"
HOSE = "## Hose\nDrain it by the [chart].[^dry]\n\n"
AT_THE_END = f"{HOSE}## Nets\nNet early.\n\n{DEFINITIONS}"
IN_THE_MIDDLE = f"{HOSE}## Nets\nNet early.\n\n{DEFINITIONS}\nBirds come.\n"


def titles(project):
    return [entry["title"] for entry in project.entries().values() if entry["state"] == "active"]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NAPKIN, ["Drain it", "Net it", "Oil the saw"]),
        ("# Shed\n\n## Corrections\n- Drain it.\n\n## Fixes\n- Net it.\n", ["Drain it", "Net it"]),
        ("# Split hose\n\n## Problem\nFrost.\n\n## Fix\nTape.\n\n## Beds\nAll.\n", ["Split hose"]),
        (STORY, ["Split hose"]),
        ("## 軟管\n- 結冰了。\n**教訓：**\n秋天排空。\n", ["軟管"]),
        ("## 2026-01-02\n- Drain it.\n- Net it.\n\nMore tomorrow.\n", ["Drain it", "Net it"]),
        (UNDERLINED, ["Hose", "Oil the saw", "Hang the rake"]),
        ("---\ntags: shed\n---\nHose\n---\nDrain it.\n", ["Hose"]),
        ("## Hose\n\nDrain it\n---\n## Nets\n\n**Action:** Net.\n---\n", ["Hose", "Nets"]),
        (AT_THE_END, ["Hose", "Nets"]),
        (IN_THE_MIDDLE, ["Hose", "Nets"]),
    ],
)
def test_each_lesson_goes_alone_and_comes_back(allotment, text, expected, saved):
    journal = allotment.write(SAVED_AS[saved](text))
    original = journal.read_bytes()
    assert titles(allotment) == expected
    for title in expected:
        ref = allotment.ref(title)
        allotment.json("reject", ref, "--yes")
        assert titles(allotment) == [each for each in expected if each != title]
        allotment.json("restore", ref)
        assert journal.read_bytes() == original


@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_wording_goes_below_the_underline(allotment, saved):
    journal = allotment.write(SAVED_AS[saved](UNDERLINED))
    ref = allotment.ref("Hose")
    assert allotment.entries()[allotment.ref("Oil")]["ready_line"] == "Orchard: Tools: Oil the saw."
    allotment.json("confirm", ref, "--text", "Drain both ends.")
    lines = [line.rstrip() for line in journal.read_text("utf-8").splitlines()]
    assert lines[3:8] == ["Hose", "----", "**Approved rule**: Drain both ends.", "", "Drain it."]
    assert allotment.entries()[ref]["ready_line"] == "Drain both ends."


@pytest.mark.parametrize("text", [AT_THE_END, IN_THE_MIDDLE])
def test_definitions_stay_and_a_footnote_is_in_the_rule_that_refers_to_it(allotment, text):
    journal = allotment.write(text)
    assert ["drought" in entry["ready_line"] for entry in allotment.entries().values()] == [True, False]
    allotment.json("reject", allotment.ref("Nets"), "--yes")
    assert journal.read_text("utf-8") == HOSE + DEFINITIONS
    allotment.json("undo")
    assert journal.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        (STORY, True),
        ("# Split hose\n\n## Problem\nFrost.\n\n## Fix\nTape.\n", True),
        (f"## 2026-01-02 - Autumn\n{TABLE}", True),
        ("# 2026-01-02 - Split hose\n\n## Problem\nFrost.\n\n## Fix\nTape.\n", False),
        ("Hose\n----\nDrain it.\n", False),
    ],
)
def test_which_removals_ask(allotment, text, asks):
    allotment.write(text)
    (ref,) = allotment.entries()
    assert ("may-hold-another" in allotment.outcomes("reject", ref, "--yes")) == asks


def test_an_item_can_leave_a_list_that_then_reads_as_a_story(allotment):
    text = "## Tools\n\n" + "".join(f"- Oil saw {name}.\n" for name in "ABCDEF") + "\nAll hang in the shed.\n"
    journal = allotment.write(text)
    ref = allotment.ref("saw C")
    allotment.json("reject", ref)
    assert journal.read_text("utf-8") == text.replace("- Oil saw C.\n", "")
    allotment.json("restore", ref)
    assert journal.read_text("utf-8") == text


@pytest.mark.parametrize("verb", ["reject", "confirm"])
@pytest.mark.parametrize(
    ("text", "piece", "shape"),
    [
        (NAPKIN, NAPKIN.strip(), Shape.SECTION),
        (STORY, "- It froze.", Shape.ITEM),
        (AT_THE_END, AT_THE_END.removeprefix(HOSE).strip(), Shape.SECTION),
    ],
)
def test_a_verdict_on_a_text_that_was_cut_another_way(allotment, monkeypatch, text, piece, shape, verb):
    def cut_earlier(whole, start):
        at = whole.find(piece)
        return Cut([Piece(at, at + len(piece), shape, "", ())] if at >= 0 else [], [])

    journal = allotment.write(text)
    with monkeypatch.context() as earlier:
        earlier.setattr(documents, "cut_journal", cut_earlier)
        earlier.setattr(store_text, "only_definitions", lambda text: "")
        (ref,) = allotment.entries()
        allotment.json(verb, ref, "--yes")
    if verb == "reject":
        allotment.json("restore", ref)
    assert journal.read_text("utf-8") == text
    assert "vanished" not in allotment.findings()


def notices(project):
    return [notice.reason.code for notice in project.workspace().snapshot().notices]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
@pytest.mark.parametrize("name", ["10:30.md", "a\\b.md", "a*?.md", "軟管 (舊).md"])
@pytest.mark.parametrize("folder", [".jules", "docs/solutions/a:b", ".claude/memory"])
def test_a_file_of_any_name_is_read_and_decided(allotment, folder, name):
    allotment.memories()
    text = (
        "## Sweep the loft\nWeekly.\n"
        if folder == ".jules"
        else memory("Sweep the loft").replace("description", "title")
    )
    path = allotment.write(text, f"{folder}/{name}")
    ref = allotment.ref("Sweep the loft")
    allotment.json("reject", ref)
    assert "Sweep the loft" not in titles(allotment)
    allotment.json("restore", ref)
    assert path.read_text("utf-8") == text


def test_what_is_not_read_is_a_notice(allotment):
    for name in (".jules/.draft.md", ".jules/._bolt.md", "memory/.no-store.md"):
        allotment.write("## Hose\nDrain it.\n", name)
    allotment.write("# Lessons\n\n - Drain it.\n", "lessons.md")
    assert sorted(notices(allotment)) == ["hidden-file", "lesson-shape-unknown"]


def test_a_memory_folder_whose_name_was_cut_is_only_named(allotment, tmp_path):
    deep = Allotment(tmp_path / ("x" * 200) / "north", allotment.global_dir)
    own = deep.claudes_folder.parent
    folder = deep.memories(own.with_name(f"{own.name[:200]}-1a2b") / "memory")
    assert not deep.entries()
    assert notices(deep) == ["memory-name-cut"]
    assert len(Allotment(folder, allotment.global_dir).entries()) == 2


def test_numbered_causes_stay_lessons_when_their_neighbour_goes(allotment):
    titles = ("Cause 1: No nets", "Cause 2: Late picking", "What helped")
    sections = "".join(f"### {title}\nBirds came.\n**Rule:** Mind that.\n\n" for title in titles)
    allotment.write(f"## 2026-06-01 - Why the cherries went\n\n{sections}")
    allotment.run("reject", allotment.ref("What helped"), "--yes")
    assert allotment.ref("No nets") != allotment.ref("Late picking")


def test_the_last_line_of_a_paragraph_over_a_rule_is_no_heading(allotment):
    allotment.write("## Drain the hose\nIt split in January,\nand the shed flooded\n---\nLift both ends.\n")
    assert [entry["title"] for entry in allotment.entries().values()] == ["Drain the hose"]

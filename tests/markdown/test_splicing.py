from functools import partial
from itertools import combinations
from pathlib import Path

import pytest
from support import SAVED_AS, corpus, lesson

from ct_tui.markdown.locating import is_applied, says_the_same
from ct_tui.markdown.splicing import TOP, splice
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Layer
from ct_tui.model.errors import Refused
from ct_tui.stores.tower.grammar.learnings import read_learnings

PATH = Path("_learnings.md")
parse = partial(read_learnings, PATH, Layer.PROJECT)
ONE, TWO, THREE = lesson("P1", "Mulch"), lesson("P2", "Stake"), lesson("P3", "Thin")
ZONED = f"# Lessons\n\n## Tactical\n\n{ONE}{TWO}{THREE}## Episodic\n"
NOTE = "> Archived: P2"


def made(text, *edits):
    document, placed = splice(parse(text), list(edits), parse)
    return document.text, placed


def undone(text, placed):
    inverses = [edit.inverse() for edit in reversed(placed)]
    return made(text, *(edit for edit in inverses if not is_applied(parse(text), edit)))[0]


def cut_of(text, **details):
    return Edit(PATH, "cut", text.strip("\n"), None, **details)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", ["template", "journal"])
def test_any_entries_can_be_cut_under_a_note_and_put_back_to_the_byte(name, saved_as):
    original = SAVED_AS[saved_as](corpus(name))
    entries = parse(original).entries
    for chosen in (*combinations(entries, 1), *combinations(entries, 2), entries):
        cuts = [Edit(PATH, "cut", entry.text, None) for entry in chosen]
        text, placed = made(original, *cuts, Edit(PATH, "block", None, NOTE, section=TOP))
        assert [entry.text for entry in parse(text).entries] == [entry.text for entry in entries if entry not in chosen]
        assert all(is_applied(parse(text), edit) and not is_applied(parse(original), edit) for edit in placed)
        assert undone(text, placed) == original


@pytest.mark.parametrize(
    ("original", "left"),
    [
        (ZONED, ZONED.replace(TWO, "")),
        (f"{ONE}---\n\n{TWO}---\n\n{THREE}", f"{ONE}---\n\n{THREE}"),
        (f"{ONE}{TWO}---\n\n## Episodic\n", f"{ONE}---\n\n## Episodic\n"),
        (ONE + TWO, ONE[:-1]),
        (f"Notes\n{TWO[:-1]}---\n{THREE}", f"Notes\n{THREE}"),
    ],
)
def test_a_cut_takes_its_own_separator_and_no_other(original, left):
    assert made(original, cut_of(TWO))[0] == left


@pytest.mark.parametrize(
    "edited",
    [
        lambda text: lesson("P0") + text + "\n" + lesson("E9"),
        lambda text: text.replace(ONE, ONE[:-1] + "- **Review**: seen\n\n"),
        lambda text: text.replace("Thin", "Thin out"),
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_a_cut_goes_back_to_its_place_after_other_edits(edited):
    text, placed = made(ZONED, cut_of(TWO))
    assert undone(edited(text), placed) == edited(ZONED)


def test_a_cut_whose_neighbours_are_gone_goes_back_to_its_section():
    _, placed = made(ZONED, cut_of(TWO))
    text = undone(f"## Tactical\n\n{lesson('P7')}## Episodic\n\n{THREE}", placed)
    assert [(entry.id, entry.zone) for entry in parse(text).entries][:2] == [("P7", "tactical"), ("P2", "tactical")]


@pytest.mark.parametrize("twins", [[0], [1], [0, 1]])
def test_identical_twins_are_cut_and_put_back_one_by_one(twins):
    original = TWO + ONE + TWO + THREE
    text, placed = made(original, *(cut_of(TWO, twin=twin) for twin in twins))
    assert text == TWO * (0 not in twins) + ONE + TWO * (1 not in twins) + THREE
    assert undone(text, placed) == original


def test_a_block_that_is_no_entry_is_cut_as_whole_lines():
    original = "# Rules\n\n- Ask first, always\n- Ask first\n- Log it\n"
    text, placed = made(original, cut_of("- Ask first"))
    assert text == "# Rules\n\n- Ask first, always\n- Log it\n"
    assert undone(text + "- Newer\n", placed) == original + "- Newer\n"


@pytest.mark.parametrize("edit", [cut_of("- **Action**: Stake"), cut_of(TWO.replace("Seen", "Heard"))])
def test_part_of_an_entry_or_an_entry_that_changed_is_not_cut(edit):
    assert not is_applied(parse(ZONED), edit)
    with pytest.raises(Refused, match="file-changed"):
        made(ZONED, edit)


def test_a_note_goes_above_the_first_section_and_can_be_replaced():
    noted, first = made(ZONED, Edit(PATH, "block", None, NOTE, section=TOP))
    assert noted == ZONED.replace("## Tactical", f"{NOTE}\n\n## Tactical")
    longer, second = made(noted, Edit(PATH, "block", NOTE, f"{NOTE}, P3"))
    assert longer == noted.replace(NOTE, f"{NOTE}, P3")
    assert undone(undone(longer, second), first) == ZONED


def test_an_entry_can_take_another_id():
    text, placed = made(ZONED, Edit(PATH, "entry", TWO.strip(), TWO.strip().replace("P2", "P4")))
    assert [entry.id for entry in parse(text).entries] == ["P1", "P4", "P3"]
    assert undone(text, placed) == ZONED


@pytest.mark.parametrize(
    "edit",
    [
        Edit(PATH, "entry", ONE.strip(), ONE.strip() + "\n<!--"),
        Edit(PATH, "entry", ONE.strip(), ONE + "### P9: Smuggled in"),
        Edit(PATH, "block", None, "A line that the last entry would take for its own", section="tactical"),
        Edit(PATH, "block", None, "<!--", section=TOP),
        cut_of("## Episodic"),
    ],
)
def test_an_edit_that_would_change_another_entry_is_refused(edit):
    with pytest.raises(Refused, match="unsafe-edit"):
        made(ZONED + "\nA remark -->\n", edit)


@pytest.mark.parametrize("reformat", [lambda text: text.replace("\n-", "\n\n  -"), SAVED_AS["crlf"]])
@pytest.mark.parametrize(
    "edit",
    [
        Edit(PATH, "entry", TWO.strip(), TWO.strip() + "\n- **Review**: seen"),
        Edit(PATH, "block", None, lesson("P4").strip(), section="tactical"),
    ],
)
def test_an_edit_is_undone_after_a_reformat(edit, reformat):
    text, placed = made(ZONED, edit)
    restored = undone(reformat(text), placed)
    assert says_the_same(restored, ZONED)
    assert restored.count("\r\n") in (0, restored.count("\n"))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("## L1\n**Do**:\n- a\n**Status**: x", "## L1\n\n**Do**:\n\n- a\n  **Status**:  x \r\n", True),
        ("先讀spec再派", "先讀 spec 再派", True),
        ("|a|b|\n|-|:-:|", "| a   | b   |\n| --- | :---: |", True),
        ("- a\n```\nif x:\n  y\n```", "- a\n  ```\n  if x:\n    y\n  ```", True),
        ("```\nif x:\n  y\n```", "```\nif x:\ny\n```", False),
        ("It is now here", "It is nowhere", False),
    ],
)
def test_white_space_counts_only_in_fences_and_between_words(one, other, same):
    assert says_the_same(one, other) is same

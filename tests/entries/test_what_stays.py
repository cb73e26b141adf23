"""A rule leaves out only what is known for story or bookkeeping, and says what that was."""

from pathlib import Path

import pytest
from support import SAVED_AS, memory

from ct_tui.actions.left_out import left_out
from ct_tui.entries.one_line import ready_line
from ct_tui.entries.rule import rule_of
from ct_tui.model.entry import Layer
from ct_tui.stores.agents.grammar.documents import Journal, LessonFile
from ct_tui.stores.agents.grammar.lesson import StoreFile
from ct_tui.stores.agents.memories import Memories
from ct_tui.stores.agents.shapes import Journals
from ct_tui.stores.tower.grammar.learnings import read_learnings


def towers(body, saved=str):
    return read_learnings(Path("_learnings.md"), Layer.PROJECT, saved(f"## L001 — Pruning\n{body}\n")).entries[0]


def journals(body, saved=str):
    file = StoreFile(Path("lessons.md"), Journals.profile, "lessons.md")
    return Journal(file, saved(f"## Pruning\n{body}\n")).entries[0]


def memories(body, saved=str):
    file = StoreFile(Path("a.md"), Memories.profile, "a.md")
    return LessonFile(file, saved(memory("Pruning", body))).entries[0]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("read", [towers, journals, memories])
@pytest.mark.parametrize(
    ("below", "kept"),
    [
        ("**Never:** plums", "Never: plums"),
        ("**Correction:** wait for June", "Correction: wait for June"),
        ("**Workaround:** seal it", "Workaround: seal it"),
        ("**禁止**：雨天修剪", "禁止：雨天修剪"),
        ("Update: reversed", "Update: reversed"),
        ("update 2026-05-01 16:25: reversed", "update 2026-05-01 16:25: reversed"),
        ("更正（五月）：改在夏天", "更正（五月）：改在夏天"),
        ("**Not for plums.** They bleed.", "Not for plums. They bleed."),
        ("⚠️ Not for plums.", "⚠️ Not for plums."),
        ("> Warning: not plums", "Warning: not plums"),
        ("Update: reversed\n\nExample: canker", "Update: reversed"),
        ("**Source:** a book\n\nUpdate: reversed", "Update: reversed"),
        ("**Status:** active\n\nNot for plums.", "Not for plums."),
        ("**Scope:** apples", "Scope: apples"),
        ("**Never do this:**\n\n**Example:** tar", "Example: tar"),
    ],
)
def test_what_follows_the_story_stays(read, below, kept, saved):
    line = ready_line(read(f"**Action:** Cut in winter.\n\n**Why:** Some canker.\n\n{below}", SAVED_AS[saved]))
    assert "Cut in winter." in line and kept in line
    assert "canker" not in line and "book" not in line


@pytest.mark.parametrize("read", [towers, journals])
@pytest.mark.parametrize(
    "story",
    [
        "**Mistake:** Canker.\n- Never: plums",
        "**Mistake:** Canker.\n  - **Never:** plums",
        "**Mistake:**\nNever: plums",
        "**Mistake:** Canker. **Never:** plums",
        "**Mistake (not plums):** Canker.",
        "### Mistake\nCanker.\n#### Never\nplums",
    ],
)
def test_a_story_that_holds_something_else_stays_with_its_label(read, story):
    text = rule_of(read(f"**Action:** Cut in winter.\n\n{story}")).text
    assert "Mistake" in text and "plums" in text


@pytest.mark.parametrize("read", [towers, journals])
@pytest.mark.parametrize(
    "story",
    [
        "**Why:** It spread for\none reason: rain.",
        "**Why:** Rain.\n\nhttps://example.org/rain",
        "**Why:** Rain.\n```\nNever: in code\n```",
        "**Example (T0012, 2026-05-01):** Rain.\n- T0013: more rain",
        "**Learning:** Rain spreads it.\n**Root cause:** Rain.",
    ],
)
def test_plain_story_is_left_out(read, story):
    assert ready_line(read(f"**Action:** Cut in winter.\n{story}")) == "Pruning: Cut in winter."


@pytest.mark.parametrize(
    ("read", "body", "line"),
    [
        (towers, "Apples only.\n\n**Action:** Cut.", "Pruning: Apples only. Action: Cut."),
        (journals, "Apples only.\n\n**Action:** Cut.", "Pruning: Apples only. Action: Cut."),
        (journals, "**Never:** plums\n**Action:** Cut.", "Pruning: Never: plums. Action: Cut."),
        (journals, "**Correction:** Wait.", "Pruning: Correction: Wait."),
        (journals, "**Status:** reversed\n**Action:** Cut.", "Pruning: Status: reversed. Action: Cut."),
        (journals, "**Status:** resolved\n**Action:** Cut.", "Pruning: Cut."),
        (journals, "**Action:** Cut.\n**Pattern:** Low first.", "Pruning: Cut. Pattern: Low first."),
        (towers, "**Action:** Cut.\n**Sequence:** saw → seal", "Pruning: Cut. Sequence: saw → seal"),
        (towers, "**Trigger:** Winter\n\nUpdate: reversed\n**Action:** Cut.", "Winter: Update: reversed. Action: Cut."),
        (memories, "Cut.\n\n**Why:** Rain.\nUpdate: reversed", "Pruning: Cut. Update: reversed"),
        (
            journals,
            "**Action:** Cut.[^a]\n**Why:** Rain.[^b]\n\n[^a]: Not plums.\n[^b]: In May.",
            "Pruning: Cut.[^a]. [^a]: Not plums.",
        ),
    ],
)
def test_the_line(read, body, line):
    assert ready_line(read(body)) == line


def test_a_title_that_forbids_stays_beside_a_trigger():
    text = "## L001 — Never prune plums\n**Trigger:** Winter\n**Action:** Cut.\n"
    (lesson,) = read_learnings(Path("_learnings.md"), Layer.PROJECT, text).entries
    assert ready_line(lesson) == "Never prune plums. Winter: Cut."


def test_lessons_are_compared_by_their_advice_alone():
    assert rule_of(journals("**Action:** Cut.\n**Never:** plums\n**Why:** Rain.")).advice == "Cut."


def test_each_part_that_is_left_out_is_named_with_its_further_paragraphs():
    key = "ghp_" + "x1Y2z3" * 6
    body = f"**Action:** Cut.\n**Why:** Rain.\n\nWe gave this up.\n\nUse {key}\n**Example:** May\n**Status:** 🟢"
    (outcome,) = left_out(towers(body))
    parts = outcome.values["parts"]
    assert parts.startswith("Why “We gave this up.” “Use ") and parts.endswith(" · Example")
    assert key[:12] not in parts
    assert left_out(towers("**Action:** Cut.\n**Status:** 🟢")) == []


def test_publishing_names_what_is_left_out_unless_the_words_are_the_persons(project):
    def codes(*options):
        outcomes = project.json("promote", "L001", "--dry-run", *options)["outcomes"]
        return [outcome["code"] for outcome in outcomes]

    project.write("## L001 — Pruning\n**Why**: Rain.\n**Action**: Cut.\n**Status**: 🟢\n")
    project.run("confirm", "L001")
    assert "left-out" in codes("--to", "agents") and "left-out" in codes("--to", "rules")
    assert "left-out" not in codes("--to", "agents", "--text", "Cut when dry.")
    project.run("confirm", "L001", "--text", "Cut when dry.")
    assert "left-out" not in codes("--to", "agents") + codes("--to", "rules")


def test_every_face_and_copy_has_a_correction_below_the_story(project):
    project.write(
        "## L001 — Pruning\n**Action**: Cut in winter.\n**Why**: Rain.\n\nUpdate: not plums\n**Status**: 🟢\n"
    )
    project.run("promote", "L001", "--to", "rules", "--yes")
    assert project.read("_local-rules.md").rstrip().endswith("- Action: Cut in winter.\n- Update: not plums")
    assert "not plums" in project.json("match", "pruning cut in winter")["matches"][0]["action"]
    assert "not plums" in project.run("report", "--full").out
    top, below = project.run("show", "L001").out.split("Evidence")
    assert "not plums" in top and "Rain." in below and "not plums" not in below


@pytest.mark.parametrize(
    "story",
    ["It burned. A split branch must be cut, not taped.", "It burned. Never tape it.", "枝條裂了，不要用膠帶。"],
)
def test_a_story_that_commands_stays(story):
    assert story in rule_of(towers(f"**Context:** {story}\n**Action:** Cut.")).text


def test_a_title_that_gives_way_to_the_trigger_is_named(project):
    project.write("### P1: Split branches\n- **Trigger**: After a storm\n- **Action**: Cut\n- **Status**: 🟢\n")
    outcomes = project.json("promote", "P1", "--to", "agents", "--dry-run")["outcomes"]
    assert ["“Split branches”" in each["message"] for each in outcomes if each["code"] == "left-out"] == [True]

"""A lesson's rule never says what the lesson does not, and is a ready line only if it is one."""

from pathlib import Path

import pytest
from support import SAVED_AS, memory

from ct_tui.entries.one_line import folded, ready_line, why_no_line
from ct_tui.entries.rule import rule_of
from ct_tui.model.entry import Layer
from ct_tui.stores.agents.grammar.documents import Journal, LessonFile
from ct_tui.stores.agents.grammar.lesson import StoreFile
from ct_tui.stores.agents.memories import Memories
from ct_tui.stores.agents.shapes import Journals
from ct_tui.stores.tower.grammar.learnings import read_learnings


def towers(text):
    return read_learnings(Path("_learnings.md"), Layer.PROJECT, text).entries[0]


def journals(text):
    return Journal(StoreFile(Path("lessons.md"), Journals.profile, "lessons.md"), text).entries[0]


@pytest.mark.parametrize(
    ("body", "trigger", "action"),
    [
        ("**Trigger**: Frost\n**Pattern**: Buds die\n**Action**: Cover them", "Frost", "Cover them"),
        ("**Action**: Cover\n**How to apply**: Weigh it", "", "Action: Cover\n\nHow to apply: Weigh it"),
        (
            "**適用條件**：幼樹\n**反面做法**：用鐵絲\n**修復規則**：先立支架",
            "幼樹",
            "反面做法：用鐵絲\n\n修復規則：先立支架",
        ),
        ("**觸發條件**：缺水\n**備援順序**：井 → 池塘", "缺水", "Mind the buds\n\n備援順序：井 → 池塘"),
        ("**錯誤做法**：用鐵絲\n**改用**：麻繩", "", "Mind the buds\n\n錯誤做法：用鐵絲\n\n改用：麻繩"),
        ("**規則**：先疏果\n**不適用**：幼樹", "", "先疏果\n\n不適用：幼樹"),
        ("**Action** (did not work): Mist them", "", "Action (did not work): Mist them"),
        ("**類型**：修剪\n**Learning**: Cut above a bud", "", "Cut above a bud"),
        ("**Status**: 🟡\n\nCut above a bud.\n\n**Source**: T0001", "", "Mind the buds\n\nCut above a bud."),
        ("**Trigger**: frost, cold snap, ice, hail\n**Action**: Cover", "Mind the buds", "Cover"),
        ("**Status**: 🟡", "", "Mind the buds"),
    ],
)
def test_a_lesson_always_has_a_rule(body, trigger, action):
    rule = rule_of(towers(f"## L001 — Mind the buds\n{body}\n"))
    assert (rule.trigger, rule.action) == (trigger, action)


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize(
    ("read", "text", "line"),
    [
        (journals, "## Hose\n**Wrong**: Leave it.\n**Right**: Drain it.\n", "Hose: Wrong: Leave it. Right: Drain it."),
        (journals, "## Hose\n**Easy**: Leave it.\n**Wise**: Drain it.\n", "Hose. Easy: Leave it. Wise: Drain it."),
        (journals, "## Hose\n**First fix**: Tape.\n**Cause**: Ice.\n", "Hose. First fix: Tape. Cause: Ice."),
        (journals, "## Hose\n**Rule**: Do both:\n**One**: Drain.\n", "Hose. Rule: Do both: One: Drain."),
        (journals, "# Lessons\n## Anti-patterns\n- Tar the cuts.\n", "Anti-patterns: Tar the cuts."),
        (journals, "# What failed\n## 2026-01-02\n- Tar the cuts.\n", "What failed: Tar the cuts."),
        (journals, "# Lessons learned\n## 2026-01-02\n- Net early.\n", "Net early."),
        (journals, "## Clay only\n### Holes\n**Action:** Dig wide.\n", "Clay only: Holes: Action: Dig wide."),
        (journals, "| Where | Rule |\n|---|---|\n| Clay | Dig wide |\n", "Where: Clay. Rule: Dig wide"),
        (journals, "- Skip **/*.tmp and **/a/**, and **only** those.\n", "Skip **/*.tmp and **/a/**, and only those."),
        (journals, "- Call f(**a) or g(**b), at 2**8.\n", "Call f(**a) or g(**b), at 2**8."),
        (journals, f"- Net {'very ' * 40}early. Birds come.\n", f"Net {'very ' * 40}early. Birds come."),
        (towers, "### A1: Tar\n- **Learning**: Tar the cuts\n", "Avoid: Tar. Learning: Tar the cuts"),
        (towers, "### A1: Tar\n- **Action**: Leave cuts open\n", "Avoid: Tar. Leave cuts open"),
        (towers, "## 🔧 Tactical (how)\n### P1: Holes\n- **Action**: Dig wide\n", "Holes: Dig wide"),
        (towers, "## Anti-patterns\n### P1: Tar\n- **Pattern**: Tar cuts\n", "Anti-patterns: Tar. Pattern: Tar cuts"),
        (towers, "## Clay patterns\n### P1: Holes\n- **Action**: Dig\n", "Clay patterns: Holes: Action: Dig"),
    ],
)
def test_a_line_keeps_its_sense(read, text, line, saved):
    assert ready_line(read(SAVED_AS[saved](text))) == line


def test_a_memory_keeps_the_lists_that_it_leads_into():
    body = "Mind ladders.\n\n**Never:**\n- Climb alone\n\n**Why:** A fall.\n\n**How to apply:** Ask."
    (lesson,) = LessonFile(StoreFile(Path("a.md"), Memories.profile, "a.md"), memory("Ladders", body)).entries
    assert ready_line(lesson) == "Ladders: Mind ladders. Never: Climb alone. How to apply: Ask."


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("Run:\n```sh\nmake\n```", None),
        ("Run:\n```sh\nrm -r old\nls\n```", "code"),
        ("Run:\n\n    rm -r old\n    ls", "code"),
        ("By size:\n\n| a | b |\n|---|---|\n| 1 | 2 |", "table"),
        ("see TG008", "pointer"),
        ("詳見 [說明](notes.md)", "pointer"),
        ("See that it drains", None),
        ("Net. " * 115, None),
        ("Net. " * 125, "long"),
    ],
)
def test_what_is_no_line(action, why):
    assert why_no_line(rule_of(journals(f"## Nets\n**Action:** {action}\n"))) == why


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Do this:\n1. **Cut** it\n   clean\n2. Burn `a**b`", "Do this: (1) Cut it clean; (2) Burn `a**b`"),
        ("- Never:\n  - tar\n  - wire\n- Mulch", "Never (tar; wire); Mulch"),
        ("先做\n再說\n\n```sh\nmake\n```\n<!-- 註 -->", "先做再說。`make`"),
    ],
)
def test_folding_keeps_what_belongs_to_what(text, line):
    assert folded(text) == line


def test_a_long_story_is_given_by_its_first_paragraphs(project):
    story = "\n\n".join(f"Part {number} about frost on the buds. " * 8 for number in range(9))
    project.write(f"## L001 — Frost on the buds\n{story}\n\n**Status**: 🟢\n")
    action = project.json("match", "frost on the buds")["matches"][0]["action"]
    assert "Part 2" in action and "Part 8" not in action and "_learnings.md, from line 1" in action
    top, below = project.run("show", "L001").out.split("Evidence")
    assert "Part 8" not in top and "goes on below" in top and "Part 8" in below


def test_the_card_match_report_and_local_rule_give_the_same_words(project):
    project.write("## L001 — 幼樹扶正\n**適用條件**：幼樹傾斜\n**修復規則**：先立支架再綁繩\n**狀態**：🟢\n")
    project.run("promote", "L001", "--to", "rules", "--yes")
    (match,) = project.json("match", "幼樹傾斜")["matches"]
    assert (match["trigger"], match["action"]) == ("幼樹傾斜", "先立支架再綁繩")
    shown = [project.run(*words).out for words in (("show", "L001"), ("match", "幼樹傾斜"), ("report", "--full"))]
    assert all("先立支架再綁繩" in text for text in (*shown, project.read("_local-rules.md")))

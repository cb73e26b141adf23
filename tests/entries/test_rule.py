from pathlib import Path

import pytest

from ct_tui.entries.rule import rule_of
from ct_tui.model.entry import Layer
from ct_tui.stores.ct.grammar.learnings import read_learnings


def rule(text):
    (entry,) = read_learnings(Path("_learnings.md"), Layer.PROJECT, text).entries
    return rule_of(entry)


@pytest.mark.parametrize(
    ("body", "trigger", "action"),
    [
        ("**Trigger**: Frost\n**Pattern**: Buds die\n**Action**: Cover them", "Frost", "Cover them"),
        ("**Action**: Cover\n**How to apply**: Weigh the edges", "", "Cover\nWeigh the edges"),
        ("**適用條件**：幼樹\n**反面做法**：用鐵絲\n**修復規則**：先立支架", "幼樹", "先立支架"),
        ("**觸發條件**：缺水\n**備援順序**：井 → 池塘", "缺水", "備援順序：井 → 池塘"),
        ("**模式**：先疏果\n**套用時機**：每年五月", "", "先疏果\n套用時機：每年五月"),
        ("**類型**：修剪\n**Learning**: Cut above a bud", "", "Cut above a bud"),
        ("Cut above a bud, at a slant.\n\n**Source**: T0001", "", "Cut above a bud, at a slant."),
        ("**Status**: 🟡", "", "Mind the buds"),
    ],
)
def test_a_lesson_always_has_a_rule(body, trigger, action):
    assert rule(f"## L001 — Mind the buds\n{body}\n")[:2] == (trigger, action)


def test_an_anti_pattern_without_advice_is_never_given_as_what_to_do():
    assert rule("### A1: Tar\n- **Learning**: Paint cuts with tar\n").action == "Avoid: Paint cuts with tar"


def test_the_digest_follows_the_rule_and_nothing_else():
    text = "### P1: Frost\n- **Trigger**: A cold night\n- **Action**: Cover the buds\n- **Example**: April\n"
    assert rule(text).digest == rule(text.replace("April", "May").replace("\n", " \r\n")).digest
    assert rule(text).digest != rule(text.replace("Cover", "Mist")).digest


def test_the_card_match_report_and_local_rule_give_the_same_words(project):
    project.write("## L001 — 幼樹扶正\n**適用條件**：幼樹傾斜\n**修復規則**：先立支架再綁繩\n**狀態**：🟢\n")
    project.run("promote", "L001", "--to", "rules", "--yes")
    (match,) = project.json("match", "幼樹傾斜")["matches"]
    assert (match["trigger"], match["action"]) == ("幼樹傾斜", "先立支架再綁繩")
    shown = [project.run(*words).out for words in (("show", "L001"), ("match", "幼樹傾斜"), ("report", "--full"))]
    assert all("先立支架再綁繩" in text for text in (*shown, project.read("_local-rules.md")))

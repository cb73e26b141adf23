from pathlib import Path

import pytest
from support import SAVED_AS, corpus, lesson

from ct_tui.model.entry import Kind, Layer
from ct_tui.rules.tower import workflow
from ct_tui.stores.tower.grammar.playbooks import read_file_entry

NAME = "_playbooks/GP-TREE-010-graft.md"


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_playbook_reads_the_same_however_it_was_saved(project, saved_as):
    project.write(SAVED_AS[saved_as](corpus("playbook")), NAME)
    entry = project.entry("GP-TREE-010")
    assert [entry[key] for key in ("title", "tier", "count", "recurrences")] == ["Replant a row", "reliable", 2, 2]


def test_a_playbooks_id_is_its_prefix_or_its_stem(project):
    for name in ("GP070-old", "loose"):
        project.write("# Playbook: x\n\n> 置信度：🔴 未驗證\n", f"_playbooks/{name}.md")
    assert {ref: entry["tier"] for ref, entry in project.entries().items()} == {"GP070": None, "loose": None}


@pytest.mark.parametrize("saved_as", ["plain", "bom"])
@pytest.mark.parametrize(
    ("written", "title", "broken"), [("a: b", "a: b", True), ("fix #12", "fix #12", False), ("010", "010", False)]
)
def test_front_matter_values_are_as_written_and_never_rewritten(project, written, title, broken, saved_as):
    head = f"---\nid: 010\ntitle: {written}\nstatus: 🔵\n---\n"
    project.write(SAVED_AS[saved_as](f"{head}# Playbook: Other\n"), NAME)
    listing = project.json("list")
    assert listing["entries"][0]["title"] == title
    assert [notice["code"] for notice in listing["notices"]] == ["front-matter-broken"] * broken

    project.run("confirm", "GP-TREE-010")
    assert project.read(NAME).startswith(SAVED_AS[saved_as](head.replace("🔵", "🟡")))
    assert project.read(NAME).count("---") == 2


def test_a_leading_rule_is_not_front_matter(project):
    project.write(f"---\n\n{corpus('playbook')}\n---\n", NAME)
    assert project.entry("GP-TREE-010")["tier"] == "reliable"


def test_front_matter_over_the_limit_is_refused_with_the_limit(project):
    project.write(f"---\ntitle: {'x' * 70_000}\n---\n", NAME)
    assert "64 KiB" in project.run("list", code=3).err


@pytest.mark.parametrize(
    ("cell", "rate"),
    [("80%", 0.8), ("0.8", 0.8), ("8/10", 0.8), ("0/4", 0), ("good", None), ("—", None), ("80", None), ("1/0", None)],
)
def test_a_rate_is_found_by_its_header_and_is_never_guessed(cell, rate):
    text = f"# Workflow: x\n## 驗證歷史\n| 召回 | 種類 |\n|---|---|\n| {cell} | 回測 |\n"
    (card,) = read_file_entry(Path("x.md"), Layer.PROJECT, Kind.WORKFLOW, text).entries
    assert card.runs[0].recall == rate


def card_with(*rows):
    text = corpus("card").replace("🔵 brief", "🟡").replace("|\n\n## 降級", "|\n" + "\n".join(rows) + "\n\n## 降級")
    return read_file_entry(Path("x.md"), Layer.PROJECT, Kind.WORKFLOW, text).entries[0]


@pytest.mark.parametrize(
    ("recall", "false", "rate"),
    [("9/10", "1", 0.1), ("6/10", "2 個", 0.25), ("9/10", "1/10", 0.1), ("90%", "0", 0), ("90%", "1", None)],
)
def test_false_positives_are_a_count_unless_written_as_a_rate(recall, false, rate):
    card = card_with(f"| 1 | 回測 | T0001 | {recall} | {false} | — | — | — | 1 | 2026-04-01 |")
    assert card.runs[0].false_positives == rate


@pytest.mark.parametrize(
    ("tokens", "missed", "verdict"),
    [
        ("420000/6", "—", "demote-cost"),
        ("420,000", "0/6", "demote-cost"),
        ("約 42萬", "1/6（逾時）", "demote-cost"),
        ("240k", "0/6", None),
        ("420000", "0", "cost-unchecked"),
        ("—", "—", None),
    ],
)
def test_the_cost_is_checked_or_said_to_be_unchecked(tokens, missed, verdict):
    card = card_with(f"| 1 | 實戰 | T0001 | — | — | 9/10 | 0/10 | {tokens} | {missed} | 2026-04-01 |")
    reason = workflow.demotion_due(card) or workflow.cost_unchecked(card)
    assert (reason and reason.code) == verdict


@pytest.mark.parametrize(("name", "ref"), [("GP070-old", "GP070-old"), ("GP070", "GP070.md")])
def test_an_older_playbook_beside_an_entry_of_its_number_goes_by_its_file(project, name, ref):
    project.write("# Playbook: Old\n", f"_playbooks/{name}.md")
    project.write_global(lesson("GP070"))
    assert [project.entry(each)["kind"] for each in (ref, "GP070")] == ["playbook", "pattern"]
    assert "duplicate-id" not in [finding["code"] for finding in project.json("check")["findings"]]


@pytest.mark.parametrize(
    "head",
    ["# x\n> candidate: global", "# x\n> 範圍：project（candidate: global）", "---\ncandidate: global\n---\n# x"],
)
def test_a_playbook_can_be_a_candidate(project, head):
    project.write(f"{head}\n\n## 注意事項\n", NAME)
    assert project.entry("GP-TREE-010")["sharing"] == "candidate"


def test_an_empty_file_is_said_to_be_empty(project):
    project.write("", NAME)
    assert [notice["code"] for notice in project.json("list")["notices"]] == ["empty-file"]

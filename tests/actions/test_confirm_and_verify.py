import re

import pytest
from support import TODAY, lesson

from ct_tui.workspace.decisions import Confirm


@pytest.mark.parametrize(
    ("count", "orders", "recurrences", "supported"),
    [
        (None, "T0001, T0002, T0003", 1, "observed"),
        (1, "T0001, T0002", 1, "observed"),
        (2, "T0001", 1, "tentative"),
        (2, "T0001, T0001", 1, "tentative"),
        (2, "T0001, BUG-001, PLAN-002, D003", 1, "tentative"),
        (2, "T0001, T0002", 2, "reliable"),
        (5, "T0001～T0003", 3, "reliable"),
    ],
)
def test_citing_an_order_is_not_recurring_in_it(project, count, orders, recurrences, supported):
    project.write(lesson("P1", count=count, orders=orders, Example="Also T0008 and T0009"))
    entry = project.entry("P1")
    assert (entry["recurrences"], entry["supported_tier"], entry["tier"]) == (recurrences, supported, "observed")


@pytest.mark.parametrize(
    ("status", "count", "orders", "tier"),
    [
        (None, None, "T0001", "tentative"),
        ("🔵", 1, "T0001", "tentative"),
        ("🟡", 2, "T0001", "tentative"),
        ("🔵", 2, "T0001, T0002", "reliable"),
        ("🟡", 3, "T0001, T0002, T0003", "reliable"),
        ("🟢", 1, "T0001", "reliable"),
        ("🟢", 2, "T0001, T0002", "reliable"),
        ("🟢", 3, "T0001, T0002", "rule"),
        ("⭐", 1, "T0001", "rule"),
    ],
)
def test_confirm_raises_as_far_as_the_evidence_allows_and_never_lowers(project, status, count, orders, tier):
    project.write(lesson("P1", status=status, count=count, orders=orders))
    project.run("confirm", "P1")
    assert (project.entry("P1")["tier"], project.entry("P1")["confirmed"]) == (tier, True)


def test_confirm_writes_in_the_entrys_own_style_whatever_the_interface_language(project):
    project.write("### P1: 疏果\n- **狀態**：🔵 觀察（梨樹）\n\n## L002 — Mulch\n\n**Status:** New, seen once\n")
    project.run("confirm", "P1", "--lang", "en")
    project.run("confirm", "L002", "--lang", "zh-TW")
    assert re.sub("#[0-9a-f]{6}", "#digest", project.text) == (
        f"### P1: 疏果\n- **狀態**：🟡 初步（梨樹）\n- **審核**：{TODAY} 使用者確認（🔵 → 🟡）：#digest\n\n"
        f"## L002 — Mulch\n\n**Status:** 🟡 Tentative, seen once\n**Review:** {TODAY} confirmed (🔵 → 🟡): #digest\n"
    )


def test_confirming_again_adds_no_line_and_says_what_is_missing(project):
    project.write(lesson("P1"))
    project.run("confirm", "P1")
    once = project.text
    assert "in 2 work orders; 1 so far" in project.run("confirm", "P1").out
    assert project.text == once


def test_neither_a_bulk_confirm_nor_a_held_key_makes_a_rule(project):
    project.write("".join(lesson(ref, status="🟢", count=3, orders="T0001-T0003") for ref in ("P1", "P2", "P3")))
    project.run("confirm", "P1", "P2")
    workspace = project.workspace()
    workspace.commit_unseen(Confirm((workspace.snapshot().resolve("P3"),), rule_approved=False))
    assert {entry["tier"] for entry in project.entries().values()} == {"reliable"}


def test_one_refusal_refuses_a_whole_bulk_decision(orchard):
    assert orchard.refusal("confirm", "P1", "E1") == "only-episode"


def test_verify_counts_one_order_at_a_time(project):
    project.write(lesson("P1", count=None, status=None, orders="T0001"))
    project.orders(2)
    seen = []
    for order in ("T0002", "t0001"):
        project.run("verify", "P1", "--order", order)
        seen.append([project.entry("P1")[key] for key in ("count", "recurrences", "tier")])
    assert seen == [[1, 1, "tentative"], [2, 2, "reliable"]]


def test_verify_keeps_the_remark_beside_the_count(orchard):
    orchard.run("verify", "P1", "--order", "T0004")
    assert "- **驗證次數**：3（同專案）\n" in orchard.text


@pytest.mark.parametrize(
    ("order", "refusal", "code"),
    [
        ("T0001", "already-counted", 1),
        ("T0404", "no-such-order", 1),
        ("BUG-001", "not-an-order", 1),
        ("x", "bad-order", 2),
    ],
)
def test_verify_refuses(orchard, order, refusal, code):
    assert orchard.refusal("verify", "P1", "--order", order, code=code) == refusal


def test_an_order_without_a_file_counts_if_the_entry_cites_it(project):
    project.write(lesson("P1", Example="Again in T0404"))
    project.run("verify", "P1", "--order", "T0404")
    assert project.entry("P1")["tier"] == "reliable"


def test_a_global_entry_counts_projects(project):
    project.write_global(lesson("GP001", orders="T0001, T0002", count=2, status="🟡", Source_projects="vineyard"))
    assert project.entry("GP001")["recurrences"] == 1
    assert project.refusal("verify", "GP001", "--in-project", "Vineyard") == "already-counted"
    project.run("verify", "GP001", "--in-project", "甲案")
    assert project.entry("GP001")["tier"] == "reliable"


def test_verifying_a_playbook_adds_a_row_to_its_history(orchard):
    orchard.run("verify", "GP-TREE-001", "--order", "T0003")
    text = orchard.read("_playbooks/GP-TREE-001-replant.md")
    assert "| 25 min |\n| 3 | orchard | T0003 | 成功 | — |\n" in text
    assert "> 驗證次數：3（最近：T0003）\n" in text
    assert orchard.refusal("verify", "GP-TREE-001", "--order", "T0003") == "already-counted"


def test_words_that_are_not_a_tier_or_a_count_stay_readable(project):
    project.write(lesson("P1", status="New idea, needs a look", count="two", orders="BUG-001", Example="T0002"))
    project.run("verify", "P1", "--order", "T0002")
    assert "- **Verifications**: 2 (two)\n- **Status**: 🟡 New idea, needs a look\n" in project.text


@pytest.mark.parametrize("status", [None, "🔵", "🟡"])
@pytest.mark.parametrize("at_once", [False, True])
def test_with_no_source_and_no_count_the_first_tick_is_the_first_sighting(project, status, at_once):
    project.write(lesson("P1", status=status, count=None, Source=None))
    project.orders(2)
    project.run("confirm", "P1")
    for orders in [["T0001", "--order", "T0002"]] if at_once else [["T0001"], ["T0002"]]:
        project.run("verify", "P1", "--order", *orders)
    entry = project.entry("P1")
    assert (entry["count"], entry["recurrences"], entry["tier"]) == (2, 2, "reliable")


def test_a_changed_card_does_not_promise_a_star(project):
    project.write(lesson("P1", status="🟢", count=3, orders="T0001, T0002, T0003") + lesson("P2"))
    project.run("confirm", "P1", "P2")
    assert "to make it ⭐" in project.run("show", "P1").out
    project.write(project.text.replace("**Action**: Prune", "**Action**: Never prune", 1))
    assert "⭐" not in project.run("show", "P1").out
    project.run("confirm", "P1")
    assert project.entry("P1")["tier"] == "reliable"

import pytest
from support import TODAY, lesson

TASK = "Prune in late winter"


@pytest.fixture
def trusted(project):
    project.write(lesson("P1", status="🟢", count=3, orders="T0001, T0002, T0003"))
    project.orders(6)
    return project


def tick(project, ref, order, outcome):
    return [each["code"] for each in project.json("verify", ref, "--order", order, "--as", outcome)["outcomes"]]


def uses(project):
    return {match["ref"]: match["use"] for match in project.json("match", TASK)["matches"]}


def proposals(project):
    return {(each["code"], each["ref"]) for each in project.json("evolve")["proposals"]}


@pytest.mark.parametrize(
    ("outcome", "line", "count", "tier"),
    [
        ("again", "verified in T0002 (🔵 → 🟢)", 2, "reliable"),
        ("helped", "helped in T0002 (🔵 → 🟢)", 2, "reliable"),
        ("failed", "failed in T0002", 1, "observed"),
    ],
)
def test_each_outcome_has_its_line_and_its_effect(project, outcome, line, count, tier):
    project.write(lesson("P1"))
    project.orders(2)
    tick(project, "P1", "T0002", outcome)
    entry = project.entry("P1")
    assert entry["text"].endswith(f"- **Review**: {TODAY} {line}")
    assert (entry["count"], entry["tier"], entry["disputed"]) == (count, tier, outcome == "failed")
    assert entry["record"] == {"again": [], "helped": [], "failed": []} | {outcome: ["T0002"]}
    assert {item["id"]: item["outcome"] for item in project.json("show", "P1")["evidence"]}["T0002"] == outcome
    assert project.refusal("verify", "P1", "--order", "T0002") in ("already-counted", "already-ticked")


def test_a_dispute_holds_a_lesson_back_until_a_confirm_that_never_gives_a_star(trusted):
    assert tick(trusted, "P1", "T0004", "failed") == ["disputed", "lowered"]
    assert "- **Status**: 🟡\n" in trusted.text
    assert [(card["ref"], card["why"]) for card in trusted.json("review")["queue"]] == [("P1", "disputed")]
    assert uses(trusted) == {"P1": "suggest"}
    assert ("playbook", "P1") not in proposals(trusted)

    trusted.run("confirm", "P1")
    assert (trusted.entry("P1")["tier"], trusted.entry("P1")["disputed"]) == ("reliable", False)
    assert (uses(trusted), trusted.json("review")["queue"]) == ({"P1": "apply"}, [])


def test_a_confirm_that_ends_a_dispute_writes_its_line_even_after_an_earlier_one(project):
    project.write(lesson("P1", status="🟡"))
    project.orders(2)
    project.run("confirm", "P1")
    tick(project, "P1", "T0002", "failed")
    project.run("confirm", "P1")
    assert project.text.count("confirmed") == 2


def test_a_disputed_lesson_is_raised_only_by_a_confirm(project):
    project.write(lesson("P1", status="🟡"))
    project.orders(3)
    tick(project, "P1", "T0002", "failed")
    tick(project, "P1", "T0003", "again")
    project.run("evolve", "--apply")
    assert project.refusal("promote", "P1") == "not-recurred"
    assert project.entry("P1")["tier"] == "tentative"
    project.run("confirm", "P1")
    assert project.entry("P1")["tier"] == "reliable"


def test_an_order_where_it_failed_never_counts_as_a_source(project):
    project.write(lesson("P1", orders="T0001, T0002"))
    project.orders(2)
    tick(project, "P1", "T0002", "failed")
    project.write(project.text.replace("**Verifications**: 1", "**Verifications**: 2"))
    assert project.entry("P1")["recurrences"] == 1


def test_two_failures_propose_a_withdrawal_that_only_a_person_makes(trusted):
    tick(trusted, "P1", "T0004", "failed")
    assert ("withdraw", "P1") not in proposals(trusted)
    assert tick(trusted, "P1", "T0005", "failed") == ["disputed", "withdrawal-due"]
    assert ("withdraw", "P1") in proposals(trusted)
    assert [sign["code"] for sign in trusted.json("question")["signs"]] == ["failing"]
    trusted.run("evolve", "--apply")
    assert trusted.entry("P1")["state"] == "active"

    trusted.run("withdraw", "P1")
    assert "- **Status**: ⏸ withdrawn, was 🟡\n" in trusted.text
    assert uses(trusted) == {}
    trusted.run("restore", "P1")
    assert (trusted.entry("P1")["state"], trusted.entry("P1")["tier"]) == ("active", "tentative")


def test_a_global_entry_counts_the_project_once_and_keeps_each_orders_outcome(project):
    project.write_global(lesson("GP001", status="🟡", Source="2026-01-01", Source_projects="vineyard"))
    project.orders(3)
    tick(project, "GP001", "T0001", "helped")
    tick(project, "GP001", "T0002", "helped")
    tick(project, "GP001", "T0003", "failed")
    entry = project.entry("GP001")
    assert (entry["tier"], entry["count"], entry["recurrences"]) == ("tentative", 2, 2)
    assert entry["record"] == {"again": [], "helped": ["T0001", "T0002"], "failed": ["T0003"]}
    assert entry["text"].endswith("failed in orchard (🟢 → 🟡): T0003")


def test_a_failed_run_of_a_playbook_is_a_row_that_does_not_count(orchard):
    before = orchard.entry("GP-TREE-001")
    tick(orchard, "GP-TREE-001", "T0005", "failed")
    after = orchard.entry("GP-TREE-001")
    assert "| T0005 | 失敗 |" in after["text"]
    assert (after["count"], after["recurrences"], after["disputed"]) == (before["count"], before["recurrences"], True)


def test_a_second_order_about_one_bug_is_counted_with_a_warning(project):
    project.write(lesson("P1"))
    for order in ("T0001", "T0002"):
        project.order(order, "Fix BUG-007, the torn netting")
    project.order("T0003", "Something else")
    assert tick(project, "P1", "T0003", "again") == ["verified"]
    assert tick(project, "P1", "T0002", "again") == ["verified", "same-incident"]


@pytest.mark.parametrize(
    ("status", "finished", "is_sign"),
    [("🟡", "2026-04-01", True), ("🟡", "2026-03-02", False), ("🔵", "2026-04-01", False)],
    ids=["known", "the same day", "not yet rated"],
)
def test_known_and_not_prevented(project, status, finished, is_sign):
    project.write(lesson("P1", status=status, day="2026-03-02"))
    for order in ("T0002", "T0003"):
        project.order(order, body=f"- **完成時間**：{finished} 10:00")
        tick(project, "P1", order, "again")
    assert [sign["code"] for sign in project.json("question")["signs"]] == ["unprevented"] * is_sign


@pytest.mark.parametrize(("day", "is_sign"), [("2026-03-02", False), ("2026-03-09", True)])
def test_a_lesson_is_learned_again_only_on_a_later_day(project, day, is_sign):
    project.write(lesson("P1", day="2026-03-02") + lesson("P2", day=day))
    for _ in ("before the merge", "after it"):
        assert [sign["code"] for sign in project.json("question")["signs"]] == ["relearned"] * is_sign
        project.run("merge", "P2", "--into", "P1", code=int(project.entry("P2")["state"] != "active"))


def test_several_orders_at_once_count_their_project_once(project):
    project.write_global(lesson("GP001", status="🟡", Source="2026-01-01", Source_projects="vineyard"))
    project.orders(3)
    project.run("verify", "GP001", "--order", "T0001", "--order", "T0002")
    assert (project.entry("GP001")["count"], project.entry("GP001")["record"]["again"]) == (2, ["T0001", "T0002"])
    assert project.refusal("verify", "GP001", "--order", "T0003") == "already-counted"


def test_a_playbook_under_which_it_happened_again_has_no_success(orchard):
    before = orchard.entry("GP-TREE-001")["count"]
    tick(orchard, "GP-TREE-001", "T0005", "again")
    assert "| T0005 | 失敗（再次發生） |" in orchard.entry("GP-TREE-001")["text"]
    assert orchard.entry("GP-TREE-001")["count"] == before

import io

import pytest
from support import lesson


def uses(project, *arguments):
    return {match["ref"]: match["use"] for match in project.json("match", *arguments)["matches"]}


def test_the_tier_decides_the_use(project):
    statuses = ["⭐", "🟢", "🟡", None, "🔵", "❌ was 🟢", "💤 was 🟢"]
    entries = [lesson(f"P{number}", "Graft pear scions", status) for number, status in enumerate(statuses, 1)]
    project.write("".join(entries) + lesson("E1", "Graft pear scions") + lesson("P8", "Oil the shears", "🟢"))
    assert uses(project, "graft a scion") == {"P1": "apply", "P2": "apply", "P3": "suggest", "P4": "consider"}
    assert uses(project, "graft a scion", "--all")["P5"] == "silent"
    assert len(uses(project, "graft a scion", "--limit", 2)) == 2


@pytest.mark.parametrize(
    ("draft", "best", "term"),
    [
        ("Retry the refund call when the payment times out", "P1", "refund"),
        ("訂位表單要加上車高欄位", "L002", "車高"),
    ],
)
def test_english_and_chinese_match_alike_and_say_why(sample, draft, best, term):
    match = sample.json("match", draft)["matches"][0]
    assert match["ref"] == best
    assert any(term in each for each in match["terms"])


@pytest.mark.parametrize("draft", ["Bake sourdough bread overnight", "今天晚餐想吃牛肉麵", "the and of", "???"])
def test_unrelated_text_matches_nothing(sample, draft):
    assert uses(sample, draft, "--all") == {}


def test_a_project_entry_hides_its_global_copy(sample):
    found = uses(sample, "idempotency key for a money call")
    assert "P1" in found
    assert "GP003" not in found


def test_playbooks_sequences_and_estimates_come_too(orchard):
    orchard.append("\n## 估時校準\n| Work | Minutes |\n|---|---|\n| Replant a row | 90 |\n| Spraying | 10 |\n")
    found = orchard.json("match", "Replant the row of trees, then pick, sort and chill the harvest")
    assert {"GP-TREE-001", "SEQ1"} <= {match["ref"] for match in found["matches"]}
    assert [estimate["cells"] for estimate in found["estimates"]] == [{"Work": "Replant a row", "Minutes": "90"}]


def test_a_draft_comes_from_a_file_or_stdin_without_its_report(orchard, monkeypatch):
    draft = "Oil the sticking shears\n\n## 回報區\nPick, sort and chill the harvest"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(draft.encode())))
    assert uses(orchard, orchard.write(draft, "draft.md")) == uses(orchard, "-") == {"P2": "apply"}
    assert orchard.refusal("match", "missing.md", code=3) == "no-such-file"


def test_a_work_orders_id_stands_for_its_file(sample):
    by_file = sample.json("match", "T0024-replace-the-journey-search.md")["matches"]
    assert by_file
    assert sample.json("match", "t0024")["matches"] == by_file
    assert sample.refusal("match", "T0999", code=2) == "no-such-order"

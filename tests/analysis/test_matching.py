import io

import pytest
from opencc_purepy import OpenCC
from support import lesson

from ct_tui.analysis.terms import readings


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


def nearest(project, text):
    return [match["ref"] for match in project.json("match", text)["nearest"]]


@pytest.mark.parametrize(
    ("title", "task", "term"),
    [
        ("語音辨識要先降噪", "语音识别", "语音"),
        ("语音识别要先降噪", "語音辨識", "語音"),
        ("記憶體不足時先關掉預覽", "内存不足", "内存不足"),
        ("内存不足时先关掉预览", "伺服器，記憶體不足", "記憶體不足"),
        ("删除文件前先备份", "删除文件", "删除文件"),
        ("Load the AudioWorklet from a file", "audio worklet", "worklet"),
        ("Catch HTTPError in sync_jobs/feed.py", "ＨＴＴＰ error in the feed", "http"),
    ],
)
def test_either_script_and_the_parts_of_a_name(project, title, task, term):
    project.write(lesson("P1", title, "🟡") + lesson("P2", "Oil the shears", "🟡") + lesson("P3", "疏果要趁早", "🟡"))
    (match,) = project.json("match", task)["matches"]
    assert match["ref"] == "P1" and term in match["terms"]


@pytest.mark.parametrize(("task", "ref"), [("C++", "P1"), ("c#", "P2"), (".NET", "P3"), ("net", "P4")])
def test_names_with_punctuation_are_terms(project, task, ref):
    titles = ["Rebuild C++ addons", "Pin C# analyzers", "Restore ASP.NET packages", "Net the cherries"]
    project.write("".join(lesson(f"P{number}", title, "🟡") for number, title in enumerate(titles, 1)))
    assert list(uses(project, task)) == [ref]


def test_one_chance_word_is_only_nearest_and_is_marked_as_weaker(project):
    project.write("".join(lesson(f"P{number}", f"Sharpen the shears {number}", "🟡") for number in range(1, 6)))
    task = "Order ladders, gloves, crates, twine and shears for the pickers"
    assert (uses(project, task), len(nearest(project, task))) == ({}, 3)
    assert nearest(project, "Bake sourdough bread") == []


def test_an_english_task_finds_a_chinese_lesson_by_the_name_of_its_order(project):
    project.write(lesson("P1", "滴灌前先沖洗過濾器", "🟡") + lesson("P2", "疏果要趁早", "🟡", orders="T0002"))
    project.write("# T0001\n", "T0001-flush-irrigation-filter.md")
    assert list(uses(project, "flush the irrigation")) == ["P1"]


def test_a_whole_order_is_not_matched_by_what_every_order_says(project):
    routine = " ".join(f"step{a}{b}" for a in "abcdfghjklmn" for b in "bcfghjklmnpq")
    project.write(
        lesson("P1", "Follow the routine", "🟡", Example=routine[:60]) + lesson("P2", "Graft pear scions", "🟡")
    )
    for number in range(1, 30):
        project.order(f"T{number:04}", body=routine)
    assert next(iter(uses(project, f"Graft the pear scions. Graft each scion twice. {routine}"))) == "P2"


def test_text_that_a_terminal_mangled_is_matched_as_far_as_it_reads(project):
    project.write(lesson("P1", "疏果要趁早", "🟡"))
    assert list(uses(project, "\udcff\0 疏果")) == ["P1"]


def test_a_playbook_is_only_suggested_and_a_card_or_a_replaced_lesson_never_offered(orchard):
    orchard.append(
        lesson("P70", "Graft pear scions", "🟢") + lesson("P71", "Graft pears later", "🟢", Example="Replaces P70")
    )
    assert list(uses(orchard, "graft pears")) == ["P71"] and "P70" not in nearest(orchard, "graft pears")
    assert uses(orchard, "Replant the row of trees")["GP-TREE-001"] == "suggest"
    card = orchard.json("list", "kind:workflow")["entries"][0]
    assert card["ref"] not in [*uses(orchard, card["title"], "--all"), *nearest(orchard, card["title"])]


@pytest.mark.parametrize(
    ("action", "task"),
    [("Give pruning its own work order", "Write a work order for the gate"), ("修剪要另開工單", "開一張工單")],
)
def test_calling_a_task_a_work_order_matches_nothing(project, action, task):
    project.write(lesson("P1", action, status="🟢") + lesson("P2", "Net the cherries", status="🟢"))
    assert project.json("match", task)["matches"] == []


def test_our_few_tables_convert_as_all_of_openccs_do():
    text = "這個伺服器的記憶體與滑鼠，乾燥之後著手，裡面的軟體"
    assert {OpenCC(name).convert(text) for name in ("t2s", "tw2sp")} == set(readings(text))

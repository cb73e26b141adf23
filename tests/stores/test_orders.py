from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import SAVED_AS

from ct_tui.stores.tower.grammar import orders as module
from ct_tui.stores.tower.grammar.orders import read_metadata, read_orders

STYLES = {
    "front matter": "---\ntitle: 修水泵\nstatus: DONE\nstarted_at: 2026-04-18T20:12:00+08:00\n"
    "completed_at: 2026-04-18T12:42:00Z\n---\n# T0001 Other\n- **狀態**：PENDING\n",
    "bullets": "# 工單 T0001\n- **任務名稱**：修水泵\n- **狀態**：✅ DONE\n- **開始時間**：2026-04-18 20:12 (UTC+8)\n"
    "- **完成時間**：2026-04-18 20:42 (UTC+8)\n",
    "table": "# T0001 — 修水泵\n| 欄位 | 值 |\n|---|---|\n| **狀態** | DONE |\n| **開始時間** | 2026-04-18 20:12 |\n"
    "| **完成時間** | 2026-04-18 20:42 |\n",
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("style", STYLES)
def test_each_style_of_metadata(style, saved_as):
    (order,) = read_orders(Path("T0001-pump.md"), SAVED_AS[saved_as](STYLES[style]))
    assert (order.id, order.metadata.title, order.metadata.status) == ("T0001", "修水泵", "DONE")
    assert order.metadata.minutes == 30


def test_each_decision_in_the_log_has_its_line():
    orders = read_orders(Path("_decision-log.md"), "# Log\n### D001 Plant pears\nSee P3.\n### D002 Sell the press\n")
    assert [(order.id, order.line, order.metadata.title) for order in orders] == [
        ("D001", 2, "Plant pears"),
        ("D002", 4, "Sell the press"),
    ]
    assert orders[0].mentions["P3"] == (3, "See P3.")
    assert not orders[0].is_order


def test_a_long_line_is_quoted_in_whole_words_with_its_cuts_shown():
    text = "pruning " * 30 + "per P3 " + "watering " * 30
    (order,) = read_orders(Path("T0001-pump.md"), text)
    assert order.mentions["P3"].text == "…" + "pruning " * 9 + "per P3" + " watering" * 8 + "…"


@pytest.mark.parametrize(
    ("text", "sizing"),
    [
        ("- **預估規模**：小-中（一行）", "小-中"),
        ("- **預估規模**：小～中", "小-中"),
        ("| **預估規模** | 小 / 中 |", "小-中"),
        ("- **Sizing**: M (2h)", "M"),
        ("- Size：5,274,604 bytes", ""),
        ("- Size: about 12 MB", ""),
        ("- Size：5,274,604 bytes\n- **規模**：大", "大"),
    ],
)
def test_a_sizing_has_one_spelling_and_is_never_a_files_size(text, sizing):
    assert read_orders(Path("T0001-pump.md"), f"# T0001\n{text}\n")[0].metadata.sizing == sizing


@given(
    st.lists(st.tuples(st.sampled_from(["title", "status", "size"]), st.text("a1水 :#'-/(\t", max_size=6)), max_size=3)
)
@example([("title", "a: b"), ("status", "10:25 a")])
@example([("title", "a 10:25 (b) "), ("status", "DONE")])
def test_plain_front_matter_reads_as_yaml_would_read_it(pairs):
    text = "---\n" + "".join(f"{key}: {value}\n" for key, value in pairs) + "---\n# T0001 Other\n"
    quick = read_metadata("T0001", text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_PLAIN_FRONT_MATTER", "(?!)")
        assert quick == read_metadata("T0001", text)

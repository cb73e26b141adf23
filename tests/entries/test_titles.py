from pathlib import Path

import pytest

from ct_tui.model.entry import Layer
from ct_tui.stores.tower.grammar.learnings import read_learnings


def title(text):
    return read_learnings(Path("_learnings.md"), Layer.PROJECT, text).entries[0].title


@pytest.mark.parametrize(
    ("action", "shown"),
    [
        ("當霜害預報低於兩度時，前一晚先灑水。其他照舊", "前一晚先灑水"),
        ("当霜害来临时,就先洒水", "先洒水"),
        ("若土太乾（裂開，發白），且還沒下雨時 → 先澆透，再施肥", "先澆透，再施肥"),
        ("當果實開始轉色時：\n1. 停止施氮肥\n2. 疏葉", "停止施氮肥"),
        ("採收前，先消毒剪刀", "先消毒剪刀"),
        ("浸泡兩小時，不要更久", "浸泡兩小時，不要更久"),
        ("先鬆土，再施肥", "先鬆土，再施肥"),
        ("When frost is forecast, then water the night before. It helps.", "Water the night before"),
        ("If `a, b` fails: **retry** it", "Retry it"),
        ("Exclude `**/dist/**`; it is generated", "Exclude `**/dist/**`"),
        ("Run `make clean; make. all` first", "Run `make clean; make. all` first"),
        ("\n```sh\nrake\n```\n- [ ] Rake first", "Rake first"),
        ("當下雨時", "當下雨時"),
    ],
)
def test_an_untitled_lesson_is_shown_by_what_to_do(action, shown):
    assert title(f"## L133\n\n**觸發**：春天\n**How to apply**：{action}\n") == shown


def test_without_an_action_the_trigger_comes_last():
    assert title("## L133\n**分類**：水\n**觸發**：當下雨時\n**細節**：根泡在水裡\n") == "根泡在水裡"


def test_advice_under_a_label_of_the_towers_own_comes_before_the_story():
    assert title("## L133\n**現象**：根泡在水裡\n**排水建議**：先挖排水溝\n") == "先挖排水溝"


@pytest.mark.parametrize(
    "debris",
    [
        "（candidate: global）",
        " (2026-10-04, T0363)",
        " - 2026-10-04 14:05 — T0363 / BUG-012",
        " 🟡",
        " → 已晉升 Global GP012 · 2026-04-11",
        "（已晉升 Global TG008）",
        " [FG-CANDIDATE]",
        " — project-only",
        " ()",
    ],
)
def test_a_heading_of_notes_alone_is_no_title(debris):
    assert title(f"## L133{debris}\n**Action**: Rake first\n") == "Rake first"


@pytest.mark.parametrize(
    ("heading", "shown"),
    [
        ("P1: Ignore `**/dist`", "Ignore `**/dist`"),
        ("**P1: Ignore `**/dist`**", "Ignore `**/dist`"),
        ("P1: Write `(candidate: global)` last", "Write `(candidate: global)` last"),
        ("P1 (2026-10-04, T0363): Rake first（candidate: global）", "Rake first"),
        ("P1: T0363 needed a rake", "T0363 needed a rake"),
    ],
)
def test_a_title_keeps_its_code_and_loses_its_notes(heading, shown):
    assert title(f"### {heading}\n") == shown

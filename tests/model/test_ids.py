import pytest

from ct_tui.markdown.escape import slug
from ct_tui.model.ids import cited_ids, find_mentions


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("見T0008、T0010。", "T0008 T0010"),
        ("T0008～T0011", "T0008 T0009 T0010 T0011"),
        ("T0268-T0270", "T0268 T0269 T0270"),
        ("T0335/336/337", "T0335 T0336 T0337"),
        ("T0001-T9999", "T0001 T9999"),
        ("CP-T0362 and T0362", "CP-T0362 T0362"),
        ("T0017-beta, T0032.5, T0022-prep", "T0017-β T0032.5 T0022-prep"),
        ("T0012-fix-the-pump.md", "T0012"),
        ("EXP-SOIL-001 BUG-038 PLAN-012 D050", "EXP-SOIL-001 BUG-038 PLAN-012 D050"),
        ("2026-04-17T1030 UTF8 GPT4000", ""),
    ],
)
def test_citations(text, ids):
    assert cited_ids(text) == tuple(ids.split())


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("依 L040 處理，並參考 P7", "L040 P7"),
        ("see _learnings.md L040", "L040"),
        ("pump.py L040", ""),
        ("pump.py:L40 and valve.py#L12", ""),
        ("L452-457, L10~L20", ""),
        ("Priority: P1", ""),
        ("延後（L068 候選）", ""),
        ("**學習候選**（L068）：先量再剪", ""),
        ("a new lesson (candidate P9), P8 proposed", ""),
        ("L040 (candidate: global), **L041**（🟢 global 候選）", "L040 L041"),
    ],
)
def test_line_numbers_priorities_and_pencilled_ids_are_not_mentions(text, ids):
    assert [mentioned for mentioned, _ in find_mentions(text)] == ids.split()


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../etc/passwd", "etc-passwd"),
        ('C:\\a<b>:"c"|d?*. ', "c-a-b-c-d"),
        ("CON", "con-notes"),
        ("lpt1", "lpt1-notes"),
        ("疏果 流程", "疏果-流程"),
        ("word " * 30, "-".join(["word"] * 9)),
        ("???", ""),
    ],
)
def test_a_name_becomes_a_file_name_that_windows_accepts(name, stem):
    assert slug(name) == stem


def test_ranges_are_spelled_out_only_so_far():
    cited = cited_ids(" ".join(f"T{n:05}~T{n + 39:05}" for n in range(0, 4000, 40)))
    assert "T00020" in cited and "T03999" in cited and len(cited) < 700

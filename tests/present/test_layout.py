import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from ct_tui.present.layout import restyled, wrapped
from ct_tui.present.lines import Span, line
from ct_tui.present.prose import block, inline_spans, reflowed


def rows(lines, width):
    return ["".join(span.text for span in row) for row in wrapped(lines, width)]


@pytest.mark.parametrize("width", range(14, 40))
def test_closing_punctuation_never_starts_a_row_even_after_another_style(width):
    text = "先讀**規格**，再跑 `make test`。失敗時（見「附錄」），回報塔台!不要重試, 也不要略過；完成(很快),Go。"
    assert [row for row in rows([line(*inline_spans(text))], width) if row[0] in "，。）」；!,"] == []


@pytest.mark.parametrize("quoted", ["„Regel“", "‚Regel‘", "„Regel“,", "“Rule”", "«Règle»"])
def test_quotation_marks_stay_with_their_word(quoted):
    for width in range(8, 20):
        assert any(quoted in row for row in rows([line(*inline_spans(f"Siehe die {quoted} dort"))], width)), width


@given(st.lists(st.text("ab /-中文，。「」🟢", max_size=30), max_size=4), st.integers(6, 30))
def test_wrapping_keeps_every_character_and_fits_the_width(texts, width):
    folded = rows([line(*texts, hang=2)], width)
    assert all(cell_len(row) <= width for row in folded)
    assert "".join(folded).replace(" ", "") == "".join(texts).replace(" ", "")


def test_a_table_that_is_too_wide_wraps_within_its_columns():
    table = "| 位置 | 結果 |\n|---|---|\n| 東側 | 凍傷四十株，其中十二株必須重新補種 |\n| west | fine |"
    shown = rows(block(table, 24), 24)
    assert len(shown) > 4
    assert {cell_len(row.replace("┼", "│").partition("│")[0]) for row in shown} == {5}


def test_a_word_is_marked_across_styles_whatever_its_case_and_width():
    spans = restyled([Span("a Ｎee", "code"), Span("DLE b")], ["needle"], "found")
    assert "".join(span.text for span in spans if span.style == "found") == "ＮeeDLE"


@pytest.mark.parametrize(
    ("lines", "paragraphs"),
    [
        (["The seedlings were put outside too early, and the late frost of that", "year took them all."], 1),
        (["- Water the beds at dusk, since by day most of it is gone before it", "  soaks in.", "- Mulch."], 2),
        (["> The label on the tin says to thin it with water, and it means that", "> literally."], 1),
        (["幼苗太早移到戶外，那一年的晚霜把它們全部凍死了，所以之後都要等到清明過", "後才移植。"], 1),
        (["Nothing grew in the north bed for the whole of that wet summer", "**Fix**: Raise it."], 2),
        (["Nothing grew in the north bed for the whole of that wet summer", "Fix: Raise it."], 2),
        (["Nothing grew in the north bed for the whole of that wet summer.", "Raise it."], 2),
        (["Nothing grew in the north bed for the whole of that wet summer  ", "or the next."], 2),
        (["Two things went wrong in the north bed during that wet summer", "1. It flooded."], 2),
        (["Rake", "hoe"], 2),
        (["sow --bed north --depth 2 --spacing 30 --variety broad-bean", "water north"], 2),
        (["```", "sow --bed north --depth 2 --spacing 30 --variety broad-bean", "water", "```"], 4),
    ],
)
def test_lines_that_were_broken_at_a_margin_are_joined(lines, paragraphs):
    joined = reflowed("\n".join(lines))
    assert joined.count("\n") + 1 == paragraphs and "過 後" not in joined
    assert re.sub(r"[\s>]", "", joined) == re.sub(r"[\s>]", "", "".join(lines))

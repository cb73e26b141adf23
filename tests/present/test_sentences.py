import pytest

from ct_tui.present.sentences import Picking, Sentence, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use a mulch, e.g. Straw.", "Pin v1.2.3 first!", "Why?"],
        ["Run `sow. Then` twice.", "See beds.md (it is old. Very) now."],
        ['He said "stop."', "npm failed, etc. and then hung."],
    ],
)
def test_english(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_chinese_lists_and_wrapped_lines():
    text = "先澆水。別用 `a。b`，\r\n他說「好。」才停！\r\n- 剪枝\r\n- 施肥"
    assert split_sentences(text)[0] == "先澆水。"
    assert "".join(split_sentences(text)[1].split()) == "別用`a。b`，他說「好。」才停！"
    assert split_sentences(text)[2:] == ["剪枝", "施肥"]


def test_ticking_and_unticking():
    sentences = [Sentence("Beds", is_heading=True), Sentence("Dig wide."), Sentence("Tar the cuts.", "Never")]
    picking = Picking(sentences, "Beds: Dig wide.")
    assert picking.ticked == {0, 1}
    assert picking.toggle(2, "Beds: Dig wide.") == "Beds: Dig wide. Never: Tar the cuts."
    assert picking.toggle(0, "Beds: Dig wide. Never: Tar the cuts.") == "Dig wide. Never: Tar the cuts."
    assert picking.toggle(2, "Dig wide. Never: Tar the cuts.") == "Dig wide."
    assert picking.toggle(1, "Dig wide and deep.") == "Dig wide and deep."
    assert not picking.ticked


def test_a_title_that_repeats_the_rule_starts_unticked():
    assert Picking([Sentence("Dig wide", is_heading=True), Sentence("Dig wide.")], "Dig wide.").ticked == {1}

import pytest

from ct_tui.present.diffs import differs_in_few_words, own_words, word_diff


def marked(*texts, **options):
    return "".join(span.text for span in word_diff(*texts, **options))


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ("Use twine, never wire", "Use wire, never twine", "Use [-twine-][+wire+], never [-wire-][+twine+]"),
        ("Do not water at noon", "Do water at noon", "Do [-not-] water at noon"),
        ("Water at noon", "Never water at noon", "[-Water-][+Never water+] at noon"),
        ("You can prune", "You can't prune", "You [-can-][+can't+] prune"),
        ("早上要澆水", "早上不要澆水", "早上[+不+]要澆水"),
        ("一律用pip安裝", "一律用uv安裝", "一律用[-pip-][+uv+]安裝"),
        ("Net the\r\nbeds", "Net the beds", "Net the beds"),
        ("", "Net them", "[+Net them+]"),
        (
            "Rake every leaf off the lawn by late autumn",
            "Keep dry straw near the hens all year round",
            "[-Rake every leaf off the lawn by late autumn-][+Keep dry straw near the hens all year round+]",
        ),
    ],
)
def test_changed_words_are_marked_without_colour(before, after, shown):
    assert marked(before, after) == shown


def test_a_long_removal_can_be_cut_short():
    assert marked("Dig it over in dry weather", "Dig", longest_removal=2) == "Dig [-it over…-]"


def test_a_secret_is_masked_before_it_is_cut_into_words():
    assert "Zq81" not in marked("Use mysql://ann:Zq81xw7a@db/x", "Use mysql://ann:Zq81xw7b@db/x")


@pytest.mark.parametrize(
    ("text", "beside", "lit"),
    [
        ("Use wire, never twine", "Use twine, never wire", ["wire", "twine"]),
        ("Net the young kale at dusk", "Net the kale", ["young", "at dusk"]),
        ("早上不要澆水", "早上要澆水", ["不"]),
    ],
)
def test_a_text_stays_whole_with_its_own_words_lit(text, beside, lit):
    spans = own_words(text, beside)
    assert "".join(span.text for span in spans) == text
    assert [span.text for span in spans if span.style == "differing"] == lit


def test_opposites_differ_in_few_words_and_a_rewording_does_not():
    assert differs_in_few_words("Use twine, never wire", "Use wire, never twine")
    assert not differs_in_few_words("Tie the canes with soft twine", "Wire cuts into the stems, so avoid it")

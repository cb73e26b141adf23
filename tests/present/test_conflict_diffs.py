"""The preview of a mended conflict shows the lessons, and not only the markers that go."""

from ct_tui.present.diffs import unified


def test_both_sides_show_whole_and_the_rest_does_not():
    above, ours, theirs = ("".join(f"{name} {n}\n" for n in range(12)) for name in ("old", "pear", "plum"))
    rows = list(unified(f"{above}<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> other\n", above + ours + theirs))
    assert [row[1:] for row in rows if row[0] == " "] == ["old 10", "old 11", *(ours + theirs).splitlines()]
    assert rows[0] == "@@ -11,29 +11,26 @@"

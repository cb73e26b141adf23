from support import lesson

FILLER = {"Pattern": "Recorded by the evening sweep; details are still to be gathered from whoever was on duty"}


def duplicates(project):
    return [f["refs"] for f in project.json("check")["findings"] if f["code"] == "near-duplicate"]


def test_entries_that_share_only_boilerplate_are_no_duplicates(project):
    titles = ["Oil the shears", "Net cherries early", "Oil the shears weekly"]
    entries = (lesson(f"P{n}", title, Trigger=None, Example=None, **FILLER) for n, title in enumerate(titles, 1))
    project.write("".join(entries))
    assert duplicates(project) == [["P1", "P3"]]


def test_one_rule_under_two_titles_is_a_duplicate(project):
    rule = {"Trigger": "Frost is forecast", "Action": "Run the sprinklers until dawn", "Pattern": None, "Example": None}
    project.write(lesson("P1", "Cold nights", **rule) + lesson("P2", "Saving blossom", **rule) + lesson("P3"))
    assert duplicates(project) == [["P1", "P2"]]


def sharing_half_their_words(project, length):
    def text(own):
        return " ".join(f"{stem}{n}x" for n in range(length // 2) for stem in ("both", own))

    journal = "".join(f"## Beds of the {own}\n{text(own)}\n\n" for own in ("north", "south"))
    project.write(journal)
    return duplicates(project)


def test_long_texts_must_share_more_than_short_ones(allotment):
    assert sharing_half_their_words(allotment, 20)
    assert not sharing_half_their_words(allotment, 160)

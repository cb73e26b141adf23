"""The commit that added a lesson is its evidence, and its date."""

import subprocess

import pytest
from support import JOURNAL, Allotment, memory

AGAIN = (
    "\n## 2020-02-02 - Drain each hose\n"
    "**Learning:** A hose with water left in it split in the frost.\n**Action:** Drain the hose first.\n"
)


@pytest.fixture
def repeated(allotment):
    allotment.commit("Start")
    allotment.git("checkout", "-qb", "side")
    allotment.append(AGAIN)
    allotment.write(
        "import os\n\ndef winter():\n    drain(hose)  # water left in it split it in the frost\n", "shed.py"
    )
    allotment.commit("Empty the hoses", day="2026-04-01")
    allotment.git("checkout", "-q", "main")
    allotment.git("merge", "-q", "--no-ff", "-m", "Merge", "side", day="2026-05-01")
    return allotment


def evidence(project, words):
    return project.json("show", project.ref(words))["evidence"]


def test_the_commit_itself_with_its_date_files_and_best_line(repeated):
    (added,) = evidence(repeated, "Drain each")
    assert (added["relation"], added["title"], added["files"]) == ("added", "Empty the hoses", ["shed.py"])
    assert "water left in it" in added["quote"] and repeated.titled("Drain each")[0]["date"] == "2026-04-01"
    assert evidence(repeated, "Oil")[0]["problem"] == "commit-only-lessons"


def test_an_edit_a_new_title_or_a_move_keeps_the_commit(repeated):
    repeated.write(memory("Ladders"), "docs/solutions/a/ladders.md")
    repeated.commit("Ladders", day="2026-06-01")
    repeated.write(JOURNAL.replace("after use", "daily") + AGAIN.replace("Drain each", "Empty each"))
    repeated.git("mv", "docs/solutions/a", "docs/solutions/b")
    repeated.commit("Tidy", day="2026-07-01")
    assert [evidence(repeated, words)[0]["title"] for words in ("Oil", "Empty each", "note")] == [
        "Start",
        "Empty the hoses",
        "Ladders",
    ]


def test_where_there_is_no_passage_the_card_says_why(allotment, tmp_path):
    assert "There is no commit to show" in allotment.run("show", allotment.ref("Oil")).out
    allotment.write("- One.\n- Two.\n", "lessons.md")
    allotment.write("oil the shears; wipe the blades, as sap made them stick\n", "shed.py")
    allotment.commit()
    assert (
        "5 lessons at once" in allotment.run("show", allotment.ref("Oil")).out
        and not evidence(allotment, "Oil")[0]["passages"]
    )
    allotment.append(AGAIN)
    assert "No commit has added" in allotment.run("show", allotment.ref("Drain each")).out
    allotment.git("clone", "-q", "--depth=1", allotment.root.as_uri(), str(tmp_path / "shallow"))
    assert evidence(Allotment(tmp_path / "shallow", allotment.global_dir), "Oil") == []


def test_one_reading_gives_every_lessons_commit_and_is_kept(repeated, monkeypatch):
    calls, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda command, **more: calls.append(command) or run(command, **more))
    for _ in range(2):
        assert {entry["date"] for entry in repeated.entries().values()} == {"2026-03-01", "2026-04-01"}
    assert sum("log" in command for command in calls) == 2  # one for the renames, and one for the lines


def test_a_repeat_is_its_neighbour_and_counts_once_merged(repeated):
    titles, old, new = list(repeated.queue()), repeated.ref("Drain the"), repeated.ref("Drain each")
    assert abs(titles.index("Drain the hose") - titles.index("Drain each hose")) == 1
    assert "repeat-counted" in repeated.outcomes("merge", new, "--into", old)
    repeated.run("confirm", old)
    assert (repeated.entry(old)["tier"], repeated.entry(old)["recurrences"]) == ("reliable", 2)
    repeated.run("restore", new)
    assert repeated.entry(old)["recurrences"] == 1


def test_one_commit_or_a_copy_is_one_sighting(repeated):
    repeated.append(AGAIN.replace("Drain each hose", "Copied"))
    repeated.commit("Copy", day="2026-06-01")
    for goes, stays in (("Oil", "Net"), ("Copied", "Drain each")):
        assert "repeat-counted" not in repeated.outcomes("merge", repeated.ref(goes), "--into", repeated.ref(stays))


def test_neither_of_two_that_stood_together_is_relearned(repeated):
    repeated.run("reject", repeated.ref("Drain each"))
    assert "relearned" not in repeated.findings()
    repeated.run("undo")
    repeated.run("reject", repeated.ref("Drain the"))
    assert "relearned" not in repeated.findings()


@pytest.mark.parametrize("since", ["HEAD^", "2026-03-15", "last"])
def test_a_sprint(repeated, since):
    repeated.write(JOURNAL)
    repeated.run("review", "--finish")
    repeated.write(JOURNAL.replace("after use", "daily") + AGAIN)
    queue = repeated.json("review", "--since", since)["queue"]
    assert {each["title"]: each["change"] for each in queue} == {"Oil the shears": "changed", "Drain each hose": "new"}
    repeated.run("reject", ref := repeated.ref("Net"))
    assert [each["ref"] for each in repeated.json("report", "--since", since)["retired"]] == [ref]

"""`resolve` on conflicts that real git made."""

import os
import subprocess
from contextlib import suppress

import pytest

from ct_tui.disk import unmerged
from ct_tui.writing.writer import Writer
from tests.support import JOURNAL, Allotment, lesson, memory

WEEDS = "\n## 2026-02-01 - Hoe the weeds\n**Learning:** Weeds seeded.\n**Action:** Act on a dry day.\n"
SLUGS = "\n## 2026-02-02 - Trap the slugs\n**Learning:** Slugs ate the kale.\n**Action:** Act on a dry day.\n"


@pytest.fixture
def plot(tmp_path, scratch_home):
    plot = Allotment(tmp_path / "plot", tmp_path / "global")
    plot.write(JOURNAL)
    return plot


@pytest.fixture
def grove(project):
    """A CT project, and its root as a repository."""
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake the whips") + lesson("P3", "Thin the fruit"))
    project.orders(4)
    return project, Allotment(project.root, project.global_dir)


def age(repository):
    """Date the files back, so that none seems to be in the middle of a save."""
    for path in repository.root.rglob("*.md"):
        os.utime(path, (0, 0))


def diverge(repository, ours, theirs, how="merge"):
    repository.commit()
    repository.git("checkout", "-qb", "topic")
    theirs()
    if how == "stash":
        repository.git("stash", "-q")
    else:
        repository.commit("theirs")
    repository.git("checkout", "-q", "main")
    age(repository)
    ours()
    repository.commit("ours")
    command = {"stash": ("stash", "pop"), "rebase": ("rebase", "main", "topic")}.get(how, (how, "topic"))
    with pytest.raises(subprocess.CalledProcessError):
        repository.git(*command)
    age(repository)


def both_append(plot, how="merge", repository=None):
    diverge(repository or plot, lambda: plot.append(WEEDS), lambda: plot.append(SLUGS), how)


def replacing(plot, old, new, then=""):
    return lambda: plot.write(plot.text.replace(old, new) + then)


def publishing(project, ref):
    def side():
        project.run("confirm", ref)
        project.run("promote", ref, "--to", "agents", "--yes")

    return side


@pytest.mark.parametrize("how", ["merge", "rebase", "cherry-pick", "stash"])
def test_both_appends_are_kept_whole_and_it_can_be_undone_and_done_again(plot, how):
    both_append(plot, how)
    conflicted = plot.text
    assert plot.workspace().unmerged_files() == [plot.learnings]
    assert plot.refusal("resolve") == "needs-yes"
    assert "Trap the slugs" in plot.json("resolve", "--dry-run")["diff"]
    assert plot.text == conflicted
    assert plot.outcomes("resolve", "--yes") == ["merge-mended", "stage-next"]
    assert plot.text == JOURNAL + WEEDS + SLUGS
    assert plot.workspace().unmerged_files() == []
    assert plot.outcomes("resolve") == ["nothing-to-resolve", "stage-next"]
    for again in (["redo"], ["resolve", "--yes"]):
        assert plot.json("undo")["notices"] == []
        assert plot.text == conflicted
        assert plot.json(*again)["notices"] == []
        assert plot.text == JOURNAL + WEEDS + SLUGS


@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
@pytest.mark.parametrize("attributes", ["", "*.md conflict-marker-size=12", "*.md conflict-marker-size=4"])
def test_any_style_of_markers(plot, style, attributes):
    plot.write(attributes, ".gitattributes")
    plot.commit()
    plot.git("config", "merge.conflictStyle", style)
    plot.write("", "seed.txt")
    both_append(plot)
    plot.run("resolve", "--yes")
    assert plot.text == JOURNAL + WEEDS + SLUGS


def test_a_checkout_with_crlf_and_a_bom_keeps_them(plot):
    plot.write("\ufeff" + JOURNAL)
    plot.commit()
    plot.git("config", "core.autocrlf", "true")
    plot.write("", "seed.txt")
    both_append(plot)
    plot.run("resolve", "--yes")
    assert plot.text == "\ufeff" + (JOURNAL + WEEDS + SLUGS).replace("\n", "\r\n")


def test_a_project_in_a_subfolder_names_what_is_not_its_own(plot):
    repository = Allotment(plot.root.parent / "estate", plot.global_dir)
    plot = Allotment(repository.root / "菜園", plot.global_dir)
    plot.write(JOURNAL)

    def side(text):
        return lambda: (plot.append(text), repository.write(text, "notes.md"))

    diverge(repository, side(WEEDS), side(SLUGS))
    notes = repository.read("notes.md")
    assert "notes.md" in plot.run("resolve", "--yes").out
    assert plot.text == JOURNAL + WEEDS + SLUGS
    assert repository.read("notes.md") == notes


@pytest.mark.parametrize(("old", "new"), [("Starlings", "Pigeons"), ("the kale", "the chard")])
def test_a_hand_edit_stays(plot, old, new):
    both_append(plot)
    replacing(plot, old, new)()
    plot.run("resolve", "--yes")
    assert plot.text == (JOURNAL + WEEDS + SLUGS).replace(old, new)


def test_markers_that_a_side_quotes_are_text(plot):
    quoted = "\n## 2026-01-30 - Read a conflict\n```\n<<<<<<< HEAD\nmine\n=======\nyours\n>>>>>>> topic\n```\n"
    diverge(plot, lambda: plot.append(quoted), lambda: plot.append(SLUGS))
    plot.run("resolve", "--yes")
    assert plot.text == JOURNAL + quoted + SLUGS


def test_what_is_left_has_its_line_and_a_second_run_changes_nothing(plot):
    diverge(plot, replacing(plot, "Starlings", "Pigeons", WEEDS), replacing(plot, "Starlings", "Jays", SLUGS))
    plot.run("resolve", "--dry-run", code=1)
    left = plot.json("resolve", "--yes", code=1)["outcomes"][-1]
    assert (left["code"], left["path"], left["line"]) == ("conflict-left", str(plot.learnings), 2)
    again = plot.json("resolve", code=1)
    assert (again["files"], again["outcomes"]) == ([], [left])


@pytest.mark.parametrize("spoil", ["commit", "unpair"])
def test_markers_that_cannot_be_merged_are_named_and_not_written(plot, spoil):
    both_append(plot)
    if spoil == "commit":
        plot.commit()
    else:
        replacing(plot, "=======\n", "")()
    before = plot.files()
    (left,) = plot.json("resolve", "--yes", code=1)["outcomes"]
    assert left["code"] == "conflict-left"
    assert ("ancestor" if spoil == "commit" else "pair") in left["message"]
    assert plot.files() == before


def test_a_lessons_own_file_that_one_side_deleted_is_only_named(plot):
    path = plot.memories() / "crates.md"
    diverge(plot, path.unlink, lambda: plot.write(memory("Stack crates four high"), path))
    before = plot.files()
    assert [each["code"] for each in plot.json("resolve", "--yes", code=1)["outcomes"]] == ["conflict-left"]
    assert plot.files() == before


def test_a_deleted_journal_keeps_only_what_the_other_side_added(plot):
    diverge(plot, plot.learnings.unlink, lambda: plot.append(SLUGS))
    assert plot.workspace().unmerged_files() == [plot.learnings]
    plot.run("resolve", "--yes")
    assert plot.text.strip() == SLUGS.strip()


def test_a_count_that_one_side_raised_is_raised_once(grove):
    project, repository = grove

    def theirs():
        project.write(project.text.replace("**Verifications**: 1", "**Verifications**: 2", 1) + lesson("P5", "Water"))

    def ours():
        project.write(project.text.replace("Planning: Mulch", "Spring: Mulch") + lesson("P4", "Graft"))

    diverge(repository, ours, theirs)
    project.run("resolve", "--yes")
    assert project.entry("P1")["count"] == 2
    assert list(project.entries()) == ["P1", "P2", "P3", "P4", "P5"]


def test_a_second_run_adds_no_count_again(grove):
    project, repository = grove

    def side(order, words):
        def write():
            project.run("verify", "P1", "--order", order, "--yes")
            replacing(project, "Seen once: Thin", words)()

        return write

    diverge(repository, side("T0002", "In June: Thin"), side("T0003", "In July: Thin"))
    project.run("resolve", "--yes", code=1)
    replacing(project, "In July", "In August")()
    assert project.json("resolve", "--yes", code=1)["files"] == []
    assert project.entry("P1")["count"] == 3


def test_a_conflict_that_was_started_afresh_is_mended(plot):
    diverge(plot, replacing(plot, "Starlings", "Pigeons", WEEDS), replacing(plot, "Starlings", "Jays", SLUGS))
    plot.git("add", "-A")
    plot.git("checkout", "--merge", ".jules/bolt.md")
    plot.run("resolve", "--yes", code=1)
    assert plot.text.endswith(WEEDS + SLUGS)


def test_other_stores_of_a_ct_project_are_mended_too(grove):
    project, repository = grove
    repository.write(JOURNAL)
    both_append(repository)
    project.run("resolve", "--yes")
    assert repository.text == JOURNAL + WEEDS + SLUGS


def test_our_block_is_mended_and_the_persons_conflict_is_only_named(grove):
    project, repository = grove
    repository.write("# Grove\n\nPick in May.\n", "AGENTS.md")

    def side(ref, month):
        def write():
            repository.write(f"# Grove\n\nPick in {month}.\n", "AGENTS.md")
            publishing(project, ref)()

        return write

    diverge(repository, side("P1", "June"), side("P3", "July"))
    codes = [each["code"] for each in project.json("resolve", "--yes")["outcomes"]]
    persons, block = repository.read("AGENTS.md").split("ct-tui:begin")
    assert "conflicts-not-ours" in codes
    assert "<<<<<<< ours\nPick in June.\n=======\nPick in July.\n>>>>>>> theirs\n" in persons
    assert "(P1)" in block and "(P3)" in block and "<<<" not in block
    assert project.json("resolve", "--yes")["files"] == []


def test_markers_that_were_committed_in_our_block_are_named(grove):
    project, repository = grove
    diverge(repository, publishing(project, "P1"), publishing(project, "P3"))
    repository.commit()
    outcomes = project.json("resolve", code=1)["outcomes"]
    assert [each["path"] for each in outcomes] == [str(project.root / "AGENTS.md")]


def test_a_rejected_line_does_not_come_back_with_its_file(grove):
    project, repository = grove
    publishing(project, "P3")()
    diverge(repository, lambda: project.run("reject", "P3", "--with-copies", "--yes"), publishing(project, "P1"))
    for command in (["resolve", "--yes"], ["undo"], ["resolve", "--yes"]):
        notices = project.json(*command)["notices"]
        assert notices == []
    assert "(P1)" in repository.read("AGENTS.md")
    assert "(P3)" not in repository.read("AGENTS.md")


def test_a_key_that_the_other_side_holds_does_not_stop_the_merge(plot):
    key = "ghp_" + "a1B2c3D4e5F6" * 3
    diverge(plot, lambda: plot.append(WEEDS), lambda: plot.append(SLUGS.replace("kale", key)))
    plot.run("resolve", "--yes")
    assert key in plot.text


@pytest.mark.parametrize("way", ["--finish", "--undo"])
def test_an_interrupted_resolve_is_recovered(plot, monkeypatch, way):
    both_append(plot)
    conflicted = plot.text

    def crash(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(Writer, "_swap" if way == "--finish" else "complete", crash)
        plot.run("resolve", "--yes")
    plot.run("recover", way)
    assert plot.text == (JOURNAL + WEEDS + SLUGS if way == "--finish" else conflicted)


def test_git_is_not_asked_outside_a_merge(plot, monkeypatch):
    plot.commit()
    monkeypatch.setattr(unmerged, "run_git", lambda *arguments: pytest.fail("git was run"))
    assert plot.workspace().unmerged_files() == []

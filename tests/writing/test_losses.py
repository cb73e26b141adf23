import json
import os
import shutil

import pytest
from support import FIVE, SAVED_AS, Project, SkippingClock, commit, corpus, lesson, overwrite

from ct_tui.workspace.decisions import Reapply
from ct_tui.writing import backups

OBSERVE = ("observe", "The ladder slipped", "--order", "T0001", "--yes")
RULES = "_local-rules.md"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows cannot rename over a file that is open")


def losses(workspace):
    """What is reported, by its code."""
    return {
        notice.reason.code: notice.reason.values["refs"] for notice in workspace.losses(workspace.snapshot()).notices
    }


def reported(project):
    return losses(project.workspace())


def long_ago(project):
    for path in (project.folder, *project.folder.rglob("*")):
        os.utime(path, (0, 0))


@pytest.mark.parametrize(
    ("had", "left", "is_a_loss"), [(5, 3, False), (5, 2, True), (4, 2, False), (4, 1, True), (3, 1, False)]
)
def test_a_file_has_lost_most_of_its_entries_when_over_half_of_four_or_more_are_gone(project, had, left, is_a_loss):
    overwrite(project, "".join(lesson(f"P{n}") for n in range(had)))
    project.run("confirm", "P0")
    overwrite(project, project.text[: project.text.index(f"### P{left}")])
    assert reported(project) == ({"file-shrank": [f"P{n}" for n in range(left, had)]} if is_a_loss else {})


def test_a_file_in_the_middle_of_a_save_has_lost_nothing(five):
    five.run("confirm", "P1")
    five.write("")
    assert reported(five) == {}


def test_a_loss_and_its_copy_outlast_our_writes_and_are_mended_beside_them(five, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    five.run("confirm", "P2")
    whole = five.text
    overwrite(five, lesson("P9", "Net the cherries"))
    for number in range(4):
        assert "lost most of its entries" in five.run("observe", f"Wasps {number}", "--order", "T0001", "--yes").err
    assert whole in [copy.location.read_text("utf-8") for copy in five.workspace().backups.copies()]
    for command in ("list", "status"):
        (notice,) = five.json(command)["notices"]
        assert (notice["code"], notice["path"]) == ("file-shrank", str(five.learnings))
    five.run("reapply")
    assert sorted(five.entries()) == ["E1", "E2", "E3", "E4", "P1", "P2", "P3", "P4", "P5", "P9"]
    assert five.entry("P2")["confirmed"]
    assert reported(five) == {}


@pytest.mark.parametrize("style", ["template", "journal"])
@pytest.mark.parametrize("saved_as", ["plain", "bom"])
def test_every_entry_comes_back_whole_and_in_its_zone(project, style, saved_as):
    def entries():
        return sorted((e.id, e.zone or "", e.text.split()) for e in project.workspace().snapshot().entries)

    overwrite(project, SAVED_AS[saved_as](corpus(style)))
    project.run(*OBSERVE)
    before = entries()
    overwrite(project, "# Learnings\n")
    project.run("reapply")
    assert entries() == before
    assert reported(project) == {}


def test_a_table_comes_back_with_the_entries(five):
    table = "## Estimates\n\n| Size | Minutes |\n|---|---|\n| S | 12 |"
    five.append(table + "\n")
    five.run("confirm", "P1")
    overwrite(five, lesson("P9"))
    five.run("reapply")
    assert table in five.text


@pytest.mark.parametrize("settle", [("reapply",), ("dismiss", "file-shrank"), ("backups", "restore", 2, "--yes")])
def test_undoing_a_mend_or_an_acceptance_reports_the_loss_again(five, settle):
    five.run("confirm", "P1")
    overwrite(five, lesson("P9"))
    lost = reported(five)
    five.run(*settle)
    assert reported(five) == {}
    five.run("undo")
    assert (reported(five), five.text) == (lost, lesson("P9"))
    five.run("redo")
    assert reported(five) == {}


def test_a_loss_is_accepted_entry_by_entry_and_no_file_is_written(five):
    five.run("confirm", "P1")
    overwrite(five, lesson("P9"))
    five.run("dismiss", "file-shrank", "p1", "P2")
    assert (reported(five), five.text) == ({"file-shrank": ["P3", "P4", "P5"]}, lesson("P9"))
    assert five.refusal("dismiss", "file-gone") == "no-such-loss"


def test_an_overwritten_decision_is_a_notice_and_can_be_accepted(five):
    five.run("reject", "P1")
    overwrite(five, FIVE)
    assert [notice["code"] for notice in five.json("status")["notices"]] == ["decisions-overwritten"]
    five.run("dismiss", "decisions-overwritten")
    assert (reported(five), five.text) == ({}, FIVE)


def test_the_dashboard_keeps_what_it_last_showed_though_nothing_was_ever_decided(five):
    workspace = five.workspace()
    workspace.project_reader.is_steady = True
    workspace.snapshot()
    overwrite(five, "")
    assert list(losses(workspace)) == ["file-gone"]
    workspace.commit_unseen(Reapply())
    assert five.text == FIVE
    assert losses(workspace) == {}


@pytest.mark.parametrize(("theirs", "ours_is_now"), [("", "E1"), ("\n### E1: Hail in June\n", "E2")])
def test_an_entry_of_ours_that_was_erased_is_put_back_under_a_free_id(five, theirs, ours_is_now):
    five.run(*OBSERVE)
    five.run("reject", "E1")
    ours = five.entry("E1")["text"]
    overwrite(five, FIVE + theirs)
    assert "E1, which you added" in five.run("status").err
    five.run("reapply")
    assert five.entry(ours_is_now)["text"] == ours.replace("E1", ours_is_now)
    assert theirs in five.text
    assert reported(five) == {}


def test_we_never_give_out_the_id_of_a_lost_entry(five):
    five.run(*OBSERVE)
    overwrite(five, FIVE)
    assert five.json("observe", "Hail in June", "--order", "T0001")["entries"][0]["id"] == "E2"


@pytest.mark.parametrize("way_back", [("restore", "P2"), ("undo",)])
def test_an_entry_that_was_erased_on_its_way_back_from_the_archive_is_noticed(five, way_back):
    five.run("reject", "P2")
    five.run("archive", "--yes")
    old_read = five.text
    five.run(*way_back)
    back = five.entry("P2")["text"]
    overwrite(five, old_read)
    assert "P2, which you added" in five.run("status").err
    five.run("reapply")
    assert five.entry("P2")["text"] == back


def test_any_number_of_entries_come_back(project):
    ids = [f"P{number}" for number in range(130)]
    overwrite(
        project, FIVE.replace("### P", "### A") * 40 + "".join(f"### {ref}: Row\n**Status**: ❌\n\n" for ref in ids)
    )
    project.run("archive", "--yes")
    old_read = project.text
    project.run("undo")
    overwrite(project, old_read)
    project.run("reapply")
    assert {*ids} <= project.entries().keys()


def test_an_entry_that_was_edited_or_undone_or_long_gone_is_not_called_erased(five):
    five.run(*OBSERVE)
    five.run("undo")
    assert reported(five) == {}
    five.run("redo")
    overwrite(five, five.text.replace("E1: The ladder", "E1: A ladder"))
    assert reported(five) == {}
    overwrite(five, FIVE)
    assert losses(five.workspace(clock=SkippingClock(8 * 24 * 3600))) == {}


def test_a_loss_once_seen_does_not_expire_but_ends_when_its_cause_is_undone(five):
    five.run(*OBSERVE)
    overwrite(five, FIVE)
    assert reported(five) == losses(five.workspace(clock=SkippingClock(80 * 24 * 3600))) != {}
    five.run("undo")
    assert reported(five) == {}


@needs_posix
@pytest.mark.parametrize("late", ["\n" + lesson("P7", "Late"), "- **Note**: late\n"], ids=["an entry", "a line"])
def test_an_append_that_reached_only_a_whole_copy_is_put_back(project, late, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    overwrite(project, FIVE.rstrip() + "\n")
    other = Project(project.root.parent / "pond", project.global_dir)
    other.write(FIVE)
    with project.learnings.open("ab") as tower:
        project.run("reject", "P1")
        tower.write(late.encode())
    other.run("reject", "P1")  # which prunes the copies, and knows nothing of this file
    assert list(reported(project)) == ["late-write"]
    project.run("reapply")
    assert late.strip() in project.entry("P7" if "P7" in late else "P5")["text"]
    assert (project.entry("P1")["state"], reported(project)) == ("deprecated", {})


def test_a_deleted_archive_comes_back_as_it_was(five):
    five.run("reject", "P2")
    five.run("archive", "--yes")
    before = five.files()
    shutil.rmtree(five.folder / "_archive")
    assert reported(five) == {"file-gone": ["P2"]}
    five.run("reapply")
    assert five.files() == before


def test_a_deleted_archive_is_mended_though_a_new_one_was_begun(five):
    five.run("reject", "P2", "P3")
    five.run("archive", "P2", "--yes")
    shutil.rmtree(five.folder / "_archive")
    five.run("archive", "P3", "--yes")
    five.run("reapply")
    assert list(five.entries("state:deprecated")) == ["P3", "P2"]


def test_a_playbook_of_ours_that_has_gone_comes_back(five):
    five.run("promote", "P1", "--prefix", "AB", "--yes")
    before = five.files()
    shutil.rmtree(five.folder / "_playbooks")
    assert reported(five) == {"file-gone": ["GP-AB-001"]}
    five.run("reapply")
    assert five.files() == before


@pytest.mark.parametrize("theirs", ["# Rules\n\nThe tower's own line.\n", None], ids=["old read", "deleted"])
def test_an_erased_local_rule_comes_back(five, theirs):
    rules = five.write("# Rules\n", RULES)
    five.run("promote", "P1", "--to", "rules", "--yes")
    five.write(theirs, RULES) if theirs else rules.unlink()
    long_ago(five)
    assert reported(five)
    five.run("reapply")
    assert five.read(RULES).count("(learning P1)") == 1 and five.read(RULES).startswith(theirs or "# Rules")
    five.run("reject", "P1", "--with-copies", "--yes")
    long_ago(five)
    assert reported(five) == {}


def test_a_registry_row_that_the_tower_keeps_up_to_date_is_no_loss(five):
    five.run("projects", "add", five.root, "--yes")
    registry = five.global_dir / "project-registry.md"
    os.utime(five.write(registry.read_text("utf-8").replace("| 0 |", "| 7 |"), registry), (0, 0))
    assert reported(five) == {}


def test_a_cut_is_mended_from_the_whole_copy_where_format_2_kept_no_contents(five):
    five.run("confirm", "P1")
    for path in (five.workspace().state / "written").iterdir():
        if path.suffix == ".json":
            stored = json.loads(path.read_bytes())
            path.write_text(json.dumps({k: v for k, v in stored.items() if k not in ("written_at", "copies_examined")}))
        else:
            path.unlink()
    overwrite(five, lesson("P9"))
    five.run("reapply")
    assert len(five.entries()) == 6


@pytest.fixture
def on_main(project, git):
    """After decisions of every kind were committed on another branch."""
    project.write(FIVE)
    commit(git)
    git("checkout", "-qb", "feature")
    for number in range(6):
        project.run("observe", f"Wasps {number}", "--order", "T0001", "--yes")
    project.run("promote", "P3", "--to", "rules", "--yes")
    project.run("reject", "P2")
    project.run("archive", "--yes")
    project.run("reject", "P1")
    commit(git)
    git("checkout", "-q", "main")
    long_ago(project)
    return project


def test_another_branch_is_no_loss(on_main, git):
    before = on_main.files()
    assert on_main.run("status").err == ""
    assert {card["why"] for card in on_main.json("review")["queue"]} == {"applied"}
    on_main.run("reapply")
    assert "feature" in on_main.json("undo", code=1)["error"]["message"]
    assert on_main.files() == before
    git("checkout", "-q", "feature")
    on_main.run("undo")
    assert on_main.entry("P1")["state"] == "active"


def test_a_decision_here_does_not_make_a_loss_of_the_other_branch(on_main, git):
    on_main.run("confirm", "P4")
    commit(git)
    for branch in ("main", "feature", "main"):
        git("checkout", "-q", branch)
        long_ago(on_main)
        assert reported(on_main) == {}


@pytest.mark.parametrize("how", ["merged", "merged and committed", "squashed", "branch deleted"])
def test_what_this_branch_once_had_or_none_has_is_a_loss(on_main, git, how):
    if how == "branch deleted":
        git("branch", "-qD", "feature")
    else:
        git("merge", "-q", "--squash" if how == "squashed" else "--no-ff", "--no-commit", "feature")
        commit(git)
        overwrite(on_main, FIVE)
    if how == "merged and committed":
        git("branch", "later")
        commit(git)
        git("checkout", "-q", "later")
        git("commit", "-q", "--allow-empty", "-m", "more")
        git("checkout", "-q", "main")
    long_ago(on_main)
    assert {"entries-erased", "decisions-overwritten"} <= reported(on_main).keys()


def test_nothing_is_said_while_git_is_half_way_through_a_checkout(on_main, git):
    git("symbolic-ref", "HEAD", "refs/heads/feature")
    lock = on_main.write("", on_main.root / ".git/index.lock")
    assert reported(on_main) == {}
    os.utime(lock, (0, 0))
    assert reported(on_main)


@pytest.mark.parametrize("text", ["[" * 100_000, '{"version": 1, "entries": ' + "[" * 100_000], ids=["list", "inside"])
def test_reviewed_texts_that_cannot_be_read_are_named_and_stop_nothing(five, text):
    five.run("skip", "P2")
    path = five.write(text, five.workspace().reviewed.paths["project"])
    assert path.name in five.run("status").err
    five.run("confirm", "P2")
    assert five.run("status").err == ""

"""Retiring an entry that lives on as a local rule, a global entry or a playbook."""

import pytest
from support import lesson

from ct_tui.model.plans import Inquiry
from ct_tui.workspace.decisions import Reject


@pytest.fixture
def copied(project):
    project.write(lesson("P1", status="🟢") + lesson("P2", "Net the cherries", status="🟢"))
    project.write("# House rules\n\n- Shut the gate.\n", "_local-rules.md")
    for target in ("rules", "global", "playbook"):
        project.run("promote", "P1", "--to", target, "--prefix", "AB", "--yes")
    return project


def outcomes(project, *arguments):
    return {each["code"]: each["message"] for each in project.json(*arguments)["outcomes"]}


def orphans(project):
    return [each["refs"] for each in project.json("check")["findings"] if each["code"] == "orphaned-copy"]


def states(project):
    return [project.entry(ref)["state"] for ref in ("GP001", "GP-AB-001")]


@pytest.mark.parametrize("command", [["reject"], ["sleep"], ["withdraw"], ["supersede", "--by", "P2"]], ids=str)
def test_the_copies_are_named_and_the_same_decision_again_retires_them(copied, command):
    named = outcomes(copied, *command, "P1")["still-in-force"]
    assert all(name in named for name in ("_local-rules.md", "GP001", "GP-AB-001"))
    assert (orphans(copied), states(copied)) == ([["P1"]], ["active", "active"])

    assert copied.refusal(*command, "P1", "--with-copies") == "needs-yes"
    copied.run(*command, "P1", "--with-copies", "--yes")
    assert (orphans(copied), states(copied)) == ([], ["deprecated", "deprecated"])
    assert copied.read("_local-rules.md") == "# House rules\n\n- Shut the gate.\n"


def test_retiring_with_copies_is_one_step_to_undo(copied):
    before = copied.files()
    copied.run("reject", "P1", "--with-copies", "--yes")
    copied.run("undo")
    assert copied.files() == before


def test_the_core_asks_about_copies_when_nobody_has_said(copied):
    workspace = copied.workspace()
    asked, plain = (workspace.propose(Reject((workspace.snapshot().resolve(ref),))) for ref in ("P1", "P2"))
    assert [option.request.with_copies for option in asked.options] == [True, False]
    assert not isinstance(plain, Inquiry)


def test_a_rule_that_someone_edited_stays(copied):
    copied.write(copied.read("_local-rules.md") + "- Except for plums.\n", "_local-rules.md")
    rules = copied.read("_local-rules.md")
    assert "_local-rules.md" in outcomes(copied, "reject", "P1", "--with-copies", "--yes")["still-in-force"]
    assert copied.read("_local-rules.md") == rules


def test_a_rule_is_still_ours_after_its_lesson_was_reworded(copied):
    copied.write(copied.text.replace("Planning: Prune", "Before you prune"))
    copied.run("reject", "P1", "--with-copies", "--yes")
    assert "P1" not in copied.read("_local-rules.md")


def test_a_global_copy_that_another_project_holds_only_loses_this_one(copied):
    copied.run("verify", "GP001", "--in-project", "vineyard")
    copied.run("reject", "P1", "--with-copies", "--yes")
    shared = copied.entry("GP001")
    assert (shared["state"], shared["count"], shared["recurrences"]) == ("active", 1, 1)
    assert "- **Source projects**: vineyard\n" in shared["text"]
    assert orphans(copied) == []


def test_a_playbook_goes_only_with_its_last_source(project):
    project.write(lesson("P1", status="🟢") + lesson("P2", "Net the cherries", status="🟢"))
    project.run("promote", "P1", "P2", "--prefix", "AB", "--yes")
    assert "P2" in outcomes(project, "reject", "P1", "--with-copies", "--yes")["still-in-force"]
    assert (project.entry("GP-AB-001")["state"], orphans(project)) == ("active", [])
    project.run("reject", "P2", "--with-copies", "--yes")
    assert project.entry("GP-AB-001")["state"] == "deprecated"


def test_a_merged_lesson_lives_on_and_so_do_its_copies(copied):
    copied.run("merge", "P1", "--into", "P2")
    assert orphans(copied) == []


def test_a_newcomer_under_the_same_id_does_not_own_the_rule(copied):
    copied.write(copied.text + lesson("P1", "Oil the shears"))
    copied.run("renumber", "P1#1")
    assert "still-in-force" not in outcomes(copied, "reject", "P1")
    assert "_local-rules.md" in outcomes(copied, "reject", "P3")["still-in-force"]


def test_the_entry_that_a_lesson_was_merged_into_answers_for_its_copies(copied):
    copied.run("merge", "P1", "--into", "P2")
    assert "GP001" in outcomes(copied, "reject", "P2")["still-in-force"]
    assert orphans(copied) == [["P2"]]
    copied.run("reject", "P2", "--with-copies", "--yes")
    assert (states(copied), "P1" in copied.read("_local-rules.md")) == (["deprecated", "deprecated"], False)


def test_a_global_copy_is_followed_through_a_renumbering(copied):
    copied.run("renumber", "GP001")
    assert "GP002" in outcomes(copied, "reject", "P1")["still-in-force"]


def test_a_lesson_can_give_way_to_its_own_global_copy(copied):
    copied.run("supersede", "P1", "--by", "GP001", "--with-copies", "--yes")
    assert states(copied) == ["active", "deprecated"]


def test_restoring_names_the_copies_that_stay_retired(copied):
    copied.run("reject", "P1", "--with-copies", "--yes")
    assert "GP001" in outcomes(copied, "restore", "P1")["copies-stay-retired"]


@pytest.mark.parametrize(("target", "made"), [("global", "GP002"), ("playbook", "GP-AB-002")])
def test_a_twin_that_comes_to_have_the_same_ref_gets_a_copy_of_its_own(project, target, made):
    project.write(lesson("P1", status="🟢") + lesson("P1", "Net the cherries", status="🟢"))
    for command in (["promote", "P1#1", "--to", target, "--prefix", "AB"], ["reject", "P1#1"], ["archive"]):
        project.run(*command, "--yes")
    project.run("promote", "P1#1", "--to", target, "--yes")
    assert project.entry(made)["title"] == "Net the cherries"

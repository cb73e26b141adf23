"""A verdict goes on holding: nothing falls silent, and nothing that was rejected comes back unnoticed."""

import pytest
from support import lesson

GRAFT = {"title": "Graft pear scions in early spring", "Trigger": "Pear scions are cut"}
AGAIN = {"orders": "T0001, T0002", "count": 2, "day": "2026-05-01", **GRAFT}


def uses(project, text="Pear scions are cut"):
    return {match["ref"]: match["use"] for match in project.json("match", text)["matches"]}


def relearned_refs(project):
    return [ref for each in project.json("check")["findings"] if each["code"] == "relearned" for ref in each["refs"]]


@pytest.mark.parametrize("status", ["🔵", None])
@pytest.mark.parametrize("words", [("merge", "P1", "--into", "P2"), ("supersede", "P1", "--by", "P2")])
def test_the_lesson_that_stays_is_suggested(project, words, status):
    project.write(lesson("P1", status="🟡", **GRAFT) + lesson("P2", status=status, **GRAFT))
    project.run(*words)
    assert uses(project) == {"P2": "suggest"}


@pytest.mark.parametrize(
    ("old", "new", "ring", "given"),
    [
        ("🟡", "🔵", "", {"P1"}),
        ("🟢", "🟡", "", {"P1", "P2"}),
        ("🟡", "🟡", "", {"P2"}),
        ("🟡", "🟡", "Replaces P2", {"P1", "P2"}),
    ],
)
def test_a_claim_to_replace_hides_only_what_it_stands_in_for(project, old, new, ring, given):
    project.write(
        lesson("P1", status=old, Example=ring, **GRAFT) + lesson("P2", status=new, Example="Replaces P1", **GRAFT)
    )
    assert set(uses(project)) == given


def test_the_newer_lesson_is_given_even_in_other_words(project):
    project.write(lesson("P1", status="🟡", **GRAFT) + lesson("P2", "Buy whips", "🟡", Example="Replaces P1"))
    assert uses(project) == {"P2": "suggest"}


@pytest.fixture
def written_again(project):
    project.write(lesson("P1", **GRAFT) + lesson("P2", "Net the cherries"))
    project.orders(2)
    project.run("reject", "P1", "--reason", "we buy whips")
    project.run("archive", "--yes")
    project.append("\n" + lesson("P3", **AGAIN))
    return project


def test_a_rejected_lesson_that_is_written_again_is_named_and_never_raised(written_again):
    written_again.run("evolve", "--apply")
    assert (written_again.entry("P3")["tier"], relearned_refs(written_again)) == ("observed", ["P3"])
    assert "we buy whips" in written_again.run("show", "P3").out
    assert "we buy whips" in written_again.run("observe", GRAFT["title"], "--order", "T0001", "--yes").out
    written_again.write(written_again.text.replace("2\n- **Status**: 🔵", "2\n- **Status**: 🟢"))
    assert uses(written_again) == {"P3": "suggest"}


@pytest.mark.parametrize("words", [("confirm", "P3"), ("reject", "P3"), ("distinct", "P1", "P3")])
def test_a_person_settles_it(written_again, words):
    written_again.run(*words)
    assert relearned_refs(written_again) == []


@pytest.mark.parametrize("words", [("reject", "P2"), ("merge", "P1", "--into", "P2"), ("sleep", "P1")])
def test_the_older_of_the_two_and_a_lesson_that_lives_on_are_not_relearned(project, words):
    project.write(lesson("P1", **GRAFT) + lesson("P2", **AGAIN))
    project.run(*words)
    assert relearned_refs(project) == []


def test_a_disputed_lesson_is_copied_as_observed_and_is_not_confirmed_by_that(five):
    five.orders(2)
    five.run("verify", "P1", "--order", "T0002", "--as", "failed")
    five.run("promote", "P1", "--to", "global", "--yes")
    assert (five.entry("GP001")["tier"], five.entry("P1")["disputed"]) == ("observed", True)


def test_an_earlier_releases_dispute_closes_the_gate_though_its_status_is_still_green(project):
    project.write(lesson("P1", status="🟢", Review="2026-03-03 failed in T0002"))
    assert project.entry("P1")["tier"] == "reliable"
    assert project.refusal("promote", "P1", "--to", "playbook", "--prefix", "AB", "--yes") == "playbook-gate"


def test_a_global_copy_confirms_its_original_and_drops_the_reminder(project):
    project.write(lesson("P1", candidate="global ← 待 review 是否晉升全局"))
    project.run("promote", "P1", "--to", "global", "--yes")
    assert (project.entry("P1")["tier"], project.entry("P1")["confirmed"]) == ("tentative", True)
    assert "- **candidate**: promoted to global GP001\n" in project.text


HISTORY = "## 歷史條目\n<details>\n\n## 反模式\n\n" + lesson("A1", "Tar") + "</details>\n"


@pytest.mark.parametrize("text", ["## Tactical\n\n" + lesson("P1") + HISTORY, lesson("P1") + HISTORY])
def test_a_correction_names_the_mistake_as_one_and_stays_out_of_the_history(project, text):
    project.write(text)
    words = ("observe", "We sprayed at noon", "--order", "T0001", "--correction", "Spray at dusk")
    assert "no trigger" in project.run(*words, "--dry-run").err
    project.run(*words, "--trigger", "A spray is due")
    assert "- **What went wrong**: We sprayed at noon\n" in project.entry("A2")["text"]
    (match,) = project.json("match", "A spray is due")["matches"]
    assert (match["zone"], match["action"]) == ("tactical", "Spray at dusk")


def test_a_retired_playbook_leaves_the_towers_folder_and_keeps_its_number(orchard):
    assert "still matches" in orchard.run("reject", "GP-TREE-001").out
    before = orchard.files()
    orchard.run("archive", "GP-TREE-001", "--yes")
    assert orchard.entry("GP-TREE-001")["path"] == str(orchard.folder / "_archive/_playbooks/GP-TREE-001-replant.md")
    orchard.run("undo")
    assert orchard.files() == before
    orchard.run("redo")
    assert "GP-TREE-002" in orchard.run("promote", "P2", "--yes").out
    orchard.run("restore", "GP-TREE-001")
    assert "_archive" not in orchard.entry("GP-TREE-001")["path"]


def test_session_evidence_is_never_archived(project):
    project.write(lesson("P1", status="❌", Example="[SESSION-EVIDENCE: s1]"))
    assert project.refusal("archive", "P1", "--yes") == "archive-session-evidence"
    assert "No retired entry" in project.run("archive", "--yes").out

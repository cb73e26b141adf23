"""A conflict is an error in every file of ours, and is blamed on no lesson."""

import pytest
from support import JOURNAL, lesson, overwrite


def conflict(ours, theirs="- Something else."):
    return f"<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> other"


def put_in_conflict(project, path, words):
    text = project.read(path)
    row = next(row for row in text.splitlines() if words in row)
    project.write(text.replace(row, conflict(row, row + " "), 1), path)


def found(project, *arguments):
    findings = project.json("check", "--all-stores", *arguments, code=1)["findings"]
    return [(each["code"], each["severity"]) for each in findings]


ONLY_THE_CONFLICT = [("merge-conflict", "error")]


@pytest.mark.parametrize("name", [".jules/bolt.md", ".ct-tui/stores/journals.md", "_ct-workorders/_local-rules.md"])
def test_it_is_an_error_beside_cts_files_too(project, name):
    project.write("# Learnings\n")
    project.write(conflict("Net the pears.", "Net the plums.") + "\n", project.root / name)
    (finding,) = project.json("check", "--all-stores", code=1)["findings"]
    assert (finding["code"], finding["severity"]) == ONLY_THE_CONFLICT[0]
    assert "ct-tui resolve" in finding["remedy"]


def test_a_confirmed_lesson_has_neither_changed_nor_vanished(allotment):
    allotment.run("confirm", allotment.ref("Drain"), allotment.ref("Oil"))
    allotment.write(JOURNAL.partition("## 2026-01-20")[0] + conflict("Sharpen the spade.") + "\n")
    assert allotment.queue() == {}
    assert found(allotment, "--fail-on", "unreviewed") == ONLY_THE_CONFLICT
    assert allotment.refusal("confirm", allotment.ref("Drain")) == "unresolved-merge"
    assert allotment.refusal("review", "--finish") == "unresolved-merge"


@pytest.mark.parametrize("words", ["**Status**", '"line"', '"id"'])
def test_a_lesson_whose_record_is_in_conflict_waits_for_that_alone(allotment, words):
    ref = allotment.ref("Drain")
    allotment.run("confirm", ref)
    (record,) = allotment.root.glob(".ct-tui/*.md")
    put_in_conflict(allotment, record, words)
    assert len(allotment.queue()) == 2
    assert found(allotment) == ONLY_THE_CONFLICT
    assert allotment.refusal("reject", ref, "--yes") == "unresolved-merge"


def test_markers_that_a_lesson_quotes_are_no_conflict_in_its_record(allotment):
    allotment.write(f"{JOURNAL}```\n{conflict('- Oil.')}\n```\n")
    allotment.run("confirm", allotment.ref("Oil"))
    assert allotment.findings() == {}


@pytest.mark.parametrize("words", ["Drain every", "ct-tui:begin", "# Plot"])
def test_a_conflict_in_or_around_our_block_outdates_no_copy(allotment, words):
    allotment.write("# Plot\n", "AGENTS.md")
    ref = allotment.ref("Drain")
    allotment.run("confirm", ref)
    allotment.run("promote", ref, "--to", "agents", "--yes")
    put_in_conflict(allotment, "AGENTS.md", words)
    assert found(allotment) == ONLY_THE_CONFLICT
    assert allotment.json("status")["notices"] == []
    assert "AGENTS.md" in allotment.run("resolve", "--yes", "--json", code=0 if words == "# Plot" else 1)[1]


def test_an_instruction_file_without_our_block_is_not_ours(allotment):
    allotment.write(conflict("- Lock the shed.") + "\n", "AGENTS.md")
    assert allotment.findings() == {}


def test_the_two_sides_are_no_duplicate_no_second_verdict_and_no_loss(project):
    before = lesson("P1", "Mulch")
    project.write(before)
    project.run("confirm", "P1")
    overwrite(project, conflict(project.text, before + "- **Status**: ❌\n") + "\n")
    assert found(project) == ONLY_THE_CONFLICT
    workspace = project.workspace()
    assert workspace.losses(workspace.snapshot()).notices == []
    assert workspace.queue(workspace.snapshot()) == []

"""What two people decided in two clones, once git has merged it."""

import pytest
from support import Project, lesson

from ct_tui.model.errors import Refused
from ct_tui.model.plans import Target
from ct_tui.workspace.decisions import Publish

CONFIRMED = "- **Status**: 🟡\n- **Review**: 2026-05-01 confirmed (🔵 → 🟡)\n"
REJECTED = "- **Status**: ❌ deprecated, was 🔵\n- **Review**: 2026-05-02 rejected\n"
ENTRY = "### P1: Prune late\n- **Action**: Prune the pears late\n"


@pytest.mark.parametrize("both", [CONFIRMED + REJECTED, REJECTED + CONFIRMED, REJECTED + REJECTED.replace("❌", "💤")])
@pytest.mark.parametrize(("verdict", "state"), [("confirm", "active"), ("reject", "deprecated")])
def test_two_verdicts_are_an_error_until_the_next(project, both, verdict, state):
    project.write(ENTRY + both)
    assert project.json("check", code=1)["findings"][0]["code"] == "two-verdicts"
    assert [each["why"] for each in project.json("review")["queue"]] == ["two-verdicts"]
    assert not project.json("match", "prune the pears", "--all")["matches"]
    assert project.refusal("promote", "P1", "--to", "agents", "--yes") == "gate-closed"
    project.run(verdict, "P1")
    assert project.entry("P1")["state"] == state and project.run("check")
    assert (project.text.count("**Status**"), project.text.count("**Review**")) == (1, 3)


@pytest.mark.parametrize("first", ["- **Status**: 🟡\n", "- x\n  **Status**: 🔵\n", "- **状态**：🔵\n"])
def test_a_line_that_agrees_or_that_the_first_release_could_not_read_is_no_conflict(project, first):
    project.write(ENTRY + first + "\n" + CONFIRMED.replace("- ", ""))
    assert "two-verdicts" not in project.run("check").out


def test_two_verdicts_in_a_record(allotment):
    allotment.run("confirm", ref := allotment.ref("hose"))
    (record,) = allotment.root.glob(".ct-tui/*")
    record.write_bytes(record.read_bytes().replace(b"\n\n## The lesson", f"\n{REJECTED}\n## The lesson".encode()))
    assert allotment.json("check", code=1)["findings"][0]["refs"] == [ref]
    allotment.run("confirm", ref)
    assert not allotment.findings()


def test_each_machine_has_its_own_global_ids(project, tmp_path):
    project.write(lesson("P1") + lesson("P2", "Mulch the saplings"))
    colleague = Project(project.root, tmp_path / "their-global")
    colleague.run("promote", "P1", "--to", "global", "--yes")
    project.run("promote", "P2", "--to", "global", "--yes")
    mine = project.entry("P2")["global_id"]
    project.write(project.text.replace(mine, "GP001"))
    project.write_global(project.read(project.global_dir / "learnings/patterns.md").replace(mine, "GP001"))
    assert "GP001" not in project.run("reject", "P1", "--yes").out
    project.run("undo")
    project.run("promote", "P1", "--to", "global", "--yes")
    assert len(project.entries("layer:global")) == 2
    project.write(project.text.replace("P1: Prune in late winter", "P1: Prune late"))
    for each in (project, colleague):
        assert each.refusal("promote", "P1", "--to", "global", "--yes") == "already-global"


@pytest.mark.parametrize(
    "text",
    [
        lesson("P1", candidate="global"),
        lesson("P1", status="🟡 (candidate: global)"),
        lesson("P1", "Prune (candidate: global)", Trigger="a", Pattern="b", Action="c", Example="d"),
        "## P1 — 修剪\n**狀態**：🟡\n**候選晉升**：🟡 candidate: global（跨專案）\n",
        "## P1 — 修剪\n**狀態**：🟡\n**儲存目標**：global\n",
    ],
)
def test_a_retired_lesson_is_no_candidate_until_it_is_restored(project, text):
    project.write(text)
    project.run("confirm", "P1", "--text", "Mine.")
    title = project.entry("P1")["title"]
    project.run("sleep", "P1")
    assert not any(marker in project.text for marker in ("candidate: global", "**: global", "**：global"))
    assert [project.entry("P1")[key] for key in ("sharing", "title")] == [None, title]
    project.run("restore", "P1")
    assert [project.entry("P1")[key] for key in ("sharing", "wording")] == ["candidate", "Mine."]


def test_a_disputed_lesson_is_not_offered_a_confirm_on_its_way_to_a_rules_file(five):
    five.orders(2)
    five.run("verify", "P1", "--order", "T0002", "--as", "failed")
    workspace = five.workspace()
    with pytest.raises(Refused, match="gate-closed"):
        workspace.propose(Publish((workspace.snapshot().resolve("P1"),), Target.AGENTS))

"""Every question and every consent comes from the core, and what is committed is what was shown."""

import gc
import subprocess
import weakref

import pytest
from support import decide, lesson

from ct_tui.model.errors import Refused
from ct_tui.model.plans import Inquiry, Target
from ct_tui.workspace import decisions
from ct_tui.workspace.live import LiveReader


@pytest.fixture
def ready(project):
    project.write(lesson("P1", count=2, orders="T0001, T0002") + lesson("P2", "Net", status="🟢", count=3))
    return project


def entries(workspace, *refs):
    return tuple(map(workspace.snapshot().resolve, refs))


def test_proposing_and_previewing_write_nothing_and_a_commit_writes_the_preview(ready):
    workspace, before = ready.workspace(), ready.files()
    proposal = workspace.propose(decisions.CopyToGlobal(entries(workspace, "P1")))
    shown = workspace.preview(proposal).files
    assert ready.files() == before
    workspace.commit(proposal, approved=True)
    assert {file.path: file.after.encode() for file in shown} == ready.files()


def test_consent_is_never_a_default(ready):
    workspace, before = ready.workspace(), ready.files()
    with pytest.raises(Refused, match="needs-yes"):
        workspace.commit(workspace.propose(decisions.AddToRules(entries(workspace, "P2"))))
    assert ready.files() == before


def test_a_plan_that_has_changed_since_its_preview_is_refused(ready):
    workspace = ready.workspace()
    proposal = workspace.propose(decisions.ApplyEvolve())
    ready.append(lesson("P3", "Thin", count=2, orders="T0003, T0004"))
    before = ready.files()
    with pytest.raises(Refused, match="plan-changed"):
        workspace.commit(proposal, approved=True)
    assert ready.files() == before


def test_an_edit_elsewhere_does_not_spoil_a_preview(ready):
    workspace = ready.workspace()
    proposal = workspace.propose(decisions.ApplyEvolve())
    ready.append(lesson("P3", "Thin"))
    workspace.commit(proposal, approved=True)
    assert [entry["tier"] for entry in ready.entries().values()] == ["reliable", "reliable", "observed"]


def test_a_star_is_asked_about_unless_the_request_says(ready):
    workspace = ready.workspace()
    request = decisions.Confirm(entries(workspace, "P2"))
    question = workspace.propose(request)
    assert isinstance(question, Inquiry)
    with pytest.raises(Refused, match="rule-needs-intent"):
        workspace.commit_unseen(request)
    workspace.commit(workspace.propose(question.options[0].request))
    assert ready.entry("P2")["tier"] == "rule"


def test_a_promotion_asks_each_of_its_questions_in_turn(ready):
    workspace = ready.workspace()
    choice = workspace.propose(decisions.ChooseTarget(entries(workspace, "P1")))
    assert {option.request.to for option in choice.options if not option.is_ready} == {Target.PLAYBOOK}
    step, asked = workspace.propose(decisions.Promote(entries(workspace, "P1"), Target.PLAYBOOK)), []
    for answer in ("a trial", "AB"):
        asked.append(step.reason.code)
        step = workspace.propose(step.options[0].from_text(answer))
    assert asked == ["playbook-gate", "needs-prefix"]
    workspace.commit(step, approved=True)
    assert ready.entry("GP-AB-001")["tier"] == "tentative"


def test_entries_of_different_kinds_get_a_refusal_and_no_choice(orchard):
    workspace = orchard.workspace()
    with pytest.raises(Refused, match="mixed-stages"):
        workspace.propose(decisions.ChooseTarget(entries(workspace, "blight-scan", "P1")))


def test_an_old_snapshot_is_freed_without_waiting_for_a_collection(project):
    project.write(lesson("P1") + lesson("P2"))
    workspace = project.workspace()
    gc.disable()
    try:
        first = weakref.ref(workspace.snapshot().citing_orders)
        decide(workspace, "confirm", "P1")
        decide(workspace, "confirm", "P2")
        assert first() is None
    finally:
        gc.enable()


def test_a_decision_does_not_reorder_the_rest_of_the_queue(project):
    thinning = ("Thin the fruit to one apple a cluster", "Thin the fruit to one apple per cluster")
    project.write(
        lesson("P1", thinning[0], day="2026-03-01")
        + lesson("P2", "Water at dawn", day="2026-03-02")
        + lesson("P3", thinning[1], day="2026-03-03")
    )
    reader = LiveReader(workspace := project.workspace())
    reader.analyse(workspace.snapshot(), reread_orders=True)
    assert [item.entry.ref for item in reader.read(None).queue] == ["P3", "P1", "P2"]
    decide(workspace, "confirm", "P3")
    assert [item.entry.ref for item in reader.read(None).queue] == ["P1", "P2"]


def test_git_is_asked_again_what_it_ignores_without_any_decision(allotment):
    subprocess.run(["git", "init", "-q"], cwd=allotment.root, check=True)
    allotment.run("confirm", allotment.ref("Drain"))
    workspace = allotment.workspace()
    workspace.snapshot()
    assert workspace.lookup.ignored_files() == []
    (allotment.root / ".gitignore").write_text(".ct-tui/\n")
    assert len(workspace.lookup.ignored_files()) == 1


def test_an_unchanged_lesson_is_reused_until_what_surrounds_it_changes(allotment):
    folder = allotment.memories()
    workspace = allotment.workspace()
    ladders = workspace.snapshot().resolve("ladders")
    allotment.run("confirm", allotment.ref("Drain"))
    assert workspace.snapshot().resolve("ladders") is ladders
    index = folder / "MEMORY.md"
    index.write_text(index.read_text("utf-8").replace("never alone", "never in wind"), "utf-8")
    assert workspace.snapshot().resolve("ladders").hook == "never in wind"
    assert ladders.hook == "never alone"

"""Archive, renumber, dismiss, and the other ways to clear a finding."""

import pytest
from support import SAVED_AS, TODAY, corpus, lesson

from ct_tui.model.plans import Inquiry
from ct_tui.workspace.decisions import remedies

ARCHIVE = "_archive/_learnings-retired.md"
ZONED = (
    "# Learnings\n\n## Strategic\n\n"
    + lesson("P1", "Mulch", "❌ deprecated, was 🟢")
    + lesson("P2", "Stake")
    + "## Tactical\n\n"
    + lesson("P3", "Net", "💤")
    + "## History\n\n"
    + lesson("P4", "Lime", "❌")
)


def findings(project, *options):
    return {each["code"]: each["refs"] for each in project.json("check", *options)["findings"]}


def standing(project):
    return {ref: (e["title"], e["state"], e["tier"], e["zone"]) for ref, e in project.entries().items()}


def test_archiving_moves_retired_entries_whole_and_leaves_one_line(project):
    project.write(ZONED)
    before, cost = standing(project), project.json("check")["tokens"]
    assert project.refusal("archive") == "needs-yes"
    said = project.run("archive", "--yes").out
    assert project.text.startswith(f"# Learnings\n\n> Archived in `{ARCHIVE}`: P1, P3\n\n## Strategic\n\n### P2")
    assert lesson("P1", "Mulch", "❌ deprecated, was 🟢").strip() in project.read(ARCHIVE)
    assert standing(project) == before
    saved = int(said.split("about ")[1].split()[0])
    assert abs(cost - project.json("check")["tokens"] - saved) < 5
    assert project.json("archive", "--yes")["files"] == []


def test_the_note_follows_the_archive_as_entries_come_and_go(project):
    project.write(ZONED)
    for command, named in [(["archive", "P3"], "P3"), (["archive", "P1"], "P3, P1"), (["restore", "P3"], "P1")]:
        project.run(*command, "--yes")
        assert [line for line in project.text.split("\n") if ARCHIVE in line] == [f"> Archived in `{ARCHIVE}`: {named}"]
    project.run("restore", "P1")
    assert ARCHIVE not in project.text
    assert [standing(project)[ref][1:] for ref in ("P1", "P3")] == [
        ("active", "reliable", "strategic"),
        ("active", None, "tactical"),
    ]


@pytest.mark.parametrize(
    ("ref", "code"), [("P2", "archive-active"), ("P4", "archive-history"), ("GP1", "archive-elsewhere")]
)
def test_what_is_never_archived(project, ref, code):
    project.write(ZONED)
    project.write_global(lesson("GP1", status="❌"))
    assert project.refusal("archive", ref, "--yes") == code


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", ["template", "journal"])
def test_a_whole_file_can_be_archived_restored_and_undone(project, name, saved_as):
    project.write(SAVED_AS[saved_as](corpus(name)))
    original, before = project.files(), standing(project)
    movable = [e for e in project.workspace().snapshot().entries if e.is_lesson and e.place.section != "history"]
    active = [entry.ref for entry in movable if entry.is_active]
    project.run("reject", *active)
    project.run("archive", "--yes")
    assert sorted(e["title"] for e in project.entries().values()) == sorted(title for title, *_ in before.values())
    assert not any(entry.heading in project.text for entry in movable)
    project.run("restore", *(ref for ref, entry in project.entries().items() if entry["path"].endswith("retired.md")))
    after = {title: rest[1:] for title, *rest in standing(project).values()}
    assert after == {title: rest[1:] for title, *rest in before.values()}
    for _ in range(3):
        project.run("undo")
    assert project.files() == original


def test_renumbering_skips_cited_ids_and_rewrites_no_order(project):
    project.write(lesson("P1", "Mulch") + lesson("P1", "Stake") + lesson("P2", "Net"))
    order = project.order("T0001", body="As P1 and P3 say.").read_bytes()
    project.run("renumber", "P1#2")
    assert {ref: entry["title"] for ref, entry in project.entries().items()} == {
        "P1": "Mulch",
        "P4": "Stake",
        "P2": "Net",
    }
    assert project.entry("P4")["text"].endswith(f"{TODAY} renumbered from P1#2")
    assert (project.folder / "T0001-work.md").read_bytes() == order


def test_what_was_reviewed_stays_reviewed_when_its_twin_is_renumbered_or_archived(project):
    project.write(lesson("P1", "Mulch") + lesson("P1", "Stake") + lesson("P2", "Net") + lesson("P2", "Lime"))
    project.run("skip", "P1#2", "P2#2")
    project.run("renumber", "P1#1")
    project.run("reject", "P2#1")
    project.run("archive", "--yes")
    assert [(card["title"], card["why"]) for card in project.json("review")["queue"]] == [("Mulch", "unreviewed")]


def test_an_id_that_is_not_in_the_text_cannot_be_changed(orchard):
    assert orchard.refusal("renumber", "GP-TREE-001") == "id-in-file-name"


def test_a_dismissed_warning_returns_when_its_entry_changes(project):
    project.write("## Tactical\n\n" + lesson("P1", "Mulch", Example=None) + lesson("P2", "Stake", Example=None))
    project.orders(1)
    before = project.files()
    project.run("dismiss", "incomplete", "p1")
    assert (findings(project), findings(project, "--all")) == ({"incomplete": ["P2"]}, {"incomplete": ["P1", "P2"]})
    assert project.files() == before
    project.run("confirm", "P1")
    assert findings(project) == {"incomplete": ["P2"]}
    project.write(project.text.replace("Planning: Mulch", "In autumn"))
    assert findings(project) == {"incomplete": ["P1", "P2"]}
    project.run("dismiss", "incomplete")
    assert findings(project) == {}
    project.run("undo")
    assert findings(project) == {"incomplete": ["P1", "P2"]}


def test_an_error_cannot_be_dismissed(project):
    project.write(lesson("P1") + lesson("P1"))
    assert project.refusal("dismiss", "duplicate-id") == "dismiss-error"
    assert project.refusal("dismiss", "stale") == "no-such-warning"


@pytest.mark.parametrize(("given", "error"), [("P1", "id-taken"), ("GP9", "bad-entry-id"), ("x", "bad-entry-id")])
def test_an_id_given_to_observe_must_be_free_and_a_projects(project, given, error):
    project.write(lesson("P1"))
    code = 1 if error == "id-taken" else 2
    assert project.refusal("observe", "Oil the shears", "--order", "T0001", "--id", given, code=code) == error


def test_the_first_remedy_of_every_finding_clears_it(project):
    project.write(
        "## Tactical\n\n"
        + lesson("P1", "Mulch the roots")
        + lesson("P1", "Stake young trees")
        + lesson("P2", "Net the cherries")
        + lesson("P3", "Net the cherries")
        + lesson("P4", "Lime acid soil", Example=None, orders="T0009")
        + lesson("P5", "Oil the shears", status="🟢", Note="This no longer applies")
        + lesson("P6", "Sweep the shed", candidate="global")
        + "## Scribbles\n\nNothing.\n"
    )
    project.order("T0001", body="Follow lesson P8: water at dawn.")
    project.run("promote", "P5", "--to", "rules", "--yes")
    workspace, met = project.workspace(), set()
    for _ in range(20):
        found = workspace.analysis(workspace.snapshot()).open_findings(workspace.reviewed_texts())
        if not found:
            break
        met.add(found[0].code)
        option = remedies(found[0])[0]
        while isinstance(
            step := workspace.propose(option.request or option.from_text(option.initial or "So")), Inquiry
        ):
            option = step.options[-1 if step.reason.code == "has-copies" else 0]
        workspace.commit(step, approved=True)
    assert findings(project) == {}
    assert met >= {"duplicate-id", "near-duplicate", "missing-entry", "missing-order", "incomplete", "stale"}
    assert met >= {"orphaned-copy", "waiting-candidate", "unrecognised"}
    written = project.entry("P8")
    assert ("water at dawn" in written["title"], written["recurrences"]) == (True, 0)

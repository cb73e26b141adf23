"""The files under `data/format-2` were written by that format's release. Never regenerate them."""

import shutil

import pytest
from support import DATA

from ct_tui.disk.locations import folder_key

STORED = DATA / "format-2"
OPERATIONS = 23


@pytest.fixture
def stored(project):
    shutil.copytree(STORED / "after" / "project", project.folder, dirs_exist_ok=True)
    shutil.copytree(STORED / "after" / "global", project.global_dir)
    workspace = project.workspace()
    places = {path: workspace.writer.undo_log.folder / path.name for path in (STORED / "journal").iterdir()}
    places |= {STORED / f"reviewed-{layer}.json": path for layer, path in workspace.reviewed.paths.items()}
    places[STORED / "sprints" / "00000001.json"] = (
        workspace.state / "sprints" / folder_key(project.folder) / "00000001.json"
    )
    for source, place in places.items():
        text = source.read_text("utf-8").replace("FOLDER", project.folder.as_posix())
        project.write(text.replace("GLOBAL", project.global_dir.as_posix()), place)
    return project


@pytest.mark.parametrize(
    "refs",
    [("P1", "P2", "P3", "P6", "GP001", "GP003"), ("L001", "L002", "L003", "L006", "GP002", "GP004")],
    ids=["English", "Chinese"],
)
def test_its_review_lines_read_as_they_were_meant(stored, refs):
    disputed, superseded, withdrawn, renumbered, left, copy = map(stored.workspace().snapshot().resolve, refs)
    record = stored.entry(disputed.ref)
    assert (record["record"], record["disputed"]) == ({"again": [], "helped": ["T0002"], "failed": ["T0003"]}, True)
    assert [(line.event, line.subject) for line in disputed.reviews[2:]] == [
        ("supersedes", superseded.id),
        ("distinct", withdrawn.id),
    ]
    assert (stored.entry(superseded.ref)["superseded_by"], superseded.is_archived) == (disputed.id, True)
    assert (withdrawn.state, withdrawn.tier, withdrawn.reviews[-1].event) == ("withdrawn", "tentative", "withdrawn")
    assert renumbered.reviews_of("renumbered")[0].subject.endswith("4#2")
    assert (left.source_projects, left.reviews[0][1:3]) == (("vineyard",), ("project-left", "orchard"))
    assert (copy.state, copy.reviews[-1].event) == ("deprecated", "origin-retired")


def test_what_it_remembered_still_holds(stored):
    assert stored.json("review", "--since", "last")["queue"] == []
    queue = {card["ref"]: card["why"] for card in stored.json("review")["queue"]}
    assert queue.pop("L004") == "applied" and set(queue) == {"P1", "L001", "GP001", "P6", "L006"}
    unsupported = next(each for each in stored.json("check")["findings"] if each["code"] == "tier-unsupported")
    assert "L004" not in unsupported["refs"]
    stored.run("promote", "L004", "--yes")
    assert stored.entry("GP-AB-002")["title"] == "套袋"
    stored.run("restore", "P2")
    assert "`: L002\n" in stored.text


def test_its_journal_undoes_to_the_first_bytes(stored):
    for _ in range(OPERATIONS):
        stored.run("undo")
    assert stored.files() == {
        stored.learnings: (STORED / "before/project/_learnings.md").read_bytes(),
        stored.global_dir / "learnings/patterns.md": (STORED / "before/global/learnings/patterns.md").read_bytes(),
    }

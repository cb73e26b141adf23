import pytest
from support import SAVED_AS, corpus, lesson

from ct_tui.cli import output

GLOBAL = ("--to", "global", "--yes")


def test_the_whole_entry_arrives_under_a_fresh_id_and_the_original_is_marked(orchard):
    orchard.write_global(lesson("GP004", "Sharpen in autumn") + "GP005 is promised elsewhere.\n")
    orchard.run("promote", "P1", *GLOBAL)
    copy, original = orchard.entry("GP006"), orchard.entry("P1")
    assert "T0001 剪掉了 `row-3` 的一半\n\n  第二段：隔年產量少了三成。" in copy["text"]
    assert "orchard / P1" in copy["text"]
    assert not any(word in copy["text"] for word in ("同專案", "candidate"))
    assert (copy["layer"], copy["tier"], copy["recurrences"]) == ("global", "tentative", 1)
    assert (original["sharing"], original["global_id"], original["state"]) == ("promoted", "GP006", "active")
    assert orchard.refusal("promote", "P1", *GLOBAL) == "already-global"


def test_each_kind_gets_its_own_prefix_and_episodes_none(orchard):
    orchard.run("promote", "P2", "P3", "A1", "SEQ1", "L006", *GLOBAL)
    assert set(orchard.entries("layer:global")) == {"GP001", "GP002", "GA001", "GSEQ001", "GP003"}
    assert orchard.refusal("promote", "E1", *GLOBAL) == "only-episode"


def test_a_destination_without_a_final_newline_keeps_its_last_entry_and_line_ending(project):
    project.write(corpus("journal"))
    before = SAVED_AS["crlf"](lesson("GP001", "Sharpen in autumn")).rstrip()
    path = project.write_global(before)
    project.run("promote", "L001", *GLOBAL)
    assert project.entry("GP001")["text"] == before
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    project.run("undo")
    assert path.read_bytes() == before.encode()


def test_repeating_a_promotion_whose_mark_was_lost_adds_no_second_copy(orchard):
    unmarked = orchard.text
    orchard.run("promote", "P2", *GLOBAL)
    orchard.write(unmarked)
    orchard.run("promote", "P2", *GLOBAL)
    assert list(orchard.entries("layer:global")) == ["GP001"]
    assert orchard.entry("P2")["global_id"] == "GP001"


def test_a_similar_global_entry_is_offered_and_reaches_reliable_with_a_second_project(project):
    project.write(lesson("P1", "Prune apple trees in late winter"))
    project.write_global(lesson("GP001", "Prune the apple trees late in winter", "🟡", Source_projects="vineyard"))
    assert project.json("promote", "P1", "--to", "global", "--dry-run")["similar"] == "GP001"
    project.run("promote", "P1", "--into", "GP001", "--yes")
    assert {ref: entry["tier"] for ref, entry in project.entries("layer:global").items()} == {"GP001": "reliable"}
    assert project.entry("P1")["global_id"] == "GP001"


def test_a_no_to_creating_the_global_folder_marks_a_candidate(orchard, monkeypatch):
    monkeypatch.setattr(output, "can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: "n")
    orchard.run("promote", "P2", "--to", "global")
    assert not orchard.global_dir.exists()
    assert orchard.entry("P2")["sharing"] == "candidate"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("place", [1, 2])
def test_the_copy_leaves_no_hole_where_the_lines_about_the_original_were(project, gap, place):
    kept = ["**Trigger**: Frost", "**Action**: Mulch"]
    dropped = ["**Review**: 2026-01-02 confirmed", "**Playbook**: none", "**candidate**: global"]
    project.write("## L001 — Cover the roots\n\n" + gap.join(kept[:place] + dropped + kept[place:]) + "\n")
    project.run("promote", "L001", *GLOBAL)
    assert f"\n\n{gap.join(kept)}{gap}**Source projects**" in project.entry("GP001")["text"]


def test_a_candidate_can_be_declined_and_nothing_else_changes(project):
    project.write(lesson("P1", candidate="global") + lesson("P2", status="🔵 (candidate: global)") + lesson("P3"))
    project.write(
        "# Playbook: Net\n\n> 置信度：🟡\n> 範圍：project（candidate: global）\n\n## 步驟\nNet.\n",
        "_playbooks/GP-AB-001-net.md",
    )
    before = project.entries()
    project.run("keep", "P1", "P2", "GP-AB-001")
    changed = {
        ref: {key for key in entry if entry[key] != before[ref][key]} - {"line", "tokens"}
        for ref, entry in project.entries().items()
    }
    assert changed == {"P1": {"sharing"}, "P2": {"sharing"}, "P3": set(), "GP-AB-001": {"sharing"}}
    assert project.entry("P1")["sharing"] == "project" and len(project.json("review")["queue"]) == 3
    assert project.text.count(" kept in this project") + project.text.count(" 留在本專案") == 2
    assert project.refusal("keep", "P3") == "not-a-candidate"

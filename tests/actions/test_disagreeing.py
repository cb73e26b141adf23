"""Lessons that replace, refute or merely resemble each other."""

import pytest
from support import TODAY, lesson

from ct_tui.workspace.decisions import Compare

OLD = lesson("P1", status="🟡", day="2026-03-02")


def as_verdict(project):
    return {each["ref"] for each in project.json("evolve")["proposals"] if each["code"] == "supersede"}


def duplicates(project):
    return [each["refs"] for each in project.json("check")["findings"] if each["code"] == "near-duplicate"]


def queued(project):
    return [card["ref"] for card in project.json("review")["queue"]]


@pytest.mark.parametrize(
    ("words", "replaced"),
    [
        ("This replaces P1.", {"P1"}),
        ("Supersedes **P1**", {"P1"}),
        ("P1 is replaced by this", {"P1"}),
        ("本條取代 P1", {"P1"}),
        ("不要等發芽（取代 P1）", {"P1"}),
        ("推翻了 `P1`", {"P1"}),
        ("P1 已被本條推翻", {"P1"}),
        ("P1 的做法已被本條取代", {"P1"}),
        ("P1 已不適用，由本條取代", {"P1"}),
        ("P1 的結論已於 2026-04-18 被 P2 推翻", {"P1"}),
        ("取代 P1 的暫時解法", {"P1"}),
        ("取代之前的 P1", {"P1"}),
        ("取代舊規則 P1（冬末修剪）", {"P1"}),
        ("非同步寫法取代 P1", {"P1"}),
        ("This replaces lesson P1.", {"P1"}),
        ("P1 has since been replaced by P2", {"P1"}),
        ("**取代**：P1", {"P1"}),
        ("**被取代**：P1", {"P2"}),
        ("此做法後來被 P1 取代", {"P2"}),
        ("Superseded by P1", {"P2"}),
        ("P9 的結論已被 P1 推翻", set()),
        ("舊的手工修剪已被 P1 取代", set()),
        ("The ladder was replaced by P1", set()),
        ("別用本條取代 P1", set()),
        ("難以取代 P1", set()),
        ("本條取代 P1 的部分內容", set()),
        ("本條取代 P1 嗎", set()),
        ("已被 P1 取代", {"P2"}),
        ("P1 取代本條", {"P2"}),
        ("This does not replace P1", set()),
        ("It never supersedes P1", set()),
        ("Not replaced by P1", set()),
        ("本條不取代 P1", set()),
        ("補充而非取代 P1", set()),
        ("尚未被 P1 取代", set()),
        ("部分取代 P1", set()),
        ("這會取代 P1 嗎？", set()),
        ("This replaces P10", set()),
        ("以 P1 的做法取代手工修剪", set()),
        ("The opposite of P1", set()),
    ],
)
def test_only_an_entrys_own_statement_proposes_a_replacement(project, words, replaced):
    project.write(OLD + lesson("P2", status="🟡", day="2026-04-02", Note=words))
    assert as_verdict(project) == replaced
    assert duplicates(project) == ([] if replaced else [["P1", "P2"]])
    matched = {match["ref"] for match in project.json("match", "Prune in late winter")["matches"]}
    assert matched == {"P1", "P2"} - replaced


def test_superseding_moves_no_evidence_and_restoring_takes_the_note_back(project):
    newer = lesson("P2", "Prune after the harvest", orders="T0002")
    project.write(OLD + newer)
    project.run("supersede", "P1", "--by", "P2")
    old, new = project.entry("P1"), project.entry("P2")
    assert (old["state"], old["tier"], old["superseded_by"]) == ("deprecated", "tentative", "P2")
    assert new["text"] == f"{newer.strip()[:-1]}🟡\n- **Review**: {TODAY} supersedes P1 (🔵 → 🟡)"
    assert queued(project) == ["P2"]

    project.run("restore", "P1")
    assert (project.entry("P1")["superseded_by"], project.entry("P2")["text"]) == (None, newer.strip())


def test_a_projects_entry_cannot_supersede_a_global_one(project):
    project.write(OLD)
    project.write_global(lesson("GP001"))
    assert project.refusal("supersede", "GP001", "--by", "P1") == "supersede-layers"
    assert project.refusal("supersede", "P1", "--by", "P1") == "same-entry"


def test_distinct_is_one_line_that_settles_the_pair_and_judges_neither(project):
    project.write(OLD + lesson("P2", Note="This replaces P1") + lesson("P3"))
    project.run("distinct", "P1", "P2")
    assert as_verdict(project) == set()
    project.run("distinct", "P3", "P1")
    assert duplicates(project) == [["P2", "P3"]]
    assert project.json("distinct", "P2", "P1")["files"] == []
    assert sorted(queued(project)) == ["P1", "P2", "P3"]


def test_only_a_verdict_takes_an_entry_out_of_the_queue(project):
    project.write("".join(lesson(f"P{n}", title, status=None) for n, title in enumerate(["Mulch", "Net", "Thin"], 1)))
    project.run("merge", "P2", "--into", "P1")
    project.run("sleep", "P3")
    project.run("restore", "P3")
    assert sorted(queued(project)) == ["P1", "P3"]


def test_being_merged_into_keeps_a_skip_and_hides_no_unread_change(project):
    project.write("".join(lesson(f"P{n}", title) for n, title in enumerate(["Mulch", "Net", "Thin", "Graft"], 1)))
    project.run("skip", "P1")
    project.run("confirm", "P2")
    project.write(project.text.replace("Seen once: Net", "Seen twice"))
    project.run("merge", "P3", "--into", "P1")
    project.run("merge", "P4", "--into", "P2")
    assert [(card["ref"], card["why"]) for card in project.json("review")["queue"]] == [("P2", "changed")]


def test_restoring_merged_entries_takes_their_leads_back(project):
    project.write(OLD + lesson("P2", orders="T0007") + lesson("P3", orders="T0008"))
    for ref in ("P2", "P3"):
        project.run("merge", ref, "--into", "P1")
    assert "T0007" in project.entry("P1")["text"]
    project.run("restore", "P2", "P3")
    assert project.entry("P1")["text"] == OLD.strip()


def test_a_correction_that_resembles_a_lesson_is_recorded_and_put_beside_it(project):
    project.write("## Tactical\n\n" + OLD + lesson("P2", "Net the cherries", day="2026-03-05") + "## Episodic\n")
    done = project.json("observe", "Prune in late winter", "--order", "T0002", "--correction", "Never prune in winter")
    correction = project.entry("A1")
    assert (done["similar"], project.entry("P1")["count"]) == ("P1", 1)
    assert (correction["tier"], correction["zone"]) == ("tentative", "tactical")
    assert queued(project) == ["A1", "P1", "P2"]

    workspace = project.workspace()
    entries = workspace.snapshot().by_ref
    assert [(c.other.ref, c.why) for c in workspace.analysis(workspace.snapshot()).comparisons(entries["A1"])] == [
        ("P1", "corrects")
    ]
    question = workspace.propose(Compare(entries["A1"], entries["P1"]))
    answers = [workspace.propose(option.request).plan.outcomes[0] for option in question.options[:3]]
    assert [(answer.code, answer.values.get("ref")) for answer in answers] == [
        ("merged", ["A1"]),
        ("superseded", "P1"),
        ("distinct", None),
    ]


def test_a_chinese_correction_has_cts_fields_and_goes_to_the_anti_pattern_section(project):
    project.write("## 決策模式\n\n### P1: 冬末修剪\n- **狀態**：🟡\n\n## 反模式\n\n## Episodic\n")
    project.run("observe", "下雨天噴藥", "--order", "T0002", "--correction", "等葉面乾了再噴")
    assert (
        "## 反模式\n\n### A1: 下雨天噴藥\n- **描述**：下雨天噴藥\n- **正確做法**：等葉面乾了再噴\n- **來源**："
        in project.text
    )


def test_our_lines_follow_an_entry_that_is_renumbered(project):
    project.write(OLD + lesson("P1", "Net") + lesson("P2", "Thin") + lesson("P3", "Lime", orders="T0007"))
    project.run("supersede", "P2", "--by", "P1#2")
    project.run("merge", "P3", "--into", "P1#2")
    project.run("renumber", "P1#2")
    assert project.entry("P2")["superseded_by"] == "P4"
    project.run("restore", "P3")
    assert "T0007" not in project.entry("P4")["text"]

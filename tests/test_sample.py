"""The sample lets a newcomer see everything, and each gate both pass and refuse."""

import pytest

from ct_tui import main


def test_it_has_every_tier_state_zone_layer_and_kind(sample):
    status = sample.json("status")
    assert status["notices"] == []
    assert all(all(status["counts"][name].values()) for name in ("tier", "state", "layer", "kind"))
    assert {entry["zone"] for entry in sample.entries().values()} == {"strategic", "tactical", "episodic", None}


@pytest.mark.parametrize(
    ("passes", "refuses", "options"),
    [
        ("P3", "P4", []),
        ("P2", "P4", ["--to", "playbook"]),
        ("GP-SAIL-001", "GP-SAIL-002", []),
        ("P15", "P1", ["--to", "global"]),
        ("P7", "P12", ["--to", "rules"]),
        ("timetable-audit", "notice-translation-check", []),
    ],
)
def test_each_gate_passes_and_refuses(sample, passes, refuses, options):
    before = sample.files()
    sample.run("promote", refuses, *options, "--yes", code=1)
    sample.run("promote", passes, *options, "--yes")
    assert sample.files() != before


def test_the_demo_works_on_a_copy_and_leaves_nothing_behind(tmp_path, scratch_home, capsys):
    for _ in range(2):
        assert main(["demo", "promote", "P15", "--to", "global", "--yes"]) == 0
        assert "(P15) to global" in capsys.readouterr().out
    assert sorted(tmp_path.rglob("*")) == [scratch_home, scratch_home / ".claude"]


def test_it_shows_passages_from_a_report_and_two_orders_about_one_incident(sample):
    evidence = {each["id"]: each for each in sample.json("show", "P19")["evidence"]}
    assert any("wiped the evidence" in passage["text"] for passage in evidence["T0018"]["passages"])
    assert evidence["T0018"]["incident"] == evidence["T0014"]["incident"] == "BUG-002"


def test_it_has_a_track_record_a_dispute_and_a_replacement(sample):
    assert sample.entry("P1")["record"]["helped"] == ["T0012", "T0023"]
    assert [ref for ref, entry in sample.entries().items() if entry["disputed"]] == ["P8"]
    assert ("supersede", "P11") in proposals(sample)


def test_it_has_a_lesson_with_front_matter(sample):
    assert sample.entry("TG003")["text"].startswith("---\nid: TG003\n")


def test_a_second_project_has_learned_one_of_its_lessons(sample):
    assert ("share", "P18") in proposals(sample)


def proposals(sample):
    return [(proposal["code"], proposal["ref"]) for proposal in sample.json("evolve")["proposals"]]


def test_check_and_loads_agree_on_the_lessons_that_the_tower_loads(sample):
    at_start = sum(cost["tokens"] for cost in sample.json("check")["costs"] if cost["at_start"])
    tower = next(agent for agent in sample.json("loads")["agents"] if agent["agent"] == "tower")
    assert at_start == sum(file["tokens"] for file in tower["files"] if not file["path"].endswith("_local-rules.md"))

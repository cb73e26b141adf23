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
        assert "P15 → global" in capsys.readouterr().out
    assert sorted(tmp_path.rglob("*")) == [scratch_home, scratch_home / ".claude"]

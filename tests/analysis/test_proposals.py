from datetime import date, timedelta

import pytest
from support import lesson


def proposals(project):
    return [(each["code"], each["ref"], each["automatic"]) for each in project.json("evolve")["proposals"]]


def signs(project):
    return [(sign["code"], sign["refs"]) for sign in project.json("question")["signs"]]


def test_apply_does_only_the_automatic_ones_as_one_undo_step(sample):
    before, proposed = sample.files(), proposals(sample)
    assert [(code, ref) for code, ref, automatic in proposed if automatic] == [
        ("validate", "P3"),
        ("demote", "scanner-log-triage"),
        ("sleep", "GP004"),
    ]
    assert {code for code, _, automatic in proposed if not automatic} == {
        "publish",
        "share",
        "supersede",
        "verify",
        "wake",
        "playbook",
        "skill",
        "global",
        "distill",
    }
    sample.run("evolve", "--apply")
    assert set(proposals(sample)) == {each for each in proposed if not each[2]} | {
        ("playbook", "P3", False),
        ("publish", "P3", False),
    }
    sample.run("undo")
    assert sample.files() == before


@pytest.mark.parametrize(("days", "due"), [(89, False), (90, True)])
def test_an_episode_is_overdue_after_a_quarter(project, days, due):
    project.write(lesson("E1", day=date.today() - timedelta(days)))
    assert proposals(project) == [("distill", "E1", False)] * due


@pytest.mark.parametrize(("second", "due"), [("T0001", False), ("T0002", True)])
def test_episodes_and_observations_recur_only_in_two_orders(project, second, due):
    rows = f"| T0001 | Wasps nest in the cider press |\n| {second} | A wasp nest in the cider press again |\n"
    project.write(
        lesson("E1", "The ladder sank in mud", day=date.today())
        + lesson("E2", "A ladder sank into the mud", orders=second, day=date.today())
        + f"## 觀察紀錄\n| Order | Seen |\n|---|---|\n{rows}"
    )
    assert proposals(project) == [("distill", "E1", False), ("distill", "T0001", False)] * due


def test_uncited_orders_and_calibration_come_from_finished_orders(project):
    project.write(lesson("P1"))
    for number, status, end in ((1, "DONE", "10:20"), (2, "FAILED", "11:00"), (3, "IN_PROGRESS", "18:00")):
        times = f"started_at: 2026-04-18 10:00\ncompleted_at: 2026-04-18 {end}"
        project.write(f"---\nstatus: {status}\nsizing: small\nestimate: 20 min\n{times}\n---\n", f"T000{number}-a.md")
    evolved = project.json("evolve")
    assert [order["id"] for order in evolved["uncited"]] == ["T0002"]
    assert evolved["calibration"] == [{"sizing": "small", "orders": 2, "median_minutes": 40, "median_ratio": 2}]


def test_each_sign_shows_until_a_question_covers_it(sample):
    sample.run("evolve", "--apply")
    assert signs(sample) == [
        ("overridden", ["P5"]),
        ("trusted-rejected", ["P9"]),
        ("failed-backtest", ["notice-translation-check"]),
        ("demoted", ["scanner-log-triage"]),
        ("relearned", ["P16", "P17"]),
        ("anti-patterns", ["A1", "A2", "A3"]),
    ]
    sample.run("question", "add", "Why poll?", "--link", "P9")
    assert "trusted-rejected" not in dict(signs(sample))


def test_an_entry_and_its_global_copy_are_no_sign(project):
    project.write(lesson("A1"))
    project.run("promote", "A1", "--to", "global", "--yes")
    assert signs(project) == []

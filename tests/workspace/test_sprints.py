import pytest
from support import corpus, lesson


@pytest.fixture
def finished(project):
    project.write(lesson("P1", "Mulch", status="🟡") + lesson("P2", "Stake") + lesson("P3", "Net", status="🟢"))
    project.write_global(lesson("GP001", "Oil the shears"))
    project.orders(3)
    project.run("review", "--finish")
    return project


def since_last(project):
    return {card["ref"]: card["change"] for card in project.json("review", "--since", "last")["queue"]}


def test_a_sprint_holds_what_changed_since_the_last_review_whatever_its_date(finished):
    assert since_last(finished) == {}
    finished.write(finished.text.replace("Seen once: Stake", "Seen in May") + lesson("P4", "Lime", day="2020-01-01"))
    finished.write_global(lesson("GP001", "Oil the shears") + lesson("GP002", "Sweep", day="2020-01-01"))
    assert since_last(finished) == {"P2": "changed", "P4": "new", "GP002": "new"}
    assert "P1" in {card["ref"] for card in finished.json("review")["queue"]}


def test_finishing_writes_none_of_cts_files_and_can_be_undone(finished):
    finished.append(lesson("P4", "Lime"))
    before = finished.files()
    finished.run("review", "--finish", "--dry-run")
    assert since_last(finished) == {"P4": "new"}
    assert "Lime (P4)" in finished.run("review", "--finish").out
    assert (since_last(finished), finished.files()) == ({}, before)
    finished.run("undo")
    assert since_last(finished) == {"P4": "new"}


def test_before_any_review_was_finished_everything_is_new_and_it_says_so(project):
    project.write(lesson("P1"))
    assert "--finish" in project.run("review", "--since", "last").err
    assert since_last(project) == {"P1": "new"}


def test_a_damaged_record_is_named_and_finishing_again_mends_it(finished, tmp_path):
    record = next(tmp_path.glob("state/sprints/*/*.json"))
    record.write_text("{")
    assert record.name in finished.run("review", "--since", "last", code=3).err
    finished.run("review", "--finish")
    assert since_last(finished) == {}


def test_a_review_is_not_finished_while_a_file_cannot_be_read(project):
    project.write(corpus("template").encode("utf-16"))
    assert project.refusal("review", "--finish", code=3) == "not-utf8"


def test_the_report_tells_what_was_decided_why_and_to_what_effect(finished):
    finished.order(
        "T0002", body="## 回報區\n\nWhen skipped, trouble follows: the mulch was left off and the roots froze."
    )
    finished.write(finished.text.replace("- **Action**: Mulch", "- **Action**: Mulch the roots before they freeze"))
    finished.run("verify", "P1", "--order", "T0002", "--as", "helped")
    finished.run("reject", "P2", "--reason", "wind is no trouble here")
    finished.run("verify", "P3", "--order", "T0003", "--as", "failed")
    text = finished.run("report", "--since", "last", "--full").out
    for expected in (
        "### It now applies these by itself\n\nThrough ct-tui, with no record of who ran it:\n\n- 🟢 Mulch (P1)\n",
        "- 🟡 Net (P3)\n  - Evidence: T0001, T0003 (failed)\n",
        "  - Rule: Mulch the roots before they freeze\n  - Evidence: T0001, T0002 (helped)\n  - T0002: “When skipped",
        "wind is no trouble here",
        "before this sprint, and loads",
    ):
        assert expected in text
    report = finished.json("report", "--since", "last")
    assert report["tower"] == [
        {"ref": "P1", "before": "suggest", "after": "apply"},
        {"ref": "P3", "before": "apply", "after": "suggest"},
    ]
    assert report["tokens"] == finished.json("check")["tokens"]


def test_a_renumbered_entry_or_a_moved_twin_is_still_compared_with_itself(project):
    project.write(lesson("P1", "Mulch", "❌") + lesson("P1", "Stake") + lesson("P2", "Net"))
    for command in (["confirm", "P2"], ["review", "--finish"], ["archive"], ["renumber", "P2"]):
        project.run(*command, "--yes")
    report = project.json("report", "--since", "last")
    assert [report[part] for part in ("new", "confirmed", "retired", "tower")] == [[], [], [], []]
    assert "P1#1" not in since_last(project)


def test_tidying_up_after_a_review_puts_nothing_in_the_next_sprint(finished):
    finished.run("distinct", "P1", "P2")
    finished.run("renumber", "P2")
    assert since_last(finished) == {}

import subprocess

import pytest
from support import lesson

from ct_tui.analysis.report import PARTS


def queue(project, *options):
    return [(card["ref"], card["change"]) for card in project.json("review", *options)["queue"]]


def git(project, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=project.root, check=True, capture_output=True)


@pytest.fixture
def committed(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake"))
    for arguments in (["init"], ["add", "."], ["commit", "-m", "start"]):
        git(project, *arguments)
    return project


def test_the_queue_puts_the_most_useful_first(project):
    project.write(
        lesson("P1", "Thin", day="2026-01-01")
        + lesson("P2", "Graft", status=None, day="2026-02-01")
        + lesson("P3", "Water", status="🟡")
        + lesson("P4", "Net", count=2, orders="T0001, T0002")
        + lesson("P5", "Mulch")
        + lesson("P6", status="🟢")
        + lesson("P7", status="❌")
        + lesson("E1")
    )
    project.run("confirm", "P5")
    project.write(project.text.replace("Seen once: Mulch", "Seen in May"))
    cards = project.json("review")["queue"]
    assert [(card["ref"], card["why"]) for card in cards] == [
        ("P5", "changed"),
        ("P4", "ready"),
        ("P6", "applied"),
        ("P3", "unconfirmed"),
        ("P2", "unreviewed"),
        ("P1", "unreviewed"),
    ]
    assert "+- **Example**: Seen in May" in cards[0]["diff"]
    assert "Never reviewed" in project.run("review").out


def test_a_decided_entry_stays_out_without_our_state_folder_and_after_a_change_of_line_endings(project, monkeypatch):
    project.write(lesson("P1"))
    project.run("confirm", "P1")
    project.write(project.text.replace("\n", "\r\n"))
    assert queue(project) == []
    monkeypatch.setenv("CT_TUI_STATE_DIR", str(project.root / "elsewhere"))
    assert queue(project) == []


def test_a_skip_writes_nothing_and_lasts_until_the_evidence_changes(project):
    project.write(lesson("P1"))
    before = project.files()
    project.run("skip", "P1")
    assert (project.files(), queue(project)) == (before, [])
    project.order("T0009", body="We applied P1.")
    assert queue(project) == [("P1", None)]


def test_since_a_revision_includes_uncommitted_edits_and_ignores_a_new_rule(committed):
    committed.write(lesson("P1", "Mulch") + "---\n" + lesson("P2", "Stake well") + lesson("P3", day="2026-09-09"))
    assert queue(committed, "--since", "HEAD") == [("P2", "changed"), ("P3", "new")]
    committed.run("confirm", "P2", "P1")
    assert queue(committed, "--since", "HEAD") == [("P3", "new")]


def test_since_a_date_works_without_git(project, monkeypatch):
    project.write(lesson("P1", day="2026-04-16") + lesson("P2", day="2026-04-17"))
    monkeypatch.setenv("PATH", "")
    assert queue(project, "--since", "2026/4/17") == [("P2", "new")]
    assert project.refusal("review", "--since", "HEAD", code=2) == "revision-needs-git"


@pytest.mark.parametrize("since", ["nowhere", "--output=written", "2026-02-30"])
def test_an_unknown_start_is_named(committed, since):
    assert since in committed.run("review", "--since", since, code=2).err


def test_the_report_sorts_a_sprint(committed):
    committed.append(lesson("P3", count=2, orders="T0001, T0002") + lesson("P4") + lesson("P5"))
    committed.run("skip", "P5")
    committed.run("confirm", "P1", "P3")
    committed.run("reject", "P2", "--reason", "wrong")
    report = committed.json("report", "--since", "HEAD")
    assert {part: [entry["ref"] for entry in report[part]] for part in PARTS} == {
        "new": ["P3", "P4", "P5"],
        "confirmed": ["P1", "P3"],
        "promoted": ["P3"],
        "disputed": [],
        "retired": ["P2"],
        "skipped": ["P5"],
        "returned": [],
        "waiting": ["P4"],
    }
    assert "- ❌ Stake (P2) — wrong\n" in committed.run("report", "--since", "HEAD").out


def test_the_report_never_cuts_inside_code(project):
    project.write(lesson("P1"))
    project.run("reject", "P1", "--reason", "word " * 54 + "`a long piece of code`")
    assert "word word …\n" in project.run("report").out


def test_a_disputed_entry_comes_before_one_with_new_evidence(project):
    project.write(lesson("P1", "Thin", day="2026-01-01") + lesson("P2", "Graft", day="2026-02-01"))
    project.orders(2)
    project.run("verify", "P1", "--order", "T0002", "--as", "failed")
    project.run("skip", "P2")
    project.order("T0003", body="P2 saved the graft")
    assert [(card["ref"], card["why"]) for card in project.json("review")["queue"]] == [
        ("P1", "disputed"),
        ("P2", "evidence"),
    ]


def test_what_loads_at_every_start_comes_first_then_what_looks_alike_then_the_newest(project):
    alike = "**Action:** Oil the hinges of the cold frame with linseed before the first frost of autumn.\n\n"
    files = {
        ".jules/bolt.md": f"## 2026-01-01 - Oil the hinges\n{alike}## 2026-01-02 - Oil the hinges again\n{alike}"
        "## 2026-02-01 - Sharpen spades\n**Action:** File each edge.\n\n"
        "## 2026-03-01 - Label seeds\n**Action:** Write the year on every packet.\n",
        ".claude/agent-memory/scout/MEMORY.md": "- [Gloves](gloves.md) — for nettles\n",
        ".claude/agent-memory/scout/gloves.md": "---\nname: Gloves\ntype: feedback\n---\nWear gloves near nettles.\n",
    }
    for name, text in files.items():
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / name).write_text(text, "utf-8")
    expected = ["Wear gloves near nettles", "Oil the hinges again", "Oil the hinges", "Label seeds", "Sharpen spades"]
    for option in ("--all-stores", "--all-projects"):
        assert [card["title"] for card in project.json("review", option)["queue"]] == expected

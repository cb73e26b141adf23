import pytest
from support import TODAY, corpus, lesson

FOUR = [
    "--trigger",
    "Hail is due",
    "--pattern",
    "If uncovered, fruit scars",
    "--action",
    "Close nets",
    "--example",
    "May",
]
ORDER = ["--order", "T0001"]


def recorded(project, *arguments):
    (entry,) = project.json("observe", *arguments, *ORDER)["entries"]
    return entry


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ("E1", "episode", None, "episodic")),
        (FOUR, ("E1", "episode", None, "episodic")),
        ([*FOUR[:6], "--checked"], ("E1", "episode", None, "episodic")),
        ([*FOUR, "--checked"], ("P1", "pattern", "observed", "tactical")),
        ([*FOUR, "--checked", "--zone", "strategic"], ("P1", "pattern", "observed", "strategic")),
        (["--correction", "Close nets first"], ("A1", "anti-pattern", "tentative", "tactical")),
        ([*FOUR, "--checked", "--correction", "Sooner."], ("A1", "anti-pattern", "tentative", "tactical")),
    ],
)
def test_a_sighting_lands_in_the_right_zone_of_a_new_file(project, options, expected):
    entry = recorded(project, "Hail scarred the pears", *options)
    assert (entry["id"], entry["kind"], entry["tier"], entry["zone"]) == expected
    assert all(zone in project.text for zone in ("Strategic", "Tactical", "Episodic"))


def test_a_new_id_skips_those_that_any_file_mentions(project):
    project.write(corpus("journal"))
    project.order("T0001", body="Write up L009-L011 later.")
    entry = recorded(project, "Hail scarred the pears", *FOUR, "--checked")
    assert entry["id"] == "L012"
    assert project.text.startswith(f"{corpus('journal')}\n## L012 - {TODAY} — Hail scarred the pears\n\n**")


@pytest.mark.parametrize("text", ["a\n\n## Tactical\n### P9: b", "<!-- a", "```\n- **Status**: ⭐", "**a | b** ---"])
def test_typed_text_makes_no_structure(orchard, text):
    before = orchard.entries()
    fields = [part for name in ("trigger", "pattern", "action", "example") for part in (f"--{name}", text)]
    orchard.run("observe", *ORDER, *fields, "--checked", "--yes", "--", text)
    orchard.run("question", "add", "--assumption", text, "--", text)
    listing = orchard.json("list")
    new = [(e["kind"], e["tier"], e["title"]) for e in listing["entries"] if e["ref"] not in before]
    assert new == [("pattern", "observed", " ".join(text.split())), ("question", None, " ".join(text.split()))]
    assert listing["notices"] == []


def test_an_empty_sighting_is_refused(project):
    assert project.refusal("observe", " \n", *ORDER, code=2) == "empty-sighting"


@pytest.mark.parametrize(
    ("known", "seen"),
    [("派工前先讀 spec", "派工之前先讀 SPEC"), ("Prune in late winter", "In late winter, do the pruning")],
)
def test_a_known_lesson_is_pointed_to_instead_of_written_again(project, known, seen):
    project.write(lesson("P1", known) + lesson("P2", "Oil the shears"))
    error = project.json("observe", seen, *ORDER, code=1)["error"]
    assert (error["code"], error["ref"]) == ("resembles", "P1")
    assert "verify" in error["message"]
    assert recorded(project, seen, "--yes")["id"] == "E1"


def test_distilling_keeps_the_episode_and_tags_it(orchard):
    orchard.run("distill", "E1", *FOUR, "--checked", "--zone", "strategic")
    entry = orchard.entry("P6")
    assert (entry["zone"], entry["tier"], entry["recurrences"]) == ("strategic", "observed", 1)
    assert "已 distill 移至 P6" in orchard.entry("E1")["text"]
    assert orchard.refusal("distill", "E1", *FOUR, "--checked") == "already-distilled"


def test_a_failed_check_is_noted_on_the_episode(orchard):
    assert orchard.refusal("distill", "E1", *FOUR) == "cannot-distill"
    assert orchard.refusal("distill", "P1", *FOUR, "--checked") == "episodes-only"
    orchard.run("distill", "E1", *FOUR, "--failed", "if-then")
    assert f"- **嘗試 distill 結果**：{TODAY} 不是真正的 if-then" in orchard.entry("E1")["text"]
    assert "P6" not in orchard.entries()


@pytest.mark.parametrize("ref", ["Q1", "Q2"])
def test_a_question_is_decided_once_in_either_shape(orchard, ref):
    orchard.run("question", "add", "Why pears?", "--assumption", "They sell", "--link", "P2")
    orchard.run("question", "decide", ref, "Keep on")
    questions = {question["ref"]: question for question in orchard.json("question")["questions"]}
    assert (questions["Q2"]["assumption"], questions["Q2"]["links"]) == ("They sell", ["P2"])
    assert (questions[ref]["status"], questions[ref]["decision"]) == ("decided", f"Keep on ({TODAY})")
    assert orchard.refusal("question", "decide", ref, "Stop") == "already-decided"

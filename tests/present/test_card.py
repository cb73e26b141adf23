"""What the card claims, and what the report says of a sprint."""

import re

from support import commit, lesson

FROST = "Cover the seedlings with fleece before a night of frost, and weigh down its edges with stones"


def above_the_story(project):
    return project.run("show", "P1").out.partition("The story")[0]


def test_a_warning_or_a_decision_that_restates_the_lesson_never_leads(project):
    project.write(lesson("P1", FROST, orders="T0001") + lesson("P2", "Oil the shears"))
    project.order("T0001", body=f"## Report\n\nWarning (P1): {FROST}.")
    project.write(f"### D001 Frost\n\nWe keep P1.\n\n{FROST}.\n", "_decision-log.md")
    assert "No work order clearly shows this" in above_the_story(project)
    proof = (
        "A night of frost killed the seedlings, since the fleece blew off: no stones lay on its edges to weigh it down."
    )
    project.order("T0001", body=f"## Report\n\nWarning (P1): {FROST}.\n\n\n{proof}")
    assert "blew off" in above_the_story(project) and project.run("show", "P1").out.count("blew off") == 1


def test_a_lesson_that_is_already_global_says_so_at_the_top(project):
    project.write(lesson("P1", candidate="promoted to global GP049"))
    assert "global as GP049" in above_the_story(project)


def test_the_track_record_goes_by_the_orders_dates(project):
    project.write(lesson("P1", status=None, count=None, Source=None, Example="T0001 and T0002"))
    for order, day in (("T0001", "2026-01-05"), ("T0002", "2026-02-06")):
        project.write(f"# {order} Work\n\n- **Status**: DONE\n- **完成時間**：{day} 10:00\n", f"{order}-work.md")
    project.run("verify", "P1", "--order", "T0002", "--order", "T0001")
    assert "T0001 first seen 2026-01-05 → ↻ T0002 happened again 2026-02-06" in above_the_story(project)


def test_the_report_is_a_page_with_titles_and_only_the_reviewers_promotions(project, git):
    commit(git)
    project.append("".join(lesson(f"P{n}", f"Lesson number {n} of the season") for n in range(2, 80)))
    project.append(lesson("P80", "Tower's own", status="🟢", candidate="promoted to global GP001"))
    project.run("confirm", *(f"P{n}" for n in range(2, 60)))
    page, full = (project.run("report", "--since", "HEAD", *more).out for more in ([], ["--full"]))
    assert (
        len(page.encode()) < 5000 < len(full.encode()) and project.json("report", "--since", "HEAD")["promoted"] == []
    )
    assert "Lesson number 2 of the season (P2)" in page and "and 28 more" in page
    assert sorted(map(int, re.findall(r"\(P(\d+)\)", full))) == list(range(2, 81))


def card(project, ref="P1"):
    return project.run("show", ref).out


def test_a_card_opens_on_its_title_one_line_and_the_rule(project):
    project.write(lesson("P1", "Oil the shears", status="🟡", candidate="promoted to global GP049"))
    title, standing, gap, rule = card(project).splitlines()[:4]
    assert title == "Oil the shears"
    assert standing.startswith("🟡 Tentative · tower suggests it · global as GP049")
    assert gap == ""
    assert rule.startswith("Trigger")


def test_a_long_lesson_shows_every_paragraph_once(project):
    paragraphs = [f"Bed{n} " + "drains slowly after a wet week and " * 12 + "floods." for n in range(9)]
    in_one_part = "## P1 Wet beds\n\n### Notes\n\n" + "\n\n".join(paragraphs)
    in_many_parts = "## P2 Damp beds\n\n" + "\n\n".join(f"### Plot\n\n{each}" for each in paragraphs)
    project.write(f"{in_one_part}\n\n{in_many_parts}\n")
    for ref in ("P1", "P2"):
        shown = card(project, ref)
        assert re.findall(r"Bed(\d)", shown) == list("012345678")
        assert shown.index("Bed0") < shown.index("It goes on below") < shown.index("Bed8")


def test_advice_stays_above_the_evidence_however_long_it_is(project):
    steps = "\n\n".join(f"Step{n} " + "rinse the blades and dry them well, " * 12 for n in range(9))
    project.write(f"## P1 Clean the shears\n\n### Action\n\n{steps}\n")
    assert "Step8" in card(project).partition("Evidence ─")[0]


def test_a_title_that_is_the_first_sentence_is_not_said_again(project):
    project.write("## P1 Water the beds at dawn\n\nWater the beds at dawn. Wet leaves scorch at noon.\n")
    shown = card(project)
    assert shown.count("Water the beds at dawn") == 1
    assert "Wet leaves scorch at noon." in shown


def test_what_health_knows_is_on_that_lessons_card_only(project):
    project.write(lesson("P1", "Prop the gate, which no longer applies") + lesson("P2", "Oil the shears"))
    assert "! May be out of date" in card(project, "P1")
    assert "out of date" not in card(project, "P2")


def test_no_end_of_a_playbooks_title_is_taken_for_its_text(project):
    project.write("# Playbook: Net the cherries\n\n> 置信度：🟢\n\n## 步驟\nNet them.\n", "_playbooks/net.md")
    assert project.workspace().snapshot().resolve("net").preamble == ""

"""The report quotes what was published, and says whose doing each change was."""

import re

from support import JOURNAL, lesson

KEY = "ghp_" + "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0PyA4eU8"


def doers(report):
    """The first words of the line above each lesson's list, by id."""
    found = {}
    above = ""
    for row in filter(None, report.split("\n")):
        listed = re.match(r"- .* \((P\d+)\)", row)
        if listed:
            found.setdefault(listed[1], " ".join(above.split()[:3]))
        else:
            above = row
    return found


def test_each_change_is_put_down_to_whoever_is_known_to_have_made_it(project):
    titles = ["Mulch", "Stake", "Net", "Lime", "Graft", "Thin"]
    project.write("".join(lesson(f"P{number}", title) for number, title in enumerate(titles, 1)))
    project.run("review", "--finish")
    project.run("confirm", "P1")
    project.run("reject", "P2")
    project.write(project.text.replace(lesson("P3", "Net"), lesson("P3", "Net", status="🟢")))
    project.run("sleep", "P4")
    project.run("confirm", "P5")
    before, heading, after = project.text.partition("### P5")
    project.write(before + heading + after.replace("**Status**: 🟡", "**Status**: 🟢", 1))
    project.write(project.text.replace(lesson("P6", "Thin"), lesson("P6", "Thin", status="❌")))
    assert doers(project.run("report", "--since", "last").out) == {
        "P1": "By the reviewer:",
        "P2": "By the reviewer:",
        "P3": "Outside the review",
        "P4": "Through ct-tui, with",
        "P5": "Outside the review",  # the reviewer made it 🟡, and something else 🟢
        "P6": "Outside the review",
    }


def test_what_evolve_promoted_is_not_put_down_to_the_reviewer(project):
    project.orders(2)
    project.write(lesson("P1", "Mulch", status="🟡"))
    project.run("review", "--finish")
    project.write(lesson("P1", "Mulch", status="🟡", count=2, orders="T0001, T0002"))
    project.run("evolve", "--apply", "--yes")
    assert doers(project.run("report", "--since", "last").out) == {"P1": "By `ct-tui evolve`,"}


def test_published_words_are_quoted_as_the_file_has_them_without_secrets(project):
    project.write(lesson("P1", "Mulch", status="🟢"))
    project.run("promote", "P1", "--to", "agents", "--text", "Mulch in May.", "--yes")
    assert "Mulch (P1)\n  - In `AGENTS.md`: “Mulch in May.”\n" in project.run("report").out
    agents = project.root / "AGENTS.md"
    agents.write_text(agents.read_text("utf-8").replace("in May", f"with {KEY}"), "utf-8")
    report = project.run("report", "--full").out
    assert "“Mulch with " in report
    assert KEY[4:12] not in report


def test_your_rule_in_the_local_rules_is_quoted(project):
    project.write(lesson("P1", "Mulch", status="🟢"))
    project.run("confirm", "P1", "--text", "Mulch in May.")
    project.run("promote", "P1", "--to", "rules", "--yes")
    assert "In `_local-rules.md`: “Mulch in May.”" in project.run("report").out


def test_a_private_lessons_published_words_are_left_out(allotment):
    allotment.write(JOURNAL)
    allotment.memories(allotment.claudes_folder)
    allotment.run("confirm", allotment.ref("ladder"))
    allotment.run("promote", allotment.ref("ladder"), "--to", "agents", "--text", "Climb in pairs.", "--yes")
    assert "Climb in pairs." in allotment.read("AGENTS.md")
    report = allotment.run("report", "--full").out
    assert "pairs" not in report
    assert "ladder" not in report

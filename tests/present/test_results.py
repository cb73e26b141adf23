"""What is said after a decision: the verb first, the title before the id, and room for the way back."""

import pytest
from rich.cells import cell_len
from support import JOURNAL, lesson

from ct_tui.messages import Translator
from ct_tui.present.writes import announcement
from ct_tui.ui.keys import Keymap
from ct_tui.workspace import decisions

TITLES = [
    "Thin the plums in June, or the branches break under the crop",
    "六月就要疏果，否則枝條會被果實壓斷，隔年也不開花",
]
KEY = "ghp_" + "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0PyA4eU8"


def status_line(project, request_type, refs, language="en"):
    workspace = project.workspace()
    entries = tuple(map(workspace.snapshot().resolve, refs))
    result = workspace.commit_unseen(request_type(entries))
    text, _, hint = announcement(result, workspace.snapshot().by_ref, Translator(language, Keymap({}).how_to))
    return f"{text}  {hint}"


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("request_type", [decisions.Confirm, decisions.Reject, decisions.Skip, decisions.Sleep])
def test_a_result_and_its_undo_fit_one_row_at_80_columns(project, request_type, title, language):
    project.write(lesson("P107", title))
    said = status_line(project, request_type, ["P107"], language)
    assert cell_len(said) <= 78
    assert 0 < said.index(title[:6]) < said.index("P107") < said.index("  u ")


def test_confirming_a_tentative_lesson_says_what_it_did(project):
    project.write(lesson("P7", "Thin the plums", status="🟡"))
    said = project.run("confirm", "P7").out
    assert said.startswith("Confirmed “Thin the plums” (P7) as it now reads; for 🟢 it must have happened")


def test_chinese_has_no_spaces_around_a_title(project):
    project.write(lesson("P7", "六月疏果", status="🟡"))
    assert project.run("--lang", "zh-TW", "confirm", "P7").out.startswith("已確認「六月疏果」（P7）目前的內容；")


def test_a_decision_on_many_is_counted(project):
    refs = [f"P{number}" for number in range(1, 12)]
    project.write("".join(lesson(ref, f"Row {ref}") for ref in refs))
    assert status_line(project, decisions.Reject, refs) == "Rejected 11 lessons  u takes it back"


def test_the_dashboard_names_an_agents_lesson_by_title_alone(allotment):
    allotment.write(JOURNAL)
    said = status_line(allotment, decisions.Confirm, [allotment.ref("hose")])
    assert said == "Confirmed “Drain the hose” as it now reads  u takes it back"


def test_a_title_is_masked_before_it_is_cut(project):
    project.write(lesson("P1", f"Open the gate of the far orchard with {KEY} only"))
    assert "ghp_q7" not in status_line(project, decisions.Skip, ["P1"])


def test_publishing_is_not_called_promoting(project):
    project.write(lesson("P1", "Thin the plums", status="🟢"))
    said = project.run("promote", "P1", "--to", "agents", "--yes").out
    assert said.startswith("Published “Thin the plums” (P1) to AGENTS.md")
    assert project.run("undo").out == "Undid: publish “Thin the plums” (P1)\n"

from datetime import date
from zlib import crc32

import pytest
from support import SAVED_AS, lesson

from ct_tui.analysis.tower.orders import lead_of


def evidence(project, ref):
    return [(item["id"], item["relation"], item["counted"]) for item in project.json("show", ref)["evidence"]]


def test_what_an_entry_cites_what_cites_it_and_what_resembles_it(project):
    project.write(lesson("L040", "Flush the drip irrigation filter", orders="T0001, T0002", Example="BUG-001, D001"))
    project.orders(2)
    project.order("BUG-001", status="CLOSED")
    project.write("### D001 Buy filters\n", "_decision-log.md")
    project.write(
        "# T0003 Repair\n- **狀態**：FAILED\n\nblocked until we applied L040\n", "_archive/workorders/T0003-a.md"
    )
    project.order("T0004", body="Edit pump.py L040, then L040-045.")
    project.order("T0005", "East block", "We skipped the flush of the drip irrigation filter, and trouble followed.")
    assert evidence(project, "L040") == [
        ("T0001", "cited", True),
        ("T0002", "cited", False),
        ("T0003", "cites", False),
        ("BUG-001", "cited", False),
        ("D001", "cited", False),
        ("T0005", "related", False),
    ]
    citing = project.json("show", "L040")["evidence"][2]
    assert [citing[key] for key in ("title", "status", "quote", "line")] == [
        "Repair",
        "FAILED",
        "blocked until we applied L040",
        4,
    ]


def test_an_id_with_several_files_shows_them_all_and_one_with_none_says_so(project):
    project.write(lesson("P1", orders="T0022, T0404"))
    for name in ("T0022-a.md", "_archive/T0022-prep-b.md", "CP-T0022-c.md"):
        project.write("# Work\n", name)
    assert [item[0] for item in evidence(project, "P1")] == ["T0022", "T0022", "T0404"]
    assert "T0404 no file with this id" in project.run("show", "P1").out


def test_a_broken_binary_or_huge_order_is_a_notice_and_the_rest_loads(project):
    project.write(lesson("P1"))
    project.write(b"\0" * 100, "T0002-binary.md")
    project.write("工單".encode("cp950"), "T0003-big5.md")
    project.write("x" * ((4 << 20) + 1), "T0004-huge.md")
    project.write("---\ntitle: a: b\n---\n", "T0005-broken.md")
    project.order("T0001", body="One stray \0 byte does no harm. " + "words " * 20)
    shown = project.json("show", "P1")
    assert [notice["code"] for notice in shown["notices"]] == ["binary", "not-utf8", "too-large", "front-matter-broken"]
    assert shown["evidence"][0]["status"] == "DONE"


def test_the_index_follows_the_orders(project):
    project.write(lesson("P1"))
    library = project.workspace().orders
    path = project.order("T0001", status="OPEN")
    assert library.refresh_evidence() is library.refresh_evidence()
    project.order("T0001", status="DONE")
    assert library.refresh_evidence().files("T0001")[0].metadata.status == "DONE"
    path.unlink()
    assert library.refresh_evidence().files("T0001") == []


FILTER = lesson(
    "P1",
    "Flush the drip filter before opening the valves",
    orders="T0001, T0002",
    Example="In T0001 silt blocked the emitters of the east block",
)
REPORTED = """# T0001 Flush the drip filter before opening the valves
- **狀態**：DONE

Open the valves of the east block.

Sweep the yard.

## 回報區
- Lessons: P1, P2, P3, P4

- **Cause**: silt from the drip filter blocked forty emitters
"""


def shown(project, ref="P1"):
    return {item["id"]: item for item in project.json("show", ref)["evidence"]}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_the_proof_is_the_reports_line_with_its_terms_marked_and_the_entrys_words_apart(project, saved_as):
    project.write(FILTER)
    project.write(SAVED_AS[saved_as](REPORTED), "T0001-valves.md")
    item = shown(project)["T0001"]
    best = item["passages"][0]
    assert (item["line"], item["quote"]) == (11, "Cause: silt from the drip filter blocked forty emitters")
    assert [best["text"][a:b] for a, b in best["spans"]] == ["silt", "drip", "filter", "blocked", "emitters"]
    assert {passage["line"] for passage in item["passages"]} <= {1, 4, 11}
    assert item["mention"] == "Example: In T0001 silt blocked the emitters of the east block"


def test_an_order_that_holds_nothing_has_no_passage(project):
    project.write(FILTER)
    project.order("T0002", body="Repaint the filter shed.\n\nLessons: P1, P2, P3")
    item = shown(project)["T0002"]
    assert (item["passages"], item["line"], item["quote"], item["problem"]) == ([], 1, "", None)


def test_a_long_line_is_cut_around_its_proof(project):
    project.write(lesson("P1", "滴灌過濾器要先沖洗再開閥門"))
    project.order("T0001", body="ＡＢ…" + "今日天氣晴朗，" * 80 + "滴灌過濾器沒有沖洗，" + "午後有雨。" * 80)
    best = shown(project)["T0001"]["passages"][0]
    assert len(best["text"]) < 250 and best["text"][0] == best["text"][-1] == "…"
    assert [best["text"][a:b] for a, b in best["spans"]] == ["滴灌過濾器", "沖洗"]


def test_a_pencilled_id_is_no_citation_and_a_similar_order_needs_a_passage(project):
    project.write(FILTER)
    project.order("T0003", body="Buy ladders in autumn (P1 候選)")
    project.order("T0004", body="Silt blocked the emitters: flush the drip filter before opening valves (P1 候選)")
    project.order("T0005", "Drip valves", body="Flush the drip line only.\n\nThe filter of the valves is new.")
    assert evidence(project, "P1")[2:] == [("T0004", "related", False)]


def test_a_skip_stored_by_the_release_still_stands(project):
    project.write(lesson("P1", orders="LB-T0001, T0404"))
    project.write("project-prefix: LB\n", "_tower-config.yaml")
    project.order("LB-T0001")
    project.order("T0003", body="P1 候選", status="OPEN")
    workspace = project.workspace()
    facts = b"LB-T0001 DONE T0003 OPEN T0404 "
    assert workspace.orders.evidence().digest(workspace.snapshot().resolve("P1")) == f"{crc32(facts):08x}"


def test_an_order_that_is_binary_huge_or_gone_says_which(project):
    project.write(lesson("P1", orders="T0001, T0002, T0003, T0004"))
    project.write(b"\0" * 100, "T0001-binary.md")
    project.write("x" * ((4 << 20) + 1), "T0002-huge.md")
    gone, workspace = project.order("T0003"), project.workspace()
    workspace.orders.evidence()
    gone.unlink()
    found = workspace.orders.evidence_for(workspace.snapshot().resolve("P1"), workspace.snapshot())
    assert [item.problem.code for item in found] == ["binary", "too-large", "no-such-file", "evidence-no-file"]


@pytest.mark.parametrize(
    ("first", "second", "incident"),
    [
        ("- **關聯 BUG**：BUG-007", "| Bug | BUG-007 |", "BUG-007"),
        ("- **後續工單**：T0002", "", "T0001"),
        ("", "- **Follow-up of**: T0001", "T0001"),
        ("", "- **Title**: Fix the pump\n- **前置工單**：T0001", "T0001"),
        ("", "- **前置工單**：T0001", None),
        ("- **Bug**: BUG-007", "Much as in BUG-007 and T0001.", None),
        ("- **Bug**: BUG-007", "- **Bug**: BUG-008", None),
        ("- **Follow-up**: T0003", "- **Follow-up of**: T0003", None),
    ],
)
def test_orders_about_one_incident(project, first, second, incident):
    project.write(lesson("P1", orders="T0001"))
    project.order("T0001", body=first)
    project.order("T0002", body=second)
    workspace = project.workspace()
    found = workspace.orders.incidents(workspace.snapshot().resolve("P1"), ["T0002", "T0404"])
    assert found == {"T0002": incident, "T0404": None}


def test_a_bug_ties_the_orders_that_it_names_as_its_fixes(project):
    project.write(lesson("P1", orders="T0001, T0002, T0003"))
    project.orders(3)
    project.order("BUG-007", body="- **修復工單**：T0001、T0002")
    assert [item["incident"] for item in shown(project).values()] == ["BUG-007", "BUG-007", None]


def test_an_order_is_found_under_either_spelling_of_the_projects_own_prefix(project):
    project.write(lesson("P1", orders="T0001, LB-T0002, LB-T0001, XY-T0003"))
    project.write("project-prefix: LB\n", "_tower-config.yaml")
    for name in ("LB-T0001", "T0002", "T0003"):
        project.order(name, body="We followed P1." * (name != "T0003"))
    assert [(name, bool(item["path"])) for name, item in shown(project).items()] == [
        ("T0001", True),
        ("T0002", True),
        ("XY-T0003", False),
    ]
    assert project.workspace().orders.has_order("T0001") and project.workspace().orders.has_order("LB-T0002")


def test_a_decision_kept_only_in_the_towers_state_is_found(project):
    project.write(lesson("P1", Example="D001 and D002"))
    project.write("### D001 Buy filters\n", "_decision-log.md")
    project.write(
        "# State\n- D001 noted\n- **D002**（2026-03-02）：Prune in late winter from now on\n", "_tower-state.md"
    )
    found = [item for item in project.json("show", "P1")["evidence"] if item["id"][0] == "D"]
    assert [(item["title"], item["line"]) for item in found] == [
        ("Buy filters", 1),
        ("Prune in late winter from now on", 3),
    ]


def test_the_sentences_that_cite_an_id_and_an_orders_date(project):
    project.order("T0001", body="- **Completed**: 2026-03-04\n- **P9**: net the cherries\nP9 候選\nWe followed P9.")
    library = project.workspace().orders
    assert [(order.id, line, text) for order, line, text in library.citing_sentences("P9")] == [
        ("T0001", 6, "P9: net the cherries"),
        ("T0001", 8, "We followed P9."),
    ]
    assert (library.order_date("T0001"), library.order_date("T0404")) == (date(2026, 3, 4), None)


def test_the_order_that_says_most_leads_until_another_disputes_the_lesson(project):
    story = "Frost split the bark of the young plum trunks where the whitewash had worn away"
    project.write(lesson("P1", "Whitewash plum trunks", orders="T0001, T0002", Example=story) + lesson("P2", "Net"))
    project.order("T0001", body="Bought whitewash for the young plum trunks.")
    project.order("T0002", body=f"{story}.")
    project.write(f"### D001 Winter care\n\nAs P1 says: {story}; whitewash plum trunks.\n", "_decision-log.md")

    def leader():
        workspace = project.workspace()
        entry = workspace.snapshot().resolve("P1")
        return lead_of(entry, workspace.analysis(workspace.snapshot()).evidence(entry)).item.id

    assert leader() == "T0002"
    project.write(project.text.replace("**Verifications**: 1", "**Verifications**: 0"))
    project.run("verify", "P1", "--order", "T0001", "--as", "failed")
    assert leader() == "T0001"

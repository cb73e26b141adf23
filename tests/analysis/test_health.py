from support import lesson


def findings(project, code=0):
    return [(finding["code"], finding["refs"]) for finding in project.json("check", code=code)["findings"]]


def test_a_tidy_project_has_no_findings_and_a_cost(project):
    project.write(lesson("P1"))
    project.orders(1)
    assert findings(project) == []
    assert project.json("check")["tokens"] == round(len(project.text.encode()) / 4)
    chinese = project.write("### P1: 先澆水 first\n").read_bytes()
    assert project.json("check")["tokens"] == round(len(chinese) / 1.9)


def test_the_samples_findings(sample):
    assert findings(sample) == [
        ("near-duplicate", ["P16", "P17"]),
        ("near-duplicate", ["A1", "A3"]),
        ("missing-entry", ["P21"]),
        ("tier-unsupported", ["P8"]),
        ("incomplete", ["P14"]),
        ("waiting-candidate", ["P6", "P15"]),
    ]


def test_errors_exit_1(project):
    project.write("## L001 — Mulch\n## L001 — Stake\n## Musings\n")
    project.write_global(b"\xff")
    assert findings(project, code=1) == [
        ("duplicate-id", ["L001#1", "L001#2"]),
        ("unreadable", []),
        ("unrecognised", []),
    ]


def test_what_is_cited_but_absent_and_never_a_line_number(project):
    project.write(lesson("L001", orders="T0001, T0404") + lesson("L120", "Oil the shears"))
    project.order(
        "T0001", body="Apply L002. The pump fails at L40, L118 and L452-457.\nvalve.py L003\nPer lesson L119."
    )
    found = dict(findings(project))
    assert (found["missing-entry"], found["missing-order"]) == (["L002", "L119"], ["T0404"])


def test_a_workaround_goes_stale_when_its_bug_closes(project):
    project.write(lesson("P1", "Hand-water as a workaround for BUG-001"))
    project.orders(1)
    project.order("BUG-001", status="OPEN")
    assert findings(project) == []
    project.order("BUG-001", status="CLOSED")
    assert project.json("check")["findings"][0]["details"] == {"P1": "it is about BUG-001, now closed"}


def test_a_status_that_is_not_a_field_is_reported_with_its_line(project):
    project.write("### P1: Same line\n- Status: 🟢\n### P2: Next line\n| **狀態** | 🟡 |\n")
    (finding,) = project.json("check")["findings"]
    assert [(notice["code"], notice["line"]) for notice in finding["notices"]] == [
        ("status-not-a-field", 2),
        ("status-not-a-field", 4),
    ]

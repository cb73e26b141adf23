from support import lesson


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
    project.order("T0005", "Flush the drip irrigation filter in the east block")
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
    around = project.workspace().around
    path = project.order("T0001", status="OPEN")
    assert around.refresh_evidence() is around.refresh_evidence()
    project.order("T0001", status="DONE")
    assert around.refresh_evidence().files("T0001")[0].metadata.status == "DONE"
    path.unlink()
    assert around.refresh_evidence().files("T0001") == []

import pytest
from support import TODAY, lesson


def test_reject_prefixes_the_status_and_restore_removes_the_prefix(project):
    project.write("## L001 — Mulch\n\n**Status**: 🟡 (seen once)\n")
    project.run("reject", "L001", "--reason", "the beds are gone")
    assert project.text.endswith(
        f"**Status**: ❌ deprecated, was 🟡 (seen once)\n**Review**: {TODAY} rejected alone: the beds are gone\n"
    )
    project.run("restore", "L001")
    assert "**Status**: 🟡 (seen once)\n" in project.text


@pytest.mark.parametrize(
    ("reason", "written"), [("x\n## Tactical", "x ## Tactical"), ("a <!-- b", "a &lt;!-- b"), ("-\r\n---", "- ---")]
)
def test_a_reason_is_one_line_of_text(project, reason, written):
    project.write(lesson("P1") + lesson("P2") + "<!-- end -->\n")
    project.run("reject", "P1", "--reason", reason)
    assert f"rejected beside P2: {written}\n\n### P2" in project.text
    assert " ".join(reason.split()) in project.run("show", "P1").out


@pytest.mark.parametrize("verb", [["confirm"], ["reject"], ["sleep"], ["promote"], ["verify", "--order", "T0004"]])
def test_a_retired_entry_accepts_only_restore(orchard, verb):
    assert orchard.refusal(*verb, "P5") == "retired"


def test_restore_gives_back_the_earlier_tier_or_none(orchard):
    orchard.run("restore", "P4", "P5")
    assert [(orchard.entry(ref)["state"], orchard.entry(ref)["tier"]) for ref in ("P4", "P5")] == [
        ("active", None),
        ("active", "observed"),
    ]
    assert orchard.refusal("restore", "P5") == "already-active"


def test_an_episode_is_archived_by_its_tag(orchard):
    orchard.run("reject", "E1")
    assert "- **Review tag**：歸檔\n" in orchard.entry("E1")["text"]
    orchard.run("restore", "E1")
    assert "- **Review tag**：待 review\n" in orchard.entry("E1")["text"]
    assert orchard.refusal("sleep", "E1") == "only-episode"


def test_merge_brings_sources_as_leads_and_sums_nothing(project):
    project.write(lesson("P1", orders="T0001") + lesson("P2", orders="T0002"))
    project.orders(2)
    project.run("merge", "P2", "--into", "P1")
    shown = project.json("show", "P1")
    assert (shown["entry"]["count"], shown["entry"]["recurrences"]) == (1, 1)
    assert {item["id"]: item["counted"] for item in shown["evidence"]} == {"T0001": True, "T0002": False}
    assert project.entry("P2")["state"] == "deprecated"
    assert "merged into P1" in project.entry("P2")["text"]


def test_merge_refuses_itself_and_another_layer(orchard):
    orchard.write_global(lesson("GP001"))
    assert orchard.refusal("merge", "P1", "--into", "P1") == "merge-itself"
    assert orchard.refusal("merge", "P1", "--into", "GP001") == "merge-layers"

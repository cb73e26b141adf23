"""Files as formatters, git and sync tools leave them."""

import pytest
from support import corpus, lesson

PLAIN = """## L001 - Stake young trees
**Source**: 2026-03-12 / orchard / T0001
- T0002
**Action**:
1. Drive the stake
   - on the windward side
**Example**: The north row
- fell over
**Verifications**: 2
**Status**: ❌ deprecated, was 🟡
**Review**: 2026-03-20 rejected
"""
# What Prettier 3 makes of it.
FORMATTED = """## L001 - Stake young trees

**Source**: 2026-03-12 / orchard / T0001

- T0002
  **Action**:

1. Drive the stake
   - on the windward side
     **Example**: The north row

- fell over
  **Verifications**: 2
  **Status**: ❌ deprecated, was 🟡
  **Review**: 2026-03-20 rejected
"""
CONFLICT = "<<<<<<< HEAD\n- **Status**: 🔵\n=======\n- **Status**: ❌\n>>>>>>> other\n"


def only_entry(project, text):
    project.write(text)
    (entry,) = project.workspace().snapshot().entries
    return entry


def notices(project):
    return [(notice.reason.code, notice.path.name, notice.line) for notice in project.workspace().snapshot().notices]


def test_a_formatter_changes_no_field(project):
    def facts(text):
        entry = only_entry(project, text)
        fields = [(field.label, field.value.split()) for field in entry.fields]
        return entry.state, entry.tier, entry.count, entry.source_orders, entry.reviews, fields

    assert facts(FORMATTED) == facts(PLAIN)
    assert facts(FORMATTED)[:4] == ("deprecated", "tentative", 2, ("T0001", "T0002"))


def test_a_decision_changes_the_indented_status_and_adds_no_second_one(project):
    project.write(FORMATTED)
    project.run("restore", "L001")
    assert project.text.count("Status") == 1 and "\n  **Status**: 🟡\n" in project.text


@pytest.mark.parametrize("example", ["Write this:\n\n    **Status**: ⭐", "A list:\n  - **Status**: ⭐"])
def test_indented_code_and_nested_items_are_no_status(project, example):
    assert only_entry(project, lesson("P1", status=None, Example=example)).tier is None


@pytest.mark.parametrize("unread", ["- Stake it\n  **Status**: 🟡", "**状态**：🟡"])
def test_a_status_that_the_first_release_added_beside_one_it_could_not_read_stands(project, unread):
    text = f"### P1: Stake\n{unread}\n\n**Status**: ❌ deprecated, was unrated\n**Review**: 2026-03-20 rejected\n"
    assert only_entry(project, text).state == "deprecated"


@pytest.mark.parametrize("name", ["_learnings.md", "_playbooks/stake.md", "_archive/_learnings-retired.md"])
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_an_unresolved_merge_is_an_error_with_its_line(project, name, eol):
    project.write(f"### P1: Stake\n{CONFLICT}".replace("\n", eol), name)
    assert notices(project) == [("merge-conflict", name.rpartition("/")[2], 2)]
    assert "merge-conflict" in [finding["code"] for finding in project.json("check", code=1)["findings"]]


@pytest.mark.parametrize(
    ("body", "found"),
    [(f"```\n{CONFLICT}```\n", 0), ("Title\n=======\n", 0), (f"<!--\n{CONFLICT}-->\n", 1), (">>>>>>> other\n", 1)],
)
def test_markers_count_outside_fences(project, body, found):
    project.write(f"### P1: Stake\n{body}")
    assert len(notices(project)) == found


@pytest.mark.parametrize(
    "added",
    [
        " (conflicted copy 2026-03-20)",
        " (Mei's conflicted copy 2026-03-20)",
        " (小美 的衝突的複本 2026-03-20)",
        ".sync-conflict-20260320-101500-ABCDEFG",
        "_conflict-20260320-101500",
        " (SFConflict mei@example.com 2026-03-20-10-15-00)",
        "_NAS_Mar-20-101500-2026_Conflict",
        "-DESKTOP-4F2K9QX",
        "-Mei’s MacBook Air",
        " (mei@example.com)",
        " (1)",
        " 2",
    ],
)
def test_a_sync_tools_second_copy_is_named_and_not_read(project, added):
    for name in ("", added):
        project.write(lesson("P1"), f"_learnings{name}.md")
        project.write(corpus("playbook"), f"_playbooks/GP-TREE-001-replant{name}.md")
        project.write_global(lesson("GP001"), f"learnings/tech-gotchas{name}.md")
    assert sorted(project.entries()) == ["GP-TREE-001", "GP001", "P1"]
    assert [code for code, _, _ in notices(project)] == ["sync-conflict"] * 3
    assert [finding["code"] for finding in project.json("check")["findings"]].count("sync-conflict") == 3


@pytest.mark.parametrize("name", ["patterns-AWS", "patterns-conflicts", "patterns-2", "python 3", "git (conflict)"])
def test_a_file_with_a_name_of_its_own_is_read(project, name):
    project.write_global(lesson("GP001"))
    project.write_global(lesson("GP002"), f"learnings/{name}.md")
    assert (sorted(project.entries()), notices(project)) == (["GP001", "GP002"], [])


def test_any_computers_name_after_the_projects_own_file(project):
    for name in ("_learnings.md", "_learnings-OFFICE2.md", "_learnings-archive.md", "_learnings-2025.md"):
        project.write(lesson("P1"), name)
    assert notices(project) == [("sync-conflict", "_learnings-OFFICE2.md", None)]

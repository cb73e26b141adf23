"""A lesson as one file with front matter, and the limits of YAML."""

import frontmatter
import pytest
from support import SAVED_AS, lesson

NAME = "learnings/stake-young-trees.md"
LESSON = """---
# kept as it is
id: GP010
title: "Stake: young trees"
date: 2026-03-02
status: 🔵
verifications: 1
source_projects: [vineyard]
tags:
  - wind
---

# Staking

Wind loosens the roots.

- **Trigger**: A whip is planted in the open
- **Action**: Drive a stake on the windward side
"""
BOMB = f"long: &a {'x' * 30_000}\ntitle: [{'*a,' * 5000}]\n"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
HOSTILE = {"aliases": BOMB, "laughs": LAUGHS, "cycle": "title: &a [*a]\n", "nesting": f"title: {'[' * 20_000}\n"}


def notices(project):
    return [(notice["code"], notice["line"]) for notice in project.json("list")["notices"]]


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_it_is_an_entry(project, saved_as):
    project.write_global(SAVED_AS[saved_as](LESSON), NAME)
    (entry,) = project.workspace().snapshot().entries
    facts = entry.id, entry.kind, entry.title, str(entry.date), entry.tier, entry.count, entry.source_projects
    assert facts == ("GP010", "pattern", "Stake: young trees", "2026-03-02", "observed", 1, ("vineyard",))
    assert entry.value("action") == "Drive a stake on the windward side"
    assert "Wind loosens" in entry.prose and notices(project) == []


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("GA003-x", "---\nconfidence: reliable\n---\n## Action\nRake it.\n", ("GA003", "anti-pattern", "Rake it")),
        ("rake", "---\nname: Rake\ntype: anti-pattern\n---\nAlways.\n", ("rake", "anti-pattern", "Rake")),
        ("x", "---\nid: GP4\n---\n## GP4: Hoe\n**Status**: 🟡\n", ("GP4", "pattern", "Hoe")),
        ("x", "---\ntrigger: Rain\naction: >\n  Dig a\n  ditch\n---\n", ("x", "pattern", "Dig a ditch")),
    ],
)
def test_its_id_kind_and_title(project, name, text, expected):
    project.write_global(text, f"learnings/{name}.md")
    assert [(e["id"], e["kind"], e["title"]) for e in project.entries().values()] == [expected]
    project.run("reject", expected[0])
    assert project.entry(expected[0])["state"] == "deprecated"


def test_a_file_of_entries_may_have_front_matter_too(project):
    project.write_global("---\ntitle: Patterns\n---\n# Patterns\n")
    project.write_global("---\ntitle: Pears\n---\n" + lesson("GP001") + lesson("GP002"), "learnings/pears.md")
    assert (list(project.entries()), notices(project)) == (["GP001", "GP002"], [])
    project.write_global(LESSON + lesson("GP003"), NAME)
    assert notices(project) == [("front-matter-among-entries", 1)]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("🔵", "splendid", 6), (": 1", ": many", 7), ("2026-03-02", "soon", 5), ("GP010", "[a, b]", 3)],
)
def test_an_invalid_value_is_a_notice_and_the_lesson_still_loads(project, old, new, line):
    project.write_global(LESSON.replace(old, new), NAME)
    assert notices(project) == [("front-matter-invalid", line)]
    assert len(project.entries()) == 1


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("status", ["🔵", '"🔵"', "'🔵' # once", ">\n  🔵", "observed", ""])
def test_decisions_change_only_their_values_and_undo_to_the_same_bytes(project, status, saved_as):
    path = project.write_global(SAVED_AS[saved_as](LESSON.replace("🔵", status)), NAME)
    before, prose = path.read_bytes(), project.workspace().snapshot().entries[0].prose
    project.run("confirm", "GP010", "--yes")
    project.run("verify", "GP010", "--in-project", "mill", "--yes")
    project.run("reject", "GP010", "--reason", "a: b # c", "--yes")
    entry, values = project.workspace().snapshot().entries[0], frontmatter.loads(path.read_text("utf-8-sig"))
    assert (entry.state, entry.tier, entry.count, len(entry.reviews)) == ("deprecated", "reliable", 2, 3)
    assert values["status"].startswith("❌ deprecated, was 🟢") and values["verifications"] == 2
    assert entry.prose == prose and notices(project) == []
    assert "# kept as it is" in entry.text and "source_projects: [vineyard]" in entry.text
    for _ in range(3):
        project.run("undo")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("written", "joined"),
    [
        (" [vineyard]", " [vineyard, orchard]"),
        ("\n  - vineyard", "\n  - vineyard\n  - orchard"),
        (" vineyard", " vineyard, orchard"),
        (" []", " [orchard]"),
    ],
)
def test_a_project_joins_the_list_as_it_is_written(project, written, joined):
    path = project.write_global(LESSON.replace(" [vineyard]", written), NAME)
    project.write(lesson("P1"))
    project.run("promote", "P1", "--to", "global", "--into", "GP010", "--yes")
    assert f"\nsource_projects:{joined}\ntags:" in path.read_text("utf-8")


@pytest.mark.parametrize("kind", HOSTILE)
def test_front_matter_that_would_expand_is_ignored_and_its_file_loads(project, kind):
    project.write(f"---\n{HOSTILE[kind]}---\n# Playbook: Stake\n\n> 置信度：🟢\n", "_playbooks/stake.md")
    assert notices(project) == [("front-matter-expands", 1)]
    assert (project.entry("stake")["title"], project.entry("stake")["tier"]) == ("Stake", "reliable")


@pytest.mark.parametrize("kind", HOSTILE)
def test_settings_that_would_expand_are_refused_by_name(project, kind):
    project.write(lesson("P1", status="🟢"))
    project.write(HOSTILE[kind], "_tower-config.yaml")
    assert project.refusal("promote", "P1", "--to", "playbook", "--yes", code=3) == "yaml-expands"


def test_a_small_alias_is_read(project):
    project.write("---\nname: &n Stake\ntitle: *n\n---\n", "_playbooks/stake.md")
    assert (project.entry("stake")["title"], notices(project)) == ("Stake", [])

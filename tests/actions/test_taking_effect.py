"""What the tower will make of what we write, by CT's own way of reading and counting."""

import pytest
from support import corpus, lesson

from ct_tui.workspace.decisions import MakePlaybook, offered_draft


def playbook_from(project, text):
    project.write(text)
    ref = next(iter(project.entries()))
    project.run("promote", ref, "--prefix", "AB", "--yes")
    return dict(part.split("\n", 1) for part in project.entry("GP-AB-001")["text"].split("\n## "))


@pytest.mark.parametrize(
    ("entry", "recurrences"),
    [
        (lesson("P1", count=None, orders="T0001, T0002"), 1),
        (lesson("P1", count=None, status=None), 0),
        (lesson("P1", count=0), 0),
        (lesson("P1", count=2, orders="T0001, OR-T0001"), 1),
        (lesson("P1", count=2, orders="T0001, CP-T0001"), 2),
        (lesson("P1", count=2, orders="T0001, EXP-SOIL-001"), 1),
        (lesson("SEQ1", count=4, Source=None), 4),
    ],
    ids=["no count", "unrated", "zero", "own prefix", "another's prefix", "an experiment", "a sequence"],
)
def test_recurrences(project, entry, recurrences):
    project.write("project-prefix: OR\n", "_tower-config.yaml")
    project.write(entry)
    assert next(iter(project.entries().values()))["recurrences"] == recurrences


@pytest.mark.parametrize("order", ["T0002", "OR-T0002", "EXP-SOIL-001"])
def test_one_more_order_takes_an_entry_without_a_count_to_reliable(project, order):
    project.write("project-prefix: OR\n", "_tower-config.yaml")
    project.write(lesson("P1", count=None, orders="T0001, T0002, EXP-SOIL-001"))
    assert project.refusal("verify", "P1", "--order", "OR-T0001") == "already-counted"
    project.run("verify", "P1", "--order", order)
    assert [project.entry("P1")[key] for key in ("tier", "count", "recurrences")] == ["reliable", 2, 2]


@pytest.mark.parametrize("ref", ["P1", "SEQ1"])
@pytest.mark.parametrize("ending", ["## Episodic\n", "## Tactical\n\n## Episodic\n\n### E1: Hail\n", "## History\n"])
def test_a_global_copy_goes_to_patterns_and_never_under_a_heading_that_is_not_matched(project, ref, ending):
    project.write(lesson(ref))
    patterns = project.write_global(f"# Patterns\n\n{ending}")
    project.write_global(lesson("GP004", "Oil the shears"), "learnings/tech-gotchas.md")
    project.run("promote", ref, "--to", "global", "--yes")
    copy = project.entry(project.entry(ref)["global_id"])
    assert (copy["path"], copy["zone"]) == (str(patterns), "tactical")


def test_a_global_id_that_the_project_cites_shows_that_those_below_it_are_taken(project):
    project.write(lesson("P1"))
    project.order("T0001", body="Applied GP049.")
    project.run("promote", "P1", "--to", "global", "--yes")
    assert project.entry("P1")["global_id"] == "GP050"


def test_an_orders_own_question_takes_no_id(project):
    project.order("T0001", body="Q1: which ladder? Q2: and when?")
    assert project.json("question", "add", "Why prune?")["entries"][0]["id"] == "Q1"
    assert project.json("show", "Q1")["evidence"] == []


@pytest.mark.parametrize(("options", "purpose"), [([], "派工型"), (["--purpose", "tool"], "工具型")])
def test_a_new_cards_purpose(project, options, purpose):
    project.write(lesson("P1"))
    project.run("promote", "P1", "--to", "workflow", "--name", "scan", *options, "--yes")
    assert f"> 用途：{purpose}\n" in project.read("_workflows/scan.md")


def test_a_playbook_that_is_a_candidate_is_proposed_and_copied_under_its_own_name(project):
    text = corpus("playbook").replace("\n> ", "\n> candidate: global\n> ", 1)
    project.write(text, "_playbooks/GP-TREE-001-replant.md")
    assert ("global", "GP-TREE-001") in {(p["code"], p["ref"]) for p in project.json("evolve")["proposals"]}
    project.run("promote", "GP-TREE-001", "--to", "global", "--yes")
    copy, original = project.entry("GP-TREE-001#2"), project.entry("GP-TREE-001")
    assert copy["path"] == str(project.global_dir / "playbooks" / "GP-TREE-001-replant.md")
    assert project.entry("GP-TREE-001#1") == original and "duplicate-id" not in project.run("check").out
    assert (copy["layer"], copy["title"], original["sharing"]) == ("global", original["title"], "promoted")
    assert project.refusal("promote", "GP-TREE-001", "--to", "global", "--yes") == "gate-closed"


def test_a_registered_project_gets_its_known_prefix(project):
    project.write("project-prefix: OR\n", "_tower-config.yaml")
    project.run("projects", "add", project.root, "--yes")
    assert "| orchard | OR |" in (project.global_dir / "project-registry.md").read_text("utf-8")


@pytest.mark.parametrize(("rows", "reminded"), [(9, False), (10, True)])
def test_ten_waiting_observations_suggest_ct_evolve(project, rows, reminded):
    table = "".join(f"| 2026-04-{day:02} | T0001 | Sighting {day} |\n" for day in range(1, rows + 1))
    project.write(
        f"{lesson('P1')}## Observations\n\n| Date | Order | What |\n|---|---|---|\n| 2026-01-01 | | Old |\n{table}"
    )
    assert ("/ct-evolve" in project.run("evolve").out) == reminded


def test_a_lesson_is_one_step_and_its_rules_are_that_steps_gates(project):
    text = (
        "## L001 — Replant\n**Status**: 🟢\n\n**What to do**:\n\n"
        "1. Dig wide, not deep. Keep the topsoil apart.\n   - about `1.5 m`, e.g. Across\n2. Water, then mulch\n"
    )
    sections = playbook_from(project, text)
    assert sections["序列定義"] == "\n### 工單 1：Replant\n"
    assert sections["品質關卡"] == (
        "- [ ] Dig wide, not deep. Keep the topsoil apart.\n  - about `1.5 m`, e.g. Across\n- [ ] Water, then mulch\n"
    )
    assert "".join(sections.values()).count("Water, then mulch") == 1


def test_a_chinese_gate_is_not_cut_at_a_comma(project):
    sections = playbook_from(project, lesson("P1", status="🟢", Action="先量株距，再挖穴。雨後不要踩土。"))
    assert sections["品質關卡"] == "- [ ] 先量株距，再挖穴。雨後不要踩土。\n"


def test_the_preview_names_the_empty_sections_and_can_be_edited(project):
    project.write(lesson("P1", status="🟢"))
    workspace = project.workspace()
    proposal = workspace.propose(MakePlaybook((workspace.snapshot().resolve("P1"),), prefix="AB"))
    assert proposal.plan.outcomes[-1].values == {"sections": ["不適用場景", "工單模板"]}
    edit = next(option for option in proposal.options if option.is_multiline)
    text = edit.initial.replace("（待補）", "- Stone fruit", 1)
    edited = workspace.propose(edit.from_text(text))
    assert edited.plan.outcomes[-1].values == {"sections": ["工單模板"]}
    workspace.commit(edited, approved=True)
    assert project.entry("GP-AB-001")["text"] == text


def test_a_prefix_is_asked_for_once(project):
    project.write(lesson("P1", status="🟢") + lesson("P2", "Net", status="🟢"))
    assert project.refusal("promote", "P1", "--yes") == "needs-prefix"
    project.run("promote", "P1", "--prefix", "ab", "--yes")
    project.run("promote", "P2", "--yes")
    assert project.entry("GP-AB-002")["title"] == "Net"


def test_a_tier_that_the_evidence_does_not_support_proposes_no_playbook(project):
    project.write(lesson("P1", status="🟢") + lesson("P2", "Net", status="🟢", count=2, orders="T0001, T0002"))
    assert [each["ref"] for each in project.json("evolve")["proposals"] if each["code"] == "playbook"] == ["P2"]


def test_an_episodes_story_is_offered_as_the_example(project):
    project.run("observe", "Hail tore the east net", "--order", "T0001")
    draft = offered_draft(project.workspace().snapshot().resolve("E1"))
    assert (draft.pattern, draft.example) == ("", "Hail tore the east net")


def test_confirming_an_unrated_entry_leaves_its_first_order_free_to_tick(project):
    project.write(lesson("P1", status=None, count=None, orders="T0001, T0002"))
    project.run("confirm", "P1")
    for order, tier, count in (("T0001", "tentative", 1), ("T0002", "reliable", 2)):
        project.run("verify", "P1", "--order", order)
        assert (project.entry("P1")["tier"], project.entry("P1")["count"]) == (tier, count)

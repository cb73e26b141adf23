import frontmatter
import pytest
from support import TODAY, lesson


def only(folder):
    (path,) = folder.glob("*.md")
    return path


def test_promotion_to_reliable_takes_two_recurrences(project):
    project.write(lesson("P1", count=1, orders="T0001, T0002") + lesson("P2", count=2, orders="T0001, T0002"))
    assert "in 2 work orders; 1 so far" in project.run("promote", "P1", code=1).err
    project.run("promote", "P2")
    assert project.entry("P2")["tier"] == "reliable"


def test_writing_another_file_needs_a_yes(orchard):
    assert orchard.refusal("promote", "P2") == "needs-yes"


def test_a_playbook_is_numbered_across_both_layers_and_linked_from_its_sources(orchard):
    orchard.write_global("# Playbook: Far away\n", "playbooks/GP-TREE-007-far.md")
    orchard.run("promote", "SEQ1", "P2", "--name", "Pick: and/or chill?", "--yes")
    text = orchard.read("_playbooks/GP-TREE-008-pick-and-or-chill.md")
    assert "> 來源 Pattern：SEQ1 + P2（from _learnings.md）\n" in text
    assert [row for row in text.split("\n") if row.startswith("### 工單")][:3] == [
        "### 工單 1：Pick",
        "### 工單 2：Sort",
        "### 工單 3：Chill",
    ]
    sections = "適用場景,不適用場景,序列定義,品質關卡,工單模板,注意事項,驗證歷史,Skill 晉升紀錄"
    assert [row[3:] for row in text.split("\n") if row.startswith("## ")] == sections.split(",")
    assert all("GP-TREE-008" in orchard.entry(ref)["text"] for ref in ("SEQ1", "P2"))
    assert orchard.entry("GP-TREE-008")["tier"] == "reliable"
    assert orchard.refusal("promote", "P2", "--yes") == "has-playbook"


def test_a_playbook_may_go_to_the_global_layer(orchard):
    orchard.run("promote", "P2", "--layer", "global", "--yes")
    assert orchard.entry("GP-TREE-002")["layer"] == "global"


@pytest.mark.parametrize(
    ("local", "shared", "playbook"),
    [
        ("project-prefix: PP\n", "", "GP-PP-001"),
        ("\ufeffcontrol-tower:\r\n  gp-prefix: NO # not a boolean\r\n", "gp-prefix: GG\n", "GP-NO-001"),
        ("project-prefix: PP\n", "gp-prefix: GG\n", "GP-PP-001"),
    ],
)
def test_the_prefix_comes_from_the_towers_settings(project, local, shared, playbook):
    project.write(lesson("P1", status="🟢"))
    project.write(local, "_tower-config.yaml")
    project.write_global(shared, "config.yaml")
    assert playbook in project.run("promote", "P1", "--yes").out


def test_a_prefix_is_never_invented(project):
    project.write(lesson("P1", status="🟢"))
    assert project.refusal("promote", "P1", "--yes") == "needs-prefix"
    assert project.refusal("promote", "P1", "--yes", "--prefix", "../A", code=2) == "bad-prefix"
    project.write("gp-prefix: [", "_tower-config.yaml")
    assert project.refusal("promote", "P1", "--yes", code=3) == "bad-yaml"
    assert "GP-ABC-001" in project.run("promote", "P1", "--yes", "--prefix", "abc").out


def test_only_the_playbook_gate_can_be_overridden_and_only_with_a_reason(orchard):
    assert orchard.refusal("promote", "A1", "--to", "playbook", "--yes") == "playbook-gate"
    assert orchard.refusal("promote", "A1", "--override", " ", "--yes", code=2) == "empty-reason"
    assert orchard.refusal("promote", "A1", "--to", "rules", "--override", "x", "--yes") == "override-playbook-only"
    orchard.run("promote", "A1", "--override", "summer is near", "--yes")
    assert "> 置信度：🟡 實驗中\n" in orchard.entry("GP-TREE-002")["text"]
    assert f"{TODAY} gate overridden: summer is near" in orchard.entry("A1")["text"]


def test_a_skill_brief_takes_three_distinct_projects(orchard):
    orchard.run("verify", "GP-TREE-001", "--order", "T0003")
    assert orchard.refusal("promote", "GP-TREE-001", "--yes") == "gate-closed"
    orchard.run("verify", "GP-TREE-001", "--in-project", "nursery")
    orchard.run("promote", "GP-TREE-001", "--yes")

    brief = frontmatter.load(only(orchard.folder / "_skill-briefs"))
    assert brief["name"] == "replant-a-row"
    assert "stopped bearing" in brief["description"]
    assert all(f"## {name}\n" in brief.content for name in ("Triggers", "Steps", "Resources", "Validation plan"))
    assert orchard.refusal("promote", "GP-TREE-001", "--yes") == "has-brief"


def test_a_rule_is_appended_once_and_only_when_confirmed(orchard):
    orchard.write("# Rules\n\nKeep the gate shut.", "_local-rules.md")
    assert orchard.refusal("promote", "A1", "--to", "rules", "--yes") == "gate-closed"
    orchard.run("confirm", "A1")
    orchard.run("promote", "A1", "--to", "rules", "--yes")
    assert orchard.read("_local-rules.md") == (
        "# Rules\n\nKeep the gate shut.\n\n"
        "## Avoid: Watering at noon (learning A1)\n- Trigger: A hot day\n- Action: Water at dawn\n"
    )
    assert orchard.refusal("promote", "A1", "--to", "rules", "--yes") == "has-rule"


def test_a_workflow_card_starts_as_a_brief_under_a_free_name(orchard):
    assert orchard.refusal("promote", "P2", "--to", "workflow", "--name", "Blight Scan", "--yes") == "name-taken"
    assert orchard.refusal("promote", "P2", "--to", "workflow", "--name", "../..", "--yes", code=2) == "bad-name"
    orchard.run("promote", "P2", "--to", "workflow", "--name", "../oil", "--yes")
    assert (orchard.entry("oil")["kind"], orchard.entry("oil")["tier"]) == ("workflow", "observed")


@pytest.mark.parametrize("target", ["playbook", "workflow", "rules", "global"])
def test_undoing_a_promotion_removes_its_files_and_folders(project, target):
    project.write(lesson("P1", status="🟢"))
    before = project.files()
    project.run("promote", "P1", "--to", target, "--prefix", "AB", "--yes")
    after = project.files()
    project.run("undo")
    assert project.files() == before
    assert [path.name for path in project.folder.iterdir()] == ["_learnings.md"]
    assert not project.global_dir.exists()
    project.run("redo")
    assert project.files() == after


def test_one_observation_goes_all_the_way_to_a_skill_brief(project, scratch_home):
    project.orders(3)
    fields = ["--trigger", "Frost is forecast", "--pattern", "If buds are open, they die", "--action", "Run the fans"]
    steps = [
        (["observe", "Frost took the blossom", "--order", "T0001"], "E1", None),
        (["distill", "E1", *fields, "--example", "April", "--checked"], "P1", "observed"),
        (["confirm", "P1"], "P1", "tentative"),
        (["verify", "P1", "--order", "T0002"], "P1", "reliable"),
        (["verify", "P1", "--order", "T0003"], "P1", "reliable"),
        (["confirm", "P1"], "P1", "rule"),
        (["promote", "P1", "--prefix", "TREE", "--yes"], "GP-TREE-001", "reliable"),
        (["verify", "GP-TREE-001", "--order", "T0003", "--as", "helped"], "GP-TREE-001", "reliable"),
        (["verify", "GP-TREE-001", "--in-project", "vineyard"], "GP-TREE-001", "reliable"),
        (["verify", "GP-TREE-001", "--in-project", "nursery"], "GP-TREE-001", "reliable"),
        (["promote", "GP-TREE-001", "--yes"], "GP-TREE-001", "reliable"),
    ]
    for command, ref, tier in steps:
        project.run(*command)
        assert project.entry(ref)["tier"] == tier, command

    assert project.json("status")["counts"]["stage"]["L3"] == 1
    assert "Run the fans" in only(project.folder / "_skill-briefs").read_text("utf-8")
    assert list((scratch_home / ".claude").iterdir()) == []
    for _ in steps:
        project.run("undo")
    assert not project.learnings.exists()


def test_fields_with_made_up_names_land_where_they_belong(project):
    fields = "**適用條件**：幼樹\n**修復規則**：先立支架\n**不適用**：矮化砧\n**反面做法**：用鐵絲\n**根因**：去年倒了"
    project.write(f"## L001 — 扶正\n{fields}\n**狀態**：🟢\n\n## L002 — 只有標題\n**狀態**：🟢\n")
    project.run("promote", "L001", "--prefix", "AB", "--yes")
    sections = dict(part.split("\n", 1) for part in project.entry("GP-AB-001")["text"].split("\n## "))
    placed = {
        "適用場景": "幼樹",
        "品質關卡": "- [ ] 先立支架\n- 不適用：矮化砧\n- 反面做法：用鐵絲",
        "不適用場景": "矮化砧",
        "注意事項": "去年倒了",
        "工單模板": "待補",
    }
    assert all(text in sections[name] for name, text in placed.items())
    assert "L002 has no field that says what to do" in project.run("promote", "L002", "--prefix", "AB", "--yes").out


def test_a_playbooks_history_holds_only_the_orders_where_the_lesson_was_applied(orchard):
    orchard.run("verify", "P2", "--order", "T0004", "--as", "helped")
    orchard.run("verify", "P2", "--order", "T0005", "--as", "failed")
    orchard.run("confirm", "P2")
    orchard.run("promote", "P2", "--yes")
    orchard.run("verify", "GP-TREE-002", "--in-project", "nursery", "--order", "T0002")
    playbook = orchard.entry("GP-TREE-002")
    rows = [row.split(" | ")[2:4] for row in playbook["text"].split("\n") if " | T000" in row]
    assert rows == [["T0004", "成功"], ["T0005", "失敗"], ["T0002", "—"]]
    assert "> 來源工單：T0001、T0002、T0003\n" in playbook["text"]
    assert playbook["supported_tier"] == "reliable"

"""One project and one order count once, however they are spelt."""

import pytest
from support import corpus, lesson

from ct_tui.stores.tower.config import playbook_prefix
from ct_tui.stores.tower.grammar.playbooks import PlaybookRun

REGISTRY = "| 專案名稱 | 前綴 | 工單目錄路徑 |\n|---|---|---|\n| orchard | {prefix} | {path} |\n"


@pytest.mark.parametrize(
    ("config", "registered", "prefix"),
    [
        ("project-prefix: OR\ngp-prefix: TREE\n", "RG", "OR"),
        ('\ufeffcontrol-tower:\r\n  project-prefix: "OR"  # ours\r\n', "—", "OR"),
        ("control-tower:\n  project-prefix: AA\nproject-prefix: 'OR'\n", "—", "OR"),
        ('project-prefix: ""\ngp-prefix: TREE\n', "`RG`", "RG"),
        ("# project-prefix: OR\ngp-prefix: TREE\n", "—", "TREE"),
        ("project-prefix: ｏｒ.\n", "—", "OR"),
        ("project-prefix: null\n", "N/A", ""),
        ("project-prefix: ORCHARD\n", "—", ""),
    ],
)
@pytest.mark.parametrize("name", ["_tower-config.yaml", "control-tower-config.yaml"])
def test_the_projects_own_order_prefix(project, name, config, registered, prefix):
    project.write(config, name)
    project.write_global("project-prefix: ALL\n", "config.yaml")
    project.write_global(REGISTRY.format(prefix=registered, path=project.folder), "project-registry.md")
    assert project.workspace().roots.prefix == prefix


@pytest.mark.parametrize(
    ("ours", "older", "shared", "prefix"),
    [
        ("project-prefix: OR", "", "gp-prefix: ALL", "OR"),
        ("project-prefix: OR\ngp-prefix: TREE", "", "gp-prefix: ALL", "TREE"),
        ("verbose: on", "gp-prefix: OLD", "gp-prefix: ALL", "OLD"),
        ("gp-prefix: TREE", "gp-prefix: OLD", "", "TREE"),
        ('project-prefix: ""', "", "gp-prefix: ALL", "ALL"),
        ('gp-prefix: ""', "", "gp-prefix: ALL", ""),
    ],
)
def test_the_playbook_prefix(project, ours, older, shared, prefix):
    project.write(ours, "_tower-config.yaml")
    project.write(older, "control-tower-config.yaml")
    project.write_global(shared, "config.yaml")
    assert playbook_prefix(project.workspace().roots) == prefix


def test_an_entry_names_each_order_once(project):
    project.write("project-prefix: OR\n", "_tower-config.yaml")
    project.write(lesson("P1", orders="OR-T0001, T0001, CP-T0001, OR-T0002"))
    entry = project.workspace().snapshot().resolve("P1")
    assert entry.source_orders == entry.citations == ("T0001", "CP-T0001", "T0002")


def test_a_project_counts_once_in_any_unicode_form_and_case(project):
    project.write_global(lesson("GP001", Source_projects="caf\u00e9, CAFE\u0301, mill"))
    assert project.workspace().snapshot().resolve("GP001").source_projects == ("caf\u00e9", "mill")


@pytest.mark.parametrize("result", ["失敗", "失败", "❌", "FAILED", "未成功", "部分成功", "not done", "失敗後成功"])
def test_a_run_that_fell_short(result):
    assert PlaybookRun("mill", "T0001", result).failed


@pytest.mark.parametrize("result", ["成功", "✅ DONE", "成功（重試前失敗）", "passed, not slow", "—", ""])
def test_a_run_that_did_not(result):
    assert not PlaybookRun("mill", "T0001", result).failed


def test_a_playbook_counts_only_the_projects_where_it_worked(project):
    project.write(corpus("playbook").replace("成功", "失敗"), "_playbooks/GP-TREE-001-replant.md")
    playbook = project.workspace().snapshot().resolve("GP-TREE-001")
    assert playbook.uses and playbook.source_projects == ()


def test_an_archived_entry_keeps_its_key_and_zone(project):
    text = "## Tactical\n\n" + lesson("P1", status="❌ deprecated, was 🟡")
    project.write(text)
    before = project.workspace().snapshot().resolve("P1")
    project.write("## Tactical\n")
    project.write(text, "_archive/_learnings-retired.md")
    after = project.workspace().snapshot().resolve("P1")
    assert (after.key, after.zone, after.layer) == (before.key, "tactical", "project")
    assert after.is_archived and not before.is_archived

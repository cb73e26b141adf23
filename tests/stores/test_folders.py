import os

import pytest
from support import lesson

from ct_tui import main
from ct_tui.stores.finding import find_project


@pytest.mark.parametrize("start", [".", "src/deep", "_ct-workorders", "_ct-workorders/_learnings.md"])
def test_the_project_is_found_from_anywhere_in_it(orchard, start):
    (orchard.root / "src/deep").mkdir(parents=True)
    roots = find_project(orchard.root / start, None)
    assert (roots.name, roots.folder, roots.global_dir, roots.prefix) == (
        "orchard",
        orchard.folder,
        orchard.global_dir,
        "TREE",
    )


def test_a_folder_that_holds_the_learnings_directly(tmp_path):
    (tmp_path / "_learnings.md").touch()
    assert find_project(tmp_path, None).folder == tmp_path


@pytest.mark.parametrize("name", ["home", "missing"])
def test_without_a_project_it_says_where_it_looked_and_mentions_the_demo(tmp_path, capsys, name):
    assert main(["status", "-C", str(tmp_path / name)]) == 3
    message = capsys.readouterr().err
    assert str(tmp_path / name) in message
    assert "ct-tui demo" in message


def test_a_linked_worktree_names_the_main_checkout(orchard, tmp_path):
    (orchard.root / ".git").write_text(f"gitdir: {tmp_path}/trunk/.git/worktrees/orchard\n", "utf-8")
    assert f"The main checkout is {tmp_path / 'trunk'}." in orchard.run("status").err


@pytest.mark.parametrize("written", ["{}", "`{}/_ct-workorders/`"])
def test_a_project_goes_by_its_registered_name_so_that_it_never_counts_twice(orchard, written):
    orchard.write_global(
        f"| 專案名稱 | 工單目錄路徑 |\n|---|---|\n| Hill Farm | {written.format(orchard.root)} |\n",
        "project-registry.md",
    )
    orchard.write_global(lesson("GP001", Source_projects="Hill Farm"))
    assert orchard.refusal("verify", "GP001", "--order", "T0001") == "already-counted"


def test_a_linked_worktree_goes_by_the_name_of_its_main_checkout(orchard, tmp_path):
    (orchard.root / ".git").write_text(f"gitdir: {tmp_path}/trunk/.git/worktrees/orchard\n", "utf-8")
    assert orchard.json("status")["project"] == "trunk"


def test_status_says_where_it_found_no_global_layer(orchard):
    assert f"No global layer is at {orchard.global_dir}" in orchard.run("status").out
    orchard.write_global(lesson("GP001"))
    assert "No global layer" not in orchard.run("status").out


@pytest.mark.skipif(os.name != "posix", reason="Windows takes any name for a user's")
@pytest.mark.parametrize("given", ["-C", "--global-dir", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "CT_TUI_STATE_DIR"])
def test_the_home_of_a_user_who_does_not_exist_gets_a_message(project, monkeypatch, capsys, given):
    project.write("### P1: Mulch\n")
    monkeypatch.chdir(project.root)
    monkeypatch.setenv(given.strip("-"), "~nobody-by-this-name/x")
    flags = [given, "~nobody-by-this-name/x"] if given.startswith("-") else []
    assert main([*flags, "confirm", "P1"]) == 3
    assert "whose home folder ~nobody-by-this-name/x" in capsys.readouterr().err
    assert [path.name for path in project.root.iterdir()] == ["_ct-workorders"]

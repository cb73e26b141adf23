import pytest

from ct_tui import main
from ct_tui.store.locations import find_roots


@pytest.mark.parametrize("start", [".", "src/deep", "_ct-workorders", "_ct-workorders/_learnings.md"])
def test_the_project_is_found_from_anywhere_in_it(orchard, start):
    (orchard.root / "src/deep").mkdir(parents=True)
    assert find_roots(orchard.root / start, None) == ("orchard", orchard.folder, orchard.global_dir)


def test_a_folder_that_holds_the_learnings_directly(tmp_path):
    (tmp_path / "_learnings.md").touch()
    assert find_roots(tmp_path, None).folder == tmp_path


@pytest.mark.parametrize("name", ["home", "missing"])
def test_without_a_project_it_says_where_it_looked_and_mentions_the_demo(tmp_path, capsys, name):
    assert main(["status", "-C", str(tmp_path / name)]) == 3
    message = capsys.readouterr().err
    assert str(tmp_path / name) in message
    assert "ct-tui demo" in message


def test_a_linked_worktree_names_the_main_checkout(orchard, tmp_path):
    (orchard.root / ".git").write_text(f"gitdir: {tmp_path}/trunk/.git/worktrees/orchard\n", "utf-8")
    assert f"The main checkout is {tmp_path / 'trunk'}." in orchard.run("status").err

import pytest
from support import lesson, needs_links

from ct_tui.model.errors import Refused
from ct_tui.writing.guard import writable_target


@needs_links
def test_a_link_and_its_targets_mode_are_kept(project, tmp_path):
    target = project.write(lesson("P1"), tmp_path / "notes/real.md")
    target.chmod(0o640)
    project.learnings.symlink_to(target)
    project.run("confirm", "P1")
    assert project.learnings.is_symlink()
    assert "confirmed" in target.read_text("utf-8")
    assert target.stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_is_left_alone_and_so_is_the_other_file(project):
    project.write(lesson("P1")).chmod(0o444)
    assert project.refusal("promote", "P1", "--to", "global", "--yes", code=3) == "read-only"


@needs_links
@pytest.mark.parametrize("installed", [".claude/skills", ".claude/plugins/x", ".codex/skills"])
def test_no_link_leads_into_a_skills_or_plugins_folder(project, scratch_home, installed):
    project.write(lesson("P1", status="🟢"))
    (scratch_home / installed).mkdir(parents=True)
    (project.folder / "_playbooks").symlink_to(scratch_home / installed)
    assert project.refusal("promote", "P1", "--prefix", "AB", "--yes") == "never-installs"
    assert list((scratch_home / installed).iterdir()) == []


def test_the_global_folder_cannot_be_moved_into_one(project, tmp_path, monkeypatch):
    project.write(lesson("P1"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    project.global_dir = tmp_path / "config/Skills/data"
    assert project.refusal("promote", "P1", "--to", "global", "--yes") == "never-installs"


def test_nothing_is_written_outside_the_two_folders(project):
    with pytest.raises(Refused, match="no-store-now"):
        writable_target(project.folder / ".." / "README.md", project.workspace().project_reader.stores)


@pytest.mark.parametrize(
    ("variable", "below"), [("CLAUDE_CODE_PLUGIN_CACHE_DIR", "x"), ("CODEX_HOME", ".tmp/marketplaces/x")]
)
def test_the_plugin_cache_and_the_marketplaces_are_never_written(project, tmp_path, monkeypatch, variable, below):
    project.write(lesson("P1"))
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    project.global_dir = tmp_path / "moved" / below
    assert project.refusal("promote", "P1", "--to", "global", "--yes") == "never-installs"

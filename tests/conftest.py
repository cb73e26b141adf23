import gc
import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as profiles
from support import FIVE, JOURNAL, Allotment, Project, SkippingClock, corpus, lesson, overwrite

from ct_tui.workspace import facade

profiles.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
profiles.load_profile("quick")
# A dashboard is a great many objects, and scanning them as often as Python would takes a tenth of the run.
gc.set_threshold(100_000)


def pytest_sessionfinish():
    """pytest is about to look for garbage five times over, which takes seconds. Once is enough."""
    gc.collect()
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the dashboard's tests spend much of their time waiting for a frame."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    """No test may see or touch the real home folder."""
    home = tmp_path / "home"
    (home / ".claude").mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude"))
    monkeypatch.setenv("CODEX_HOME", str(home / ".codex"))
    monkeypatch.setenv("CT_TUI_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("CT_TUI_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "LC_ALL", "LC_MESSAGES", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    for name in ("GEMINI_CLI_HOME", "CLAUDE_CODE_DISABLE_AUTO_MEMORY"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture(autouse=True)
def without_needless_waiting(request, monkeypatch):
    if not request.node.get_closest_marker("real_time"):
        monkeypatch.setattr(facade, "Clock", SkippingClock)
    if not request.node.get_closest_marker("durable"):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def project(tmp_path, scratch_home):
    """An empty project, with no global layer."""
    return Project(tmp_path / "orchard", scratch_home / ".claude" / "control-tower-data")


@pytest.fixture
def allotment(tmp_path, scratch_home):
    """No CT, and a journal of three lessons."""
    project = Allotment(tmp_path / "allotment", scratch_home / ".claude" / "control-tower-data")
    project.write(JOURNAL)
    return project


@pytest.fixture
def sample(tmp_path):
    """A copy of the sample project, with its global layer."""
    return Project.from_sample(tmp_path / "ferryline")


@pytest.fixture
def orchard(project):
    """The corpus as a project: both styles of entry, a playbook, a workflow card and five orders."""
    project.write(corpus("template") + "\n" + corpus("journal"))
    project.write(corpus("playbook"), "_playbooks/GP-TREE-001-replant.md")
    project.write(corpus("card"), "_workflows/blight-scan.md")
    project.write("gp-prefix: TREE\n", "_tower-config.yaml")
    project.orders(5)
    return project


@pytest.fixture
def settings(project, scratch_home):
    """Writes the settings file."""
    return lambda text: project.write(text, scratch_home / ".config/ct-tui/settings.toml")


@pytest.fixture
def five(project):
    overwrite(project, FIVE)
    return project


@pytest.fixture
def git(project):
    """Makes the project a repository, with one lesson and no commit, and runs git there."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*arguments, at="2026-03-01T12:00:00+00:00"):
        who = ["-c", "user.name=Grower", "-c", "user.email=grower@example.com"]
        dates = {"GIT_AUTHOR_DATE": at, "GIT_COMMITTER_DATE": at}
        subprocess.run(["git", *who, *arguments], cwd=project.root, env=os.environ | dates, check=True)

    project.write(lesson("P1", "Mulch"))
    run("init", "-q", "-b", "main")
    return run

import shutil
import time

import pytest
from support import commit, lesson

from ct_tui.model.errors import UsageError

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def earlier(project, since):
    sprint = project.workspace().sprint(since)
    return sprint.fallback.values["cause"].code if sprint.fallback else [e.id for e in sprint.earlier.values()]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's time zone")
@pytest.mark.parametrize(("zone", "ids"), [("UTC0", ["P1", "P2"]), ("CST-8", ["P1"])])
def test_a_date_is_that_days_start_where_the_user_is(project, git, monkeypatch, request, zone, ids):
    commit(git)
    project.append(lesson("P2"))
    commit(git, at="2026-03-09T16:00:00+00:00")
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    request.addfinalizer(lambda: (monkeypatch.undo(), time.tzset()))
    assert earlier(project, "2026-03-10") == ids


def test_a_branch_counts_from_the_day_it_was_merged(project, git):
    commit(git)
    git("checkout", "-qb", "side")
    project.append(lesson("P2"))
    commit(git, at="2026-03-05T12:00:00+00:00")
    git("checkout", "-q", "main")
    git("merge", "-q", "--no-ff", "side", "-m", "merge", at="2026-03-20T12:00:00+00:00")
    assert earlier(project, "2026-03-10") == ["P1"]
    assert earlier(project, "2999-01-01") == ["P1", "P2"]


def test_inside_a_hook(project, git, monkeypatch):
    commit(git)
    monkeypatch.setenv("GIT_DIR", ".git")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert earlier(project, "HEAD") == earlier(project, "2026-03-10") == ["P1"]


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(("was", "added"), [("舊處/_learnings.md", 9), ("_ct-workorders/notes.md", 0)])
def test_a_file_is_followed_through_a_move(project, git, was, added, is_committed):
    (project.root / was).parent.mkdir(exist_ok=True)
    project.learnings.rename(project.root / was)
    commit(git)
    git("mv", was, "_ct-workorders/_learnings.md")
    project.append("".join(lesson(f"P{number + 2}") for number in range(added)))
    if is_committed:
        commit(git, at="2026-03-20T12:00:00+00:00")
    assert earlier(project, "2026-03-10") == ["P1"]


def test_another_projects_deleted_file_is_not_taken_for_ours(project, git):
    project.learnings.unlink()
    other = project.write("### P1: Net the pond\n", project.root / "pond/_learnings.md")
    commit(git)
    other.unlink()
    project.write(lesson("P1", "Mulch"))
    assert earlier(project, "HEAD") == []


def test_without_history_it_goes_by_dates_and_names_the_cause(project, git, monkeypatch):
    assert earlier(project, "2026-03-10") == "git-too-young"
    (project.root / ".gitignore").write_text("_ct-workorders/\n")
    commit(git)
    assert earlier(project, "2026-03-10") == earlier(project, "HEAD") == "git-ignores"

    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert earlier(project, "2026-03-10") == "git-distrusts"
    with pytest.raises(UsageError, match="git-distrusts"):
        earlier(project, "HEAD")

    (project.root / ".git").rename(project.root / "no-git")
    assert earlier(project, "2026-03-10") == "git-absent"
    monkeypatch.setenv("PATH", "")
    assert earlier(project, "2026-03-10") == "no-git"

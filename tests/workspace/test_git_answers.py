"""Git gives one answer whatever the person's settings, and a failure is no answer."""

import shutil
import subprocess
from datetime import date

import pytest
from support import Allotment

from ct_tui.disk import earlier_texts, git

LESSON = "## 2026-01-02 - Open the valve\n**Action:** Call `open_valve`, and then `drain_hose`.\n"
JOURNAL = ".jules/bolt.md"


@pytest.fixture
def valve(allotment):
    """One of the lesson's two names has gone."""
    allotment.write("def open_valve(): pass\ndef drain_hose(): pass\n", "shed/水閥.py")
    allotment.write("# Journal\n")
    allotment.commit("Start")
    allotment.write(f"# Journal\n\n{LESSON}")
    allotment.write("def open_valve(): pass\n\ndef drain_hose(): return 1\n", "shed/水閥.py")
    allotment.commit("Learn", day="2026-03-02")
    allotment.write("def drain_hose(): return 1\n", "shed/水閥.py")
    allotment.commit("Drop the valve", day="2026-03-03")
    return allotment


def shown(project, title="valve"):
    return project.json("show", project.ref(title))


def gone(project, title="valve"):
    return [each["name"] for each in shown(project, title)["gone"]]


def output(project, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=project.root, text=True).strip()


def cloned(project, option):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", option, project.root.as_uri(), "../clone")
    return Allotment(project.root.parent / "clone", project.global_dir)


def test_settings_and_variables_change_nothing(valve, tmp_path, monkeypatch):
    plain = shown(valve)
    assert plain["gone"][0]["commit"] and plain["code"] and plain["evidence"][0]["passages"]
    (tmp_path / "attributes").write_text("* -diff\n")
    settings = {
        "blame.ignoreRevsFile": "no-such-file",
        "color.ui": "always",
        "color.grep": "always",
        "color.diff": "always",
        "core.attributesFile": str(tmp_path / "attributes"),
        "diff.context": "0",
        "diff.external": "false",
        "diff.noprefix": "true",
        "diff.orderFile": "no-such-file",
        "grep.fullName": "true",
        "log.follow": "true",
        "log.showRoot": "false",
    }
    for name, value in settings.items():
        valve.git("config", name, value)
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    monkeypatch.setenv("CT_TUI_CACHE_DIR", str(tmp_path / "another-cache"))
    assert shown(valve) == plain


def test_the_persons_ignore_file_counts_also_behind_a_link(valve, tmp_path):
    (tmp_path / "ignored").write_text("mine.md\n")
    valve.git("config", "core.excludesFile", str(tmp_path / "ignored"))
    try:
        (valve.root / "link").symlink_to("shed", target_is_directory=True)
    except OSError:
        pytest.skip("links cannot be made")
    mine = {valve.root / "link/mine.md", valve.root / "mine.md"}
    assert git.ignored_among(valve.root, [*mine, valve.root / JOURNAL]) == mine


def test_a_partial_clone_is_named_and_lacks_no_file_in_silence(valve, monkeypatch):
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    clone = cloned(valve, "--filter=blob:none")
    assert shown(clone)["code_not_checked"] == "git-partial"
    first = output(clone, "rev-parse", "HEAD~2")
    with pytest.raises(git.NoHistory, match="git-partial"):
        earlier_texts.texts_at(clone.root, first, [clone.root / JOURNAL])
    with pytest.raises(git.NoHistory, match="git-partial"):
        earlier_texts.text_at(clone.root / JOURNAL, first)
    assert earlier_texts.texts_at(clone.root, first, [clone.root / ".jules/new.md"]) == {}


def test_a_day_before_a_shallow_clone_begins(valve):
    with pytest.raises(git.NoHistory, match="git-shallow"):
        earlier_texts.commit_before(cloned(valve, "--depth=1").root, date(2026, 3, 2))


@pytest.mark.parametrize("lost", [f"HEAD~2:{JOURNAL}", "HEAD:shed/水閥.py", "HEAD~1:shed/水閥.py"])
def test_a_lost_object_is_a_failure_that_is_not_cached(valve, lost):
    name = output(valve, "rev-parse", lost)
    stored = valve.root / ".git/objects" / name[:2] / name[2:]
    hidden = stored.rename(valve.root / ".git/hidden")
    assert shown(valve)["code_not_checked"] == "git-failed"
    hidden.rename(stored)
    assert gone(valve) == ["open_valve"]
    assert shown(valve)["evidence"][0]["problem"] is None


@pytest.mark.parametrize("damaged", ["HEAD", "refs/heads/main"])
def test_a_damaged_repository_is_neither_absent_nor_new(valve, damaged):
    (valve.root / ".git" / damaged).write_text("rubbish\n")
    assert shown(valve)["code_not_checked"] == "git-failed"


def test_no_repository_and_no_commit(allotment):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    allotment.write(LESSON)
    assert shown(allotment)["code_not_checked"] == "git-absent"
    allotment.git("init", "-q")
    assert shown(allotment)["code_not_checked"] == "git-no-commit"


def test_an_untracked_journal_is_no_failure(valve):
    valve.write("## Prime it\nUse `open_valve`.\n", ".jules/new.md")
    assert shown(valve, "Prime")["code_not_checked"] is None


@pytest.mark.parametrize("written", ["./bin/water.sh", "src/澆水排程.py", "src/सिंचाई.py", "讀取澆水排程"])
def test_names_as_people_write_them(allotment, written):
    name = written.removeprefix("./")
    allotment.write("讀取澆水排程 = 1\n", name if "/" in name else "plan.py")
    allotment.write(f"## Water early\n**Action:** Use `{written}`.\n")
    allotment.commit("Start")
    allotment.run("confirm", allotment.ref("Water"))
    allotment.git("rm", "-q", name if "/" in name else "plan.py")
    allotment.write("讀取澆水排程表 = 1\n", "new.py")
    allotment.commit("Drop it")
    assert shown(allotment, "Water")["gone"] == [{"name": name, "commit": output(allotment, "rev-parse", "HEAD")}]
    assert allotment.queue() == {"Water early": "code-gone"}
    allotment.run("confirm", allotment.ref("Water"))
    assert not allotment.queue()


def test_code_that_moved_into_a_submodule_has_not_gone(valve):
    valve.git("rm", "-qr", "shed")
    valve.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shed")
    valve.git("commit", "-qm", "Split the shed off", day="2026-03-04")
    assert gone(valve) == ["open_valve"]


@pytest.mark.parametrize(
    "names",
    [
        (".jules/old.md", "notes/舊 的.md", ".jules/new.md"),
        ("notes/figs.md", ".claude/memory/old.md", ".claude/memory/figs.md"),
        ("notes/figs.md", "drafts/figs.md", "docs/solutions/fruit/figs.md"),
    ],
)
@pytest.mark.parametrize("folder", ["", "plot/"])
def test_a_file_keeps_its_commits_through_renames(allotment, names, folder):
    text = "## Wrap the figs\nUse fleece from November.\n"
    if ".jules" not in names[-1]:
        text = "---\nname: Wrap the figs\ntitle: Wrap the figs\n---\n\nUse fleece from November.\n"
    file = allotment.root / names[0]
    allotment.write(text, names[0])
    allotment.commit("Save the figs")
    for name in names[1:]:
        (allotment.root / folder / name).parent.mkdir(parents=True, exist_ok=True)
        file = file.rename(allotment.root / folder / name)
        allotment.commit("Move it")
    allotment.write("# Learnings\n", f"{folder}_ct-workorders/_learnings.md")  # which makes a subfolder a project
    if "memory" in names[-1]:
        file.with_name("MEMORY.md").write_text("- [Wrap the figs](figs.md)\n")
    project = Allotment(allotment.root / folder, allotment.global_dir)
    assert [item["title"] for item in shown(project, "figs")["evidence"]] == ["Save the figs"]

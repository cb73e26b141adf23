"""A shortened lesson costs the tower only its wording, and is still whole inside ct-tui."""

import os
import subprocess
from contextlib import suppress

import pytest

from ct_tui.rules.tower.shortening import story_tokens
from ct_tui.workspace.decisions import Lighten
from tests.support import SAVED_AS, Allotment, lesson

STORIES = "_archive/_learnings-stories.md"
WORDS = "Spread straw before the first frost."
LEEKS = "The leeks froze in T0002, see [the log](logs/frost.md)"
BEDS = "# Learnings\n\n## Tactical\n\n" + lesson("P1", "Mulch", Example=LEEKS) + lesson("P2", "Stake the whips")
JOURNAL = """# 教訓

## L001 - 2026-03-02

**入冬前要鋪稻草**

去年的韭菜凍壞了。

**觸發條件**：氣溫將低於五度
**規則**：
- 鋪十公分

```
## 不是標題
```

**不適用情境**：溫室
**狀態**：🟡

後來又凍了一次。

### 背景
鄰居也一樣。

### 適用範圍
露天菜圃

---
"""


@pytest.fixture
def beds(project):
    project.write(BEDS)
    project.orders(3)
    return project


def shorten(project, ref="P1"):
    return project.run("shorten", ref, "--text", WORDS, "--yes")


def codes(project):
    return {finding["code"] for finding in project.json("check")["findings"]}


def queue(project):
    return {entry["ref"] for entry in project.json("review")["queue"]}


def but_reviews(text):
    return [line for line in text.splitlines() if line.strip() and "**Review**" not in line and "**審核**" not in line]


@pytest.mark.parametrize("saved_as", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("text", "ref", "story"), [(BEDS, "P1", "leeks"), (JOURNAL, "L001", "韭菜")])
def test_the_story_leaves_and_comes_back(project, saved_as, text, ref, story):
    project.write(saved_as(text))
    project.run("confirm", ref, "--text", WORDS)
    before = project.text
    project.run("shorten", ref, "--yes")
    assert story not in project.text
    assert story in project.run("show", ref).out
    assert list(project.entries(story)) == [ref]
    assert project.entry(ref)["wording"] == WORDS
    assert ref not in queue(project)
    project.run("restore", ref)
    assert but_reviews(project.text) == but_reviews(before)
    assert project.entry(ref)["wording"] == WORDS
    assert ref not in queue(project)
    assert not (project.folder / STORIES).exists()
    project.run("undo")
    project.run("undo")
    assert project.text == before
    assert not (project.folder / STORIES).exists()


def test_what_says_when_it_applies_stays(project):
    project.write(JOURNAL)
    shorten(project, "L001")
    assert all(words in project.text for words in ("入冬前要鋪稻草", "低於五度", "溫室", "露天菜圃", "標示「已精簡」"))
    assert not any(words in project.text for words in ("十公分", "不是標題", "又凍了", "鄰居"))


def test_a_part_with_an_exception_or_a_tag_inside_stays(beds):
    beds.write(lesson("P1", "Mulch", Action="Use straw\n  - **Exception**: garlic", Example="Frost [WF-CANDIDATE]"))
    shorten(beds)
    assert all(words in beds.text for words in ("Use straw", "garlic", "[WF-CANDIDATE]"))
    assert "trouble follows" not in beds.text
    assert beds.text.count("**Review**") == 2


def test_refusals_and_nothing_to_move(beds):
    beds.append(lesson("SEQ1", "Sow") + lesson("P3", "Net", Pattern=None, Action=None, Example=None))
    assert beds.refusal("shorten", "P1", "--yes") == "needs-wording"
    assert beds.refusal("shorten", "SEQ1", "--text", WORDS, "--yes") == "shorten-sequence"
    assert "no story" in shorten(beds, "P3").out
    shorten(beds)
    assert beds.json("shorten", "P1", "--yes")["files"] == []
    assert story_tokens(beds.workspace().snapshot().by_ref["P1"]) == 0


def test_neither_move_ends_a_dispute(beds):
    shorten(beds)
    beds.run("confirm", "P2", "--text", "Stake at planting.")
    for ref in ("P1", "P2"):
        beds.run("verify", ref, "--order", "T0003", "--as", "failed")
    assert beds.refusal("shorten", "P2", "--yes") == "shorten-disputed"
    beds.run("restore", "P1")
    assert beds.entry("P1")["disputed"]
    assert beds.entry("P1")["wording"] == WORDS


def test_copies_are_whole_and_stay_current(beds):
    beds.run("confirm", "P1", "--text", WORDS)
    beds.run("promote", "P1", "--to", "agents", "--text", "Straw first.", "--yes")
    beds.run("shorten", "P1", "--yes")
    assert "](../logs/frost.md)" in beds.read(STORIES)
    assert not codes(beds) & {"outdated-copy", "incomplete", "unrecognised"}
    assert "T0002" in {item["id"] for item in beds.json("show", "P1")["evidence"]}
    beds.run("promote", "P1", "--to", "global", "--yes")
    assert "leeks" in beds.read(beds.global_dir / "learnings/patterns.md")
    assert beds.entry("GP001")["wording"] == WORDS


def test_what_an_agent_added_stays_and_can_be_moved_too(beds):
    shorten(beds)
    beds.write(beds.text.replace("- **Source**", "- **Seen**: kale too\n- **Source**", 1))
    shorten(beds)
    assert "kale" not in beds.text
    assert beds.read(STORIES).count("leeks") == 1
    beds.write(beds.text.replace("- **Source**", "- **Also**: chard\n- **Source**", 1))
    beds.run("restore", "P1")
    assert all(words in beds.text for words in (LEEKS, "kale", "chard"))
    assert beds.entry("P1")["wording"] is None


def test_an_edited_story_comes_back_unapproved(beds):
    shorten(beds)
    beds.write(beds.read(STORIES).replace("leeks", "onions"), STORIES)
    beds.run("restore", "P1")
    assert "onions" in beds.text
    assert "P1" in queue(beds)


def test_a_missing_story_is_found_in_the_journal(beds):
    shorten(beds)
    beds.write("# Stories\n", STORIES)
    assert "missing-story" in codes(beds)
    beds.run("restore", "P1")
    assert LEEKS in beds.text
    assert "missing-story" not in codes(beds)


def test_a_teammates_moves_are_no_change_and_no_loss(beds, monkeypatch, tmp_path):
    def as_a_teammate(*arguments):
        with monkeypatch.context() as patch:
            patch.setenv("CT_TUI_STATE_DIR", str(tmp_path / "theirs"))
            beds.run(*arguments)
        for path in beds.folder.rglob("*.md"):
            os.utime(path, (0, 0))

    before = codes(beds)
    shorten(beds)
    for arguments in (("restore", "P1"), ("shorten", "P1", "--yes")):
        as_a_teammate(*arguments)
        assert "P1" not in queue(beds)
        assert codes(beds) == before
        assert not beds.run("status").err


def test_a_secret_may_move_but_not_be_typed(beds):
    secret = "postgres://grower:k8Hq2mZx91@db.example.com/beds"
    beds.write(BEDS.replace("leeks", secret))
    assert beds.refusal("shorten", "P2", "--text", secret.replace("k8", "j7"), "--yes") == "secret"
    shorten(beds)
    assert secret in beds.read(STORIES)
    assert "secret" in codes(beds)


def test_one_operation_archives_and_shortens(beds):
    beds.append(lesson("P3", "Net", "❌") + lesson("P4", "Lime"))
    for ref in ("P1", "P2"):
        beds.run("confirm", ref, "--text", WORDS)
    before = beds.files()
    workspace = beds.workspace()
    workspace.commit(workspace.propose(Lighten()), approved=True)
    assert [ref for ref, entry in beds.entries().items() if entry["shortened"]] == ["P1", "P2"]
    assert "Net" not in beds.text
    assert beds.text.count(STORIES) == 1
    beds.run("undo")
    assert beds.files() == before


@pytest.mark.parametrize("ours", [("shorten", "P2", "--text", WORDS, "--yes"), ("restore", "P3"), ("confirm", "P1")])
@pytest.mark.parametrize("had_stories", [False, True])
def test_two_branches_merge(beds, ours, had_stories):
    beds.append(lesson("P3", "Net", "🟡" if had_stories else "❌"))
    if had_stories:
        shorten(beds, "P3")
    repository = Allotment(beds.root, beds.global_dir)

    def age():
        for path in beds.folder.rglob("*.md"):
            os.utime(path, (0, 0))

    repository.commit()
    repository.git("checkout", "-qb", "topic")
    shorten(beds)
    repository.commit("theirs")
    repository.git("checkout", "-q", "main")
    age()
    beds.run(*ours)
    repository.commit("ours")
    with suppress(subprocess.CalledProcessError):
        repository.git("merge", "topic")
    age()
    beds.run("resolve", "--yes")
    assert not codes(beds) & {"merge-conflict", "missing-story"}
    assert "leeks" in beds.entry("P1")["text"]
    assert beds.entry("P1")["wording"] == WORDS
    if had_stories and ours[0] == "restore":  # git itself takes the note out, with no conflict
        beds.run("shorten", "P1", "--yes")
    assert beds.text.count(STORIES) == 1


@pytest.mark.parametrize("command", [("shorten", "P1", "--text", WORDS), ("archive",)])
def test_text_that_git_ignores_moves_only_to_a_file_that_it_ignores(beds, command):
    beds.append(lesson("P3", "Net", "❌"))
    repository = Allotment(beds.root, beds.global_dir)
    repository.write("_learnings.md\n", ".gitignore")
    repository.commit()
    assert beds.refusal(*command, "--yes") == "archive-not-ignored"

    repository.write("_learnings*.md\n", ".gitignore")
    assert beds.json(*command, "--yes")["files"]

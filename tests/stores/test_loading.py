"""What each agent loads."""

import json
import os
from pathlib import Path

import pytest
from support import INDEX, SAVED_AS, needs_links

RULE = "- A rule of the team, written out at length.\n"


def loads(project, agent="claude"):
    (found,) = (each for each in project.json("loads")["agents"] if each["agent"] == agent)
    return {os.path.relpath(f["path"], project.root).replace(os.sep, "/"): f["loaded"] for f in found["files"]}


def in_use(project):
    return [each["agent"] for each in project.json("loads")["agents"] if each["in_use"]]


def test_an_agent_is_in_use_by_its_own_files(allotment, scratch_home):
    allotment.write(RULE, "AGENTS.md")
    assert in_use(allotment) == []
    allotment.write(RULE, "GEMINI.md")
    allotment.memories(allotment.claudes_folder)
    (scratch_home / ".codex").mkdir()
    assert in_use(allotment) == ["claude", "codex", "gemini"]


def test_the_tower_loads_the_learnings_and_its_rules(orchard):
    orchard.write("# Rules\n", "_local-rules.md")
    assert list(loads(orchard, "tower")) == ["_ct-workorders/_learnings.md", "_ct-workorders/_local-rules.md"]


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(
    ("text", "extent"),
    [
        ("@AGENTS.md\n", "whole"),
        ("See @./AGENTS.md first.\n", "whole"),
        ("Like so:\n\n    @AGENTS.md\n", "no"),
        ("> ~~~\n> @AGENTS.md\n> ~~~\n\n>     @AGENTS.md\n", "no"),
        ("Type `see\n@AGENTS.md here` to import.\n", "no"),
        ("- Rules\n\n    @AGENTS.md\n", "whole"),
        ("me@example.com ` @gone.md ` \\` @AGENTS.md \\`\n", "whole"),
        pytest.param("- " * 500 + "`deep`\n\n@AGENTS.md\n", "whole", id="deep"),
        ("Follow @AGENTS.md, then this.\n", "no"),
        ("請看 @AGENTS.md。然後繼續\n", "no"),
        ("`@AGENTS.md`\n\n```\n@AGENTS.md\n```\n\n<!--\n@AGENTS.md\n-->\n", "no"),
    ],
)
def test_imports(allotment, saved, text, extent):
    allotment.write(RULE, "AGENTS.md")
    allotment.write(saved(text), "CLAUDE.md")
    assert loads(allotment) == {"CLAUDE.md": "whole", "AGENTS.md": extent}


def test_four_hops_and_a_loop(allotment):
    allotment.write("@1.md @gone.md\n", "CLAUDE.md")
    for hop in range(1, 7):
        allotment.write(f"@{hop + 1}.md @CLAUDE.md\n", f"{hop}.md")
    whole = dict.fromkeys(["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"], "whole")
    assert loads(allotment) == whole | {"5.md": "no", "gone.md": "no"}


@pytest.mark.parametrize(
    ("mode", "has_own", "expected"),
    [("", False, "whole"), ("", True, "no"), ("claude-md", False, "no"), ("claude-md-and-agents-md", True, "whole")],
)
def test_when_claude_reads_agents_md(allotment, scratch_home, mode, has_own, expected):
    plugins = {"cc-plugin-agents-md@builtin": {"options": {"instructionFiles": mode}}}
    allotment.write(json.dumps({"pluginConfigs": plugins}), scratch_home / ".claude/settings.json")
    allotment.write(RULE, scratch_home / ".claude/CLAUDE.md")
    allotment.write(RULE, "AGENTS.md")
    allotment.write(RULE, "CLAUDE.local.md" if has_own else "NOTES.md")
    assert loads(allotment)["AGENTS.md"] == expected


def test_settings_switch_files_off(allotment):
    allotment.memories(allotment.claudes_folder)
    for name in ("CLAUDE.md", ".claude/rules/a.md", ".claude/rules/deep/b.md"):
        allotment.write(RULE, name)
    allotment.write("---\npaths:\n  - api/**\n---\n" + RULE, ".claude/rules/deep/c.md")
    settings = {"claudeMdExcludes": ["**/rules/*.md"], "autoMemoryEnabled": False}
    allotment.write("\ufeff" + json.dumps(settings), ".claude/settings.json")
    assert [name for name, extent in loads(allotment).items() if extent != "no"] == [
        "CLAUDE.md",
        ".claude/rules/deep/b.md",
    ]


@pytest.mark.parametrize(
    ("before", "is_cut"),
    [
        ("---\nname: index\n---\n<!--\n" + "Old.\n" * 300 + "-->\n" + "#\n" * 196, False),
        ("#\n" * 197, True),
        ("# " + "字" * 24_000 + "\n", False),
        ("# " + "🍒" * 12_480 + "\n", True),
    ],
    ids=["comment", "lines", "chinese", "emoji"],
)
def test_the_index_is_measured_as_claude_does(allotment, before, is_cut):
    folder = allotment.memories(allotment.claudes_folder)
    allotment.write(before + INDEX, folder / "MEMORY.md")
    assert [*loads(allotment).values()] == ["cut" if is_cut else "whole"]
    assert ("index-cut-off" in allotment.findings()) is is_cut


def test_codex_takes_one_file_a_folder_up_to_its_limit(allotment, scratch_home):
    codex = scratch_home / ".codex"
    allotment.write("\n", codex / "AGENTS.override.md")
    allotment.write(RULE * 900, codex / "AGENTS.md")
    allotment.write(RULE * 700, "TEAM.md")
    allotment.write('project_doc_fallback_filenames = ["TEAM.md"]\n', codex / "config.toml")
    assert loads(allotment, "codex") == {"../home/.codex/AGENTS.md": "whole", "TEAM.md": "whole"}
    allotment.write(RULE * 900, "AGENTS.md")
    assert loads(allotment, "codex") == {"../home/.codex/AGENTS.md": "whole", "AGENTS.md": "cut", "TEAM.md": "no"}


def test_gemini_reads_the_names_that_it_is_given(allotment):
    for name in ("AGENTS.md", "GEMINI.md"):
        allotment.write(RULE, name)
    assert loads(allotment, "gemini") == {"GEMINI.md": "whole"}
    allotment.write('{"context": {"fileName": "AGENTS.md"}}', ".gemini/settings.json")
    assert loads(allotment, "gemini") == {"AGENTS.md": "whole", "GEMINI.md": "whole"}


@needs_links
def test_a_repository_leads_nowhere_outside_itself(allotment, scratch_home):
    diary = allotment.write("Net the cherry trees when the fruit turns yellow.\n", scratch_home / ".gemini/diary.md")
    allotment.write(diary.read_text(), ".git/notes.md")
    allotment.write(f"@{diary} @~/.gemini/diary.md @.git/notes.md\n", "CLAUDE.md")
    allotment.write('{"context": {"fileName": "diary.md"}}', ".gemini/settings.json")
    (allotment.root / "AGENTS.md").symlink_to(diary)
    (allotment.root / ".claude").mkdir()
    (allotment.root / ".claude/rules").symlink_to(diary.parent)
    files = [file for agent in allotment.json("loads")["agents"] for file in agent["files"]]
    assert [Path(file["path"]).name for file in files if file["tokens"]] == ["CLAUDE.md"]
    assert allotment.json("show", allotment.ref("cherries"))["twins"] == []


def test_a_bad_file_is_a_notice_and_the_rest_is_shown(allotment):
    allotment.write("@big5.md @huge.md @good.md\n", "CLAUDE.md")
    allotment.write("規則\n".encode("big5"), "big5.md")
    allotment.write(RULE * 30_000, "huge.md")
    allotment.write(RULE, "good.md")
    allotment.write("{broken", ".claude/settings.json")
    allotment.write('{"claudeMdExcludes": [1, null], "autoMemoryEnabled": []}', ".claude/settings.local.json")
    assert loads(allotment) == {"CLAUDE.md": "whole", "big5.md": "no", "huge.md": "no", "good.md": "whole"}
    assert {each["code"] for each in allotment.json("loads")["notices"]} == {
        "not-utf8",
        "too-large",
        "agent-settings-broken",
    }
    assert "instructions-unread" in allotment.findings()


def test_each_agent_has_its_own_imports(allotment):
    for name in ("CLAUDE.md", "GEMINI.md"):
        allotment.write("@Bed\\ plans/north.md @規則.md @./h1.md\n\n<!-- @aside.md -->\n", name)
    for name in ("Bed plans/north.md", "規則.md", "aside.md"):
        allotment.write(RULE, name)
    for hop in range(1, 7):
        allotment.write(f"@h{hop + 1}.md\n", f"h{hop}.md")
    claudes, geminis = (
        {name for name, extent in loads(allotment, agent).items() if extent == "whole"}
        for agent in ("claude", "gemini")
    )
    assert claudes - geminis == {"CLAUDE.md", "Bed plans/north.md", "規則.md"}
    assert geminis - claudes == {"GEMINI.md", "aside.md", "h5.md"}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_geminis_moved_home_and_commented_settings(allotment, tmp_path, monkeypatch, saved):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "moved"))
    settings = '/* 我的 */ {"url": "a://b",\n"context": {"fileName": ["TEAM.md"]}} // end\n'
    allotment.write(saved(settings), tmp_path / "moved/.gemini/settings.json")
    allotment.write(RULE, tmp_path / "moved/.gemini/GEMINI.md")
    allotment.write(RULE, "TEAM.md")
    assert loads(allotment, "gemini") == {"../moved/.gemini/GEMINI.md": "whole", "TEAM.md": "whole"}


@pytest.mark.parametrize("name", [".gemini/settings.json", ".claude/settings.json", ".codex/config.toml"])
@pytest.mark.parametrize("text", ["{", "// a\n" + "[" * 20_000, "/* " * 300_000], ids=["open", "deep", "huge"])
def test_a_warning_about_settings_names_its_file(allotment, name, text):
    allotment.write(text, name)
    (notice,) = allotment.json("loads")["notices"]
    assert name in notice["message"].replace(os.sep, "/")


def test_the_projects_codex_settings_win(allotment, scratch_home):
    allotment.write("project_doc_max_bytes = 10\n", scratch_home / ".codex/config.toml")
    allotment.write('project_doc_max_bytes = 99\nproject_doc_fallback_filenames = ["TEAM.md"]\n', ".codex/config.toml")
    allotment.write(RULE, "TEAM.md")
    (file,) = allotment.json("loads")["agents"][1]["files"]
    assert file["loaded"] == "whole"
    assert "trust" in file["why"]


def test_only_the_person_moves_codexs_root(allotment, scratch_home, tmp_path):
    markers = 'project_root_markers = [".top"]\n'
    allotment.write("", tmp_path / ".top")
    allotment.write(RULE, tmp_path / "AGENTS.md")
    allotment.write(markers, ".codex/config.toml")
    assert loads(allotment, "codex") == {}
    allotment.write(markers, scratch_home / ".codex/config.toml")
    assert loads(allotment, "codex") == {"../AGENTS.md": "whole"}


def test_a_fallback_name_leads_nowhere_outside(allotment, tmp_path):
    diary = allotment.write(RULE, tmp_path / "diary.md")
    allotment.write(f"project_doc_fallback_filenames = ['{diary}']\n", ".codex/config.toml")
    assert loads(allotment, "codex") == {"../diary.md": "no"}


@needs_links
def test_a_repositorys_file_reached_by_a_link_imports_nothing_outside(allotment, scratch_home, tmp_path):
    diary = allotment.write(RULE, tmp_path / "diary.md")
    (scratch_home / ".claude/CLAUDE.md").symlink_to(allotment.write(f"@{diary}\n", "TEAM.md"))
    assert loads(allotment)["../diary.md"] == "no"


def test_a_parents_rules_and_the_git_roots_local_settings(allotment, tmp_path):
    (tmp_path / ".git").mkdir()
    for name in ("kept.md", "off.md"):
        allotment.write(RULE, tmp_path / ".claude/rules" / name)
    allotment.write('{"claudeMdExcludes": ["**/off.md"]}', tmp_path / ".claude/settings.local.json")
    assert loads(allotment) == {"../.claude/rules/kept.md": "whole", "../.claude/rules/off.md": "no"}


def test_a_worktree_skips_the_checkout_around_it(allotment, tmp_path):
    for path in (tmp_path / "CLAUDE.md", tmp_path / ".claude/rules/main.md", "CLAUDE.md"):
        allotment.write(RULE, path)
    (tmp_path / ".git/worktrees/allotment").mkdir(parents=True)
    allotment.write("gitdir: ../.git/worktrees/allotment\n", ".git")
    assert loads(allotment) == {"CLAUDE.md": "whole"}


@pytest.mark.parametrize(
    ("variable", "in_settings", "extent"),
    [("1", None, "no"), ("", "1", "no"), ("1", "0", "whole"), ("0", None, "whole")],
)
def test_a_variable_switches_the_memory_off(allotment, monkeypatch, variable, in_settings, extent):
    allotment.memories(allotment.claudes_folder)
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY", variable)
    allotment.write(json.dumps({"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": in_settings}}), ".claude/settings.json")
    assert [*loads(allotment).values()] == [extent]


def test_the_environment_does_not_reach_the_gate(allotment, tmp_path, monkeypatch):
    allotment.memories(allotment.claudes_folder)
    allotment.write("{broken", tmp_path / "moved/.gemini/settings.json")
    before = allotment.workspace().as_on_any_clone().lookup.loads()
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "moved"))
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1")
    assert allotment.workspace().as_on_any_clone().lookup.loads() == before

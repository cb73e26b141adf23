"""The lines that the tower is given, and the commands that they have it run."""

import io
import json
import sys

import pytest
from support import DATA, lesson

from ct_tui import main

RULES = "_local-rules.md"


@pytest.fixture
def piped(monkeypatch):
    return lambda text: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_a_sighting_comes_whole_from_standard_input(project, piped):
    piped("\ufeff`spray` read $HOME\n")
    assert project.json("observe", "-", "--order", "T0001")["entries"][0]["title"] == "`spray` read $HOME"
    piped(json.dumps({"text": "Sprayed at noon", "order": ["T0002"], "correction": "Use `dusk`", "trigger": "A spray"}))
    project.run("observe", "--input", "-")
    assert "**Action**: Use `dusk`" in project.entry("A1")["text"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("{", "input-not-json"),
        ("[]", "input-not-object"),
        ('{"txet": "a"}', "input-key"),
        ('{"text": 1}', "input-value"),
        ('{"order": [1]}', "input-value"),
        ('{"zone": "x"}', "input-value"),
        ('{"text": "a"}', "usage"),
        ('{"order": "T0001"}', "usage"),
    ],
)
def test_bad_input_is_named(project, piped, text, code):
    piped(text)
    assert project.refusal("observe", "--input", "-", code=2) == code


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_the_lines_of_format_2_are_brought_up_to_date_on_a_yes(project, language):
    earlier = (DATA / "format-2" / f"calls-{language}.md").read_text("utf-8")
    project.write(f"# Local Rules\n\n{earlier}- My own line.\n".replace("\n", "\r\n"), RULES)
    assert "--yes" in project.run("init", "--rules").out and "--input" not in project.read(RULES)
    project.run("init", "--rules", "--yes")
    rules = project.read(RULES)
    assert "For the tower alone" in rules and rules.count("ct-tui match") == 1 and rules.endswith("My own line.\r\n")


def test_lines_that_were_edited_are_left_alone(project):
    project.write("## Mine\n- Always run `ct-tui match` first.\n", RULES)
    project.run("init", "--rules", "--yes")
    assert project.read(RULES) == "## Mine\n- Always run `ct-tui match` first.\n"


@pytest.mark.parametrize(
    ("title", "lang", "is_chinese"), [("疏果", "en", True), ("Thin", "zh-TW", False), (None, "zh-TW", True)]
)
def test_the_lines_are_in_the_projects_language_and_never_the_global_layers(project, title, lang, is_chinese):
    project.write_global(lesson("GP001", "Oil the shears" if is_chinese else "保養剪刀"))
    project.write("# Local Rules\n", RULES)
    project.write(lesson("P1", title) if title else "")
    project.run("init", "--rules", "--lang", lang)
    assert ("只給塔台" in project.read(RULES)) == is_chinese


@pytest.mark.parametrize("is_a_repository", [False, True])
def test_init_in_a_subfolder_names_the_project_and_sets_up_a_nested_repository(
    project, monkeypatch, capsys, is_a_repository
):
    (inner := project.root / "tools" / "src").mkdir(parents=True)
    if is_a_repository:
        (inner.parent / ".git").mkdir()
    monkeypatch.chdir(inner)
    assert main(["init"]) == 0
    assert f"inside the project {inner.parent if is_a_repository else project.root}\n" in capsys.readouterr().out
    assert project.learnings.exists() != is_a_repository


def test_the_playbook_section_that_ct_writes_is_ordinary(project):
    project.write(lesson("P1") + "## Playbook：新專案\n\n### 工單 1：骨架\n- **Action**: 建立\n")
    assert (list(project.entries()), project.json("list")["notices"]) == (["P1"], [])


@pytest.mark.parametrize(
    ("title", "asked"),
    [
        ("伺服器快取要設定期限", "伺服器快取"),
        ("伺服器快取", "伺服器快取設定"),
        ("Keep the résumé small", "resume"),
        ("Resume uploads", "résumé"),
    ],
)
def test_accents_and_shared_characters_make_no_difference(project, title, asked):
    project.write(lesson("P1", title, "🟡") + lesson("P2", status="🟡"))
    assert [match["ref"] for match in project.json("match", asked)["matches"]] == ["P1"]
    assert list(project.entries(asked[:5])) == ["P1"]

import json
import os
import subprocess
import sys

import pytest
from support import DATA, TODAY, lesson

import ct_tui
from ct_tui import main
from ct_tui.cli.table import all_commands

READING = [
    "status",
    "list",
    "show P1",
    "review",
    "report",
    "match 疏果",
    "check",
    "evolve",
    "projects",
    "question",
    "log",
]
AWKWARD_TITLE = "a [/ b [FG-CANDIDATE] <name> [bold]c\x1b[2J\x9b"


def spawn(project, *arguments, **environment):
    command = [sys.executable, "-m", "ct_tui", "-C", project.root, *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


def holds(now, released):
    """Whether output still has every released key with its value. Messages may be reworded."""
    if isinstance(released, dict):
        return all(key in now and (key == "message" or holds(now[key], value)) for key, value in released.items())
    if isinstance(released, list):
        return len(now) == len(released) and all(map(holds, now, released))
    return now == released


@pytest.mark.parametrize(("command", "released"), json.loads((DATA / "golden.json").read_bytes()).items())
def test_released_json_keys_keep_their_values_in_any_language(project, command, released):
    project.write("## Tactical\n" + lesson("P1", status="🟡", count=2, orders="T0001, T0002") + "## Musings\n")
    project.orders(1)
    printed = project.run(*command.split(), "--json", "--lang", "zh-TW", code=2 * ("error" in released)).out
    printed = printed.replace(json.dumps(f"{project.folder}{os.sep}")[1:-1], "").replace(TODAY, "TODAY")
    assert holds(json.loads(printed), released), printed


def test_the_public_surface(capsys):
    assert ct_tui.__all__ == ["__version__", "main"]
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"ct-tui {ct_tui.__version__}\n"


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_every_command_has_help(language, capsys):
    for name in all_commands():
        assert main([name, "--help", "--lang", language]) == 0
        assert f"ct-tui {name}" in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_reading_prints_and_never_writes(sample, tmp_path, language):
    before = sample.files()
    for command in READING + [f"show {ref}" for ref in sample.entries()]:
        ran = sample.run(*command.split(), "--lang", language)
        assert (ran.out + ran.err).strip(), command
    assert sample.files() == before
    assert not (tmp_path / "state").exists()


@pytest.mark.parametrize("command", [command for command in READING if command != "show P1"])
def test_a_project_with_no_files_is_normal(project, command):
    assert project.json(*command.split())["schema"] == 1
    assert any(project.run(*command.split())[1:])


def test_a_dry_run_prints_the_diff_and_writes_nothing(orchard):
    before = orchard.files()
    assert "+- **Status**: 💤 dormant, was 🟢 reliable" in orchard.run("--dry-run", "sleep", "P2").out
    assert (orchard.files(), orchard.json("log")["operations"]) == (before, [])


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("confirm P404", "unknown-ref"),
        ("confirm L007", "ambiguous-ref"),
        ("confirm", "usage"),
        ("confirm P1 --force", "usage"),
        ("reject P1 --reason", "usage"),
        ("reject P1 --reason=--", "usage"),
        ("verify P1", "verify-what"),
        ("question drop", "usage"),
        ("confrim P1", "unknown-command"),
        ("list --lang fr", "unknown-language"),
        ("undo 7", "unknown-operation"),
        ("", "needs-terminal"),
    ],
)
def test_wrong_usage_exits_2(orchard, command, refusal):
    assert orchard.refusal(*command.split(), code=2) == refusal


def test_twins_are_listed_and_told_apart_by_number(orchard):
    assert "L007#1, L007#2" in orchard.run("reject", "L007", code=2).err
    assert {orchard.refusal("reject", f"L007#{n}", code=2) for n in ("0", "3", "x", "")} == {"unknown-ref"}
    orchard.run("reject", "l007#2")
    assert list(orchard.entries("state:deprecated", "L007")) == ["L007#2"]


def test_options_stand_anywhere_and_text_may_start_with_a_dash(orchard):
    orchard.run("reject", "P1", "--reason", "-5 degrees", "P2")
    orchard.run("observe", "-frost", "--order", "T0001")
    assert list(orchard.entries('"-5 degrees"')) == ["P1", "P2"]
    assert orchard.entry("E2")["title"] == "-frost"


@pytest.mark.parametrize(
    "command", ["list", "show P1", "review", "report", "confirm P1 --dry-run", "match bold name --all"]
)
def test_a_title_is_shown_as_written_with_escapes_made_harmless(project, command):
    project.write(lesson("P1", AWKWARD_TITLE, Source=None, Verifications=None, Example=AWKWARD_TITLE))
    printed = project.run(*command.split()).out
    assert "a [/ b [FG-CANDIDATE] <name> [bold]c" in printed
    assert not {"\x1b", "\x9b"} & set(printed + project.run(*command.split(), "--json").out)


@pytest.mark.parametrize(
    "environment", [{"PYTHONIOENCODING": "cp950"}, {"PYTHONIOENCODING": "ascii"}, {"NO_COLOR": "1"}]
)
def test_any_code_page_gets_output_and_valid_json(orchard, environment):
    text, as_json = (spawn(orchard, "show", "P1", *options, **environment) for options in ([], ["--json"]))
    assert b"T0001" in text.communicate()[0]
    assert json.loads(as_json.communicate()[0])["entry"]["text"] == orchard.entry("P1")["text"]
    assert text.returncode == as_json.returncode == 0


def test_a_reader_that_leaves_early_causes_no_complaint(project):
    project.write("".join(f"### P{number}: {'long ' * 40}\n" for number in range(2000)))
    with spawn(project, "list") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("words", [("status", "--json"), ("remind", "--hook")])
def test_a_quick_command_imports_nothing_heavy(orchard, words):
    orchard.run("review", "--finish")
    imported = spawn(orchard, *words, PYTHONPROFILEIMPORTTIME="1").communicate()[1].decode()
    names = {row.rpartition("|")[2].strip() for row in imported.splitlines()}
    assert "argparse" in names
    assert not names & {"textual", "rich", "pydantic", "yaml", "filelock", "platformdirs", "dataclasses"}

"""In a terminal, a command asks what the core asks. And it words its own usage."""

import re

import pytest
from support import lesson

from ct_tui.cli import consent, output
from ct_tui.cli.table import all_commands


@pytest.fixture
def answering(monkeypatch):
    def answer(*typed):
        left = list(typed)
        monkeypatch.setattr(output, "can_ask", lambda: True)
        monkeypatch.setattr("builtins.input", lambda prompt: left.pop(0))
        return left

    return answer


def test_a_playbook_is_given_its_prefix_edited_and_then_approved(project, answering, monkeypatch):
    project.write(lesson("P1", status="🟢"))
    monkeypatch.setattr(consent, "edited_copy", lambda text: text.replace("（待補）", "- Stone fruit"))
    left = answering("ab", "1", "y")
    project.run("promote", "P1")
    assert (left, project.entry("GP-AB-001")["text"].count("Stone fruit")) == ([], 2)


def test_a_no_writes_nothing(project, answering):
    project.write(lesson("P1", status="🟢"))
    before = project.files()
    answering("")
    project.run("promote", "P1", "--to", "rules", code=1)
    assert project.files() == before


def test_a_sighting_that_is_known_can_be_counted_instead(project, answering):
    project.write(lesson("P1"))
    project.orders(2)
    answering("１")
    project.run("observe", "Prune in late winter", "--order", "T0002")
    assert {ref: entry["count"] for ref, entry in project.entries().items()} == {"P1": 2}


@pytest.mark.parametrize(
    "arguments",
    [
        ["merge"],
        ["status", "--what"],
        ["promote", "P1", "--to", "moon"],
        ["match", "--limit", "many"],
        ["merge", "P1", "--into"],
        ["confirm", "P1", "--yes=1"],
        ["distinct", "P1"],
    ],
    ids=" ".join,
)
def test_a_usage_error_in_chinese_has_no_english_sentence(project, arguments):
    message = project.run("--lang", "zh-TW", *arguments, code=2).err
    assert not re.search(r"(?i)error|required|argument|invalid|expected|choose", message), message


@pytest.mark.parametrize("shell", ["bash", "zsh", "tcsh"])
def test_completion_knows_every_command_and_needs_no_project(project, shell):
    project.folder.rmdir()
    script = project.run("completion", shell).out
    assert all(word in script for word in (*all_commands(), "with-copies", "helped"))
    assert re.search(r"add\W+remove\W+move", script)

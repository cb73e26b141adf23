from pathlib import Path

import pytest

from ct_tui.desktop.editor import editor_command
from ct_tui.model.errors import UsageError


@pytest.mark.parametrize(
    ("setting", "windows", "command"),
    [
        ("vim -u NONE", False, ["vim", "-u", "NONE", "+7", "a.md"]),
        ("code --wait", False, ["code", "--wait", "--goto", "a.md:7"]),
        ('"C:\\Program Files\\notepad++.exe"', True, ["C:\\Program Files\\notepad++.exe", "-n7", "a.md"]),
        ("", True, ["notepad", "a.md"]),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(monkeypatch, setting, windows, command):
    monkeypatch.setenv("EDITOR", setting)
    monkeypatch.setattr("shutil.which", lambda name: name)
    assert editor_command(Path("a.md"), 7, windows) == command


@pytest.mark.parametrize(("setting", "code"), [("", "no-editor"), ("no-such-editor", "editor-not-found")])
def test_a_missing_editor_is_named(monkeypatch, setting, code):
    monkeypatch.setenv("VISUAL", setting)
    with pytest.raises(UsageError, match=code):
        editor_command(Path("a.md"), 7, windows=False)

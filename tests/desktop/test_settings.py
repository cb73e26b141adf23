import pytest
from support import SAVED_AS, lesson

from ct_tui import main


@pytest.mark.parametrize("saved_as", ["plain", "bom"])
def test_language_and_global_folder_come_from_the_file(project, settings, capsys, saved_as):
    project.write_global(lesson("GP001"), project.root / "shared/learnings/a.md")
    settings(SAVED_AS[saved_as](f"language = 'zh-TW'\nglobal_dir = '{project.root / 'shared'}'\n"))
    assert main(["list", "-C", str(project.root)]) == 0
    assert capsys.readouterr().out.split()[:4] == ["🔵", "GP001", "觀察", "全域"]


def test_the_flag_beats_the_file_which_beats_the_locale(orchard, settings, monkeypatch):
    monkeypatch.setenv("LANG", "zh_TW.UTF-8")
    assert "已證實" in orchard.run("status").out
    settings("language = 'en'")
    assert "Proven" in orchard.run("status").out
    assert "已證實" in orchard.run("status", "--lang", "zh-TW").out


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("langauge = 'en'", "“langauge” is not a setting"),
        ("language = 'fr'", "language cannot be “fr”"),
        pytest.param("theme = " + "[" * 5000, "nested too deeply", id="nested"),
        ("theme = 3", "theme must be"),
        ("keys = 'c'", "[keys] table"),
        ('global_dir = "C:\\Users\\mei"', "single quotes"),
        ('global_dir = "C:\\temp"', "single quotes"),
    ],
)
def test_a_mistake_is_named_with_the_file(project, settings, text, named):
    path = settings(text)
    message = project.run("status", code=2).err
    assert named in message
    assert str(path) in message

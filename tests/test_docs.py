"""The manual keeps up with the tables that drive the product."""

import re
from pathlib import Path

import pytest

from ct_tui.cli.table import COMMANDS
from ct_tui.markdown.reviews import PHRASES
from ct_tui.ui.keys import COMMANDS as KEYS

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_every_command_and_flag_is_in_the_manual():
    flags = {argument.name for command in COMMANDS.values() for argument in command.arguments}
    wanted = {*COMMANDS, *(flag for flag in flags if flag.startswith("--"))}
    assert wanted - set(re.findall(r"[\w-]+", page("commands"))) == set()


def test_every_stored_phrase_is_in_the_manual():
    assert [pair for pair in PHRASES.values() if "| {} | {} |".format(*pair) not in page("formats")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / (name or path.name)
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_every_key_of_the_dashboard_is_in_the_manual():
    assert [name for name in KEYS if f"`{name}`" not in page("reviewing")] == []

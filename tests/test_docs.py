"""The manual keeps up with the tables that drive the product."""

import re
from pathlib import Path

import pytest

from ct_tui.cli.table import all_commands
from ct_tui.disk.walking import fits
from ct_tui.entries.reviews import PHRASES
from ct_tui.model.lazy import lazy
from ct_tui.stores.table import AGENT_STORES
from ct_tui.ui.keys import DEFAULT_KEYS as KEYS
from ct_tui.workspace.facade import Workspace

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_every_command_and_flag_is_in_the_manual():
    flags = {argument.name for command in all_commands().values() for argument in command.arguments}
    wanted = {*all_commands(), *(flag for flag in flags if flag.startswith("--"))}
    assert wanted - set(re.findall(r"[\w-]+", page("commands"))) == set()


def test_every_stored_phrase_is_in_the_manual():
    assert [pair for pair in PHRASES.values() if "| {} | {} |".format(*pair) not in page("formats")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / (name or path.name)
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower()) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_key_of_the_dashboard_is_in_the_manual():
    assert [name for name in KEYS if f"`{name}`" not in page("dashboard")] == []


def test_the_faces_use_only_the_parts_of_the_workspace_that_the_architecture_page_names():
    root = Path(__file__).parent.parent
    parts = {name for name, value in vars(Workspace).items() if isinstance(value, lazy)}
    faces = [path for face in ("cli", "ui") for path in (root / "ct_tui" / face).rglob("*.py")]
    used = {name for path in faces for name in re.findall(r"(?<!ct_tui\.)workspace\.(\w+)", path.read_text("utf-8"))}
    assert used & {*parts, "project_reader"} == {"state", "history", "recovery", "backups", "orders"}


@pytest.mark.parametrize("store", AGENT_STORES)
def test_every_store_is_in_the_manual_and_its_places_can_match(store):
    for page in ("commands", "dashboard", "other-agents"):
        assert store.profile.name in (Path(__file__).parents[1] / f"docs/{page}.md").read_text("utf-8")
    assert all(fits(place.replace("*", "a"), place) for place in store.places)

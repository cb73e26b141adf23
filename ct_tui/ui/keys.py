"""One table of commands drives the keys, the footer, the help and the palette."""

from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import normalize

from textual.events import Key
from textual.keys import Keys

from ct_tui.model.errors import UsageError
from ct_tui.store.locations import settings_file

TABS = ("patterns", "review", "pipeline", "archive", "questions", "health")


class Command(NamedTuple):
    group: str  # its heading in the help
    flow: str  # the module in `flows` with a function of the command's name
    keys: tuple[str, ...]


def _group(group: str, flow: str, **keys: str) -> dict[str, Command]:
    return {name.replace("_", "-"): Command(group, flow, tuple(named.split())) for name, named in keys.items()}


COMMANDS = {
    **_group("decide", "deciding", confirm="c", reject="x"),
    **_group("decide", "weighing", reject_why="X"),
    **_group("decide", "promoting", promote="p", promote_to="P"),
    **_group("decide", "weighing", verify="v", merge="m"),
    **_group("decide", "deciding", skip="s", sleep="z", restore="r", undo="u", redo="U", reapply="R"),
    **_group("write", "capturing", new="n", distill="d"),
    **_group("write", "promoting", apply="A", add_project=""),
    **_group("write", "looking", edit="e"),
    **_group("look", "looking", evidence="o", match="M", since="S", report="", copy="y"),
    **_group("look", "looking_back", history="h", recover=""),
    **_group("look", "moving", filter="/", regroup="b", mark="space", mark_all="a", back="escape"),
    **_group("move", "moving", down="j down", up="k up", first="g home", last="G end"),
    **_group("move", "moving", page_down="pagedown", page_up="pageup", read_on="J", read_back="K"),
    **_group("move", "moving", open="enter", fold="left", unfold="right", pane="tab"),
    **{tab: Command("tabs", "moving", (str(number),)) for number, tab in enumerate(TABS, 1)},
    **_group("app", "looking", help="? f1", palette="ctrl+p", theme="t", language="", quit="q ctrl+c"),
}
# Messages name these ways of doing things; in the dashboard each is one of the commands above.
_DONE_BY = {
    **dict.fromkeys(("override", "to", "to-global", "into", "name", "prefix"), "promote-to"),
    **dict.fromkeys(("ask", "anyway"), "new"),
    "decide": "distill",
    "checked": "mark",
}
_SHOWN_AS = {"escape": "esc", "down": "↓", "up": "↑", "left": "←", "right": "→", "pagedown": "PgDn", "pageup": "PgUp"}
_NAMED = {key.value for key in Keys} | {"space"}


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """A key that the settings give to one command is taken from whichever had it by default."""
        wanted = {name.replace("_", "-"): tuple(keys.split()) for name, keys in chosen.items()}
        self.commands: dict[str, str] = {}
        for name, keys in wanted.items():
            if name not in COMMANDS:
                raise UsageError(
                    "settings-name", path=settings_file(), name=f"keys.{name}", choices=", ".join(COMMANDS)
                )
            for key in keys:
                if not (key in _NAMED or (len(key) == 1 and key.isascii())):
                    examples = ["k", "K", "ctrl+k", "f5", "space", "…"]
                    raise UsageError("settings-value", path=settings_file(), name=name, value=key, choices=examples)
                if self.commands.setdefault(key, name) != name:
                    raise UsageError("settings-clash", path=settings_file(), key=key, names=[self.commands[key], name])
        self.keys = {
            name: wanted.get(name, tuple(key for key in command.keys if key not in self.commands))
            for name, command in COMMANDS.items()
        }
        self.commands = {key: name for name, keys in self.keys.items() for key in keys}

    def shown(self, name: str, limit: int = 1) -> str:
        return " ".join(_SHOWN_AS.get(key, key) for key in self.keys[name][:limit])

    def how_to(self, action: str) -> str:
        return self.shown(_DONE_BY.get(action, action)) or self.shown("palette")


def key_name(event: Key) -> str:
    """A full-width character, as an input method sends it, acts as its ASCII key."""
    if not event.character or not (event.is_printable or event.character == "\u3000"):
        return event.key
    return normalize("NFKC", event.character).replace(" ", "space")


def is_from_input_method(event: Key) -> bool:
    """Bopomofo, its tone marks, or a character that was composed from them."""
    return not key_name(event).isascii()

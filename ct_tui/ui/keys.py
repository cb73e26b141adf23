"""Every command's default keys, and the keymap that the settings make of them. A command's name is its binding id."""

from collections.abc import Iterable, Mapping, Sequence

from textual.binding import Binding, BindingType
from textual.keys import Keys

from ct_tui.desktop.settings import settings_file
from ct_tui.model.errors import UsageError
from ct_tui.model.profile import Decision

TABS = ("patterns", "review", "pipeline", "archive", "questions", "health")


def _keys(**commands: str) -> dict[str, list[str]]:
    return {name.replace("_", "-"): keys.split() for name, keys in commands.items()}


# The commands, under their headings in the help.
GROUPS = {
    "decide": _keys(confirm="c", word="C", reject="x", reject_why="X", skip="s", verify="v", merge="m")
    | _keys(helped="+", again="=", failed="-")
    | _keys(sleep="z", withdraw="w", restore="r"),
    "promote": _keys(promote="p", promote_to="P", keep="L", apply="A"),
    "back": _keys(undo="u", redo="U", history="h", reapply="R", backups="B", recover=""),
    "write": _keys(new="n", distill="d", add_project="", edit="e", twin="T"),
    "upkeep": _keys(since="S", widen="W", finish="F", report="", clear="f", dismiss="D", archive_retired="Z"),
    "look": _keys(evidence="o", code="l", match="M", projects="O", copy="y")
    | _keys(filter="/", regroup="b", mark="space", mark_all="a", back="escape"),
    "move": _keys(down="j down", up="k up", first="g home", last="G end", page_down="pagedown", page_up="pageup")
    | _keys(read_on="J", read_back="K", open="enter", fold="left", unfold="right", pane="tab"),
    "tabs": {tab: [str(number)] for number, tab in enumerate(TABS, 1)},
    "app": _keys(help="? f1", palette="ctrl+p", theme="t", language="", suspend="ctrl+z", quit="q ctrl+c"),
}
DEFAULT_KEYS = {name: keys for group in GROUPS.values() for name, keys in group.items()}
# These mean something only in a project with a store that takes the decision.
NEEDS = {
    **dict.fromkeys(("pipeline", "apply", "keep", "add-project"), Decision.PROMOTE),
    **dict.fromkeys(("distill", "new"), Decision.WRITE),
    "questions": Decision.QUESTION,
    **dict.fromkeys(("verify", "helped", "again", "failed"), Decision.VERIFY),
    "archive-retired": Decision.ARCHIVE,
}
# Messages name these ways of doing things; in the dashboard each is one of the commands above.
_DONE_BY = {
    **dict.fromkeys(
        ("override", "to", "to-global", "into", "name", "prefix", "publish", "publish-for-all", "text"), "promote-to"
    ),
    **dict.fromkeys(("ask", "anyway"), "new"),
    "decide": "distill",
    "compare": "merge",
    "with-copies": "reject",
    "checked": "mark",
    **dict.fromkeys(("renumber", "write-missing", "reindex"), "clear"),
    "archive": "archive-retired",
    "share": "promote",
    **dict.fromkeys(("check", "loads"), "health"),
}
_SHOWN_AS = {"escape": "esc", "down": "↓", "up": "↑", "left": "←", "right": "→", "pagedown": "PgDn", "pageup": "PgUp"}
_NAMED = {key.value for key in Keys} | {"space"}
_FULL_WIDTH = {chr(code): chr(code + 0xFEE0) for code in range(0x21, 0x7F)} | {"space": "ideographic_space"}


def _spelt(keys: Iterable[str]) -> str:
    """The keys as a Textual binding names them, each with the full-width form that a Chinese input method sends."""
    spellings = []
    for key in keys:
        spellings.append("comma" if key == "," else key)
        if key in _FULL_WIDTH:
            spellings.append(_FULL_WIDTH[key])
    return ",".join(spellings)


def _keys_or_placeholder(name: str, keys: list[str]) -> str:
    """A binding needs a key, even for a command that is only in the palette until the settings give it one."""
    return _spelt(keys or [f"no-key-for-{name}"])


def command(name: str, action: str = "", hint: str = "") -> Binding:
    """The binding of a command. Unless an action is given, it runs the action of the command's name."""
    keys = _keys_or_placeholder(name, DEFAULT_KEYS[name])
    return Binding(keys, action or name.replace("-", "_"), description=hint, id=name)


def commands(*names: str) -> list[BindingType]:
    return [command(name) for name in names]


def dialog_key(keys: str, action: str, hint: str = "", priority: bool = False) -> Binding:
    """A key of one dialog, which the settings do not move. The hint is a message code.

    `priority` is for a key that the focused widget would otherwise take for itself.
    """
    return Binding(_spelt(keys.split()), action, hint, key_display=shown(keys.split()[0]), priority=priority)


def shown(key: str) -> str:
    return _SHOWN_AS.get(key, key)


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """A key that the settings give to one command is taken from whichever had it by default."""
        wanted = {name.replace("_", "-"): keys.split() for name, keys in chosen.items()}
        taken: dict[str, str] = {}
        for name, keys in wanted.items():
            if name not in DEFAULT_KEYS:
                choices = ", ".join(DEFAULT_KEYS)
                raise UsageError("settings-name", path=settings_file(), name=f"keys.{name}", choices=choices)
            for key in keys:
                if not (key in _NAMED or (len(key) == 1 and key.isascii())):
                    examples = ["k", "K", "ctrl+k", "f5", "space", "…"]
                    raise UsageError("settings-value", path=settings_file(), name=name, value=key, choices=examples)
                if taken.setdefault(key, name) != name:
                    raise UsageError("settings-clash", path=settings_file(), key=key, names=[taken[key], name])
        self._wanted = wanted
        self._taken = taken
        self.number_tabs(TABS)

    def number_tabs(self, tabs: Sequence[str]) -> None:
        """Give the tabs that the project has the keys 1, 2, 3 and so on, without gaps."""
        usual = dict(DEFAULT_KEYS)
        for tab in TABS:
            usual[tab] = [str(tabs.index(tab) + 1)] if tab in tabs else []
        free = {name: [key for key in keys if key not in self._taken] for name, keys in usual.items()}
        self.keys = free | self._wanted

    def overrides(self) -> dict[str, str]:
        """The bindings that may differ from their defaults, in the form that `App.set_keymap` takes."""
        moved = (name for name, keys in self.keys.items() if keys != DEFAULT_KEYS[name] or name in TABS)
        return {name: _keys_or_placeholder(name, self.keys[name]) for name in moved}

    def command_of(self, *spellings: str | None) -> str | None:
        """The command that has a key with any of these spellings."""
        for name, keys in self.keys.items():
            if not set(_spelt(keys).split(",")).isdisjoint(spellings):
                return name
        return None

    def shown(self, name: str, limit: int = 1) -> str:
        return " ".join(map(shown, self.keys[name][:limit]))

    def how_to(self, action: str) -> str:
        """The key to press for an action that a message names, or the palette's key if it has none."""
        return self.shown(_DONE_BY.get(action, action)) or self.shown("palette")

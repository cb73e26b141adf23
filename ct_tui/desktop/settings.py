"""The settings file, and the theme that was last chosen in the dashboard."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.locations import user_path
from ct_tui.disk.reading import read_text
from ct_tui.model.errors import FileError, UsageError


class Settings(NamedTuple):
    """The settings file's values, checked by hand: importing pydantic would triple the time of the quick commands."""

    language: str = ""
    theme: str = ""
    global_dir: str = ""
    keys: Mapping[str, str] = {}


def load_settings() -> Settings:
    path = settings_file()
    text = read_text(path)
    if text is None:
        return Settings()
    import tomllib

    try:
        values = {name.replace("-", "_"): value for name, value in tomllib.loads(text.removeprefix("\ufeff")).items()}
    except tomllib.TOMLDecodeError as error:
        raise UsageError("settings-syntax", path=path, detail=str(error)) from error
    except (RecursionError, ValueError) as error:  # tomllib passes on Python's limits on nesting and on digits
        raise UsageError("settings-too-deep", path=path) from error
    for name, value in values.items():
        _check_setting(name, value, path)
    if values.get("global_dir"):
        values["global_dir"] = str(user_path(values["global_dir"], path.parent))
    return Settings(**values)


def _check_setting(name: str, value: object, path: Path) -> None:
    """Refuse a setting that is unknown or is not text. `keys` is a table of texts."""
    if name not in Settings._fields:
        raise UsageError("settings-name", path=path, name=name, choices=list(Settings._fields))
    texts = value if name == "keys" else {name: value}
    if not isinstance(texts, dict):
        raise UsageError("settings-table", path=path)
    for key, text in texts.items():
        if not isinstance(text, str) or not text.isprintable():
            raise UsageError("settings-text", path=path, name=key)


def system_language() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if named := os.environ.get(variable):
            return named
    if os.name != "nt":
        return ""
    import locale

    return locale.setlocale(locale.LC_CTYPE)


def chosen_theme(state: Path, settings: Settings) -> str:
    """The theme to use. The last choice in the dashboard stands until the settings file names another theme."""
    with suppress(FileError):
        chosen, _, instead_of = (read_text(state / "theme") or "").partition("\n")
        if chosen and instead_of == settings.theme:
            return chosen
    return settings.theme


def remember_theme(state: Path, settings: Settings, theme: str) -> None:
    from ct_tui.disk.saving import save

    save(state / "theme", f"{theme}\n{settings.theme}".encode(), sync=False)


def settings_file() -> Path:
    # The same on every platform: every command needs it, and importing platformdirs costs as much as starting Python.
    return user_path(os.environ.get("XDG_CONFIG_HOME") or "~/.config") / "ct-tui" / "settings.toml"

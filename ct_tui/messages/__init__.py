"""Every sentence that ct-tui says, in English and Traditional Chinese.

Messages are filed by their kind, never by feature: each module's docstring says which kind it holds.

In a template, `{name}` is a value, `{n:entry/entries}` a number with its noun, and `{@undo}` the way to do
something here: a key in the dashboard, a command or flag on the command line.
"""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from pathlib import Path

from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import without_tower
from ct_tui.model.entry import Tier
from ct_tui.model.errors import Reason
from ct_tui.model.profile import Abilities

LANGUAGES = ("en", "zh-TW")
_LONGEST_LIST = 8


@cache
def catalogue() -> dict[str, tuple[str, str]]:
    from ct_tui.messages import (
        commands,
        dashboard,
        failures,
        health,
        keys,
        names,
        notices,
        options,
        outcomes,
        reasons,
        refusals,
        views,
    )

    tables = (commands, dashboard, failures, health, keys, names, notices, options, outcomes, reasons, refusals, views)
    return {code: texts for table in tables for code, texts in table.TEXT.items()}


def language_named(name: str) -> str | None:
    """Ours for a name such as `zh_TW.UTF-8`, `zh-Hant` or Windows' `Chinese (Traditional)_Taiwan`."""
    name = name.lower()
    return "zh-TW" if name.startswith(("zh", "chinese")) else "en" if name.startswith("en") else None


class Translator:
    def __init__(self, language: str, how_to: Callable[[str], str], home: Path | None = None) -> None:
        self.language, self.how_to, self.home = language, how_to, home
        self._instead: Mapping[str, tuple[str, str]] = {}

    def speak_of(self, home: Path, abilities: Abilities) -> None:
        """Give paths from this folder, and where no agent heeds tiers, use the words that leave the tower out."""
        self.home, self._instead = home, {} if abilities.heeds_tiers else without_tower.TEXT

    @property
    def is_chinese(self) -> bool:
        return self.language == "zh-TW"

    def __call__(self, code: str, /, **values: object) -> str:
        def fill(match: re.Match[str]) -> str:
            if match[1]:
                return self.how_to(match[2])
            value = without_secrets(self.value(values[match[2]]))
            return f"{value} {match[3] if value == '1' else match[4]}" if match[3] else value

        template = (self._instead.get(code) or catalogue()[code])[self.is_chinese]
        return re.sub(r"\{(@)?([\w-]+)(?::([^/}]+)/([^}]+))?}", fill, template) if "{" in template else template

    def reason(self, reason: Reason) -> str:
        return self(reason.code, **reason.values)

    def value(self, value: object) -> str:
        match value:
            case Reason():
                return self.reason(value)
            case Tier():
                return value.symbol
            case Enum():
                return self(f"{type(value).__name__.lower()}-{value.value}")
            case Path():
                return str(value.relative_to(self.home) if self.home and self.home in value.parents else value)
            case float():
                return f"{round(value * 100, 1):g}%"
            case list():
                more = ["…"] if len(value) > _LONGEST_LIST else []
                comma = "、" if self.is_chinese else ", "
                return comma.join([*map(self.value, value[:_LONGEST_LIST]), *more]) or "—"
        return "—" if value is None else str(value)

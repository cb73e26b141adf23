"""CT's own settings, of which we need the prefixes."""

import re
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from ct_tui.disk.reading import read_text
from ct_tui.model.errors import FileError
from ct_tui.model.paths import GLOBAL_CONFIG, PROJECT_CONFIGS, Roots

# The indentation and the value of a line such as `  project-prefix: "ORC"  # orchard`.
_PREFIX_LINE = r"""(?m)^\ufeff?([ \t]*)["']?{key}["']?[ \t]*:[ \t]*([^\n#]*)"""


def order_prefix(folder: Path, registered: str = "") -> str:
    """What a project puts before its own orders' ids, or nothing.

    The global file has no say, since it names no one project. Every command needs this, so the line is read without
    YAML and pydantic, which take longer to import than `status` takes to run.
    """
    return project_prefix(folder) or _as_prefix(registered) or _written_prefix(folder, "gp-prefix")


def project_prefix(folder: Path) -> str:
    """The `project-prefix` setting alone, which is what CT's registry lists."""
    return _written_prefix(folder, "project-prefix")


def _written_prefix(folder: Path, key: str) -> str:
    for name in PROJECT_CONFIGS:
        with suppress(FileError):  # reported by `playbook_prefix`, which cannot do without the file
            text = read_text(folder / name) or ""
            if key not in text:
                continue
            if lines := re.findall(_PREFIX_LINE.format(key=key), text):
                _, least_indented_value = min(lines, key=lambda line: len(line[0]))
                return _as_prefix(least_indented_value)
    return ""


def _as_prefix(typed: str) -> str:
    letters = normalize("NFKC", typed).strip("\"'`*-. \t\r").upper()
    is_one = 2 <= len(letters) <= 4 and letters.isascii() and letters.isalpha() and letters not in ("NULL", "NONE")
    return letters if is_one else ""


def playbook_prefix(roots: Roots) -> str:
    """The prefix of new playbooks' ids, or empty if none is set.

    Either key in the project beats both in the global file.
    """
    from ct_tui.stores.tower.config_schema import read_prefixes

    ours: dict[str, str] = {}
    for name in reversed(PROJECT_CONFIGS):
        ours |= read_prefixes(roots.folder / name)
    if prefix := ours.get("gp_prefix") or ours.get("project_prefix"):
        return prefix
    merged = read_prefixes(roots.global_dir / GLOBAL_CONFIG) | ours
    return merged.get("gp_prefix") or merged.get("project_prefix", "")

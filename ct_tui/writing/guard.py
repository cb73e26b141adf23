"""The one place that decides where ct-tui may write."""

import os
import stat
from itertools import pairwise
from pathlib import Path

from ct_tui.disk import git
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, Refused
from ct_tui.stores.project import Stores

_INSTALLED = ("skills", "plugins")
_CONFIG_FOLDERS = (".claude", ".codex")


def writable_target(path: Path, stores: Stores, is_link: bool = False, holds_our_block: bool = False) -> Path:
    """The real file behind this path, if we may write it. With `is_link`, the link itself, wherever it leads."""
    named = Path(os.path.abspath(path))
    real = Path(os.path.realpath(named.parent), named.name) if is_link else Path(os.path.realpath(named))
    roots = stores.roots
    layer = next((each.layer for each in roots.destinations if each.path == named), None)
    if not layer and holds_our_block and stores.can_hold_our_block(named):
        layer = Layer.PROJECT
        _check_link_to_instructions(named, real, stores)
    if layer or stores.other_owner(named):
        is_outside = layer is Layer.GLOBAL or (not layer and stores.is_outside_project(named))
        _check_agents_file(named, real, None if is_outside else roots.project)
    elif named.is_relative_to(roots.folder) and not roots.tower_folders:
        raise Refused("needs-tower")
    elif not any(named.is_relative_to(root) for root in (roots.folder, roots.global_dir)):
        raise Refused("outside-roots" if stores.added.why_not(named) else "no-store-now", path=path)
    if _would_install({named, real}):
        raise Refused("never-installs", path=real)
    try:
        mode = os.lstat(real).st_mode
    except OSError:
        return real
    # A rename would replace a read-only file without complaint.
    is_writable = is_link or (mode & stat.S_IWUSR and os.access(real, os.W_OK))
    if not is_writable:
        raise FileError("read-only", path=path)
    return real


def _check_link_to_instructions(named: Path, real: Path, stores: Stores) -> None:
    """A link must not lead to a file that could not have been named itself."""
    root = Path(os.path.realpath(stores.roots.project))
    if real.is_relative_to(root) and not stores.can_hold_our_block(stores.roots.project / real.relative_to(root)):
        raise Refused("not-for-publishing", name=named)


def _check_agents_file(named: Path, real: Path, project: Path | None) -> None:
    """A cloned repository chooses its own links, so a project's file must really be Markdown inside the project."""
    for place in (named, *named.parents):
        if os.path.islink(place) and not os.path.exists(place):
            raise Refused("link-dangles", path=place)
    if real.suffix.lower() != ".md":
        raise Refused("link-not-markdown", path=named, target=real)
    if project is None:
        return
    root = Path(os.path.realpath(project))
    if not real.is_relative_to(root) or ".git" in (part.casefold() for part in real.relative_to(root).parts):
        raise Refused("link-leaves-project", path=named, target=real)
    if os.path.isfile(real) and not os.path.islink(real) and git.records_as_link(real):
        raise Refused("link-as-text", path=named)


def _would_install(paths: set[Path]) -> bool:
    """Whether an agent would load a file at any of these paths as a skill or plugin, as under `.claude/skills/`."""
    spellings = {spelling for folder in set(_installed_folders()) for spelling in _spellings(folder)}
    forbidden = [_folded_parts(Path(spelling)) for spelling in spellings]
    for parts in map(_folded_parts, paths):
        if any(parent in _CONFIG_FOLDERS and child in _INSTALLED for parent, child in pairwise(parts)):
            return True
        if any(parts[: len(folder)] == folder for folder in forbidden):
            return True
    return False


def _folded_parts(path: Path) -> list[str]:
    """Letter case is ignored everywhere, since Windows and macOS ignore it."""
    return [part.casefold() for part in path.parts]


def _installed_folders() -> list[Path]:
    """Where Claude and Codex load skills and plugins from, both where they are by default and where they were moved."""

    def moved(variable: str) -> list[Path]:
        value = os.environ.get(variable)
        return [Path(os.path.expanduser(value))] if value else []

    claude = [Path(os.path.expanduser("~/.claude")), *moved("CLAUDE_CONFIG_DIR")]
    codex = [Path(os.path.expanduser("~/.codex")), *moved("CODEX_HOME")]
    folders = [home / name for home in claude + codex for name in _INSTALLED]
    marketplaces = [home / ".tmp" / "marketplaces" for home in codex]
    return folders + marketplaces + moved("CLAUDE_CODE_PLUGIN_CACHE_DIR")


def _spellings(folder: Path) -> list[str]:
    """The folder, where it leads, and where each skill that is linked into it leads."""
    try:
        with os.scandir(folder) as items:
            links = [item.path for item in items if item.is_symlink() and os.path.isfile(Path(item.path, "SKILL.md"))]
    except OSError:
        links = []
    return [os.path.abspath(folder), os.path.realpath(folder), *map(os.path.realpath, links)]

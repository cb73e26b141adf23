"""What Claude Code loads."""

import os
import re
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from ct_tui.disk.locations import linked_worktree
from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.model.errors import Reason, because
from ct_tui.model.loading import CLAUDE, AgentLoad, Extent, InstructionFile
from ct_tui.stores.agents.grammar.index_limit import INDEX_LINES, INDEX_UNITS, as_loaded, loaded_until
from ct_tui.stores.loading.imports import ImportSyntax
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in, setting, switched_off

_OWN_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_AGENTS_FILES = ("AGENTS.md", ".claude/AGENTS.md")
_PLUGINS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")
# Values of `instructionFiles`: AGENTS.md never loads, it always does, or no file of the person or project does.
_NEVER = "claude-md"
_ALWAYS = "claude-md-and-agents-md"
_NOTHING = "managed-only"
_ADVISED_LINES = 200
_NO_MEMORY = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
# `@docs/api.md`, or with a space, `@Team\ Notes/api.md`.
_IMPORTS = ImportSyntax(re.compile(r"(?<!\S)@((?:\\ |\S)+)"), hops=4, skips_comments=True)


def load(reader: Reader) -> AgentLoad:
    """Claude's files in the order of loading: the person's, each folder's, the memory index, then any AGENTS.md."""
    home = reader.folders.claude
    settings = _settings(reader)
    mode = _mode(settings[home / "settings.json"])
    by_mode = because("switched-off-by", key="instructionFiles", path=home / "settings.json")
    excluded: dict[str, Path] = {}  # each glob, with the settings file that gives it
    for path, each in settings.items():
        excluded |= dict.fromkeys(names_in(each, "claudeMdExcludes"), path)
    all_off = by_mode if mode == _NOTHING else None
    found = LoadedFiles(reader, partial(_as_loaded, excluded, all_off))

    for path in _existing(reader, home, ("CLAUDE.md",)):
        found.add_with_imports(reader.file(path), _IMPORTS)
    _add_rules(reader, found, home / "rules")

    persons_folders = (home, Path(os.path.expanduser("~/.claude")))
    folders = _here_and_above(reader)
    nearest_own = None
    for folder in folders:
        for path in _existing(reader, folder, _OWN_FILES):
            if path.parent not in persons_folders:
                found.add_with_imports(reader.file(path), _IMPORTS)
                nearest_own = path
        if folder / ".claude" not in persons_folders:
            _add_rules(reader, found, folder / ".claude/rules")

    has_memory = reader.exists(reader.memory_index)
    if has_memory:
        found.add(_memory_index(reader, settings))

    for folder in folders:
        for file in map(reader.file, _existing(reader, folder, _AGENTS_FILES)):
            if mode == _NEVER:
                found.add(switched_off(file, by_mode))
            elif nearest_own and mode != _ALWAYS:
                found.add(switched_off(file, _in_the_way(reader, nearest_own, file.path)))
            else:
                found.add_with_imports(file, _IMPORTS)
    in_use = has_memory or reader.has_any("CLAUDE.md", "CLAUDE.local.md", ".claude")
    return AgentLoad(CLAUDE, in_use, found.files)


def _settings(reader: Reader) -> dict[Path, object]:
    """Claude's settings by their file. A later one wins."""
    git_root = reader.from_the_git_root[0]
    places = (
        reader.folders.claude / "settings.json",
        reader.project / ".claude/settings.json",
        git_root / ".claude/settings.local.json",
        reader.project / ".claude/settings.local.json",
    )
    return {path: reader.settings(path) for path in dict.fromkeys(places)}


def _mode(persons_settings: object) -> str:
    modes = (setting(persons_settings, str, "pluginConfigs", name, "options", "instructionFiles") for name in _PLUGINS)
    return next(filter(None, modes), "")


def _here_and_above(reader: Reader) -> list[Path]:
    """The folders that Claude looks in, from the top. A worktree inside its main checkout skips that checkout's."""
    worktree = linked_worktree(reader.project)
    if worktree is None or worktree.is_bare:
        return reader.from_the_top
    main = os.path.realpath(worktree.main)
    skipped = [folder for folder in worktree.root.parents if Path(os.path.realpath(folder)).is_relative_to(main)]
    return [folder for folder in reader.from_the_top if folder not in skipped]


def _existing(reader: Reader, folder: Path, names: tuple[str, ...]) -> list[Path]:
    return [folder / name for name in names if reader.exists(folder / name)]


def _in_the_way(reader: Reader, own: Path, agents_file: Path) -> Reason:
    if not own.is_relative_to(reader.project):
        return because("read-instead", path=own)
    name = Path(os.path.relpath(agents_file, own.parent)).as_posix()
    return because("not-imported", path=own, words="@" + name.replace(" ", "\\ "))


def _add_rules(reader: Reader, found: LoadedFiles, folder: Path) -> None:
    for file in map(reader.file, reader.markdown_below(folder)):
        if quick_front_matter(file.text, "paths")[0].get("paths"):
            found.add(switched_off(file, because("only-for-its-paths"))._replace(is_on_demand=True))
        else:
            found.add_with_imports(file, _IMPORTS)


def _as_loaded(excluded: dict[str, Path], all_off: Reason | None, file: InstructionFile) -> InstructionFile:
    if all_off:
        return switched_off(file, all_off)
    for glob, settings in excluded.items():
        if _fits(file.path, glob) or _fits(file.real, glob):
            return switched_off(file, because("switched-off-by", key="claudeMdExcludes", path=settings))
    loaded = as_loaded(file.text)
    is_long = loaded.count("\n") > _ADVISED_LINES
    return file._replace(loaded=loaded, why=because("past-the-advice", lines=_ADVISED_LINES) if is_long else None)


def _fits(path: Path, glob: str) -> bool:
    """Whether a whole path fits a glob, in which `**` stands for any number of folders."""
    parts = path.as_posix().split("/")
    reached = {0}
    for wanted in glob.split("/"):
        if wanted == "**" and reached:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], wanted)}
    return len(parts) in reached


def _why_no_memory(reader: Reader, settings: dict[Path, object]) -> Reason | None:
    is_enabled, path = _last_given(settings, "autoMemoryEnabled")
    if is_enabled is False:
        return because("switched-off-by", key="autoMemoryEnabled", path=path)
    value, path = _last_given(settings, "env", _NO_MEMORY)
    if path:
        return because("switched-off-by", key=_NO_MEMORY, path=path) if _is_on(value) else None
    if _is_on(reader.environment.get(_NO_MEMORY)):
        return because("switched-off-by-variable", key=_NO_MEMORY)
    return None


def _last_given(settings: dict[Path, object], *keys: str) -> tuple[object, Path | None]:
    """The winning value of a switch, and the file that gives it."""
    for path, each in reversed(settings.items()):
        for kind in (bool, int, str):
            value = setting(each, kind, *keys)
            if value is not None:
                return value, path
    return None, None


def _is_on(value: object) -> bool:
    return str(value).strip().lower() in ("1", "true")


def _memory_index(reader: Reader, settings: dict[Path, object]) -> InstructionFile:
    file = reader.file(reader.memory_index)._replace(is_a_store=True)
    if why := _why_no_memory(reader, settings):
        return switched_off(file, why)
    end = loaded_until(file.text)
    file = file._replace(loaded=as_loaded(file.text[:end]))
    if file.text[end:].strip():
        why = because("index-too-long", lines=INDEX_LINES, units=f"{INDEX_UNITS:,}")
        return file._replace(extent=Extent.CUT, why=why)
    return file

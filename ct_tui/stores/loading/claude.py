"""What Claude Code loads."""

import os
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from ct_tui.entries.front_matter import quick_front_matter
from ct_tui.model.errors import Reason, because
from ct_tui.model.loading import CLAUDE, AgentLoad, Extent, InstructionFile
from ct_tui.stores.agents.grammar.index_limit import INDEX_LINES, INDEX_UNITS, as_loaded, loaded_until
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in, setting, switched_off

_OWN_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_AGENTS_FILES = ("AGENTS.md", ".claude/AGENTS.md")
_PLUGINS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")
_NEVER, _ALWAYS, _NOTHING = "claude-md", "claude-md-and-agents-md", "managed-only"
_ADVISED_LINES = 200


def load(reader: Reader) -> AgentLoad:
    home, local = reader.folders.claude, reader.project / ".claude"
    places = (home / "settings.json", local / "settings.json", local / "settings.local.json")
    settings = {path: reader.settings(path) for path in places}
    modes = (setting(settings[places[0]], str, "pluginConfigs", n, "options", "instructionFiles") for n in _PLUGINS)
    mode = next(filter(None, modes), "")
    by_mode = because("switched-off-by", key="instructionFiles", path=places[0])
    excluded = {glob: path for path, each in settings.items() for glob in names_in(each, "claudeMdExcludes")}
    found = LoadedFiles(reader, partial(_as_loaded, excluded, by_mode if mode == _NOTHING else None))

    persons = (home / "CLAUDE.md", Path(os.path.expanduser("~/.claude/CLAUDE.md")))
    own = [path for path in _here_and_above(reader, _OWN_FILES) if path not in persons]
    for path in filter(reader.exists, persons[:1]):
        found.add_with_imports(reader.file(path))
    _add_rules(reader, found, home / "rules")
    for path in own:
        found.add_with_imports(reader.file(path))
    _add_rules(reader, found, local / "rules")
    if has_memory := reader.exists(reader.memory_index):
        found.add(_memory_index(reader, settings))
    for path in _here_and_above(reader, _AGENTS_FILES):
        why = by_mode if mode == _NEVER else _in_the_way(reader, own[-1], path) if own and mode != _ALWAYS else None
        found.add_with_imports(switched_off(reader.file(path), why) if why else reader.file(path))
    return AgentLoad(CLAUDE, has_memory or reader.has_any("CLAUDE.md", "CLAUDE.local.md", ".claude"), found.files)


def _here_and_above(reader: Reader, names: tuple[str, ...]) -> list[Path]:
    return list(filter(reader.exists, (folder / name for folder in reader.from_the_top for name in names)))


def _in_the_way(reader: Reader, own: Path, agents_file: Path) -> Reason:
    if not own.is_relative_to(reader.project):
        return because("read-instead", path=own)
    return because("not-imported", path=own, words="@" + Path(os.path.relpath(agents_file, own.parent)).as_posix())


def _add_rules(reader: Reader, found: LoadedFiles, folder: Path) -> None:
    for file in map(reader.file, reader.markdown_below(folder)):
        if quick_front_matter(file.text, "paths")[0].get("paths"):
            found.add(switched_off(file, because("only-for-its-paths"))._replace(is_on_demand=True))
        else:
            found.add_with_imports(file)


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
    parts, reached = path.as_posix().split("/"), {0}
    for wanted in glob.split("/"):
        if wanted == "**" and reached:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], wanted)}
    return len(parts) in reached


def _memory_index(reader: Reader, settings: dict[Path, object]) -> InstructionFile:
    file = reader.file(reader.memory_index)._replace(is_a_store=True)
    given = [
        (on, path) for path, each in settings.items() if (on := setting(each, bool, "autoMemoryEnabled")) is not None
    ]
    if given and not given[-1][0]:
        return switched_off(file, because("switched-off-by", key="autoMemoryEnabled", path=given[-1][1]))
    end = loaded_until(file.text)
    file = file._replace(loaded=as_loaded(file.text[:end]))
    if file.text[end:].strip():
        why = because("index-too-long", lines=INDEX_LINES, units=f"{INDEX_UNITS:,}")
        return file._replace(extent=Extent.CUT, why=why)
    return file

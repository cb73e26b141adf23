"""What Codex loads."""

import os
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.scan import BOM
from ct_tui.model.errors import because
from ct_tui.model.loading import CODEX, AgentLoad, Extent, InstructionFile
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in, setting, switched_off

_NAMES = ("AGENTS.override.md", "AGENTS.md")  # the one that wins first
_MOST_BYTES = 32 << 10
_LIMIT_KEY = "project_doc_max_bytes"
_NAMES_KEY = "project_doc_fallback_filenames"


class _Settings(NamedTuple):
    folders: list[Path]  # from Codex's root down to the project
    limit: int
    names: list[str]  # the one that wins first
    persons_names: list[str]  # any other is the repository's choice
    trusted: Path | None  # the project's own settings file, if it has a say


def load(reader: Reader) -> AgentLoad:
    """Codex's files in the order of loading: the person's, then one from each folder until the limit is used up."""
    home = reader.folders.codex
    settings = _settings(reader)
    found = LoadedFiles(reader)
    persons = (reader.file(home / name) for name in _NAMES if reader.exists(home / name))
    _add_the_first(found, [file for file in persons if file.loaded.strip() or file.why])
    left = settings.limit
    for folder in settings.folders:
        names = [name for name in settings.names if reader.exists(folder / name)]
        if not names:
            continue
        first, *others = (reader.file(folder / name, name not in settings.persons_names) for name in names)
        first = _within(left, settings.limit, first)
        if settings.trusted and not first.why:
            first = first._replace(why=because("codex-trust-assumed", settings=settings.trusted))
        _add_the_first(found, [first, *others])
        left = max(0, left - len(first.text.encode()))
    return AgentLoad(CODEX, reader.exists(home) or reader.has_any(".codex", _NAMES[0]), found.files)


def displaced_by(reader: Reader, new: Path) -> Path | None:
    """The file that Codex would no longer read, once this one is made."""
    names = _settings(reader).names
    later = names[names.index(new.name) + 1 :] if new.name in names else []
    return next(filter(reader.exists, (new.parent / name for name in later)), None)


def _settings(reader: Reader) -> _Settings:
    """Codex's settings for instruction files. The project's own override the person's."""
    persons_file = reader.folders.codex / "config.toml"
    persons = reader.settings(persons_file)
    limit = setting(persons, int, _LIMIT_KEY)
    names = _names(persons)
    trusted = None
    projects_file = reader.project / ".codex/config.toml"
    projects = reader.settings(projects_file) if projects_file != persons_file else {}
    if setting(projects, int, _LIMIT_KEY) is not None:
        limit = setting(projects, int, _LIMIT_KEY)
        trusted = projects_file
    if setting(projects, list, _NAMES_KEY) is not None:
        names = _names(projects)
        trusted = projects_file
    limit = _MOST_BYTES if limit is None else max(limit, 0)
    return _Settings(
        folders=_from_the_root(reader, persons),
        limit=limit,
        names=names,
        persons_names=_names(persons),
        trusted=trusted,
    )


def _from_the_root(reader: Reader, persons_settings: object) -> list[Path]:
    """The folders from the nearest one with a root marker down to the project. With none, the project alone."""
    is_set = setting(persons_settings, list, "project_root_markers") is not None
    markers = names_in(persons_settings, "project_root_markers") if is_set else [".git"]
    folders = reader.from_the_top
    for folder in reversed(folders):
        if any(os.path.exists(folder / marker) for marker in markers):
            return folders[folders.index(folder) :]
    return [reader.project]


def _names(settings: object) -> list[str]:
    return list(dict.fromkeys([*_NAMES, *names_in(settings, _NAMES_KEY)]))


def _add_the_first(found: LoadedFiles, files: list[InstructionFile]) -> None:
    for file in files:
        found.add(file if file is files[0] else switched_off(file, because("read-instead", path=files[0].path)))


def _within(left: int, limit: int, file: InstructionFile) -> InstructionFile:
    data = file.text.encode()
    if len(data) <= left:
        return file
    why = because("past-codex-limit", kib=f"{limit / 1024:g}")
    loaded = data[:left].decode(errors="ignore").lstrip(BOM)
    return file._replace(loaded=loaded, extent=Extent.CUT if left else Extent.NO, why=why)

"""What Codex loads."""

from pathlib import Path

from ct_tui.markdown.scan import BOM
from ct_tui.model.errors import because
from ct_tui.model.loading import CODEX, AgentLoad, Extent, InstructionFile
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in, setting, switched_off

_NAMES = ("AGENTS.override.md", "AGENTS.md")  # the one that wins first
_MOST_BYTES = 32 << 10


def load(reader: Reader) -> AgentLoad:
    home, found, settings = reader.folders.codex, LoadedFiles(reader), _settings(reader)
    limit = setting(settings, int, "project_doc_max_bytes")
    left = limit = _MOST_BYTES if limit is None else max(limit, 0)
    persons = (reader.file(home / name) for name in _NAMES if reader.exists(home / name))
    _add_the_first(found, [file for file in persons if file.loaded.strip() or file.why])
    names = _names(settings)
    for folder in reader.from_the_git_root:
        files = [reader.file(folder / name) for name in names if reader.exists(folder / name)]
        _add_the_first(found, [*(_within(left, limit, first) for first in files[:1]), *files[1:]])
        left = max(0, left - sum(len(first.text.encode()) for first in files[:1]))
    return AgentLoad(CODEX, reader.exists(home) or reader.has_any(".codex", _NAMES[0]), found.files)


def displaced_by(reader: Reader, new: Path) -> Path | None:
    """The file that Codex would no longer read, once this one is made."""
    names = _names(_settings(reader))
    later = names[names.index(new.name) + 1 :] if new.name in names else []
    return next(filter(reader.exists, (new.parent / name for name in later)), None)


def _settings(reader: Reader) -> object:
    return reader.settings(reader.folders.codex / "config.toml")


def _names(settings: object) -> list[str]:
    return list(dict.fromkeys([*_NAMES, *names_in(settings, "project_doc_fallback_filenames")]))


def _add_the_first(found: LoadedFiles, files: list[InstructionFile]) -> None:
    for file in files:
        found.add(file if file is files[0] else switched_off(file, because("read-instead", path=files[0].path)))


def _within(left: int, limit: int, file: InstructionFile) -> InstructionFile:
    if len(data := file.text.encode()) <= left:
        return file
    why = because("past-codex-limit", kib=f"{limit / 1024:g}")
    loaded = data[:left].decode(errors="ignore").lstrip(BOM)
    return file._replace(loaded=loaded, extent=Extent.CUT if left else Extent.NO, why=why)

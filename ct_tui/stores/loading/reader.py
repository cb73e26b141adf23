"""Read instruction files and settings. They come from cloned repositories, so none may lead out of its checkout."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ct_tui.disk.locations import checkout_of
from ct_tui.disk.reading import read_text
from ct_tui.disk.walking import Walker
from ct_tui.markdown.scan import BOM
from ct_tui.model.destinations import AgentFolders
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.loading import Extent, InstructionFile
from ct_tui.model.snapshot import Notice
from ct_tui.stores.agents.locations import is_home
from ct_tui.stores.loading.imports import ImportSyntax, imports_in

T = TypeVar("T")
_LIMIT_MIB = 1
_MOST_FILES = 500
# Finding comments takes quadratic time in a file that never closes them.
_LONGEST_WITH_COMMENTS = 32 << 10
_NAME_BEFORE_MORE = r"(.+\.md)[^\w/\\].*"  # `beds.md，and more`
_NAME_BEFORE_PUNCTUATION = r"(.+?)[.,;:!?)。，；：）]+"  # `Makefile).`
_STUCK_ON = re.compile(f"(?i){_NAME_BEFORE_MORE}|{_NAME_BEFORE_PUNCTUATION}")


class Reader:
    def __init__(
        self,
        project: Path,
        folders: AgentFolders,
        memory_index: Path,
        assuming: Mapping[Path, str],
        leaves_out: Callable[[Path], bool] | None,
        environment: Mapping[str, str],
    ) -> None:
        """`assuming` gives the text that some files would have after a write."""
        self.project = project
        self.folders = folders
        self.memory_index = memory_index
        self.environment = environment
        checkout = checkout_of(project)
        self._checkout = checkout if checkout and not is_home(checkout) else project
        self._real_checkout = _real(self._checkout)
        self._texts: dict[Path, str | None] = {_real(path): text for path, text in assuming.items()}
        self._assumed = set(self._texts)
        self._leaves_out = leaves_out
        self._planned = list(assuming)
        self.notices: dict[Path, Notice] = {}

    @property
    def from_the_top(self) -> list[Path]:
        return [*reversed(self.project.parents), self.project]

    @property
    def from_the_git_root(self) -> list[Path]:
        return [folder for folder in self.from_the_top if folder.is_relative_to(self._checkout)]

    def exists(self, path: Path) -> bool:
        if self._assumed and _real(path) in self._assumed:
            return True
        return os.path.lexists(path) and not (self._leaves_out and self._leaves_out(path))

    def has_any(self, *names: str) -> bool:
        return any(self.exists(self.project / name) for name in names)

    def markdown_below(self, folder: Path) -> list[Path]:
        if self.is_the_repositorys(folder) and not _real(folder).is_relative_to(self._real_checkout):
            return [folder] if self.exists(folder) else []  # to be named as not read
        walker = Walker()
        found = [Path(item.path) for item in walker.find(folder, "**/*.md")]
        for link in walker.links:  # people share rules by linking a folder
            is_in_reach = not self.is_the_repositorys(link) or _real(link).is_relative_to(self._real_checkout)
            if is_in_reach:
                found += [Path(item.path) for item in Walker().find(link, "**/*.md")]
            else:
                found.append(link)
        existing = set(filter(self.exists, found))
        planned = {path for path in self._planned if folder in path.parents}
        return sorted(existing | planned)

    def is_the_repositorys(self, path: Path) -> bool:
        return path.is_relative_to(self._checkout) and not path.is_relative_to(self.folders.claude)

    def file(self, path: Path, is_repositorys_choice: bool = False) -> InstructionFile:
        """Read an instruction file as one that loads whole, unless it may not or cannot be read."""
        real = _real(path)
        if is_repositorys_choice or self.is_the_repositorys(path):
            root = self._real_checkout
            if not real.is_relative_to(root) or ".git" in map(str.casefold, real.relative_to(root).parts):
                return InstructionFile(path, real, why=because("outside-the-checkout"))
        try:
            if real not in self._texts:  # several agents load one file
                self._texts[real] = read_text(path, _LIMIT_MIB)
        except FileError as error:
            self.notices[path] = Notice(error.reason, path, error.reason.values.get("line"), is_minor=True)
            return InstructionFile(path, real, why=error.reason)
        text = self._texts[real]
        if text is None:
            return InstructionFile(path, real, why=because("import-missing"))
        return InstructionFile(path, real, text=text, loaded=text.lstrip(BOM), extent=Extent.WHOLE)

    def is_in_the_checkout(self, file: InstructionFile) -> bool:
        """Whether the repository wrote this file, by whatever link it was reached."""
        is_persons = file.real.is_relative_to(_real(self.folders.claude))
        return self.is_the_repositorys(file.path) or (file.real.is_relative_to(self._real_checkout) and not is_persons)

    def settings(self, path: Path, allows_comments: bool = False) -> object:
        """An agent's settings. A file that cannot be read or parsed is a notice, and changes nothing."""
        if not self.exists(path):
            return {}
        file = self.file(path)
        cause: Reason | str | None = file.why
        if file.loaded.strip():
            try:
                return _parse_settings(file, allows_comments)
            except (ValueError, RecursionError) as error:
                cause = str(error)
        if cause:
            notice = Notice(because("agent-settings-broken", path=path, cause=cause), path, is_minor=True)
            self.notices.setdefault(path, notice)
        return {}


def _parse_settings(file: InstructionFile, allows_comments: bool) -> object:
    text = file.loaded
    if file.path.suffix == ".toml":
        import tomllib

        return tomllib.loads(text)
    may_have_comments = "//" in text or "/*" in text
    if allows_comments and may_have_comments and len(text) <= _LONGEST_WITH_COMMENTS:
        import jsonc

        return jsonc.loads(text)
    return json.loads(text)


def setting(settings: Any, kind: type[T], *keys: str) -> T | None:
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings if type(settings) is kind else None


def names_in(settings: object, *keys: str) -> list[str]:
    """A setting that is a name or a list of them."""
    values = setting(settings, list, *keys) or [setting(settings, str, *keys)]
    return [name for name in values if isinstance(name, str) and name.strip() and _could_be_a_path(name)]


def switched_off(file: InstructionFile, why: Reason) -> InstructionFile:
    return file._replace(loaded="", extent=Extent.NO, why=why)


class LoadedFiles:
    """One agent's files in order. A file counts once, however it is reached."""

    def __init__(self, reader: Reader, as_loaded: Callable[[InstructionFile], InstructionFile] | None = None) -> None:
        self._reader = reader
        self._as_loaded = as_loaded
        self._by_real: dict[Path, InstructionFile] = {}

    @property
    def files(self) -> tuple[InstructionFile, ...]:
        return tuple(self._by_real.values())

    def add(self, file: InstructionFile) -> bool:
        """Add a file, and say whether it is newly loaded. Of the reasons against a file, the first is kept."""
        known = self._by_real.get(file.real)
        if known is None or (known.extent is Extent.NO and file.extent is not Extent.NO):
            self._by_real[file.real] = file
            return file.extent is not Extent.NO
        return False

    def add_with_imports(self, first: InstructionFile, syntax: ImportSyntax) -> None:
        """Add a file and all that it imports, a hop at a time, so that each is reached by its shortest way."""
        wave = [(first, False)]
        for hop in range(syntax.hops + 2):
            following = []
            for read, is_chosen in wave:
                file = self._as_loaded(read) if self._as_loaded and read.extent is not Extent.NO else read
                if hop > syntax.hops and file.extent is not Extent.NO:
                    file = switched_off(file, because("import-too-deep", hops=syntax.hops))
                if self.add(file):
                    chooses = is_chosen or self._reader.is_in_the_checkout(file)
                    following += [(each, chooses) for each in self._imported_by(file, syntax, chooses)]
            wave = following

    def _imported_by(self, file: InstructionFile, syntax: ImportSyntax, chooses: bool) -> Iterable[InstructionFile]:
        """The files that one imports, and as switched off those that it would but for punctuation stuck to a name."""
        reader = self._reader
        imports = [each for each in imports_in(file.text, syntax) if _could_be_a_path(each.name)]
        for name, written, line in imports[: max(0, _MOST_FILES - len(self._by_real))]:
            path = _beside(file, name)
            if path.suffix.lower() == ".md" or (reader.exists(path) and not os.path.isdir(path)):
                yield reader.file(path, chooses)
                continue
            stuck = _STUCK_ON.fullmatch(name)
            if not stuck:
                continue
            meant = _beside(file, stuck[1] or stuck[2])
            if reader.exists(meant) and os.path.isfile(meant):
                why = because("import-punctuated", path=file.path, line=line, written=written)
                yield switched_off(reader.file(meant, chooses), why)


def _beside(file: InstructionFile, name: str) -> Path:
    return Path(os.path.normpath(file.path.parent / os.path.expanduser(name)))


def _could_be_a_path(name: str) -> bool:
    """Whether a name is printable and no share's, for which Windows would go to the network at once."""
    return name.isprintable() and not re.match(r"[/\\]{2}", name)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))

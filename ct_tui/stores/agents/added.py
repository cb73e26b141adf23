"""Any other Markdown file of a project as a journal: those on a list, and one that was opened by its path.

A cloned repository chooses what the project's list says. This machine has another, for the files that git ignores.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ct_tui.disk.locations import checkout_of
from ct_tui.disk.reading import read_text
from ct_tui.disk.walking import Walker
from ct_tui.markdown.scan import conflict_notices, scan
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import Roots
from ct_tui.model.profile import RECORDS
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.grammar.journal_list import LIST_FILE, listed_in
from ct_tui.stores.agents.locations import RECORDS_FOLDER
from ct_tui.stores.agents.record_folders import private_folder
from ct_tui.stores.agents.shapes import AgentStore, Journals
from ct_tui.stores.store import Listing

_ODD_CHARACTER = r"[\x00-\x1f\\:*?\"<>|`]"
_ODD_FOLDER = r"(?:^|/)(?:\.{0,2}/| )|[ .]/"  # `/a.md`, `../a.md`, `docs/ a.md` or `docs./a.md`
_IN_GIT = r"(?i:(?:^|/)\.git/)"
_NOT_A_PLAIN_PATH = f"{_ODD_CHARACTER}|{_ODD_FOLDER}|{_IN_GIT}"
_OURS = r"(?i)(?:^|/)(?:\.ct-tui|_ct-workorders)/"
_INSTRUCTION_FILE = r"(?:agents(?:\.override)?|claude(?:\.local)?|gemini|copilot-instructions|skill)\.md$"
_INSTRUCTION_FOLDER = r"\.claude/(?:rules|skills|agents|commands)/|\.github/instructions/|\.cursor/rules/"
# `beds/AGENTS.md` or `.claude/rules/frost.md`
_INSTRUCTIONS = rf"(?i)(?:^|/)(?:{_INSTRUCTION_FILE}|{_INSTRUCTION_FOLDER})"
_OFTEN_LINKS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md")
_SUGGESTS_LESSONS = (
    r"(?i)lesson|learning|learn(?:ed|t)|gotcha|pitfall|mistake|retro(?:spective)?s?\b|post-?mortem|napkin"
    r"|教[訓训]|經驗|经验|踩坑|心得"
)
_NOT_SEARCHED = ("node_modules", "vendor", "venv", "site-packages", "target", "dist", "build")
_SEARCHED = ("", "*/", "*/*/", ".claude/", ".claude/*/", ".agent/", ".agents/", ".github/", ".cursor/", ".codex/")


class AddedJournals(AgentStore):
    profile = Journals.profile
    places = ()

    def __init__(self, roots: Roots) -> None:
        super().__init__(roots)
        self.shared_list = roots.project / RECORDS_FOLDER / LIST_FILE
        self.names: set[str] | None = None  # in lower case, as last read

    @lazy
    def private_list(self) -> Path:
        return private_folder(self.roots) / LIST_FILE

    def _lists(self) -> list[Path]:
        """The lists that exist."""
        paths = (self.shared_list, self.private_list) if self.roots.has_a_tree else ()
        return [path for path in paths if os.path.lexists(path)]

    def _is_a_list(self, path: Path) -> bool:
        return path.name == self.shared_list.name and path in (self.shared_list, self.private_list)

    def _listed(self) -> dict[str, Path]:
        """Each name on a list, with that list."""
        listed: dict[str, Path] = {}
        for path in self._lists():
            with suppress(FileError):  # it is read again for the snapshot, which reports that
                listed |= {name: path for name, _ in listed_in(read_text(path) or "")}
        return listed

    def why_not(self, path: Path) -> Reason | None:
        """Why this file cannot be a journal of the project, by its name or by where it leads."""
        project = self.roots.project
        real = Path(os.path.realpath(path))
        real_project = Path(os.path.realpath(project))
        if not self.roots.has_a_tree or project not in path.parents or real_project not in real.parents:
            return because("journal-outside", path=path)
        for name in (path.relative_to(project).as_posix(), real.relative_to(real_project).as_posix()):
            if not name.lower().endswith(".md") or re.search(_NOT_A_PLAIN_PATH, name):
                return because("journal-not-markdown", path=path)
            if re.search(_INSTRUCTIONS, name):
                return because("journal-instructs", path=path)
            if re.search(_OURS, name) or any(map(path.is_relative_to, self.roots.tower_folders)):
                return because("journal-is-ours", path=path)
        is_linked_to = any(os.path.realpath(project / name) == str(real) for name in _OFTEN_LINKS)
        return because("journal-instructs", path=path) if is_linked_to else None

    def _look(self, listed: Iterable[str]) -> dict[str, list[os.DirEntry[str]]]:
        """The files that bear each name, in any letter case."""
        walker = Walker()
        names = list(listed)
        if self.roots.opened:
            names.append(self.roots.opened)
        found = {}
        for name in names:
            if "\0" in name or self.why_not(self.roots.project / name):
                continue
            items = list(walker.find(self._project, name.casefold()))
            if not any(self.why_not(Path(item.path)) for item in items):
                found[name] = items
        self.names = set(map(str.casefold, found))
        return found

    def files(self) -> Listing:
        """The listed journals and the lists themselves. The lists are opened, since they say which files there are."""
        lists = self._lists()
        if not lists and not self.roots.opened:
            self.names = set()
            return Listing([], [])
        listed = self._listed()
        found = self._look(listed)
        every_item = [item for items in found.values() for item in items]
        paths, problems = self._listing(every_item, Walker(), self._is_a_store)
        for name, items in found.items():
            if not items:
                gone = because("listed-and-gone", path=self.roots.project / name)
                problems.append(Notice(gone, listed.get(name, self.shared_list), is_minor=True))
        return Listing([*paths, *lists], problems)

    def name_of(self, path: Path) -> str | None:
        if self.names is None:
            self._look(self._listed())
        if not self.names:
            return None
        name = str(path).removeprefix(self._project).replace(os.sep, "/")
        return name if name.casefold() in self.names else None

    def owns(self, path: Path) -> bool:
        return super().owns(path) or self._is_a_list(path)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        if not self._is_a_list(path):
            return super().parse(path, text, previous)
        notices = list(conflict_notices(path, text, scan(text)))
        for name, line in listed_in(text):
            if why := self.why_not(self.roots.project / name.replace("\0", "?")):
                notices.append(Notice(because("listed-in-vain", why=why), path, line))
        document = Document(path, Layer.PROJECT, text, notices=tuple(notices))
        document.profile = RECORDS
        return document

    def likely(self) -> list[Path]:
        """The files near the top of the project whose names suggest lessons. A checkout inside it is another."""
        walker = Walker(_NOT_SEARCHED)
        found = (item for folder in _SEARCHED for item in walker.find(self._project, f"{folder}*.md"))
        paths = (Path(item.path) for item in found if re.search(_SUGGESTS_LESSONS, item.name.replace("_", " ")))
        ours = (path for path in paths if checkout_of(path.parent) == checkout_of(self.roots.project))
        return [path for path in ours if not self.why_not(path)]

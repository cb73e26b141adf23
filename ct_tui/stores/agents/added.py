"""Any other Markdown file of a project as a journal: those on the project's list, and one that was opened by its path.

A cloned repository chooses what the list says.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from ct_tui.disk.locations import checkout_of
from ct_tui.disk.reading import read_text
from ct_tui.disk.walking import Walker
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.model.profile import RECORDS
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.grammar.journal_list import listed_in
from ct_tui.stores.agents.locations import RECORDS_FOLDER
from ct_tui.stores.agents.shapes import AgentStore, Journals
from ct_tui.stores.ct.grammar.paths import Roots
from ct_tui.stores.store import Listing

_LIST = f"{RECORDS_FOLDER}/stores/journals.md"  # not among the records, which are the files at the top
_NOT_A_PLAIN_PATH = r"[\x00-\x1f\\:*?\"<>|`]|(?:^|/)(?:\.{0,2}/| )|[ .]/|(?i:(?:^|/)\.git/)"
_OURS = r"(?i)(?:^|/)(?:\.ct-tui|_ct-workorders)/"
_INSTRUCTIONS = (
    r"(?i)(?:^|/)(?:(?:agents(?:\.override)?|claude(?:\.local)?|gemini|copilot-instructions|skill)\.md$"
    r"|\.claude/(?:rules|skills|agents|commands)/|\.github/instructions/|\.cursor/rules/)"
)
_OFTEN_LINKS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md")
_SUGGESTS_LESSONS = (
    r"(?i)lesson|learning|learn(?:ed|t)|gotcha|pitfall|mistake|retro(?:spective)?s?\b|post-?mortem|napkin"
    r"|教[訓训]|經驗|经验|踩坑|心得"
)
_NOT_SEARCHED = ("node_modules", "vendor", "venv", "site-packages", "target", "dist", "build")
_SEARCHED = ("", "*/", "*/*/", ".claude/", ".claude/*/", ".agent/", ".agents/", ".github/", ".cursor/", ".codex/")


class AddedJournals(AgentStore):
    profile, places = Journals.profile, ()

    def __init__(self, roots: Roots) -> None:
        super().__init__(roots)
        self.list_path = roots.project / _LIST
        self.names: set[str] | None = None  # in lower case, as last read

    def why_not(self, path: Path) -> Reason | None:
        """Why this file cannot be a journal of the project, by its name or by where it leads."""
        project, real = self.roots.project, Path(os.path.realpath(path))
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

    def _look(self) -> dict[str, list[os.DirEntry[str]]]:
        """The files that bear each name, in any letter case."""
        text, walker = "", Walker()
        with suppress(FileError):  # the loader reads it too, and reports that
            text = (read_text(self.list_path) or "") if self.roots.has_a_tree else ""
        names = [name for name, _ in listed_in(text)] + ([self.roots.opened] if self.roots.opened else [])
        allowed = (name for name in names if "\0" not in name and not self.why_not(self.roots.project / name))
        found = {name: list(walker.find(self._project, name.casefold())) for name in allowed}
        found = {name: items for name, items in found.items() if not any(self.why_not(Path(i.path)) for i in items)}
        self.names = set(map(str.casefold, found))
        return found

    def files(self) -> Listing:
        """The list is read, since it says which files there are."""
        is_listed = self.roots.has_a_tree and os.path.lexists(self.list_path)
        if not is_listed and not self.roots.opened:
            self.names = set()
            return Listing([], [])
        found = self._look()
        paths, problems = self._listing(
            [item for items in found.values() for item in items], Walker(), self._is_a_store
        )
        gone = (self.roots.project / name for name, items in found.items() if not items)
        problems += [Notice(because("listed-and-gone", path=path), self.list_path, is_minor=True) for path in gone]
        return Listing([*paths, *([self.list_path] if is_listed else [])], problems)

    def name_of(self, path: Path) -> str | None:
        if self.names is None:
            self._look()
        if not self.names:
            return None
        name = str(path).removeprefix(self._project).replace(os.sep, "/")
        return name if name.casefold() in self.names else None

    def owns(self, path: Path) -> bool:
        return super().owns(path) or (path.name == self.list_path.name and path == self.list_path)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        if path != self.list_path:
            return super().parse(path, text, previous)
        lines = ((self.why_not(self.roots.project / name.replace("\0", "?")), at) for name, at in listed_in(text))
        notices = tuple(Notice(because("listed-in-vain", why=why), path, at) for why, at in lines if why)
        document = Document(path, Layer.PROJECT, text, notices=notices)
        document.profile = RECORDS
        return document

    def likely(self) -> list[Path]:
        """The files near the top of the project whose names suggest lessons. A checkout inside it is another."""
        walker = Walker(_NOT_SEARCHED)
        found = (item for folder in _SEARCHED for item in walker.find(self._project, f"{folder}*.md"))
        paths = (Path(item.path) for item in found if re.search(_SUGGESTS_LESSONS, item.name.replace("_", " ")))
        ours = (path for path in paths if checkout_of(path.parent) == checkout_of(self.roots.project))
        return [path for path in ours if not self.why_not(path)]

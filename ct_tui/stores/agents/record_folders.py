"""Where records are kept: in the project, to be committed, or for a private lesson in Claude's configuration folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from ct_tui.disk.locations import folder_key
from ct_tui.disk.walking import Walker
from ct_tui.markdown.escape import slug
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import ProjectKind, Roots
from ct_tui.model.profile import RECORDS
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.grammar.journal_list import LIST_FILE
from ct_tui.stores.agents.locations import (
    RECORDS_FOLDER,
    SUBAGENTS_FOLDER,
    claudes_name,
    is_in_its_usual_place,
    memory_folders,
)
from ct_tui.stores.agents.memories import Memories
from ct_tui.stores.agents.moved import places_gone
from ct_tui.stores.store import Listing

_PRIVATE_ROOT = "ct-tui"  # in Claude's configuration folder


class RecordFolders:
    profile = RECORDS

    def __init__(self, roots: Roots, memories: Memories) -> None:
        self._roots = roots
        self._memories = memories
        self.shared = roots.project / RECORDS_FOLDER
        self.private_root = roots.agents.claude / _PRIVATE_ROOT
        self._of_subagents = self.private_root / SUBAGENTS_FOLDER
        self._opened_by_path: dict[Path, Path] = {}

    def is_private(self, path: Path) -> bool:
        return path.is_relative_to(self.private_root)

    @lazy
    def private(self) -> Path:
        """The folder of records for the project's own files that git ignores."""
        return private_folder(self._roots)

    @lazy
    def of_claudes_folder(self) -> Path:
        """The folder of records for Claude's memories. It follows their folder, which worktrees share."""
        folder = self._memories.own_folder
        is_usual = is_in_its_usual_place(folder, self._roots.agents.claude)
        return self.private_root / "memory" / (folder.parent.name if is_usual else _name_for(folder))

    def of_subagent(self, name: str) -> Path:
        """The folder of records for a subagent's memories, whichever project a verdict is given in."""
        return self._of_subagents / name

    def memory_folder_of(self, record: Path) -> Path:
        """The memory folder that a record means when it names a file outside the project."""
        if record.parent.parent == self._of_subagents:
            return self._memories.subagents / record.parent.name
        return self._opened_by_path.get(record.parent, self.memory_folder)

    def is_for_every_project(self, record: Path) -> bool:
        return record.parent.parent == self._of_subagents or record.parent in self._opened_by_path

    @lazy
    def folders(self) -> list[Path]:
        if self._roots.has_a_tree:
            return [self.of_claudes_folder, self.private, self.shared]
        return [self.of_claudes_folder]

    def files(self) -> Listing:
        if self._roots.kind is ProjectKind.NONE:
            return Listing([], [])
        walker = Walker(passed_over=("readme.md",))
        # Format 3 knew a subagent's folder only when it was opened by its path. A verdict moves such a record.
        subagents = memory_folders(self._memories.subagents, "*")
        self._opened_by_path = {self.private_root / "memory" / _name_for(folder): folder for folder in subagents}
        folders = dict.fromkeys([*self.folders, *self._opened_by_path])
        paths = [folder / item.name for folder in folders for item in walker.find(folder, "*.md")]
        paths += [Path(item.path) for item in walker.find(self._of_subagents, "*/*.md")]
        return Listing(paths, [*walker.problems, *self._left_behind()])

    def at(self, project: Path) -> "RecordFolders":
        """The record folders of this project as it was in another place."""
        roots = self._roots._replace(folder=project / self._roots.folder.name)
        return RecordFolders(roots, Memories(roots))

    @property
    def memory_folder(self) -> Path:
        return self._memories.own_folder

    def filed_by_path(self) -> list[Path]:
        """The folders of private records that go by this very path, and so stay behind when it changes."""
        is_named_after_it = self.memory_folder.parent.name.casefold() == claudes_name(self._roots.project).casefold()
        if is_named_after_it:
            return [self.private, self.of_claudes_folder]
        return [self.private]

    def private_files(self) -> list[Path]:
        """The private records that go by this path, and this machine's list of journals."""
        records = [path for folder in self.filed_by_path() for path in sorted(folder.glob("*.md"))]
        return [*records, *self.private.glob(LIST_FILE)]

    @lazy
    def _first_commit(self) -> str:
        from ct_tui.disk.git import first_commit

        return first_commit(self._roots.project)

    def _left_behind(self) -> Iterator[Notice]:
        for place in places_gone(self.private_root):
            if not place.first_commit or not self.at(place.project).private_files():
                continue
            if place.first_commit == self._first_commit:
                yield Notice(because("project-moved", path=place.project), place.project, is_minor=True)

    def owns(self, path: Path) -> bool:
        return path.parent in self.folders or self.is_for_every_project(path)

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.record import read_record

        return read_record(path, text)


def private_folder(roots: Roots) -> Path:
    """Where this machine keeps what it knows of the project's ignored files."""
    return roots.agents.claude / _PRIVATE_ROOT / "projects" / _name_for(roots.project)


def _name_for(folder: Path) -> str:
    return f"{slug(os.path.basename(folder))}-{folder_key(folder)}"

"""Where records are kept: in the project, to be committed, or for a private lesson in Claude's configuration folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from ct_tui.disk.locations import folder_key
from ct_tui.disk.walking import Walker
from ct_tui.markdown.escape import slug
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.profile import RECORDS
from ct_tui.model.snapshot import Document, Notice
from ct_tui.stores.agents.locations import RECORDS_FOLDER, claudes_name
from ct_tui.stores.agents.moved import places_gone
from ct_tui.stores.agents.shapes import Memories
from ct_tui.stores.ct.grammar.paths import Roots
from ct_tui.stores.store import Listing


class RecordFolders:
    profile = RECORDS

    def __init__(self, roots: Roots, memories: Memories) -> None:
        self._roots, self._memories = roots, memories
        self.shared = roots.project / RECORDS_FOLDER
        self.private_root = roots.agents.claude / "ct-tui"

    def is_private(self, path: Path) -> bool:
        return path.is_relative_to(self.private_root)

    @lazy
    def private(self) -> Path:
        """For the project's own files that git ignores."""
        return self.private_root / "projects" / _name_for(self._roots.project)

    @lazy
    def of_claudes_folder(self) -> Path:
        """These follow the memory folder, which worktrees share, and which can be opened by itself."""
        folder = self._memories.own_folder
        is_in_its_usual_place = folder.parent.parent == self._roots.agents.claude / "projects"
        return self.private_root / "memory" / (folder.parent.name if is_in_its_usual_place else _name_for(folder))

    @lazy
    def folders(self) -> list[Path]:
        return [self.of_claudes_folder] + ([] if self._roots.is_memory_folder else [self.private, self.shared])

    def files(self) -> Listing:
        walker = Walker(passed_over=("readme.md",))
        paths = [folder / item.name for folder in self.folders for item in walker.find(folder, "*.md")]
        return Listing(paths, [*walker.problems, *self._left_behind()])

    def at(self, project: Path) -> "RecordFolders":
        """Those of this project as it was in another place."""
        roots = self._roots._replace(folder=project / self._roots.folder.name)
        return RecordFolders(roots, Memories(roots))

    @property
    def memory_folder(self) -> Path:
        return self._memories.own_folder

    def filed_by_path(self) -> list[Path]:
        """The folders of private records that go by this very path, and so stay behind when it changes."""
        is_named_after_it = self.memory_folder.parent.name.casefold() == claudes_name(self._roots.project).casefold()
        return [self.private, *([self.of_claudes_folder] if is_named_after_it else [])]

    def private_files(self) -> list[Path]:
        return [path for folder in self.filed_by_path() for path in sorted(folder.glob("*.md"))]

    @lazy
    def _first_commit(self) -> str:
        from ct_tui.disk.git import first_commit

        return first_commit(self._roots.project)

    def _left_behind(self) -> Iterator[Notice]:
        for place in places_gone(self.private_root):
            has_records = place.first_commit and self.at(place.project).private_files()
            if has_records and place.first_commit == self._first_commit:
                yield Notice(because("project-moved", path=place.project), place.project, is_minor=True)

    def owns(self, path: Path) -> bool:
        return path.parent in self.folders

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        from ct_tui.stores.agents.grammar.record import read_record

        return read_record(path, text)


def _name_for(folder: Path) -> str:
    return f"{slug(os.path.basename(folder))}-{folder_key(folder)}"

"""Which files of both layers hold entries, and how each is read."""

from pathlib import Path

from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.file_entry import read_file_entry
from ct_tui.markdown.learnings import read_learnings
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import FileError, because
from ct_tui.model.snapshot import Document, Notice, Roots
from ct_tui.store.locations import linked_worktree
from ct_tui.store.reading import markdown_files

_SHELVES = {"playbooks": Kind.PLAYBOOK, "workflows": Kind.WORKFLOW}
_NOT_ENTRIES = ("readme.md", "index.md")


class Layout:
    def __init__(self, roots: Roots) -> None:
        self.roots, self._learnings = roots, (roots.learnings, roots.retired)
        worktree = linked_worktree(roots.folder)
        self._warnings = [Notice(because("worktree", main=worktree.main), roots.folder)] if worktree else []

    def files(self) -> tuple[list[Path], list[Notice]]:
        """The files to read, which need not exist, and what was wrong with their folders."""
        paths, problems = [*self._learnings], list(self._warnings)
        for folder in (folder for layer in Layer for folder in self._folders(layer)):
            try:
                names = [item.name for item in markdown_files(folder)]
            except FileError as error:
                problems.append(Notice(error.reason, folder, unreadable=True))
                continue
            paths += [folder / name for name in names if name.lower() not in _NOT_ENTRIES]
        return paths, problems

    def parse(self, path: Path, text: str, previous: Document | None) -> Document:
        layer = next((each for each in Layer if self._is_listed(path, each)), None)
        if layer is None:
            return Document(path, Layer.PROJECT, text)
        prefix = self.roots.prefix if layer is Layer.PROJECT else ""
        if path not in self._learnings and (kind := _SHELVES.get(path.parent.name.lstrip("_"))):
            return read_file_entry(path, layer, kind, text, prefix)
        return read_learnings(path, layer, text, previous, prefix)

    def _folders(self, layer: Layer) -> list[Path]:
        names = [*_SHELVES] if layer is Layer.PROJECT else ["learnings", *_SHELVES]
        return [self.roots.shelf(name, layer) for name in names]

    def _is_listed(self, path: Path, layer: Layer) -> bool:
        return path.parent in self._folders(layer) or (layer is Layer.PROJECT and path in self._learnings)


def with_refs(entries: list[Entry]) -> list[Entry]:
    """Number the entries that share an id, in file order."""
    twins: dict[str, list[int]] = {}
    for index, entry in enumerate(entries):
        twins.setdefault(entry.id.casefold(), []).append(index)
    for indexes in (indexes for indexes in twins.values() if len(indexes) > 1):
        for number, index in enumerate(indexes, 1):
            entry = entries[index]
            assert isinstance(entry, MarkdownEntry)
            entries[index] = entry.at(entry.place._replace(ref=f"{entry.id}#{number}"))
    return entries

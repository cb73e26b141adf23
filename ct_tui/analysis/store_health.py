"""What can be wrong only in another agent's store: a confirmed lesson has gone, or a memory's links are out of step."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.scan import LineCounter
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.grammar.documents import MemoryIndex, StoreDocument
from ct_tui.stores.agents.grammar.index_lines import IndexLine, Link, wiki_key
from ct_tui.stores.agents.grammar.lesson import AgentLesson

STORE_CODES = ("vanished", "index-cut-off", "unindexed", "dead-index-line", "dead-link")


def every_index(snapshot: Snapshot, folder: Path | None = None) -> list[MemoryIndex]:
    found = (document for document in snapshot.documents.values() if isinstance(document, MemoryIndex))
    return [index for index in found if folder in (None, index.file.folder)]


def indexes(snapshot: Snapshot) -> Iterator[MemoryIndex]:
    """The memory indexes that an agent loads at its start."""
    return (index for index in every_index(snapshot) if index.is_main)


def memories_of(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    """The lessons in the index's folder, its own notes among them."""
    lessons = (entry for entry in snapshot.entries if isinstance(entry, AgentLesson) and entry.is_in_store)
    return [lesson for lesson in lessons if lesson.file.folder == index.file.folder]


def _listed_at(memory: AgentLesson, index: MemoryIndex) -> int | None:
    """The offset at which the index lists the memory, or holds it as a note of its own."""
    if memory.is_whole_file:
        return index.names(memory)
    if memory.path == index.path:
        return memory.place.start
    return None


def unindexed(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    every = every_index(snapshot, index.file.folder)
    return [each for each in memories_of(index, snapshot) if all(_listed_at(each, one) is None for one in every)]


def cut_off(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    """The memories that are listed past the part of the index that loads."""
    return [
        memory for memory in memories_of(index, snapshot) if (_listed_at(memory, index) or -1) >= index.loaded_until
    ]


def _names_in(folder: Path, snapshot: Snapshot) -> list[str]:
    """The names of the files in a folder. One that cannot be read has a notice instead of a document."""
    top = folder.as_posix() + "/"
    paths = [*snapshot.documents, *(notice.path for notice in snapshot.notices)]
    names = (path.as_posix() for path in paths)
    return [name.removeprefix(top).casefold() for name in names if name.startswith(top)]


def _keys_in(folder: Path, snapshot: Snapshot) -> set[str]:
    """The keys by which a link can name a file that is in the folder."""
    names = _names_in(folder, snapshot)
    keys = {*names, *map(wiki_key, names)}
    for document in snapshot.documents.values():
        if isinstance(document, StoreDocument) and document.file.folder == folder:
            for lesson in document.entries:
                keys.update(lesson.link_keys)
    return keys


def dead_lines(index: MemoryIndex, snapshot: Snapshot) -> list[tuple[IndexLine, list[Link]]]:
    """The lines that list a file which has gone.

    A bare name may mean a file anywhere in the project, and so may a link into a folder that holds no memory.
    """
    here = _keys_in(index.file.folder, snapshot)
    folders_with_memories = {name.rpartition("/")[0] for name in _names_in(index.file.folder, snapshot)}

    def is_dead(link: Link) -> bool:
        folder, _, name = link.name.casefold().rpartition("/")
        if link.kind == "bare" or folder not in folders_with_memories:
            return False
        # A README is no memory, so the snapshot cannot say whether it exists.
        if name == "readme.md":
            return False
        is_there = link.key in here or (link.kind == "wiki" and wiki_key(name) in here)
        return not is_there

    listed = ((line, [part.link for part in line.parts if is_dead(part.link)]) for line in index.lines)
    return [(line, dead) for line, dead in listed if dead]


class Mention(NamedTuple):
    """A link to a memory that is not the memory's own index line."""

    link: Link
    path: Path
    line: int
    lesson: Entry | None  # the one that it stands in


def mentions(snapshot: Snapshot, folder: Path, keys: Collection[str]) -> Iterator[Mention]:
    """The links in a folder's files that have one of these keys, apart from those that list a memory in an index."""
    for path, document in snapshot.documents.items():
        if not isinstance(document, StoreDocument) or document.file.folder != folder:
            continue
        lines = document.lines if isinstance(document, MemoryIndex) else []
        listing = {line.start + part.link.start for line in lines for part in line.parts}
        counter = None
        for link in document.links:
            if link.key not in keys or link.start in listing:
                continue
            counter = counter or LineCounter(document.text)
            holders = (e for e in snapshot.entries if e.path == path and e.is_in_store)
            lesson = next((e for e in holders if 0 <= link.start - e.place.start < len(e.text)), None)
            yield Mention(link, path, counter.at(link.start), lesson)


def dead_links(snapshot: Snapshot) -> Iterator[Mention]:
    """Links to a memory that was retired or has gone. Claude also links to ones that it means to write some day."""
    gone = (entry for entry in (*snapshot.entries, *snapshot.vanished) if not entry.is_in_store)
    keys: dict[Path, set[str]] = {}
    for memory in gone:
        if isinstance(memory, AgentLesson):
            keys.setdefault(memory.file.folder, set()).update(memory.link_keys)
    for index in every_index(snapshot):
        for _, links in dead_lines(index, snapshot):
            for link in links:
                keys.setdefault(index.file.folder, set()).update((link.key, wiki_key(link.name)))
    for folder, named in keys.items():
        if named:
            yield from mentions(snapshot, folder, named - _keys_in(folder, snapshot))

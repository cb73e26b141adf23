"""What can be wrong only in another agent's store: a confirmed lesson has gone, or a memory's links are out of step."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.scan import LineCounter
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.grammar.documents import MemoryIndex, SecondIndex, StoreDocument
from ct_tui.stores.agents.grammar.index_lines import IndexLine, Link, wiki_key
from ct_tui.stores.agents.grammar.lesson import AgentLesson

STORE_CODES = ("vanished", "index-cut-off", "unindexed", "dead-index-line", "dead-link")


def every_index(snapshot: Snapshot, folder: Path | None = None) -> list[MemoryIndex]:
    found = (document for document in snapshot.documents.values() if isinstance(document, MemoryIndex))
    return [index for index in found if folder in (None, index.path.parent)]


def indexes(snapshot: Snapshot) -> Iterator[MemoryIndex]:
    """Those that an agent loads at its start."""
    return (index for index in every_index(snapshot) if not isinstance(index, SecondIndex))


def memories_of(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    """The lessons in the index's folder, its own notes among them."""
    lessons = (entry for entry in snapshot.entries if isinstance(entry, AgentLesson) and entry.is_in_store)
    return [lesson for lesson in lessons if lesson.path.parent == index.path.parent]


def _listed_at(memory: AgentLesson, index: MemoryIndex) -> int | None:
    return index.names(memory) if memory.is_whole_file else memory.place.start


def unindexed(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    every = every_index(snapshot, index.path.parent)
    return [each for each in memories_of(index, snapshot) if all(_listed_at(each, one) is None for one in every)]


def cut_off(index: MemoryIndex, snapshot: Snapshot) -> list[AgentLesson]:
    """The memories that are listed past the part of the index that loads."""
    return [
        memory for memory in memories_of(index, snapshot) if (_listed_at(memory, index) or -1) >= index.loaded_until
    ]


def _keys_in(folder: Path, snapshot: Snapshot) -> set[str]:
    """By which a link can name a file that is there. One that cannot be read has a notice instead."""
    paths = [path for path in (*snapshot.documents, *(n.path for n in snapshot.notices)) if path.parent == folder]
    documents = (each for path in paths if isinstance(each := snapshot.documents.get(path), StoreDocument))
    keys = {key for document in documents for lesson in document.entries for key in lesson.link_keys}
    return keys | {key for path in paths for key in (path.name.casefold(), wiki_key(path.stem))} | {"readme.md"}


def dead_lines(index: MemoryIndex, snapshot: Snapshot) -> list[tuple[IndexLine, list[Link]]]:
    """The lines that list a file which has gone. A bare name may mean a file anywhere in the project."""
    here = _keys_in(index.path.parent, snapshot)
    listed = ((line, (part.link for part in line.parts if part.link.kind != "bare")) for line in index.lines)
    return [(line, dead) for line, links in listed if (dead := [link for link in links if link.key not in here])]


class Mention(NamedTuple):
    """A link to a memory that is not the memory's own index line."""

    link: Link
    path: Path
    line: int
    lesson: Entry | None  # the one that it stands in


def mentions(snapshot: Snapshot, folder: Path, keys: Collection[str]) -> Iterator[Mention]:
    for path, document in snapshot.documents.items():
        if path.parent != folder or not isinstance(document, StoreDocument):
            continue
        lines = document.lines if isinstance(document, MemoryIndex) else []
        listing, counter = {line.start + part.link.start for line in lines for part in line.parts}, None
        for link in (link for link in document.links if link.key in keys and link.start not in listing):
            counter = counter or LineCounter(document.text)
            holders = (e for e in snapshot.entries if e.path == path and e.is_in_store)
            lesson = next((e for e in holders if 0 <= link.start - e.place.start < len(e.text)), None)
            yield Mention(link, path, counter.at(link.start), lesson)


def dead_links(snapshot: Snapshot) -> Iterator[Mention]:
    """Links to a memory that was retired or has gone. Claude also links to ones that it means to write some day."""
    gone = (entry for entry in (*snapshot.entries, *snapshot.vanished) if not entry.is_in_store)
    keys: dict[Path, set[str]] = {}
    for memory in (each for each in gone if isinstance(each, AgentLesson)):
        keys.setdefault(memory.path.parent, set()).update(memory.link_keys)
    for index in every_index(snapshot):
        for link in (link for _, links in dead_lines(index, snapshot) for link in links):
            keys.setdefault(index.path.parent, set()).update((link.key, wiki_key(link.name)))
    for folder, named in keys.items():
        yield from mentions(snapshot, folder, named - _keys_in(folder, snapshot)) if named else ()

"""Which project, and which of its lessons, a global entry came from.

A name alone cannot say: a folder may be renamed, and two may share a name. So the links in both directions decide. The
original has `copied to global GP008`, and the copy has `copied from shop / P3`.
"""

from zlib import crc32

from ct_tui.markdown.locating import first_line
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine
from ct_tui.model.errors import Refused
from ct_tui.model.identity import distinct_projects, project_key
from ct_tui.model.snapshot import Snapshot


def ids_of(entry: Entry) -> list[str]:
    """The entry's id, and the ids that it had before it was renumbered."""
    return [entry.id, *(review.subject.partition("#")[0] for review in entry.reviews_of(Event.RENUMBERED))]


def global_ids_of(entry: Entry) -> set[str]:
    """The lesson's ids in global layers. Each machine numbers its own, so one that two people promoted has two."""
    ours = (line.subject for line in entry.reviews_of(Event.COPIED_TO_GLOBAL))
    return {entry.global_id, *ours} if entry.global_id else set()


def is_shared_here(entry: Entry, snapshot: Snapshot, project: str) -> bool:
    """For a lesson that is marked as promoted: whether the copy is, or may be, in this machine's global layer."""
    was_shared_by_us = entry.is_lesson and entry.reviews_of(Event.COPIED_TO_GLOBAL)
    return not was_shared_by_us or bool(global_copy(entry, snapshot, project))


def title_digest(entry: Entry) -> str:
    """A digest for a link that has none coming back, to tell the lesson from one of a project with the same name."""
    return f"#{crc32(first_line(entry.title).encode()) & 0xFFFF:04x}"


def _named_by(line: ReviewLine) -> tuple[str, str]:
    """The project and the id in a `copied from` line."""
    project, _, ref = line.subject.partition(" / ")
    return project, ref.partition("#")[0]


def link_from(entry: Entry, copy: Entry, project: str) -> ReviewLine | None:
    """The line in a global entry that names this lesson of ours as a source, under whatever project name."""
    lines = copy.reviews_of(Event.COPIED_FROM)
    naming = [line for line in lines if _named_by(line)[1] in ids_of(entry)]
    by_name = [line for line in naming if project_key(_named_by(line)[0]) == project_key(project)]
    if global_ids_of(entry).intersection(ids_of(copy)):
        if by_name:
            return by_name[0]
        # Once we have left the copy, a line with our id is another project's.
        left = (project_key(line.subject) for line in copy.reviews_of(Event.PROJECT_LEFT))
        if project_key(project) in left:
            return None
        return naming[0] if naming else None
    # No link comes back after a crash between the two files, or where another project shared our lesson with its own.
    for line in by_name:
        if entry.title == copy.title or (line is not lines[0] and line.detail in ("", title_digest(entry))):
            return line
    return None


def is_copy_of(copy: Entry, entry: Entry, project: str) -> bool:
    if (entry.layer, copy.layer) != (Layer.PROJECT, Layer.GLOBAL) or not (entry.is_lesson and copy.is_lesson):
        return False
    if link_from(entry, copy, project):
        return True
    # The tower leaves no line in the copy. If we did leave one, this id means another lesson on this machine.
    is_contradicted = entry.reviews_of(Event.COPIED_TO_GLOBAL) and copy.reviews_of(Event.COPIED_FROM)
    return entry.global_id in ids_of(copy) and not is_contradicted


def originals_of(copy: Entry, snapshot: Snapshot, project: str) -> list[Entry]:
    """This project's lessons that the global entry was made from."""
    if not copy.is_towers_global:
        return []
    named = (entry for line in copy.reviews_of(Event.COPIED_FROM) for entry in snapshot.with_id(_named_by(line)[1]))
    linking = (entry for name in ids_of(copy) for entry in snapshot.by_global_id.get(name, ()))
    return [entry for entry in dict.fromkeys([*linking, *named]) if is_copy_of(copy, entry, project)]


def global_copy(entry: Entry, snapshot: Snapshot, project: str) -> Entry | None:
    """The lesson's copy in the global layer, whether active or retired."""
    link = f"/ {entry.id}"
    for copy in snapshot.global_entries:
        # A look at the text spares reading the review lines of most.
        has_the_id = entry.global_id and entry.global_id in copy.text
        is_likely = copy.id == entry.global_id or has_the_id or link in copy.text
        if is_likely and is_copy_of(copy, entry, project):
            return copy
    return None


def names_of_project(snapshot: Snapshot, project: str) -> list[str]:
    """The project's name now, then the names under which it once promoted a lesson."""
    names = [project]
    for global_id, entries in snapshot.by_global_id.items():
        for entry in entries:
            for copy in snapshot.with_id(global_id):
                link = link_from(entry, copy, project)
                if link:
                    names.append(_named_by(link)[0])
    return list(distinct_projects(names))


def name_as_source(shared: Entry, snapshot: Snapshot, project: str) -> str:
    """The name under which a global entry or a playbook counts this project. Refuses where a namesake has that name."""
    for original in originals_of(shared, snapshot, project):
        link = link_from(original, shared, project)
        if link:
            return _named_by(link)[0]
    sources = {project_key(name): name for name in shared.source_projects}
    # A `copied from` line that leads to none of our lessons is another project's, whatever name it gives.
    theirs = {project_key(_named_by(line)[0]) for line in shared.reviews_of(Event.COPIED_FROM) if shared.is_lesson}
    for name in map(project_key, names_of_project(snapshot, project)):
        if name in sources and name not in theirs:
            return sources[name]
    if project_key(project) in theirs:
        raise Refused("namesake", ref=shared.ref, name=project)
    return project


def is_a_copy(one: Entry, other: Entry, snapshot: Snapshot, project: str) -> bool:
    """Whether either is the other's global copy."""
    return one in originals_of(other, snapshot, project) or other in originals_of(one, snapshot, project)

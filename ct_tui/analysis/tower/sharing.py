"""Lessons that two projects learned apart, which together would be a global 🟢."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ct_tui.analysis.elsewhere import LearnedIn, LessonsElsewhere
from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.vectors import Keeper
from ct_tui.model.entry import Entry, Sharing
from ct_tui.model.identity import project_key
from ct_tui.model.pace import paced
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.origins import global_copy, names_of_project


class Shared(NamedTuple):
    ours: Entry
    project: str
    theirs: Entry


def learned_apart(
    snapshot: Snapshot, similarity: Similarity, project: str, others: Mapping[str, Sequence[Entry]], keeper: Keeper
) -> Iterator[Shared]:
    """Pair our lessons with much the same ones in other projects, once for each, as their cards do.

    Only a person can say that they are the same.
    """
    # A global entry cannot count two projects of one name.
    names = [name for name in others if project_key(name) != project_key(project)]
    theirs = [LearnedIn(name, lesson) for name in names for lesson in others[name]]
    if not theirs:
        return
    elsewhere = LessonsElsewhere(theirs, keeper)
    for ours in paced(snapshot.entries):
        for found in elsewhere.of(ours, similarity):
            shared = Shared(ours, found.project, found.lesson)
            if not _is_shared(shared, snapshot, project):
                yield shared


def _is_shared(shared: Shared, snapshot: Snapshot, project: str) -> bool:
    copy = global_copy(shared.ours, snapshot, project) or global_copy(shared.theirs, snapshot, shared.project)
    if copy is None:
        # Promoted, to a global layer that is not on this machine.
        return shared.ours.sharing is Sharing.PROMOTED
    sources = set(map(project_key, copy.source_projects))
    counts_us = not sources.isdisjoint(map(project_key, names_of_project(snapshot, project)))
    return not copy.is_active or (counts_us and project_key(shared.project) in sources)

"""Lessons that two projects learned apart, which together would be a global 🟢."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ct_tui.analysis.elsewhere import can_be_shared
from ct_tui.analysis.similarity import Similarity
from ct_tui.model.entry import Entry, Sharing
from ct_tui.model.identity import project_key
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.origins import global_copy, names_of_project


class Shared(NamedTuple):
    ours: Entry
    project: str
    theirs: Entry


def learned_apart(
    snapshot: Snapshot, similarity: Similarity, project: str, others: Mapping[str, Sequence[Entry]]
) -> Iterator[Shared]:
    """Pair our lessons with much the same ones in other projects, once for each.

    Only a person can say that they are the same.
    """
    for name, entries in others.items():
        if project_key(name) == project_key(project):
            continue  # a global entry cannot count two projects of one name
        best: dict[str, tuple[float, Shared]] = {}
        for theirs in filter(can_be_shared, entries):
            for place, score in similarity.repeats.of_an_outsider(theirs, similarity.counts_of(theirs)).items():
                ours = similarity.entries[place]
                if can_be_shared(ours) and score > best.get(ours.ref, (0.0,))[0]:
                    best[ours.ref] = score, Shared(ours, name, theirs)
        yield from (shared for _, shared in best.values() if not _is_shared(shared, snapshot, project))


def _is_shared(shared: Shared, snapshot: Snapshot, project: str) -> bool:
    copy = global_copy(shared.ours, snapshot, project) or global_copy(shared.theirs, snapshot, shared.project)
    if copy is None:
        # Promoted, to a global layer that is not on this machine.
        return shared.ours.sharing is Sharing.PROMOTED
    sources = set(map(project_key, copy.source_projects))
    counts_us = not sources.isdisjoint(map(project_key, names_of_project(snapshot, project)))
    return not copy.is_active or (counts_us and project_key(shared.project) in sources)

"""What was made from an entry and is in force on its own: a local rule, a global copy, a playbook."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ct_tui.markdown.escape import inline
from ct_tui.markdown.scan import content_end, scan
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import project_key
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.pipeline import playbook_of, playbook_sources
from ct_tui.rules.standing import retirement


class LessonCopy(NamedTuple):
    name: Reason
    origin: Entry  # what it was made from, which may since have been merged into another
    entry: Entry | None = None  # None for a local rule
    rule: str = ""
    other_sources: tuple[str, ...] = ()  # active entries of this project that it also rests on


def rule_marker(ref: str) -> str:
    return f"(learning {ref})"


def rule_of(entry: Entry, rules: str) -> str:
    """The entry's section of the local rules, or nothing. An id can be reused or changed, so the title counts too."""
    marker = rf"\(learning (?:{'|'.join(map(re.escape, _ids(entry)))})(?:#\d+)?\)"
    if not re.search(marker, rules):
        return ""
    headings = scan(rules).headings
    for place, heading in enumerate(headings):
        is_same_title = re.search(marker, heading.title) and inline(entry.title) in heading.title
        if is_same_title or (entry.reviews_of(Event.ADDED_TO_RULES) and rule_marker(entry.ref) in heading.title):
            end = next((below.start for below in headings[place + 1 :] if below.level <= heading.level), len(rules))
            return rules[heading.start : content_end(rules, heading.start, end)]
    moved = (line.rstrip() for line in rules.split("\n") if rule_marker(entry.ref) in line)
    return next(moved, "") if entry.reviews_of(Event.ADDED_TO_RULES) else ""


def counts_project(review: ReviewLine, project: str) -> bool:
    """Whether this line of a global entry is one that names the project as a source."""
    name = review.subject.partition(" / ")[0]
    return review.event in (Event.COPIED_FROM, Event.VERIFIED_IN_PROJECT) and project_key(name) == project_key(project)


def global_copy(entry: Entry, snapshot: Snapshot) -> Entry | None:
    """The entry's copy in the global layer, whether active or retired."""
    if not entry.is_lesson or not (name := entry.global_id):
        return None
    named = snapshot.with_id(name) or [e for e in snapshot.entries if name in e.text and name in _ids(e)]
    return next((copy for copy in named if copy.layer is Layer.GLOBAL and copy.is_lesson), None)


def _joined_copy(entry: Entry, snapshot: Snapshot, project: str) -> Entry | None:
    """One that another project shared this lesson in, which left no mark here."""
    origin = f"{project} / {entry.ref}"
    shared = (e for e in snapshot.entries if e.layer is Layer.GLOBAL and e.is_lesson and origin in e.text)
    joined = (e for e in shared if any(line.subject == origin for line in e.reviews_of(Event.COPIED_FROM)[1:]))
    return next(joined, None) if entry.layer is Layer.PROJECT else None


def copies_of(entry: Entry, snapshot: Snapshot, project: str, rules: str) -> list[LessonCopy]:
    """The copies that are still in force, of this entry and of the entries that were merged into it."""
    family = [entry] if entry.is_lesson else []
    for heir in family:
        merged = (
            e for line in heir.reviews_of(Event.MERGED_FROM) for e in snapshot.with_id(line.subject.partition("#")[0])
        )
        family += [
            e for e in merged if e not in family and not e.is_active and retirement(e).event is Event.MERGED_INTO
        ]
    return [copy for member in family for copy in _own_copies(member, snapshot, project, rules)]


def _own_copies(entry: Entry, snapshot: Snapshot, project: str, rules: str) -> list[LessonCopy]:
    rule = rule_of(entry, rules)
    found = [LessonCopy(because("copy-rule"), entry, rule=rule)] if rule else []
    return [*found, *_global(entry, snapshot, project), *_playbooks(entry, snapshot, project)]


def orphans(snapshot: Snapshot, project: str, rules: str) -> Iterator[tuple[Entry, list[LessonCopy]]]:
    """Retired entries, with the copies that rest on nothing else. A merged lesson lives on, and so do its copies."""
    for entry in snapshot.entries:
        if not entry.is_active and entry.is_lesson and retirement(entry).event is not Event.MERGED_INTO:
            left = [copy for copy in copies_of(entry, snapshot, project, rules) if not copy.other_sources]
            if left:
                yield entry, left


def _global(entry: Entry, snapshot: Snapshot, project: str) -> Iterator[LessonCopy]:
    copy, ours = global_copy(entry, snapshot) or _joined_copy(entry, snapshot, project), project_key(project)
    if copy is None or not copy.is_active:
        return
    has_left = any(project_key(review.subject) == ours for review in copy.reviews_of(Event.PROJECT_LEFT))
    if not has_left or ours in map(project_key, copy.source_projects):
        others = (e for e in snapshot.entries if copy.id in e.text and e.global_id == copy.id and e.is_active)
        refs = tuple(other.ref for other in others if other.ref != entry.ref)
        yield LessonCopy(because("copy-global", ref=copy.ref), entry, copy, other_sources=refs)


def _playbooks(entry: Entry, snapshot: Snapshot, project: str) -> Iterator[LessonCopy]:
    for playbook in snapshot.active(Kind.PLAYBOOK):
        named = playbook_sources(playbook, project)
        if entry.ref not in named and playbook_of(entry) != playbook.id:
            continue
        # An id may have passed to another entry since, so an entry's own link to the playbook counts first.
        linked = [
            e for e in snapshot.entries if playbook.id in e.text and e.is_lesson and playbook_of(e) == playbook.id
        ]
        theirs = {name for each in linked for name in _ids(each)}
        sources = {each.ref for each in linked} | {ref for ref in named if ref.partition("#")[0] not in theirs}
        # A source that is not here cannot be known to be retired.
        others = [ref for ref in sorted(sources) if ref not in snapshot.by_ref or snapshot.by_ref[ref].is_active]
        if entry.ref in sources:
            name = because("copy-playbook", ref=playbook.ref)
            yield LessonCopy(name, entry, playbook, other_sources=tuple(ref for ref in others if ref != entry.ref))


def _ids(entry: Entry) -> list[str]:
    """The entry's id, and the ids that it had before it was renumbered."""
    return [entry.id, *(review.subject.partition("#")[0] for review in entry.reviews_of(Event.RENUMBERED))]

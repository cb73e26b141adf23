"""What was made from an entry and is in force on its own: a local rule, a global copy, a playbook."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ct_tui.entries.approval import confirmed_digest, wording_of, words_digest
from ct_tui.entries.publications import file_named, project_named, publications
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import project_key
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.origins import global_copy, ids_of, names_of_project, originals_of
from ct_tui.rules.pipeline import playbook_of, playbook_sources
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.rules.standing import retirement


class LessonCopy(NamedTuple):
    name: Reason
    origin: Entry  # what it was made from, which may since have been merged into another
    entry: Entry | None = None  # the global entry or the playbook
    file: RulesFile | None = None  # or the file that holds the rule
    other_sources: tuple[str, ...] = ()  # active entries of this project that it also rests on
    rule: str = ""  # as it stands in the file

    @property
    def is_in_reach(self) -> bool:
        """False for what we can only name: a copy on another machine, or a rule that someone wrote by hand."""
        return bool(self.entry or self.file)


def counts_project(review: ReviewLine, project: str) -> bool:
    """Whether this line of a global entry is one that names the project as a source."""
    name = review.subject.partition(" / ")[0]
    return review.event in (Event.COPIED_FROM, Event.VERIFIED_IN_PROJECT) and project_key(name) == project_key(project)


def copies_of(entry: Entry, snapshot: Snapshot, project: str, rules_files: Sequence[RulesFile]) -> list[LessonCopy]:
    """The copies that are still in force, of this entry and of the entries that were merged into it."""
    if entry.kind is Kind.PLAYBOOK:
        copy = global_playbook(entry, snapshot, project)
        if copy and copy.is_active:
            return [LessonCopy(because("copy-global", ref=copy.ref), origin=entry, entry=copy)]
    copies: list[LessonCopy] = []
    for member in _family(entry, snapshot):
        copies += _own_copies(member, snapshot, project, rules_files)
    return copies


def is_in_a_rules_file(entry: Entry, snapshot: Snapshot, rules_files: Sequence[RulesFile]) -> bool:
    return any(any(_rules(member, snapshot, rules_files)) for member in _family(entry, snapshot))


def inherited_rules(heir: Entry, snapshot: Snapshot, file: RulesFile) -> list[LessonCopy]:
    """The rules in this file of the lessons that were merged into the heir."""
    merged = _family(heir, snapshot)[1:]
    return [copy for member in merged for copy in _rules(member, snapshot, [file]) if copy.file]


def outdated_rules(lesson: Entry, snapshot: Snapshot, file: RulesFile) -> list[str]:
    """The lesson's rules in this file, own or inherited, that may no longer say what the lesson does."""
    outdated = [file.find(lesson)] if file.is_outdated(lesson) else []
    inherited = [copy.rule for copy in inherited_rules(lesson, snapshot, file)]
    if inherited and file.find(lesson):
        return outdated + inherited
    if inherited and _has_other_words_since_a_merge(lesson):
        return [rule for rule in inherited if not file.reads_as_today(rule, lesson)]
    return outdated


def _has_other_words_since_a_merge(heir: Entry) -> bool:
    """Whether the heir has a wording, or says something else than when the person found the lessons to be one."""
    if wording_of(heir):
        return True
    merged_at = heir.reviews.index(heir.reviews_of(Event.MERGED_FROM)[0])
    before = [line for line in heir.reviews[:merged_at] if line.event is Event.CONFIRMED]
    after = [line for line in heir.reviews[merged_at:] if line.event is Event.CONFIRMED]
    nearest_confirms = before[-1:] or after[:1]
    return any(confirmed_digest(line) not in ("", words_digest(heir)) for line in nearest_confirms)


def _family(entry: Entry, snapshot: Snapshot) -> list[Entry]:
    """A lesson, and those that were merged into it."""
    family = [entry] if entry.is_lesson else []
    for heir in family:
        for line in heir.reviews_of(Event.MERGED_FROM):
            family += [each for each in _merged_as(line.subject, heir, snapshot) if each not in family]
    return family


def _merged_as(name: str, heir: Entry, snapshot: Snapshot) -> list[Entry]:
    """The merged lessons that the heir's `merged from` line means by this name."""
    named = [each for each in snapshot.with_id(name.partition("#")[0]) if each.answers_to(name)]
    if named:
        return list(filter(_is_merged, named))
    # The line does not name a private lesson, whose own record names the heir.
    merged = filter(_is_merged, snapshot.entries)
    return [each for each in merged if heir.answers_to(retirement(each).subject)]


def _is_merged(entry: Entry) -> bool:
    return not entry.is_active and retirement(entry).event is Event.MERGED_INTO


def _own_copies(
    entry: Entry, snapshot: Snapshot, project: str, rules_files: Sequence[RulesFile]
) -> Iterator[LessonCopy]:
    yield from _rules(entry, snapshot, rules_files)
    if entry.layer is Layer.GLOBAL:
        yield from _in_other_projects(entry, project, rules_files)
    if entry.profile.allows(Decision.PROMOTE):
        yield from _global(entry, snapshot, project)
        yield from _playbooks(entry, snapshot, project)


def _in_other_projects(entry: Entry, project: str, rules_files: Sequence[RulesFile]) -> Iterator[LessonCopy]:
    """A global lesson's published lines in the files of other projects, which we can only name."""
    here: set[str] = set()
    for file in rules_files:
        if file.text and file.find(entry):
            here.update(line.subject for line in file.reviews(entry))
    for line in publications(entry):
        name = project_named(line)
        if name and line.subject not in here and project_key(name) != project_key(project):
            yield LessonCopy(because("copy-in-project", project=name, file=file_named(line)), entry)


def _rules(entry: Entry, snapshot: Snapshot, rules_files: Sequence[RulesFile]) -> Iterator[LessonCopy]:
    """The lesson's copies in the rules files, with those that we can only name."""
    for file in rules_files:
        if not file.text:
            continue
        rule = file.find(entry)
        if rule:
            yield LessonCopy(file.copy_name(rule), entry, file=file, rule=rule)
        elif isinstance(file, PublishedRules) and file.candidates(entry):
            yield LessonCopy(because("copy-among-namesakes", file=file.name), entry)
        if not entry.is_active:
            for rule in unclaimed_rules(entry, snapshot, file):
                yield LessonCopy(file.copy_name(rule), entry, file=file, rule=rule)
        if isinstance(file, LocalRules) and entry.profile.has_short_ids and file.is_cited_by_hand(entry):
            yield LessonCopy(because("copy-by-hand", file=file.name), entry)


def unclaimed_rules(entry: Entry, snapshot: Snapshot, file: RulesFile) -> list[str]:
    """The lines in a project's file that bear this lesson's id, though no review line says that they were published.

    A git merge can keep such a line and lose the review line.
    """
    if not isinstance(file, PublishedRules) or Layer.GLOBAL in (file.layer, entry.layer):
        return []
    rules = file.labelled(entry.ref)
    # A teammate's private lesson can have the name of one of ours.
    if not rules or file.reveals(entry):
        return []
    claimed = {file.find(other) for other in snapshot.entries}
    return [rule for rule in rules if rule not in claimed]


def orphans(
    snapshot: Snapshot, project: str, rules_files: Sequence[RulesFile], was_promoted_late: Callable[[Entry], bool]
) -> Iterator[tuple[Entry, list[LessonCopy]]]:
    """Retired entries, with the copies that rest on nothing else. A merged lesson lives on, and so do its copies.

    A copy that is out of reach was named when its lesson was retired, so it counts only if it was made later.
    """
    for entry in snapshot.entries:
        if not entry.is_active and retirement(entry).event is not Event.MERGED_INTO:
            copies = copies_of(entry, snapshot, project, rules_files)
            left = [copy for copy in copies if copy.is_in_reach and not copy.other_sources]
            if was_promoted_late(entry):
                left += _global_out_of_reach(entry, snapshot, project)
            if left:
                yield entry, left


def _global_out_of_reach(entry: Entry, snapshot: Snapshot, project: str) -> list[LessonCopy]:
    """The global copy of a lesson that is marked as promoted, if we cannot find that copy here."""
    if not entry.global_id and global_copy(entry, snapshot, project) is None:
        return [LessonCopy(because("copy-unnamed"), entry)]
    return [copy for copy in _global(entry, snapshot, project) if not copy.is_in_reach]


def _global(entry: Entry, snapshot: Snapshot, project: str) -> Iterator[LessonCopy]:
    """The lesson's global copy, if that is still in force for this project or is on another machine."""
    copy = global_copy(entry, snapshot, project)
    if copy is None:
        namesakes = snapshot.with_id(entry.global_id or "")
        if entry.global_id and not any(each.reviews_of(Event.PROJECT_LEFT) for each in namesakes):
            # Here that id is another lesson's, which nobody should be sent to retire.
            code = "copy-of-another" if namesakes else "copy-elsewhere"
            yield LessonCopy(because(code, ref=entry.global_id), entry)
        return
    ours = project_key(project)
    has_left = any(project_key(review.subject) == ours for review in copy.reviews_of(Event.PROJECT_LEFT))
    if copy.is_active and (not has_left or ours in map(project_key, copy.source_projects)):
        others = (other.ref for other in originals_of(copy, snapshot, project) if other.is_active)
        refs = tuple(ref for ref in others if ref != entry.ref)
        yield LessonCopy(because("copy-global", ref=copy.ref), entry, copy, other_sources=refs)


def global_playbook(playbook: Entry, snapshot: Snapshot, project: str) -> Entry | None:
    """The copy of a project's playbook in the global layer, whether active or retired."""
    if playbook.layer is not Layer.PROJECT:
        return None
    links = {line.subject for line in playbook.reviews_of(Event.COPIED_TO_GLOBAL)}
    for copy in snapshot.entries:
        if copy.kind is not Kind.PLAYBOOK or copy.layer is not Layer.GLOBAL:
            continue
        for line in copy.reviews_of(Event.COPIED_FROM):
            name, _, origin = line.subject.partition(" / ")
            is_ours = copy.id in links or (project_key(name) == project_key(project) and copy.title == playbook.title)
            if origin == playbook.id and is_ours:
                return copy
    return None


def _playbooks(entry: Entry, snapshot: Snapshot, project: str) -> Iterator[LessonCopy]:
    """The active playbooks that were made from the lesson."""
    names = names_of_project(snapshot, project)
    for playbook in snapshot.active(Kind.PLAYBOOK):
        named = {ref for name in names for ref in playbook_sources(playbook, name)}
        # A namesake's playbook names ids that are ours too, so a global one needs the lesson's own link.
        if playbook.layer is Layer.GLOBAL and entry.layer is Layer.PROJECT and playbook_of(entry) != playbook.id:
            continue
        if entry.ref not in named and playbook_of(entry) != playbook.id:
            continue
        # An id may have passed to another entry since, so an entry's own link to the playbook counts first.
        naming = (each for each in snapshot.entries if playbook.id in each.whole.text)
        linked = [each for each in naming if each.is_lesson and playbook_of(each) == playbook.id]
        theirs = {name for each in linked for name in ids_of(each)}
        sources = {each.ref for each in linked} | {ref for ref in named if ref.partition("#")[0] not in theirs}
        # A source that is not here cannot be known to be retired.
        others = [ref for ref in sorted(sources) if ref not in snapshot.by_ref or snapshot.by_ref[ref].is_active]
        if entry.ref in sources:
            name = because("copy-playbook", ref=playbook.ref)
            yield LessonCopy(name, entry, playbook, other_sources=tuple(ref for ref in others if ref != entry.ref))

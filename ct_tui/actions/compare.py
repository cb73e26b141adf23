"""Entries side by side: they are one lesson, one is wrong, or both hold. Only a person says which."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations

from ct_tui.actions.context import Context
from ct_tui.actions.planning import (
    also_confirmed,
    as_annotation,
    as_verdict,
    confirmed_too,
    confirmed_with_words,
    heir_outcomes,
    taking_over,
)
from ct_tui.actions.recording import name_in, would_reveal
from ct_tui.actions.requiring import editable, require_lesson
from ct_tui.actions.retire import Supersede
from ct_tui.actions.retire_copies import copies_in_force
from ct_tui.actions.standing_beside import may_name
from ct_tui.actions.tower.to_global import CopyToGlobal
from ct_tui.entries.editing import noted, retired
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.locating import says_the_same
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine, State, rank
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.ids import is_order
from ct_tui.model.plans import Group, Inquiry, Option, Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.changed import is_judged
from ct_tui.rules.copies import is_in_a_rules_file
from ct_tui.rules.pairs import are_distinct, claims_to_replace, older_first
from ct_tui.stores.agents.grammar.lesson import SEEN_IN_COMMIT, AgentLesson


def _two_lessons(context: Context, first: Entry, second: Entry, same: str) -> tuple[MarkdownEntry, MarkdownEntry]:
    one = require_lesson(context.current(first))
    other = require_lesson(context.current(second))
    if one.ref == other.ref:
        raise Refused(same, ref=one.ref)
    return one, other


@dataclass(frozen=True)
class Compare:
    """Ask how two entries relate. The first three options are merge, supersede and distinct; the rest swap the two."""

    first: Entry
    second: Entry

    def plan(self, context: Context) -> Inquiry:
        old, new = older_first(*_two_lessons(context, self.first, self.second, "same-entry"))
        # The better-attested entry stays, and of two equals the older.
        goes, stays = sorted([new, old], key=lambda entry: (entry.layer is Layer.GLOBAL, rank(entry.tier), entry.count))
        join: Merge | CopyToGlobal
        if goes.layer is stays.layer or not goes.profile.allows(Decision.PROMOTE):
            join = Merge((goes,), into=stays)
        else:
            join = CopyToGlobal((goes,), into=stays)

        def keeping(code: str, kept: Entry) -> Reason:
            """A choice's label. Like lessons have like titles, so it also says on which side the kept one stands."""
            side = because("on-the-left" if kept is old else "on-the-right")
            return because(code, side=side, title=kept.title)

        options = [
            Option(keeping("option-merge", stays), join),
            Option(keeping("option-supersede", new), Supersede(old, new)),
            Option(because("option-distinct"), Distinct((old, new))),
            Option(keeping("option-supersede", old), Supersede(new, old)),
        ]
        if goes.layer is stays.layer:
            options.append(Option(keeping("option-merge", goes), Merge((stays,), goes)))
        code = "compare-replacing" if claims_to_replace(new, old) else "compare-similar"
        return Inquiry(because(code), (old, new), tuple(options), has_default=False)


@dataclass(frozen=True)
class CompareGroup:
    """Ask which of any number of lessons are one, and which of those stays."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Inquiry:
        lessons = [require_lesson(entry) for entry in context.all_current(self.entries)]
        files = context.files.rules_files()

        def claim_to_stay(lesson: Entry) -> tuple[object, ...]:
            """How strong a lesson's claim is. Among equals the newest wins, since it often corrects an earlier one."""
            is_published = is_in_a_rules_file(lesson, context.snapshot, files)
            return is_published, lesson.confirmed, rank(lesson.tier), lesson.date or date.min, lesson.place.start

        members = tuple(sorted(lessons, key=claim_to_stay, reverse=True))
        judged = frozenset(lesson.ref for lesson in lessons if is_judged(lesson))
        readers = {lesson.ref: reader_of(context, lesson) for lesson in lessons}
        group = Group(members, judged, readers)
        return Inquiry(because("group-intro"), members, (), group=group)


@dataclass(frozen=True)
class Merge:
    """Retire lessons in favour of one that says the same, and pass their evidence on to it."""

    entries: tuple[Entry, ...]
    into: Entry
    may_take_away: bool = False  # from an agent that does not read the one that stays
    wording: str | None = None  # for the one that stays, which is then confirmed
    confirms: bool = False
    apart: tuple[Entry, ...] = ()  # those that the person found to be other lessons

    def plan(self, context: Context) -> Plan | Inquiry:
        context = context.retiring(self.entries)
        target = require_lesson(context.current(self.into))
        sources = [_two_lessons(context, entry, target, "merge-itself")[0] for entry in context.leaving]
        for source in sources:
            if source.layer is not target.layer:
                raise Refused("merge-layers", ref=source.ref, into=target.ref)
        keeps = reader_of(context, target)
        taken, loses = _read_by_others(context, sources, keeps)
        if taken and not self.may_take_away:
            refs = [entry.ref for entry in taken]
            reason = because("merge-takes-away", ref=refs, into=target.ref, loses=loses, keeps=keeps)
            return self._ask(reason, taken)

        grown = target
        retiring = []
        has_leads = False
        for source in sources:
            evidence = [*_leads(source), *_sightings(context, source, target)]
            detail = ", ".join(dict.fromkeys(evidence))
            if detail and source.profile.cites_orders:
                has_leads = True
            note = ReviewLine(context.today, Event.MERGED_FROM, name_in(context, source, target), detail)
            grown = taking_over(grown, source, note)
            gone = ReviewLine(context.today, Event.MERGED_INTO, name_in(context, target, source))
            retiring.append(as_verdict(context, source, retired(source, State.DEPRECATED, gone)))

        outcomes = []
        if sources:
            outcomes.append(because("merged", ref=[source.ref for source in sources], into=target.ref))
        if grown.count > target.count:
            outcomes.append(because("repeat-counted", ref=target.ref, n=grown.count))
        if taken:
            outcomes.append(because("taken-from", loses=loses))
        if has_leads:
            outcomes.append(because("leads-passed-on", into=target.ref))
        outcomes += _rules_passed_on(context, sources, target)
        staying = self._staying(context, target, grown)
        plan = Plan.of([Plan(tuple(outcomes), subject=target.ref), staying, *retiring])
        return plan.about(*sources) if sources else plan.about(target)

    def _ask(self, reason: Reason, taken: list[MarkdownEntry]) -> Inquiry:
        refs = {entry.ref for entry in taken}
        others = tuple(entry for entry in self.entries if entry.ref not in refs)
        options = [Option(because("option-merge-anyway"), replace(self, may_take_away=True))]
        if others or self.confirms:
            sparing = replace(self, entries=others, apart=(*self.apart, *taken))
            options.append(Option(because("option-merge-the-rest", refs=sorted(refs)), sparing))
        else:
            options.append(Option(because("option-distinct"), Distinct((*taken, self.into))))
        return Inquiry(reason, (taken[0], self.into), tuple(options), has_default=False)

    def _staying(self, context: Context, target: MarkdownEntry, grown: MarkdownEntry) -> Plan:
        """The plan for the lesson that stays: told apart from the others, and confirmed if the person asked."""
        apart = [require_lesson(entry) for entry in context.all_current(self.apart)]
        changed = _told_apart(context, [(grown, other) for other in apart])
        new = changed.pop(target.ref, grown)
        others = [as_annotation(context, context.snapshot.by_ref[ref], entry) for ref, entry in changed.items()]
        if apart:
            refs = [target.ref, *(each.ref for each in apart)]
            others.append(Plan((because("distinct", refs=refs),)))
        if self.wording is not None:
            new = confirmed_with_words(context, new, self.wording)
        elif self.confirms and not new.confirmed:
            new = also_confirmed(context, new)
        if confirmed := confirmed_too(target, new):
            return Plan.of([as_verdict(context, target, new, *confirmed), *others])
        return Plan.of([as_annotation(context, target, new, *heir_outcomes(target, new)), *others])

    def worded(self, text: str) -> "Merge":
        return replace(self, wording=text)


def _read_by_others(
    context: Context, sources: Iterable[MarkdownEntry], keeper: Reason
) -> tuple[list[MarkdownEntry], list[Reason]]:
    """The sources whose reader is not that of the lesson that stays, and each of their readers once."""
    lessons = []
    readers = []
    for source in sources:
        reader = reader_of(context, source)
        if reader == keeper:
            continue
        lessons.append(source)
        if reader not in readers:
            readers.append(reader)
    return lessons, readers


def _rules_passed_on(context: Context, sources: Iterable[Entry], heir: Entry) -> list[Reason]:
    outcomes = []
    for source in sources:
        for copy in copies_in_force(context, source):
            if copy.file:
                outcomes.append(because("rule-passed-on", ref=copy.origin.ref, copy=copy.name, into=heir.ref))
    return outcomes


def _leads(source: Entry) -> Iterable[str]:
    """A merged lesson's orders or projects. They pass on as leads, since in the source field they count unticked."""
    if source.layer is Layer.GLOBAL:
        return source.source_projects
    ticked = [review.subject for review in source.reviews_of(Event.VERIFIED, Event.HELPED)]
    orders = [*source.source_orders, *ticked]
    return orders or filter(is_order, source.citations)


def reader_of(context: Context, lesson: Entry) -> Reason:
    if lesson.profile.heeds_tiers:
        return because("reader-tower")
    if context.files.is_private(lesson):
        return because("reader-private-agent", name=lesson.reader) if lesson.reader else because("reader-private")
    return because("reader-agent", name=lesson.reader) if lesson.reader else because("reader-any")


def _sightings(context: Context, source: Entry, target: Entry) -> list[str]:
    """The other commits in which an agent learned the kept lesson. A copy of it is no second sighting."""
    if not isinstance(source, AgentLesson) or not isinstance(target, AgentLesson):
        return []
    theirs = context.files.commit_of(source)
    ours = context.files.commit_of(target)
    if not ours:
        return []
    names = list(source.seen_again_in)
    is_a_copy = says_the_same(source.written.body, target.written.body)
    if theirs and not is_a_copy:
        names.insert(0, theirs.short_name)
    return [SEEN_IN_COMMIT + name for name in names if name != ours.short_name]


@dataclass(frozen=True)
class Distinct:
    """Note that these entries are different lessons. The note is in their files, so it holds on every machine."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        # A rejected lesson can be named, to say that the one which resembles it is another lesson.
        first, *rest = sorted(context.all_current(self.entries), key=lambda entry: not entry.is_active)
        lessons = [require_lesson(first)]
        for entry in rest:
            is_retired_lesson = entry.is_lesson and not entry.is_active
            lessons.append(editable(entry) if is_retired_lesson else require_lesson(entry))
        if not rest:
            raise Refused("same-entry", ref=first.ref)
        refs = [lesson.ref for lesson in lessons]
        changed = _told_apart(context, combinations(lessons, 2))
        if not changed:
            return Plan((because("already-distinct", refs=refs),))
        noting = (as_annotation(context, context.snapshot.by_ref[ref], entry) for ref, entry in changed.items())
        return Plan.of([Plan((because("distinct", refs=refs),)), *noting]).about(*lessons)


def _told_apart(context: Context, pairs: Iterable[tuple[MarkdownEntry, MarkdownEntry]]) -> dict[str, MarkdownEntry]:
    """The lessons that gain a line, by ref. One of each pair is enough, and the tower pays for every line."""
    naming: dict[MarkdownEntry, list[str]] = {}
    for one, other in pairs:
        if are_distinct(one, other):
            continue
        first_suits = may_name(context, one, other) or not may_name(context, other, one)
        if first_suits and not would_reveal(context, other, one):
            naming.setdefault(one, []).append(other.ref)
        else:
            naming.setdefault(other, []).append(one.ref)
    changed = {}
    for lesson, refs in naming.items():
        line = ReviewLine(context.today, Event.DISTINCT_FROM, ", ".join(refs))
        changed[lesson.ref] = noted(lesson, line)
    return changed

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
    pair = require_lesson(context.current(first)), require_lesson(context.current(second))
    if pair[0].ref == pair[1].ref:
        raise Refused(same, ref=pair[0].ref)
    return pair


@dataclass(frozen=True)
class Compare:
    """Ask how two entries relate. The first three options are merge, supersede and distinct; the rest swap the two."""

    first: Entry
    second: Entry

    def plan(self, context: Context) -> Inquiry:
        old, new = older_first(*_two_lessons(context, self.first, self.second, "same-entry"))
        # The better-attested entry stays, and of two equals the older.
        goes, stays = sorted([new, old], key=lambda entry: (entry.layer is Layer.GLOBAL, rank(entry.tier), entry.count))
        join = (
            Merge((goes,), stays)
            if goes.layer is stays.layer or not goes.profile.allows(Decision.PROMOTE)
            else CopyToGlobal((goes,), into=stays)
        )
        options = [
            Option(because("option-merge", ref=goes.ref, into=stays.ref), join),
            Option(because("option-supersede", ref=old.ref, by=new.ref), Supersede(old, new)),
            Option(because("option-distinct"), Distinct((old, new))),
            Option(because("option-supersede", ref=new.ref, by=old.ref), Supersede(new, old)),
        ]
        if goes.layer is stays.layer:
            options.append(Option(because("option-merge", ref=stays.ref, into=goes.ref), Merge((stays,), goes)))
        code = "compare-replacing" if claims_to_replace(new, old) else "compare-similar"
        return Inquiry(because(code, old=old.ref, new=new.ref), (old, new), tuple(options), has_default=False)


@dataclass(frozen=True)
class CompareGroup:
    """Ask which of any number of lessons are one, and which of those stays."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Inquiry:
        lessons = [require_lesson(entry) for entry in context.all_current(self.entries)]
        files = context.files.rules_files()

        def claim_to_stay(lesson: Entry) -> tuple[object, ...]:
            """Among equals the newest, since a later lesson often corrects an earlier."""
            is_published = is_in_a_rules_file(lesson, context.snapshot, files)
            return is_published, lesson.confirmed, rank(lesson.tier), lesson.date or date.min, lesson.place.start

        members = tuple(sorted(lessons, key=claim_to_stay, reverse=True))
        judged = frozenset(lesson.ref for lesson in lessons if is_judged(lesson))
        group = Group(members, judged, {lesson.ref: reader_of(context, lesson) for lesson in lessons})
        return Inquiry(because("group-intro"), members, (), group=group)


@dataclass(frozen=True)
class Merge:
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
        if abroad := next((source for source in sources if source.layer is not target.layer), None):
            raise Refused("merge-layers", ref=abroad.ref, into=target.ref)
        keeps = reader_of(context, target)
        others = {source: reader for source in sources if (reader := reader_of(context, source)) != keeps}
        taken, readers = list(others), list(others.values())
        loses = [reader for place, reader in enumerate(readers) if reader not in readers[:place]]
        if taken and not self.may_take_away:
            return self._ask(
                because("merge-takes-away", ref=[e.ref for e in taken], into=target.ref, loses=loses, keeps=keeps),
                taken,
            )

        grown, retiring, has_leads = target, [], False
        for source in sources:
            detail = ", ".join(dict.fromkeys([*_leads(source), *_sightings(context, source, target)]))
            has_leads |= bool(detail) and source.profile.cites_orders
            note = ReviewLine(context.today, Event.MERGED_FROM, name_in(context, source, target), detail)
            grown = taking_over(grown, source, note)
            gone = ReviewLine(context.today, Event.MERGED_INTO, name_in(context, target, source))
            retiring.append(as_verdict(context, source, retired(source, State.DEPRECATED, gone)))
        outcomes = [because("merged", ref=[source.ref for source in sources], into=target.ref)] if sources else []
        outcomes += [because("repeat-counted", ref=target.ref, n=grown.count)] if grown.count > target.count else []
        outcomes += [because("taken-from", loses=loses)] if taken else []
        outcomes += [because("leads-passed-on", into=target.ref)] if has_leads else []
        outcomes += _rules_passed_on(context, sources, target)
        staying = self._staying(context, target, grown)
        return Plan.of([Plan(tuple(outcomes), subject=target.ref), staying, *retiring]).about(*sources or [target])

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
        apart = [require_lesson(entry) for entry in context.all_current(self.apart)]
        changed = _told_apart(context, [(grown, other) for other in apart])
        new = changed.pop(target.ref, grown)
        others = [as_annotation(context, context.snapshot.by_ref[ref], entry) for ref, entry in changed.items()]
        others += [Plan((because("distinct", refs=[target.ref, *(each.ref for each in apart)]),))] if apart else []
        if self.wording is not None:
            new = confirmed_with_words(context, new, self.wording)
        elif self.confirms and not new.confirmed:
            new = also_confirmed(context, new)
        if confirmed := confirmed_too(target, new):
            return Plan.of([as_verdict(context, target, new, *confirmed), *others])
        return Plan.of([as_annotation(context, target, new, *heir_outcomes(target, new)), *others])

    def worded(self, text: str) -> "Merge":
        return replace(self, wording=text)


def _rules_passed_on(context: Context, sources: Iterable[Entry], heir: Entry) -> list[Reason]:
    copies = [copy for source in sources for copy in copies_in_force(context, source) if copy.file]
    return [because("rule-passed-on", ref=copy.origin.ref, copy=copy.name, into=heir.ref) for copy in copies]


def _leads(source: Entry) -> Iterable[str]:
    """They arrive as leads, not in the source field, where they would count unticked."""
    if source.layer is Layer.GLOBAL:
        return source.source_projects
    orders = [*source.source_orders, *(review.subject for review in source.reviews_of(Event.VERIFIED, Event.HELPED))]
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
    theirs, ours = context.files.commit_of(source), context.files.commit_of(target)
    is_a_copy = says_the_same(source.written.body, target.written.body)
    names = [*([theirs.short_name] if theirs and not is_a_copy else []), *source.seen_again_in]
    return [SEEN_IN_COMMIT + name for name in names if ours and name != ours.short_name]


@dataclass(frozen=True)
class Distinct:
    """Remembered in the files, so that it holds on every machine."""

    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        # A rejected lesson can be named, to say that the one which resembles it is another lesson.
        first, *rest = sorted(context.all_current(self.entries), key=lambda entry: not entry.is_active)
        lessons = [
            require_lesson(first),
            *(require_lesson(e) if e.is_active or not e.is_lesson else editable(e) for e in rest),
        ]
        if not rest:
            raise Refused("same-entry", ref=first.ref)
        refs = [lesson.ref for lesson in lessons]
        if not (changed := _told_apart(context, combinations(lessons, 2))):
            return Plan((because("already-distinct", refs=refs),))
        noting = (as_annotation(context, context.snapshot.by_ref[ref], entry) for ref, entry in changed.items())
        return Plan.of([Plan((because("distinct", refs=refs),)), *noting]).about(*lessons)


def _told_apart(context: Context, pairs: Iterable[tuple[MarkdownEntry, MarkdownEntry]]) -> dict[str, MarkdownEntry]:
    """The lessons that gain a line, by ref. One of each pair is enough, and the tower pays for every line."""
    naming: dict[MarkdownEntry, list[str]] = {}
    for one, other in pairs:
        if not are_distinct(one, other):
            keeps_it = may_name(context, one, other) or not may_name(context, other, one)
            noting, named = (one, other) if keeps_it and not would_reveal(context, other, one) else (other, one)
            naming.setdefault(noting, []).append(named.ref)
    lines = {lesson: ReviewLine(context.today, Event.DISTINCT_FROM, ", ".join(refs)) for lesson, refs in naming.items()}
    return {lesson.ref: noted(lesson, line) for lesson, line in lines.items()}

"""Two entries side by side: they are one lesson, one is wrong, or both hold. Only a person says which."""

from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation, as_verdict, heir_outcomes, taking_over
from ct_tui.actions.recording import name_in
from ct_tui.actions.requiring import editable, require_lesson
from ct_tui.actions.retire import Supersede
from ct_tui.actions.tower.to_global import CopyToGlobal
from ct_tui.entries.editing import noted, retired
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.locating import says_the_same
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine, State, rank
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.pairs import are_distinct, claims_to_replace, older_first
from ct_tui.stores.agents.grammar.lesson import SEEN_IN_COMMIT, AgentLesson
from ct_tui.stores.ct.grammar.ids import is_order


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
            Merge(goes, stays)
            if goes.layer is stays.layer or not goes.profile.allows(Decision.PROMOTE)
            else CopyToGlobal((goes,), into=stays)
        )
        options = [
            Option(because("option-merge", ref=goes.ref, into=stays.ref), join),
            Option(because("option-supersede", ref=old.ref, by=new.ref), Supersede(old, new)),
            Option(because("option-distinct"), Distinct(old, new)),
            Option(because("option-supersede", ref=new.ref, by=old.ref), Supersede(new, old)),
        ]
        if goes.layer is stays.layer:
            options.append(Option(because("option-merge", ref=stays.ref, into=goes.ref), Merge(stays, goes)))
        code = "compare-replacing" if claims_to_replace(new, old) else "compare-similar"
        return Inquiry(because(code, old=old.ref, new=new.ref), (old, new), tuple(options))


@dataclass(frozen=True)
class Merge:
    entry: Entry
    into: Entry
    may_take_away: bool = False  # from an agent that does not read the one that stays

    def plan(self, context: Context) -> Plan | Inquiry:
        source, target = _two_lessons(context, self.entry, self.into, "merge-itself")
        if source.layer is not target.layer:
            raise Refused("merge-layers", ref=source.ref, into=target.ref)
        loses, keeps = reader_of(context, source), reader_of(context, target)
        if loses != keeps and not self.may_take_away:
            reason = because("merge-takes-away", ref=source.ref, into=target.ref, loses=loses, keeps=keeps)
            options = (
                Option(because("option-merge-anyway"), replace(self, may_take_away=True)),
                Option(because("option-distinct"), Distinct(source, target)),
            )
            return Inquiry(reason, (source, target), options)
        # The sources arrive as leads, not in the source field, where they would count unticked.
        orders = [
            *source.source_orders,
            *(review.subject for review in source.reviews_of(Event.VERIFIED, Event.HELPED)),
        ]
        leads = source.source_projects if source.layer is Layer.GLOBAL else orders or filter(is_order, source.citations)
        merged = retired(
            source, State.DEPRECATED, ReviewLine(context.today, Event.MERGED_INTO, name_in(context, target, source))
        )
        detail = ", ".join(dict.fromkeys([*leads, *_sightings(context, source, target)]))
        note = ReviewLine(context.today, Event.MERGED_FROM, name_in(context, source, target), detail)
        grown = taking_over(target, source, note)
        counted = [because("repeat-counted", ref=target.ref, n=grown.count)] if grown.count > target.count else []
        counted += [because("taken-from", loses=loses)] if loses != keeps else []
        outcome = because("merged", ref=source.ref, into=target.ref)
        passed_on = [because("leads-passed-on", into=target.ref)] if detail and source.profile.cites_orders else []
        return Plan.of(
            [
                Plan(subject=target.ref),
                as_annotation(context, target, grown, outcome, *counted, *passed_on, *heir_outcomes(target, grown)),
                as_verdict(context, source, merged),
            ]
        ).about(source)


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
    """Remembered in the file, so that it holds on every machine. One line is enough, and the tower pays for each."""

    first: Entry
    second: Entry

    def plan(self, context: Context) -> Plan:
        # A rejected lesson can be named, to say that the one which resembles it is another lesson.
        first, second = sorted(map(context.current, (self.first, self.second)), key=lambda entry: not entry.is_active)
        first, second = (
            require_lesson(first),
            require_lesson(second) if second.is_active or not second.is_lesson else editable(second),
        )
        if first.ref == second.ref:
            raise Refused("same-entry", ref=first.ref)
        refs = [first.ref, second.ref]
        if are_distinct(first, second):
            return Plan((because("already-distinct", refs=refs),))
        # A project's id would mean nothing in the global layer.
        noting, other = (
            (first, second) if first.layer is Layer.PROJECT or second.layer is Layer.GLOBAL else (second, first)
        )
        if context.files.is_private(other) and not context.files.is_private(noting):
            noting, other = other, noting
        told_apart = noted(noting, ReviewLine(context.today, Event.DISTINCT_FROM, other.ref))
        return as_annotation(context, noting, told_apart, because("distinct", refs=refs)).about(first, second)

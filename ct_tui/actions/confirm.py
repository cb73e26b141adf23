"""Confirm an entry, or raise one that has recurred."""

from dataclasses import dataclass, replace

from ct_tui.actions.context import Context, Shown
from ct_tui.actions.planning import (
    as_verdict,
    still_confirmed,
    tier_outcome,
    what_it_lacks,
    with_confirm,
    wording_outcomes,
)
from ct_tui.actions.requiring import editable, require_lesson, require_rated
from ct_tui.actions.tower.card_runs import raise_card
from ct_tui.actions.wording import typed_words, with_wording, without_its_wording, wording_option
from ct_tui.entries.approval import has_doubtful_wording
from ct_tui.entries.editing import noted
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.model.entry import Entry, Event, ReviewLine, Tier, rank
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Inquiry, Option, Plan, unmet
from ct_tui.rules import confidence
from ct_tui.rules.changed import BY_EVOLVE, approved_text, has_news, last_reviewed
from ct_tui.rules.returning import News, has_more_to_answer, settling
from ct_tui.rules.tower import workflow
from ct_tui.rules.track_record import is_disputed, tier_before_dispute
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard


@dataclass(frozen=True)
class Confirm:
    """Record that the person stands behind these entries, first asking about a doubtful wording or a ⭐."""

    entries: tuple[Entry, ...]
    rule_approved: bool | None = None  # whether this may give ⭐; None asks when it would
    wording: str | None = None  # the person's own line for the rule, to write into the lesson
    keeps_wording: bool | None = None  # of one that nobody vouches for; None asks
    shown: Shown | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        entries = context.all_current(self.entries)
        if self.shown is None:
            context.news.gather(entries)
        if len(entries) > 1 and self.wording is not None:
            raise UsageError("one-text")
        if len(entries) > 1:
            return context.plan_each(entries, lambda entry: self._confirm(context, entry, may_rule=False))
        entry = require_rated(entries[0])
        if self.wording is None and self.keeps_wording is None and has_doubtful_wording(entry):
            return self._ask_about_wording(context, entry)
        may_rule = self.wording is None and not _answers_something_else(context, entry)
        if may_rule and self.rule_approved is None and is_due_rule(entry):
            options = (
                Option(because("option-rule"), replace(self, rule_approved=True)),
                Option(because("option-only-confirm"), replace(self, rule_approved=False)),
            )
            return Inquiry(because("rule-needs-intent", ref=entry.ref), (entry,), options)
        return self._confirm(context, entry, may_rule and bool(self.rule_approved)).about(entry)

    def _ask_about_wording(self, context: Context, lesson: Entry) -> Inquiry:
        words = lesson.stated_wording
        options = (
            Option(because("option-wording-holds"), replace(self, keeps_wording=True)),
            wording_option(lesson, self.worded, "option-new-wording")._replace(is_your_rule=True),
            Option(because("option-drop-wording"), replace(self, keeps_wording=False)),
        )
        reason = because("wording-in-doubt", ref=lesson.ref, words=words)
        earlier = approved_text(lesson, context.reviewed)
        return Inquiry(reason, (lesson,), options, shows_change=True, earlier=earlier)

    def worded(self, text: str) -> "Confirm":
        return replace(self, wording=text)

    def _confirm(self, context: Context, entry: Entry, may_rule: bool) -> Plan:
        entry = require_rated(entry)
        new = entry
        if self.wording is not None:
            new = with_wording(require_lesson(entry), typed_words(self.wording))
        elif self.keeps_wording is False and has_doubtful_wording(entry):
            new = without_its_wording(entry)
        if isinstance(entry, WorkflowCard):
            return raise_card(context, entry, Event.CONFIRMED, may_rule)
        confirmed, plan = confirming(context, entry, new, self.shown, may_rule)
        return Plan.of([as_verdict(context, entry, confirmed, *plan.outcomes), Plan(remembered=plan.remembered)])


def confirming(
    context: Context, entry: MarkdownEntry, new: MarkdownEntry, cards: Shown | None, may_rule: bool = False
) -> tuple[MarkdownEntry, Plan]:
    """The entry's new text with a confirm noted, and a plan with the outcomes and the news that this settles."""
    tier = _tier_once_confirmed(context, entry, may_rule)
    shown = context.news_shown(entry, cards) if entry.is_lesson else None
    if tier is entry.tier and new.text == entry.text and _is_settled(context, entry):
        return entry, Plan((because("already-confirmed", ref=entry.ref, lacks=what_it_lacks(entry)),))
    confirmed = with_confirm(context, new, tier, shown.gone if shown else ())
    outcomes = [tier_outcome("confirmed", entry, confirmed), *wording_outcomes(entry, confirmed)]
    if is_disputed(entry):
        outcomes.append(because("dispute-ended", ref=entry.ref))
    seen = settling(confirmed, News(shown.orders), context.reviewed) if shown else ()
    return confirmed, Plan(tuple(outcomes), remembered=seen)


def _tier_once_confirmed(context: Context, entry: MarkdownEntry, may_rule: bool) -> Tier:
    tier = confidence.earned_tier(noted(entry, ReviewLine(context.today, Event.CONFIRMED)))
    if may_rule and is_due_rule(entry):
        tier = Tier.RULE
    if tier_before_dispute(entry):
        tier = max(tier, Tier.RELIABLE, key=rank)
    return tier


@dataclass(frozen=True)
class ConfirmOwnEdit:
    """Confirm a lesson that the person has just edited, if they stood behind it before and its words have changed."""

    before: Entry

    def plan(self, context: Context) -> Plan:
        before = self.before
        in_file = [e for e in context.snapshot.entries if e.path == before.path and e.is_active and e.is_in_store]
        found = [entry for entry in in_file if entry.ref == before.ref]
        if not found:  # its id may be made from the very words that were edited
            found = [entry for entry in in_file if entry.reviews == before.reviews]
        if len(found) != 1 or not before.is_lesson or found[0].reviews != before.reviews:
            return Plan()
        now = editable(found[0])
        confirmed = still_confirmed(context, before, now)
        if confirmed is now:
            return Plan()
        return as_verdict(context, now, confirmed, because("edit-confirmed", ref=now.ref)).about(now)


def _answers_something_else(context: Context, entry: Entry) -> bool:
    return has_more_to_answer(entry, context.reviewed, context.news.unsettled(entry, context.reviewed))


def _is_settled(context: Context, entry: Entry) -> bool:
    """Whether a confirm would tell nothing new."""
    if not entry.confirmed or is_disputed(entry) or has_news(entry, last_reviewed(entry, context.reviewed)):
        return False
    return not _answers_something_else(context, entry)


def is_due_rule(entry: Entry) -> bool:
    if not entry.is_active:
        return False
    if isinstance(entry, WorkflowCard):
        return workflow.tier_above(entry) is Tier.RULE and not unmet(workflow.next_gate(entry))
    return confidence.is_due_rule(entry)


@dataclass(frozen=True)
class Validate:
    """Raise entries to 🟢 because they have recurred, with no confirmation by the person."""

    entries: tuple[Entry, ...]
    is_automatic: bool = False  # nobody has read them

    def plan(self, context: Context) -> Plan:
        return context.plan_each(self.entries, lambda entry: _validate(context, entry, self.is_automatic))


def _validate(context: Context, entry: Entry, is_automatic: bool) -> Plan:
    entry = require_rated(entry)
    if entry.has_two_verdicts:
        raise Refused("has-two-verdicts", ref=entry.ref)
    if is_disputed(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.next_tier(entry))
    if not confidence.has_recurred(entry):
        raise Refused("not-recurred", ref=entry.ref, missing=confidence.missing_recurrences(entry))
    review = ReviewLine(context.today, Event.PROMOTED, detail=BY_EVOLVE if is_automatic else "")
    raised = noted(entry, review._replace(reached=confidence.earned_tier(entry)))
    return as_verdict(context, entry, raised, tier_outcome("promoted", entry, raised))

"""Turn a changed entry into a plan: the edit, and the text that then counts as last reviewed."""

from collections.abc import Sequence

from ct_tui.actions.context import Context
from ct_tui.actions.recording import entry_edit, recorded
from ct_tui.actions.wording import typed_words, with_wording
from ct_tui.entries.approval import is_as_confirmed, is_newly_confirmed, wording_of, words_digest
from ct_tui.entries.editing import AnyEntry, noted, style_of, with_count, with_sharing
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.model.changes import ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry, Event, ReviewLine, Tier, rank
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules import confidence
from ct_tui.rules.changed import approved_text, awaits_approval, digest, has_changed, last_reviewed
from ct_tui.rules.returning import GONE
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.agents.grammar.lesson import AgentLesson

_EARLIER_KEPT = 8


def counted(entry: MarkdownEntry, review: ReviewLine) -> MarkdownEntry:
    """The entry with one more occurrence counted, at the tier that this earns."""
    grown = with_count(entry, confidence.sightings(entry) + 1)
    tier = confidence.earned_tier(noted(grown, review))
    return noted(grown, review._replace(reached=tier))


def with_confirm(context: Context, entry: AnyEntry, tier: Tier | None, gone: Sequence[str] = ()) -> AnyEntry:
    """The entry with a confirm noted, which for a lesson says what words were confirmed, and despite what."""
    detail = words_digest(entry) if entry.is_lesson else ""
    if gone:
        detail += f" {GONE} {' '.join(gone)}"
    confirmed = noted(entry, ReviewLine(context.today, Event.CONFIRMED, detail=detail, reached=tier))
    if is_as_confirmed(confirmed) is False:
        raise Refused("unsafe-edit", path=entry.path)
    return confirmed


def confirmed_with_words(context: Context, lesson: MarkdownEntry, typed: str) -> MarkdownEntry:
    """The lesson confirmed with the person's wording, at the tier that it has earned. That never gives ⭐."""
    worded = with_wording(lesson, typed_words(typed))
    return with_confirm(context, worded, confidence.earned_tier(worded))


def also_confirmed(context: Context, entry: MarkdownEntry) -> MarkdownEntry:
    """The entry confirmed in passing, by a yes to something else. That never gives ⭐ or ends a dispute."""
    if is_disputed(entry) or entry.has_two_verdicts:
        return entry
    if entry.confirmed and not awaits_approval(entry, context.reviewed):
        return entry
    return with_confirm(context, entry, confidence.earned_tier(entry))


def still_confirmed(context: Context, old: Entry, new: AnyEntry) -> AnyEntry:
    """The new entry, confirmed again if the person stood behind the old one and changed its words themselves."""
    is_approved = old.confirmed and not is_disputed(old) and not awaits_approval(old, context.reviewed)
    if is_approved and words_digest(new) != words_digest(old):
        return with_confirm(context, new, None)
    return new


def marked_as_shared(context: Context, entry: MarkdownEntry, global_id: str) -> MarkdownEntry:
    """The original of a global copy. Accepting the copy confirms it, so that the two do not disagree."""
    entry = also_confirmed(context, entry)
    words = style_of(entry).language.pick("promoted to global", "已晉升 Global")
    value = f"{words} {global_id}"
    return noted(with_sharing(entry, value), ReviewLine(context.today, Event.COPIED_TO_GLOBAL, global_id))


def what_it_lacks(entry: Entry) -> Reason | str:
    """The end of a sentence on what a confirmed 🟡 still needs for 🟢. Empty for any other entry."""
    if not entry.profile.heeds_tiers or entry.tier is not Tier.TENTATIVE:
        return ""
    return because("and-lacks", next=confidence.next_tier(entry))


def tier_outcome(code: str, before: Entry, after: Entry, **values: object) -> Reason:
    """The outcome of a decision that may change an entry's tier."""
    if after.profile.heeds_tiers and before.tier is not after.tier:
        step = because("tier-step", before=before.tier or "○", after=after.tier)
    elif code == "confirmed":
        step = because("now-kept", lacks=what_it_lacks(after))
    elif after.profile.heeds_tiers:
        step = because("tier-stays", tier=after.tier or "○", next=confidence.next_tier(after))
    else:
        step = because("stays-kept")
    return because(code, ref=before.ref, step=step, **values)


def as_verdict(context: Context, old: Entry, new: Entry, *outcomes: Reason) -> Plan:
    """Plan the edit from the old text to the new, which then counts as the text last reviewed."""
    if isinstance(old, AgentLesson) and isinstance(new, AgentLesson):
        return Plan.of([Plan(outcomes), recorded(context, old, new, is_verdict=True)])
    last = last_reviewed(old, context.reviewed)
    known = last.earlier if last else ()
    earlier = (*known, digest(old.text))[-_EARLIER_KEPT:]
    stays_unapproved = not is_newly_confirmed(old, new) and awaits_approval(old, context.reviewed)
    approved = approved_text(old, context.reviewed) if stays_unapproved else None
    now = ReviewedText(new.text, earlier=earlier, approved=approved or "")
    change = ReviewedTextChange(old.layer, old.key, last, now)
    if new.text != old.text:
        return Plan(outcomes, edits=(entry_edit(context, old, new),), remembered=(change,))
    if last and last.text == old.text:
        return Plan(outcomes)
    return Plan(outcomes, remembered=(change,))


def as_annotation(context: Context, old: Entry, new: Entry, *outcomes: Reason) -> Plan:
    """Plan an edit that is no verdict on the entry: a skip stands, and an unread change stays in the queue."""
    if isinstance(old, AgentLesson) and isinstance(new, AgentLesson):
        return Plan.of([Plan(outcomes), recorded(context, old, new, is_verdict=False)])
    plan = as_verdict(context, old, new, *outcomes)
    last = last_reviewed(old, context.reviewed)
    if last is None:
        return plan
    if has_changed(old, last):
        return plan._replace(remembered=())
    kept = []
    for change in plan.remembered:
        if change.after:
            after = last._replace(text=new.text, earlier=change.after.earlier)
            kept.append(change._replace(after=after))
    return plan._replace(remembered=tuple(kept))


def with_failure(entry: AnyEntry, review: ReviewLine) -> AnyEntry:
    """The entry with a failure noted. The tower reads only the status, so a 🟢 or ⭐ goes down to 🟡 there."""
    if rank(entry.tier) > rank(Tier.TENTATIVE):
        review = review._replace(reached=Tier.TENTATIVE)
    return noted(entry, review)


def taking_over(heir: AnyEntry, gone: Entry, review: ReviewLine) -> AnyEntry:
    """The entry that stays after a merge or a supersede. If the tower suggested the other, it now suggests this."""
    would_fall_silent = rank(heir.tier) < rank(Tier.TENTATIVE) <= rank(gone.tier)
    if would_fall_silent:
        review = review._replace(reached=Tier.TENTATIVE)
    return noted(heir, review)


def heir_outcomes(before: Entry, after: Entry) -> list[Reason]:
    is_raised = after.tier is not before.tier and after.profile.heeds_tiers
    return [because("heir-raised", ref=after.ref, tier=after.tier)] if is_raised else []


def confirmed_too(before: Entry, after: Entry) -> list[Reason]:
    if not is_newly_confirmed(before, after):
        return []
    return [tier_outcome("confirmed", before, after), *wording_outcomes(before, after)]


def wording_outcomes(before: Entry, after: Entry) -> list[Reason]:
    """The outcome that shows a new wording, so that none comes into force unseen."""
    words = wording_of(after)
    if not words or words == wording_of(before):
        return []
    code = "wording-kept" if words == before.stated_wording else "worded"
    return [because(code, ref=after.ref, words=words)]

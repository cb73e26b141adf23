"""The steps that every decision shares: change an entry, note why, and remember that it was reviewed."""

import re
from bisect import bisect_left
from collections.abc import Callable

from ct_tui.actions.context import Context
from ct_tui.markdown import status
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.finding import twins_of
from ct_tui.markdown.reviews import read_review, write_review
from ct_tui.markdown.revise import AnyEntry, add_field, set_field, style_of, without
from ct_tui.model.changes import Edit, Mark, Remark
from ct_tui.model.entry import Entry, Kind, ReviewLine, State, Tier
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules import confidence
from ct_tui.rules.memory import digest, has_changed, mark_of

_EARLIER_KEPT = 8


def status_line(entry: MarkdownEntry) -> str:
    return entry.status_field.first_line if entry.status_field else ""


def with_count(entry: AnyEntry, count: int) -> AnyEntry:
    written = field.first_line if (field := entry.field("count")) else ""
    value, replaced = re.subn(r"^([*`\s]*)\d+", lambda old: f"{old[1]}{count}", written)
    return set_field(entry, "count", value if replaced else f"{count} ({written})" if written else str(count))


def with_new_tier(entry: AnyEntry, tier: Tier) -> AnyEntry:
    if tier is entry.tier:
        return entry
    changed = set_field(
        entry,
        "status",
        status.with_tier(status_line(entry), tier, style_of(entry).language, card=entry.kind is Kind.WORKFLOW),
    )
    if changed.tier is not tier:
        raise Refused("unsafe-edit", path=entry.path)
    return changed


def noted(entry: AnyEntry, review: ReviewLine) -> AnyEntry:
    """Add a review line, and set the tier that it reached."""
    line = write_review(review, entry.tier, style_of(entry).language)
    result = add_field(with_new_tier(entry, review.reached) if review.reached else entry, "review", line)
    if len(result.reviews) != len(entry.reviews) + 1:
        raise Refused("unsafe-edit", path=entry.path)
    return result


def without_reviews(entry: AnyEntry, is_untrue: Callable[[ReviewLine], bool]) -> AnyEntry:
    reviews = ((field, read_review(field.first_line)) for field in entry.fields if field.meaning == "review")
    return without(entry, [field for field, review in reviews if review and is_untrue(review)])


def retired(entry: MarkdownEntry, state: State, review: ReviewLine) -> MarkdownEntry:
    prefixed = set_field(entry, "status", status.retired(status_line(entry), state, style_of(entry).language))
    if (prefixed.state, prefixed.tier) != (state, entry.tier):
        raise Refused("unsafe-edit", path=entry.path)
    return noted(prefixed, review)


def counted(entry: MarkdownEntry, review: ReviewLine) -> MarkdownEntry:
    """One more occurrence, and the tier that this earns."""
    raised = with_count(entry, confidence.sightings(entry) + 1)
    return noted(raised, review._replace(reached=confidence.earned_tier(noted(raised, review))))


def with_sharing(entry: MarkdownEntry, value: str) -> MarkdownEntry:
    earlier = field.first_line if (field := entry.field("sharing")) else ""
    if earlier not in ("", "global", "candidate: global"):
        value += f"，原 {earlier}" if style_of(entry).chinese else f", was {earlier}"
    return set_field(entry, "sharing", value)


def marked_as_shared(context: Context, entry: MarkdownEntry, global_id: str) -> MarkdownEntry:
    value = f"{style_of(entry).language.pick('promoted to global', '已晉升 Global')} {global_id}"
    return noted(with_sharing(entry, value), ReviewLine(context.today, "shared", global_id))


def tier_outcome(code: str, before: Entry, after: Entry, **values: object) -> Reason:
    step = because("tier-step", before=before.tier or "○", after=after.tier)
    if before.tier is after.tier:
        step = because("tier-stays", tier=after.tier or "○", next=confidence.next_tier(after))
    return because(code, ref=before.ref, step=step, **values)


def replacing(context: Context, old: Entry, new: Entry, *outcomes: Reason) -> Plan:
    """The edit from one text to the other, which is then the text as last reviewed."""
    mark = mark_of(old, context.memory)
    earlier = (*(mark.earlier if mark else ()), digest(old.text))[-_EARLIER_KEPT:]
    remark = Remark(old.layer, old.key, mark, Mark(new.text, earlier=earlier))
    if new.text == old.text:
        return Plan(outcomes, remarks=() if mark and mark.text == old.text else (remark,))
    edit = Edit(old.path, "entry", old.text, new.text)
    twins = twins_of(context.snapshot.documents[old.path], edit)
    twin = bisect_left(twins, old.place.start, key=lambda entry: entry.place.start)
    return Plan(outcomes, (edit._replace(twin=twin),), (remark,))


def annotating(context: Context, old: Entry, new: Entry, *outcomes: Reason) -> Plan:
    """The same for a change that is no verdict on the entry: a skip stands, and an unread change goes on waiting."""
    plan, mark = replacing(context, old, new, *outcomes), mark_of(old, context.memory)
    if mark is None:
        return plan
    if has_changed(old, mark):
        return plan._replace(remarks=())
    kept = (r._replace(after=mark._replace(text=new.text, earlier=r.after.earlier)) for r in plan.remarks if r.after)
    return plan._replace(remarks=tuple(kept))

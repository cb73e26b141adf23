"""The steps that every verb shares: change an entry, note why, and remember that it was reviewed."""

import itertools
import re
from bisect import bisect_left
from collections.abc import Iterator
from unicodedata import normalize

from ct_tui.actions.context import Context
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.ids import is_order, leading_id, numbers_mentioned, split_id
from ct_tui.markdown.reviews import write_review
from ct_tui.markdown.revise import AnyEntry, add_field, set_field, style_of
from ct_tui.markdown.splice import twins_of
from ct_tui.markdown.status import with_tier
from ct_tui.model.changes import Edit, Mark, Remark
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Kind, Layer, ReviewLine, Tier, Use
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Plan
from ct_tui.rules.memory import digest, mark_of

_EARLIER_KEPT = 8


def editable(entry: Entry) -> MarkdownEntry:
    assert isinstance(entry, MarkdownEntry)
    return entry


def require_active(entry: Entry) -> MarkdownEntry:
    if not entry.is_active:
        raise Refused("retired", ref=entry.ref, state=entry.state)
    return editable(entry)


def require_rated(entry: Entry) -> MarkdownEntry:
    """An active entry of a kind that has a tier."""
    active = require_active(entry)
    if entry.kind in TIERLESS_KINDS:
        raise Refused(f"only-{entry.kind}", ref=entry.ref)
    return active


def require_lesson(entry: Entry) -> MarkdownEntry:
    rated = require_rated(entry)
    if not entry.is_lesson:
        raise Refused("lessons-only", ref=entry.ref, kind=entry.kind)
    return rated


def require_text(text: str, what: str) -> str:
    if not one_line(text):
        raise UsageError(f"empty-{what}")
    return one_line(text)


def order_id(typed: str) -> str:
    typed = normalize("NFKC", typed).strip()
    found = leading_id(typed) or leading_id(re.sub(r"^\D*", lambda head: head[0].upper(), typed))
    found = found or leading_id(typed.upper())
    if not found or re.search(r"[\s,、~]", typed):
        raise UsageError("bad-order", order=typed)
    if not is_order(found):
        raise Refused("not-an-order", order=found)
    return found


def unknown_orders(context: Context, orders: list[str]) -> list[Reason]:
    return [because("order-has-no-file", order=order) for order in orders if not context.orders.has_order(order)]


def result_of(context: Context, use: Use) -> str:
    """For a playbook's history: how the order ended, if it is one of this project's."""
    is_ours = use.order and use.project.casefold() == context.roots.name.casefold()
    status = context.orders.order_status(use.order) if is_ours else ""
    return {"DONE": "成功", "FIXED": "成功", "FAILED": "失敗"}.get(status, status or "—")


def status_line(entry: MarkdownEntry) -> str:
    return entry.status_field.first_line if entry.status_field else ""


def with_count(entry: AnyEntry, count: int) -> AnyEntry:
    written = field.first_line if (field := entry.field("count")) else ""
    value, replaced = re.subn(r"^([*`\s]*)\d+", lambda old: f"{old[1]}{count}", written)
    return set_field(entry, "count", value if replaced else f"{count} ({written})" if written else str(count))


def with_new_tier(entry: AnyEntry, tier: Tier) -> AnyEntry:
    if tier is entry.tier:
        return entry
    value = with_tier(status_line(entry), tier, style_of(entry).language, card=entry.kind is Kind.WORKFLOW)
    changed = set_field(entry, "status", value)
    if changed.tier is not tier:
        raise Refused("unsafe-edit", path=entry.path)
    return changed


def noted(entry: AnyEntry, review: ReviewLine) -> AnyEntry:
    """Add a review line, and set the tier that it reached."""
    line = write_review(review, entry.tier, style_of(entry).chinese)
    result = add_field(with_new_tier(entry, review.reached) if review.reached else entry, "review", line)
    if len(result.reviews) != len(entry.reviews) + 1:
        raise Refused("unsafe-edit", path=entry.path)
    return result


def replacing(context: Context, old: Entry, new: Entry, *outcomes: Reason) -> Plan:
    mark = mark_of(old, context.memory)
    earlier = (*(mark.earlier if mark else ()), digest(old.text))[-_EARLIER_KEPT:]
    remark = Remark(old.layer, old.key, mark, Mark(new.text, earlier=earlier))
    if new.text == old.text:
        return Plan(outcomes, remarks=() if mark and mark.text == old.text else (remark,))
    edit = Edit(old.path, "entry", old.text, new.text)
    twins = twins_of(context.snapshot.documents[old.path], edit)
    twin = bisect_left(twins, old.place.start, key=lambda entry: entry.place.start)
    return Plan(outcomes, (edit._replace(twin=twin),), (remark,))


def unused_ids(context: Context, prefix: str, layer: Layer, width: int) -> Iterator[str]:
    """Those above the highest, skipping ids that any file already mentions, at its neighbours' width."""
    ids = (split_id(entry.id) for entry in context.snapshot.entries)
    used = [digits for found, digits in ids if found == prefix and digits]
    highest, width = max(map(int, used), default=0), min(map(len, used), default=width)
    mentioned: set[str] = set()
    for text in (text for each in {Layer.PROJECT, layer} for text in context.files.texts(each)):
        mentioned |= numbers_mentioned(text, prefix)
    for digits in (f"{number:0{width}}" for number in itertools.count(highest + 1)):
        if digits not in mentioned:
            yield prefix + digits

"""Reject, sleep, restore and merge. Nothing is ever deleted."""

import re

from ct_tui.actions.context import Context
from ct_tui.actions.revising import (
    editable,
    noted,
    replacing,
    require_active,
    require_lesson,
    require_rated,
    status_line,
)
from ct_tui.markdown import status
from ct_tui.markdown.entry import MarkdownEntry
from ct_tui.markdown.ids import is_order
from ct_tui.markdown.revise import set_field, style_of
from ct_tui.model.entry import Entry, Kind, Layer, ReviewLine, State
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Decision, Plan

WAITING = "待 review"
_ARCHIVED = "歸檔"


def reject(context: Context, entry: Entry, decision: Decision) -> Plan:
    review = ReviewLine(context.today, "rejected", detail=decision.text)
    if entry.kind is Kind.EPISODE:
        tag = _tag(entry)
        value = _ARCHIVED if tag in ("", WAITING) else f"{_ARCHIVED}，原 {tag}"
        rejected = noted(set_field(require_active(entry), "tag", value), review)
    else:
        rejected = _retired(require_rated(entry), State.DEPRECATED, review)
    return replacing(context, entry, rejected, because("rejected", ref=entry.ref))


def sleep(context: Context, entry: Entry, decision: Decision) -> Plan:
    asleep = _retired(require_rated(entry), State.DORMANT, ReviewLine(context.today, "slept", detail=decision.text))
    return replacing(context, entry, asleep, because("slept", ref=entry.ref))


def restore(context: Context, entry: Entry, decision: Decision) -> Plan:
    restored = editable(entry)
    if entry.is_active:
        raise Refused("already-active", ref=entry.ref)
    if status.read_status(status_line(restored))[1] is not State.ACTIVE:
        restored = set_field(restored, "status", status.restored(status_line(restored), style_of(restored).language))
    if entry.kind is Kind.EPISODE:
        restored = set_field(restored, "tag", re.sub(r"(?i)^(?:歸檔|archived)(?:，原 )?", "", _tag(entry)) or WAITING)
    if not restored.is_active:
        raise Refused("unsafe-edit", path=entry.path)
    restored = noted(restored, ReviewLine(context.today, "restored"))
    return replacing(
        context,
        entry,
        restored,
        because("restored", ref=entry.ref, tier=restored.tier or ("📜" if entry.kind is Kind.EPISODE else "○")),
    )


def merge(context: Context, decision: Decision) -> Plan:
    if decision.into is None or len(decision.entries) != 1:
        raise UsageError("merge-what")
    source, target = require_lesson(decision.entries[0]), require_lesson(decision.into)
    if source.ref == target.ref:
        raise Refused("merge-itself", ref=source.ref)
    if source.layer is not target.layer:
        raise Refused("merge-layers", ref=source.ref, into=target.ref)
    # The sources arrive as leads, not in the source field, where they would count unticked.
    orders = [*source.source_orders, *(review.subject for review in source.events("verified"))]
    sources = source.source_projects if source.layer is Layer.GLOBAL else orders or filter(is_order, source.citations)
    merged = _retired(source, State.DEPRECATED, ReviewLine(context.today, "merged", target.ref))
    grown = noted(target, ReviewLine(context.today, "absorbed", source.ref, ", ".join(dict.fromkeys(sources))))
    outcome = because("merged", ref=source.ref, into=target.ref)
    return Plan.of([replacing(context, target, grown, outcome), replacing(context, source, merged)])


def _tag(episode: Entry) -> str:
    return field.first_line if (field := episode.field("tag")) else ""


def _retired(entry: MarkdownEntry, state: State, review: ReviewLine) -> MarkdownEntry:
    retired = set_field(entry, "status", status.retired(status_line(entry), state, style_of(entry).language))
    if (retired.state, retired.tier) != (state, entry.tier):
        raise Refused("unsafe-edit", path=entry.path)
    return noted(retired, review)

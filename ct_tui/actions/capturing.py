"""Record a sighting, distill an episode, and keep the open questions."""

from ct_tui.actions.context import Context
from ct_tui.actions.retiring import WAITING
from ct_tui.actions.revising import order_id, replacing, require_active, require_text, unknown_orders, unused_ids
from ct_tui.analysis.similarity import RELATED_SIGHTING, SAME_SIGHTING
from ct_tui.markdown.compose import THREE_ZONES, HouseStyle
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.ids import split_id
from ct_tui.markdown.revise import set_field, style_of
from ct_tui.markdown.titles import first_clause
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Decision, Draft, Plan
from ct_tui.rules.episodes import distilled_into, is_decided

_LONGEST_TITLE = 100
_FAILED_CHECKS = {
    "trigger": ("the trigger is tied to this order", "觸發條件只適用於這張工單"),
    "if-then": ("not a real if-then", "不是真正的 if-then"),
    "recognise": ("a stranger could not recognise the next one", "沒經歷過的人認不出下一次"),
}


def observe(context: Context, decision: Decision) -> Plan:
    text = require_text(decision.text, "sighting")
    orders = [order_id(typed) for typed in decision.orders or ("",)]
    draft, correction = decision.draft, one_line(decision.detail)
    if correction:
        draft = draft._replace(action=f"{correction} {draft.action}".strip())
    qualifies = not _missing_fields(draft) and not draft.unanswered
    kind = Kind.ANTI_PATTERN if correction else Kind.PATTERN if qualifies else Kind.EPISODE
    title = text if len(text) <= _LONGEST_TITLE else first_clause(text)

    similarity = context.orders.similarity(context.snapshot)
    found = similarity.resembling(text, "\n".join(draft.fields.values()), RELATED_SIGHTING)
    alike = [likeness for likeness in found if likeness.entry.is_lesson and likeness.entry.is_active]
    known = next((entry for entry, score in alike if score >= SAME_SIGHTING), None)
    if known and not decision.insist:
        raise Refused("resembles", ref=known.ref, title=known.title, order=orders[0])

    house = _house(context, text)
    fields = [("event" if kind is Kind.EPISODE else "summary", text if title != text or kind is Kind.EPISODE else "")]
    fields += draft.fields.items()
    fields.append(("source", _source(context, orders)))
    if kind is not Kind.EPISODE:
        fields += [("count", str(len(set(orders)))), ("status", Tier.OBSERVED.symbol)]
    attempted = not qualifies and any(map(one_line, decision.draft.fields.values()))
    if attempted:
        fields.append(("attempt", _failure(context, draft, house.style.chinese)))
    if kind is Kind.EPISODE:
        fields.append(("tag", WAITING))
    zone = draft.zone if qualifies else Zone.EPISODIC
    entry_id, edit = _new_entry(context, house, kind, house.section(kind, zone), title, fields)

    outcomes = [because("observed", ref=entry_id, kind=kind)]
    if attempted or (correction and not qualifies and house.has_zones):
        outcomes.append(because("kept-episodic", why=_shortfall(draft)))
    outcomes += [because("also-resembles", ref=entry.ref, title=entry.title) for entry, _ in alike[:1]]
    outcomes += unknown_orders(context, orders)
    return Plan(tuple(outcomes), (edit,), subject=entry_id)


def distill(context: Context, entry: Entry, decision: Decision) -> Plan:
    episode, draft = require_active(entry), decision.draft
    if entry.kind is not Kind.EPISODE:
        raise Refused("episodes-only", ref=entry.ref)
    if into := distilled_into(entry):
        raise Refused("already-distilled", ref=entry.ref, into=into)
    trigger, pattern, action, example = (one_line(typed) or entry.value(name) for name, typed in draft.fields.items())
    draft = Draft(trigger, pattern, action, example, draft.unanswered, draft.zone)
    if _missing_fields(draft) or draft.unanswered:
        if not decision.insist:
            raise Refused("cannot-distill", ref=entry.ref, why=_shortfall(draft))
        failure = _failure(context, draft, style_of(episode).chinese)
        earlier = field.first_line if (field := entry.field("attempt")) else ""
        noted = set_field(episode, "attempt", "; ".join(filter(None, [earlier, failure])))
        return replacing(context, entry, noted, because("distill-failed", ref=entry.ref, why=failure))

    house = _house(context, "".join(draft.fields.values()))
    source = f"{_source(context, list(entry.source_orders))} ({entry.id})"
    fields = [
        *draft.fields.items(),
        ("source", source),
        ("count", "1"),
        ("status", Tier.OBSERVED.symbol),
    ]
    title = one_line(decision.text) or first_clause(draft.action)
    entry_id, edit = _new_entry(context, house, Kind.PATTERN, house.section(Kind.PATTERN, draft.zone), title, fields)
    tagged = set_field(episode, "tag", f"已 distill 移至 {entry_id}")
    outcome = because("distilled", ref=entry.ref, into=entry_id, zone=draft.zone)
    return Plan.of([Plan((outcome,), (edit,), subject=entry_id), replacing(context, entry, tagged)])


def ask(context: Context, decision: Decision) -> Plan:
    text = require_text(decision.text, "question")
    refs = ", ".join(entry.id for entry in decision.entries)
    fields = [("assumption", decision.detail), ("evidence", refs), ("status", "open")]
    entry_id, edit = _new_entry(context, _house(context, text), Kind.QUESTION, "questions", text, fields)
    return Plan((because("asked", ref=entry_id),), (edit,), subject=entry_id)


def decide(context: Context, entry: Entry, decision: Decision) -> Plan:
    answer = inline(require_text(decision.text, "decision"))
    if entry.kind is not Kind.QUESTION:
        raise UsageError("questions-only", ref=entry.ref)
    if is_decided(entry):
        raise Refused("already-decided", ref=entry.ref)
    decided = set_field(
        set_field(require_active(entry), "status", "decided"), "decision", f"{answer} ({context.today})"
    )
    return replacing(context, entry, decided, because("decided", ref=entry.ref))


def _house(context: Context, typed: str) -> HouseStyle:
    return HouseStyle(context.files.document(context.roots.learnings), typed)


def _source(context: Context, orders: list[str]) -> str:
    return f"{context.today} / {context.roots.name} / {', '.join(dict.fromkeys(orders)) or '—'}"


def _new_entry(
    context: Context, house: HouseStyle, kind: Kind, section: str, title: str, fields: list[tuple[str, str]]
) -> tuple[str, Edit]:
    width = 1 if kind is Kind.QUESTION or not house.model else min(len(split_id(e.id)[1]) for e in house.lessons)
    entry_id = next(unused_ids(context, house.prefix(kind), Layer.PROJECT, width))
    text = house.entry(entry_id, title, context.today, fields, level=3 if section else 0)
    return entry_id, Edit(context.roots.learnings, "block", None, text, section=section, skeleton=THREE_ZONES)


def _missing_fields(draft: Draft) -> list[str]:
    return [name for name, value in draft.fields.items() if not one_line(value)]


def _shortfall(draft: Draft) -> Reason:
    if missing := _missing_fields(draft):
        return because("lacks", fields=[because(f"field-{name}") for name in missing])
    return because("unanswered", questions=[because(f"short-{name}") for name in draft.unanswered])


def _failure(context: Context, draft: Draft, chinese: bool) -> str:
    if draft.unanswered and len(draft.unanswered) < len(_FAILED_CHECKS):
        why = ", ".join(_FAILED_CHECKS[name][chinese] for name in draft.unanswered)
    elif missing := _missing_fields(draft):
        why = ("缺少 " if chinese else "lacks ") + ", ".join(missing)
    else:
        why = "三項檢查未通過" if chinese else "the three checks were not passed"
    return f"{context.today} {why}"

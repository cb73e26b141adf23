"""What the work orders say about an entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from ct_tui.analysis.evidence import Evidence, of_kind
from ct_tui.analysis.passages import Passage
from ct_tui.analysis.tower.orders import Lead, OrderEvidence, lead_of
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.ids import is_order
from ct_tui.model.plans import Effect
from ct_tui.present.facts import Facts
from ct_tui.present.layout import restyled, width_of
from ct_tui.present.lines import EFFECT_SIGNS, Line, Span, line, muted
from ct_tui.present.prose import inline_spans, plain_title
from ct_tui.rules import track_record
from ct_tui.rules.confidence import first_sighting

_LONGEST_SAID = 240
_LONGEST_LINE = 4000
_TIMELINE = 6  # orders
_MOST_MARKED = 3
_WIDEST_MARKED = 24


def work_orders(evidence: Iterable[Evidence]) -> dict[str, OrderEvidence]:
    """The evidence that can be ticked, by order id, with the orders of one incident together."""
    found: dict[str, OrderEvidence] = {}
    for group in by_incident(of_kind(OrderEvidence, evidence)):
        for item in group:
            if is_order(item.id):
                found.setdefault(item.id, item)
    return found


def settled_effects(entry: Entry, items: Iterable[OrderEvidence], project: str) -> dict[str, Effect]:
    """What came of a lesson in each order that is ticked. An order that is only counted saw it happen again."""
    effects: dict[str, Effect | None] = {}
    for item in items:
        if_unticked = Effect.AGAIN if item.counted else None
        effects[item.id] = track_record.effect_in(item.id, entry, project) or if_unticked
    return {order: effect for order, effect in effects.items() if effect}


def timeline(facts: Facts) -> Iterator[Line]:
    """One line with what came of the lesson in its latest ticked orders, by those orders' dates."""
    entry = facts.entry
    analysis = facts.analysis
    tr = facts.tr
    ticks = track_record.ticks_of(entry)
    if not ticks:
        return
    days = {each: analysis.index.day_of(each.order) if analysis and not each.project else None for each in ticks}
    ticked = list(days)
    if all(days.values()):
        ticked.sort(key=lambda each: days[each] or date.max)
    spans = []
    for each in ticked[-_TIMELINE:]:
        sign = Span("•", "label") if each is first_sighting(entry, ticked) else EFFECT_SIGNS[each.effect]
        spans.append(muted(" → "))
        spans.append(Span(f"{sign.text} {each.name} {effect_text(entry, each, ticked, tr)}", sign.style))
        spans.append(muted(f" {days[each]}" if days[each] else ""))
    label = Span(f"{tr('track-record')}  ", "label")
    earlier = muted("… → " if len(ticked) > _TIMELINE else "")
    yield line(label, earlier, *spans[1:], hang=2)


def effect_text(entry: Entry, one: track_record.Ticked, ticked: list[track_record.Ticked], tr: Translator) -> str:
    if one.effect is not Effect.AGAIN:
        return tr.value(one.effect)
    return tr("first-seen" if one is first_sighting(entry, ticked) else "seen-again")


def order_label(item: OrderEvidence, tr: Translator) -> Line:
    name = Span(item.id + " ", "ref")
    relation = muted(tr("relation-counted" if item.counted else f"relation-{item.relation}"))
    if item.order is None:
        return line(name, Span(tr("evidence-no-file"), "warn"), right=(relation,))
    status = item.order.metadata.status
    style = "bad" if status == "FAILED" else "muted"
    badge = Span(f"{status} " if status else "", style)
    return line(name, badge, plain_title(item.order.metadata.title), right=(relation,))


def marked_terms(passage: Passage) -> set[str]:
    """The few terms of a passage that tell the most. With half of a passage lit, nothing stands out."""
    terms = dict.fromkeys(passage.text[start:end] for start, end in passage.spans)
    short_enough = (term for term in terms if width_of(term) <= _WIDEST_MARKED)
    return set(sorted(short_enough, key=width_of, reverse=True)[:_MOST_MARKED])


def _passage_line(passage: Passage, tr: Translator) -> Line:
    spans = restyled(inline_spans(passage.text, ("muted" if passage.loose else "")), marked_terms(passage), "term")
    weak = muted(f"  {tr('passage-loose')}" if passage.loose else "")
    return line(Span("  ▏", "accent"), *spans, weak, hang=3, gutter=True)


def _proof(item: OrderEvidence, tr: Translator, passages: Sequence[Passage]) -> Iterator[Line]:
    yield from (_passage_line(passage, tr) for passage in passages)
    if item.order and not item.passages:
        yield line(muted("  " + (tr.reason(item.problem) if item.problem else tr("evidence-silent"))), hang=2)


def lead_notes(item: OrderEvidence, tr: Translator) -> list[Line]:
    """What helps to say what happened in this order."""
    incident = [line(Span("  " + tr("one-incident", name=item.incident), "label"))] if item.incident else []
    return [*incident, *_proof(item, tr, item.passages[:1])]


def one_order(item: OrderEvidence, number: int, tr: Translator, passages: Sequence[Passage]) -> Iterator[Line]:
    label = order_label(item, tr)
    sign = Span("✓ ", "good") if item.counted else muted("· ")
    spans = (sign, *label.spans)
    yield label._replace(spans=tuple(span._replace(link=f"evidence:{number}") for span in spans))
    yield from _proof(item, tr, passages)


def by_incident(items: list[OrderEvidence]) -> list[list[OrderEvidence]]:
    groups: dict[object, list[OrderEvidence]] = {}
    for number, item in enumerate(items):
        groups.setdefault(item.incident or number, []).append(item)
    return list(groups.values())


def said_lines(item: OrderEvidence, entry: Entry, tr: Translator) -> Iterator[Line]:
    for text, is_report in item.said:
        part = muted(f"{tr('said-in-report' if is_report else 'said-in-brief')} ")
        words = restyled(inline_spans(_around(text, entry.id)), {entry.id}, "term")
        yield line(Span("  ▏", "accent"), part, *words, hang=3, gutter=True)


def _around(text: str, name: str) -> str:
    """A text, cut down to the part around a name if it is long."""
    if len(text) <= _LONGEST_SAID:
        return text
    start = max(0, text.find(name) - _LONGEST_SAID // 3)
    end = start + _LONGEST_SAID
    before = "…" if start else ""
    after = "…" if end < len(text) else ""
    return before + text[start:end] + after


def uses(facts: Facts) -> Iterator[Line]:
    """What the new orders say of a lesson that they used, and the one question about it."""
    asked = facts.waiting.news.orders if facts.waiting else ()
    if not asked:
        return
    items = of_kind(OrderEvidence, facts.evidence)
    lines = []
    for order in asked:
        if item := next((item for item in items if item.id == order and item.said), None):
            label = order_label(item, facts.tr)._replace(right=(), clip=True)
            link = f"evidence:{items.index(item)}"
            lines += [label._replace(spans=tuple(span._replace(link=link) for span in label.spans))]
            lines += said_lines(item, facts.entry, facts.tr)
    question = line(Span(facts.tr("how-did-it-go" if len(asked) == 1 else "how-did-each-go"), "key"), hang=2)
    yield from facts.titled("used-in", [question, *lines])


def best_order(facts: Facts) -> Iterator[Line]:
    items = of_kind(OrderEvidence, facts.evidence)
    if lead := lead_of(facts.entry, items):
        yield from one_order(lead.item, items.index(lead.item), facts.tr, [lead.passage])
    elif items:
        has_passages = any(item.passages for item in items)
        yield line(muted(facts.tr("evidence-weak" if has_passages else "evidence-unproven")))


def other_orders(facts: Facts) -> Iterator[Line]:
    """The evidence that the card has not led with."""
    items = of_kind(OrderEvidence, facts.evidence)
    lead = lead_of(facts.entry, items)
    return facts.titled("evidence-more" if lead else "evidence-all", _every_order(items, lead, facts.tr))


def _every_order(items: list[OrderEvidence], lead: Lead | None, tr: Translator) -> Iterator[Line]:
    """Every order with its passages, but for the lead's. The orders of one incident are indented under its name."""
    numbers = {id(item): number for number, item in enumerate(items)}
    for group in by_incident(items):
        lines = list[Line]()
        for item in group:
            passages = [passage for passage in item.passages if not lead or passage is not lead.passage]
            if passages or not item.passages or len(group) > 1:
                lines += one_order(item, numbers[id(item)], tr, passages)
        if len(group) > 1:
            yield line(Span(tr("one-incident", name=group[0].incident), "label"))
            lines = [row._replace(spans=(Span("  "), *row.spans), hang=row.hang + 2) for row in lines]
        yield from lines


def order_text(text: str, passages: tuple[Passage, ...], current: int) -> Iterator[Line]:
    """The whole order with line numbers. Its passages are flagged, and the current one's flag has the style `here`."""
    rows = text.split("\n")
    found = {passage.line: passage for passage in passages}
    column = len(str(len(rows)))
    for number, row in enumerate(rows, 1):
        style = "heading" if row.startswith(("#", "=== ")) else ""
        spans = [Span(row[:_LONGEST_LINE].rstrip().expandtabs(4), style)]
        if passage := found.get(number):
            spans = restyled(spans, marked_terms(passage), "term")
        label = f"{number:>{column}}"
        if number == current:
            flag = Span(f"{label}▶", "here")
        elif number in found:
            flag = Span(f"{label}▷", "warn")
        else:
            flag = Span(f"{label} ", "faint")
        yield line(flag, " ", *spans, hang=column + 2)

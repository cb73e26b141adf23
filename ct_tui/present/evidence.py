"""What the work orders say about an entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.plans import Effect
from ct_tui.present.layout import restyled
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.prose import inline_spans, plain_title
from ct_tui.rules import record
from ct_tui.rules.confidence import first_sighting
from ct_tui.stores.ct.grammar.ids import is_order

if TYPE_CHECKING:
    from ct_tui.analysis.evidence import Evidence, Lead
    from ct_tui.analysis.passages import Passage

EFFECT_SIGNS = {Effect.AGAIN: Span("↻", "warn"), Effect.HELPED: Span("✓", "good"), Effect.FAILED: Span("✗", "bad")}
_LONGEST_LINE, _TIMELINE, _DIFF_LINES = 4000, 6, 2


def work_orders(items: list[Evidence]) -> dict[str, Evidence]:
    """The evidence that can be ticked, by order id, with the orders of one incident together."""
    found: dict[str, Evidence] = {}
    for item in (item for group in by_incident(items) for item in group if is_order(item.id)):
        found.setdefault(item.id, item)
    return found


def settled_effects(entry: Entry, items: Iterable[Evidence], project: str) -> dict[str, Effect]:
    effects = {i.id: record.effect_in(i.id, entry, project) or (Effect.AGAIN if i.counted else None) for i in items}
    return {order: effect for order, effect in effects.items() if effect}


def timeline(entry: Entry, tr: Translator, day_of: Callable[[str], date | None]) -> Iterator[Line]:
    """One line with what came of the lesson in its latest ticked orders, by those orders' dates."""
    days = {each: None if each.project else day_of(each.order) for each in record.track_record(entry)}
    ticked, spans = sorted(days, key=lambda each: days[each] or date.max) if all(days.values()) else list(days), []
    for each in ticked[-_TIMELINE:]:
        sign = Span("•", "label") if each is first_sighting(entry, ticked) else EFFECT_SIGNS[each.effect]
        day = muted(f" {days[each]}" if days[each] else "")
        spans += [
            muted(" → "),
            Span(f"{sign.text} {each.name} {effect_text(entry, each, ticked, tr)}", sign.style),
            day,
        ]
    if ticked:
        label = Span(f"{tr('track-record')}  ", "label")
        yield line(label, muted("… → " if len(ticked) > _TIMELINE else ""), *spans[1:], hang=2)


def effect_text(entry: Entry, one: record.Ticked, ticked: list[record.Ticked], tr: Translator) -> str:
    if one.effect is not Effect.AGAIN:
        return tr.value(one.effect)
    return tr("first-seen" if one is first_sighting(entry, ticked) else "seen-again")


def order_label(item: Evidence, tr: Translator) -> Line:
    name, relation = Span(item.id + " ", "ref"), muted(tr(f"relation-{'counted' if item.counted else item.relation}"))
    if item.order is None:
        return line(name, Span(tr("evidence-no-file"), "warn"), right=(relation,))
    status, title = item.order.metadata.status, plain_title(item.order.metadata.title)
    return line(
        name, Span((f"{status} " if status else ""), "bad" if status == "FAILED" else "muted"), title, right=(relation,)
    )


def _terms(passage: Passage) -> set[str]:
    return {passage.text[start:end] for start, end in passage.spans}


def _passage_line(passage: Passage, tr: Translator) -> Line:
    spans = restyled(inline_spans(passage.text, ("muted" if passage.loose else "")), _terms(passage), "term")
    weak = muted(f"  {tr('passage-loose')}" if passage.loose else "")
    return line(Span("  ▏", "accent"), *spans, weak, hang=3, gutter=True)


def _proof(item: Evidence, tr: Translator, passages: Sequence[Passage]) -> Iterator[Line]:
    yield from (_passage_line(passage, tr) for passage in passages)
    if item.order and not item.passages:
        yield line(muted("  " + (tr.reason(item.problem) if item.problem else tr("evidence-silent"))), hang=2)


def lead_notes(item: Evidence, tr: Translator) -> list[Line]:
    """What helps to say what happened in this order."""
    incident = [line(Span("  " + tr("one-incident", name=item.incident), "label"))] if item.incident else []
    return [*incident, *_proof(item, tr, item.passages[:1])]


def one_order(item: Evidence, number: int, tr: Translator, passages: Sequence[Passage]) -> Iterator[Line]:
    label = order_label(item, tr)
    spans = Span("✓ ", "good") if item.counted else muted("· "), *label.spans
    yield label._replace(spans=tuple(span._replace(link=f"evidence:{number}") for span in spans))
    yield from _proof(item, tr, passages)
    if item.mention:
        yield line(muted("  " + tr("evidence-mention", text=plain_title(item.mention))), hang=4)


def commit_lines(item: Evidence, tr: Translator) -> Iterator[Line]:
    """The commit that added a lesson, with the lines of its diff that say the most."""
    assert item.commit is not None
    spans = Span(f"{item.commit.short_name} ", "ref"), muted(f"{item.commit.day} "), Span(item.commit.subject)
    yield line(*(span._replace(link="evidence:0") for span in spans), hang=2)
    for number, passage in enumerate(item.passages[:_DIFF_LINES]):
        if not number or passage.file != item.passages[number - 1].file:
            yield line(muted(f"  {passage.file}"), clip=True)
        code = restyled([Span(passage.text, "muted" if passage.loose else "")], _terms(passage), "term")
        yield line(Span("  ▏", "accent"), *code, hang=3, gutter=True)
    if not item.passages:
        yield line(muted(f"  {tr.reason(item.problem) if item.problem else tr('commit-silent')}"), hang=2)
    if others := [
        name
        for name in item.files
        if not item.problem and name not in {each.file for each in item.passages[:_DIFF_LINES]}
    ]:
        yield line(muted(f"  {tr('commit-files', files=others)}"), clip=True)


def by_incident(items: list[Evidence]) -> list[list[Evidence]]:
    groups: dict[object, list[Evidence]] = {}
    for number, item in enumerate(items):
        groups.setdefault(item.incident or number, []).append(item)
    return list(groups.values())


def every_order(items: list[Evidence], lead: Lead | None, tr: Translator) -> Iterator[Line]:
    """The evidence that the card has not led with."""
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
    rows, found = text.split("\n"), {passage.line: passage for passage in passages}
    column = len(str(len(rows)))
    for number, row in enumerate(rows, 1):
        spans = [Span(row[:_LONGEST_LINE].rstrip().expandtabs(4), "heading" if row.startswith(("#", "=== ")) else "")]
        sign, style = ("▶", "here") if number == current else ("▷", "warn") if number in found else (" ", "faint")
        if passage := found.get(number):
            spans = restyled(spans, _terms(passage), "term")
        yield line(Span(f"{number:>{column}}{sign}", style), " ", *spans, hang=column + 2)

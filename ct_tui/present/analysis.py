"""Findings, matches, costs, uncited orders and calibration, as lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ct_tui.analysis.health import Finding, FindingItem
from ct_tui.analysis.matching import Match, Matches
from ct_tui.analysis.tower.finished_orders import Calibration
from ct_tui.entries.rule import abridged, rule_of
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind
from ct_tui.present.entries import linked, named, rest_of_rule
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.present.prose import block, plain_title
from ct_tui.rules.cost import Cost
from ct_tui.rules.use import FIRMNESS
from ct_tui.stores.tower.grammar.orders import Order

_LONGEST_UNROLLED = 5


def item_spans(item: FindingItem, tr: Translator) -> tuple[Span, ...]:
    if item.entry and item.entry.ref == item.ref:
        return named(item.entry, tr)
    return (Span(item.ref, "ref"),)


def summary(findings: Sequence[Finding], failing: Sequence[Finding], tr: Translator) -> str:
    if not findings:
        return tr("check-clean")
    errors = sum(each.size for each in findings if each in failing)
    warnings = sum(each.size for each in findings if each not in failing)
    return tr("check-summary", errors=errors, warnings=warnings)


def finding_details(finding: Finding, tr: Translator) -> Iterator[Line]:
    for item in finding.items[:_LONGEST_UNROLLED]:
        detail = muted(f" — {tr.reason(item.detail)}" if item.detail else "")
        yield line("  ", *item_spans(item, tr), detail, hang=5)
    if rest := finding.refs[_LONGEST_UNROLLED:]:
        yield line(muted(f"  {tr('cut-short', n=len(rest))}  "), Span(" ".join(rest), "ref"), hang=5)
    if finding.code != "unreadable":
        for notice in finding.notices:
            yield line("  ", notice_text(notice, tr), hang=4)


def by_use(found: Matches) -> list[Match]:
    return sorted(found.entries, key=lambda match: FIRMNESS.index(match.use))


def matches(found: Matches, tr: Translator, width: int) -> Iterator[Line]:
    """What `match` prints: the lessons that fit, by how firmly each is used, then near misses and estimates."""
    for use, group in groupby(by_use(found), key=lambda match: match.use):
        yield heading(tr(f"use-{use}"))
        for entry, _, _, terms in group:
            yield from _matched_lesson(entry, tr, width)
            yield _matched_on(terms, tr)
        yield BLANK
    if found.nearest:
        yield line(muted(tr("nearest-heading")))
    for entry, _, _, terms in found.nearest:
        yield linked(entry, tr)
        yield _matched_on(terms, tr)
    if found.estimates:
        yield heading(tr("estimates-heading"))
    for cells, terms in found.estimates:
        yield line("   " + " · ".join(f"{name}: {value}" for name, value in cells.items()), hang=3)
        yield _matched_on(terms, tr)
    if not found.entries and not found.nearest and not found.estimates:
        yield line(muted(tr("no-match")))


def _matched_lesson(entry: Entry, tr: Translator, width: int) -> Iterator[Line]:
    """A lesson's name, then its trigger and action where they say more than its title."""
    kind = muted(f" ({tr.value(entry.kind)})" if entry.kind is not Kind.PATTERN else "")
    yield line(*linked(entry, tr).spans, kind, hang=3)
    rule = rule_of(entry)
    action, is_cut = abridged(rule)
    if rule.trigger not in ("", entry.title):
        yield from block(tr("rule-when", trigger=rule.trigger), width, 3)
    if action != entry.title:
        yield from block(action.removeprefix(f"{entry.title}\n\n"), width, 3)
    if is_cut:
        yield line(muted(f"   {rest_of_rule(entry, tr)}"), hang=3)


def _matched_on(terms: Sequence[str], tr: Translator) -> Line:
    return line(muted("   " + tr("matched-on", terms=terms)), hang=3)


def costs(found: list[Cost], tr: Translator) -> Iterator[Line]:
    yield heading(tr("cost-heading"))
    for code, at_start in (("cost-total", True), ("cost-on-demand", False)):
        chosen = [cost for cost in found if cost.at_start is at_start]
        if chosen or at_start:
            yield line(strong(tr(code, tokens=f"{sum(cost.tokens for cost in chosen):,}")))
        for path, tokens, retired, _ in chosen[:8]:
            note = f"  ({tr('cost-retired', tokens=f'{retired:,}')})" if retired else ""
            yield line(f"{tokens:>8,}  ", path.name, muted(note), hang=10)
    yield line(muted(tr("cost-method")))


def uncited(orders: list[Order], tr: Translator, limit: int) -> Iterator[Line]:
    yield heading(f"{tr('uncited-heading')} ({len(orders)})")
    for order in orders[:limit]:
        yield line(
            Span(f"{order.id} ", "ref"),
            muted(f"{order.metadata.status} "),
            plain_title(order.metadata.title),
            clip=True,
        )
    if len(orders) > limit:
        yield line(muted(tr("cut-short", n=len(orders) - limit)))


def calibration(rows: list[Calibration], tr: Translator) -> Iterator[Line]:
    yield heading(tr("calibration-heading"))
    names = [row.sizing or tr("unsized") for row in rows]
    column = max(map(width_of, names), default=0) + 2
    for name, row in zip(names, rows, strict=True):
        ratio = f" · {tr('calibration-ratio', ratio=f'{row.median_ratio:g}')}" if row.median_ratio else ""
        figures = tr("calibration-row", orders=row.orders, minutes=f"{row.median_minutes:g}")
        yield line(Span(pad(name, column), "label"), figures, muted(ratio), hang=column)

"""The Health tab's list: each finding, with what it concerns and its remedy."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ct_tui.messages import Translator
from ct_tui.model.plans import Target
from ct_tui.present.analysis import costs
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.present.topics import Topic, TopicGroup
from ct_tui.workspace.decisions import Promote

if TYPE_CHECKING:
    from ct_tui.analysis.health import Finding, Item
    from ct_tui.workspace.analysis import Analysis


def health_banner(analysis: Analysis, tr: Translator) -> Line:
    errors = sum(finding.is_error for finding in analysis.findings)
    summary = tr("check-summary", errors=errors, warnings=len(analysis.findings) - errors)
    cost = tr("cost-banner", tokens=f"{sum(cost.tokens for cost in analysis.costs):,}")
    return line(Span(summary, "bad" if errors else "strong"), right=(muted(cost),))


def finding_groups(analysis: Analysis, tr: Translator) -> Iterator[TopicGroup]:
    for finding in analysis.findings:
        name = finding.code + (f":{finding.refs[0]}" if finding.code.endswith(("duplicate", "id")) else "")
        topics = [_item_topic(name, finding, item, analysis, tr) for item in finding.items]
        for notice in finding.notices:
            label = line("  ", notice.path.name, muted(f":{notice.line or 1}"))
            explain = partial(_explain, finding, notice_text(notice, tr), [], tr)
            topics.append(Topic(label.plain, None, label, explain, place=(notice.path, notice.line or 1)))
        sign = Span("✗ ", "bad") if finding.is_error else Span("! ", "warn")
        yield TopicGroup(name, (sign, strong(tr(f"health-{finding.code}"))), topics)
    if analysis.costs:
        topic = Topic("costs", None, line("  ", tr("cost-row")), partial(_costs, analysis, tr))
        yield TopicGroup("costs", (muted("∑ "), strong(tr("cost-group"))), [topic])


def _item_topic(name: str, finding: Finding, item: Item, analysis: Analysis, tr: Translator) -> Topic:
    details = [line(Span(f"{item.ref} ", "ref"), tr.reason(item.detail))] if item.detail else []
    citing = [] if item.entry else analysis.index.citing.get(item.ref, [])
    details += [line(Span(f"{o.id} ", "ref"), muted(f"“{o.mentions[item.ref].text}”"), hang=2) for o in citing]
    is_entry = item.entry and item.entry.ref == item.ref
    label = None if is_entry else line("    ", Span(f"{item.ref} ", "ref"), muted(tr.value(item.detail)))
    step = Promote((item.entry,), Target.GLOBAL) if item.entry and finding.code == "waiting-candidate" else None
    others = [
        other.entry for other in finding.items if other.entry and other is not item and "duplicate" in finding.code
    ]
    place = (citing[0].path, citing[0].mentions[item.ref].line) if citing else None
    explain = partial(_explain, finding, tr.reason(finding.reason), details, tr)
    return Topic(name if is_entry else f"{name}:{item.ref}", item.entry, label, explain, step, tuple(others), place)


def _explain(finding: Finding, text: str, details: list[Line], tr: Translator) -> Iterator[Line]:
    yield line(Span(text, "bad" if finding.is_error else "warn"))
    yield from (line(Span("→ ", "good"), tr(f"remedy-{finding.code}"), hang=2), *details)


def _costs(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    if not analysis.findings:
        yield from (line(Span(f"✓ {tr('check-clean')}", "good")), BLANK)
    yield from costs(analysis.costs, tr)

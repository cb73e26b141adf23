"""A sprint as Markdown, to paste into a retrospective, and as JSON."""

import re
from collections.abc import Iterator
from datetime import date

from ct_tui.analysis.report import Report
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.tables import format_row
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Event, Layer
from ct_tui.model.plans import Effect
from ct_tui.present.entries import symbol, title, why_retired
from ct_tui.present.records import entry_json
from ct_tui.rules.confidence import counted_orders
from ct_tui.rules.pipeline import playbook_of
from ct_tui.rules.record import track_record
from ct_tui.stores.ct.grammar.paths import LOCAL_RULES_FILE

_LONGEST_TEXT = 280
_REASONED = (Event.REJECTED, Event.PUT_TO_SLEEP, Event.WITHDRAWN, Event.GATE_OVERRIDDEN)


def report_json(report: Report, project: str) -> dict[str, object]:
    parts = {name: [entry_json(entry, project) for entry in entries] for name, entries in report.parts.items()}
    tower = [{"ref": entry.ref, "before": before, "after": after} for entry, before, after in report.tower]
    for name, found in (("published", report.published), ("unpublished", report.unpublished)):
        parts[name] = [entry_json(entry, project) | {"file": file} for entry, file in found]
    return {**parts, "tower": tower, "tokens": report.tokens, "token_change": report.token_change}


def markdown(report: Report, project: str, today: date, tr: Translator) -> Iterator[str]:
    parts = report.parts
    yield from (f"# {tr('report-title', project=inline(project))}", "", _period(report, today, tr), "")
    yield format_row([tr(f"report-{name}") for name in parts])
    yield from ("|---" * len(parts) + "|", format_row([str(len(entries)) for entries in parts.values()]))
    yield from _section(tr("report-tower"), list(_tower(report, tr)) or [tr("report-tower-same")])
    for name, found in (("published", report.published), ("unpublished", report.unpublished)):
        if found:
            yield from _section(tr(f"report-{name}"), [f"- {_named(entry, tr)} (`{file}`)" for entry, file in found])
    told: set[str] = set()
    for name in ("disputed", "promoted", "confirmed", "retired", "new", "waiting"):
        rows = []
        for entry in (entry for entry in parts[name] if entry.ref not in told):
            rows.append(f"- {_named(entry, tr)}")
            if name not in ("new", "waiting"):
                rows += (f"  - {detail}" for detail in _details(entry, report, tr))
        if above := [entry.ref for entry in parts[name] if entry.ref in told]:
            rows.append(f"- {tr('report-above', refs=_listed(above, tr))}")
        told.update(entry.ref for entry in parts[name])
        yield from _section(tr(f"report-{name}"), rows) if rows else ()
    yield from _section(tr("cost-heading"), [("" if tr.is_chinese else " ").join(_cost(report, tr))])


def _period(report: Report, today: date, tr: Translator) -> str:
    sprint = report.sprint
    if sprint.day == date.min:
        return tr("report-all-time", today=today)
    since = sprint.day if sprint.is_date or sprint.is_last else f"{inline(sprint.label)} ({sprint.day})"
    return tr("report-period", since=since, today=today)


def _section(name: str, rows: list[str]) -> list[str]:
    return ["", f"## {name}", "", *rows]


def _named(entry: Entry, tr: Translator) -> str:
    return f"{symbol(entry).strip()} **{entry.ref}** {inline(title(entry, tr))}"


def _listed(refs: list[str], tr: Translator) -> str:
    """Join all of the refs. A list in a message would be cut short."""
    return ("、" if tr.is_chinese else ", ").join(refs)


def _short(text: str) -> str:
    text = inline(text)
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"


def _tower(report: Report, tr: Translator) -> Iterator[str]:
    for use in ("apply", "suggest", "consider", "none"):
        if refs := [change.entry.ref for change in report.tower if change.after == use]:
            yield f"- {tr(f'report-now-{use}', refs=_listed(refs, tr))}"
    for event in (Event.ADDED_TO_RULES, Event.COPIED_TO_GLOBAL):
        if refs := [ref for ref, reviews in report.reviews.items() if any(line.event == event for line in reviews)]:
            yield f"- {tr(f'report-now-{event}', refs=_listed(refs, tr))}"


def _details(entry: Entry, report: Report, tr: Translator) -> Iterator[str]:
    advice = rule_of(entry).action if entry.is_lesson else ""
    # Code and tables do not fit on a line, and a list does with its items run together.
    rows = (re.sub(r"^(?:[-*+]|\d+\.) +", "", row.strip()) for row in advice.split("```")[0].split("\n"))
    rule = ("；" if tr.is_chinese else "; ").join(row for row in rows if row and not row.startswith("|"))
    if rule and one_line(rule) != entry.title:
        yield tr("report-rule", text=_short(re.sub(r"([:：。.])[;；] ?", r"\1 ", rule.replace("**", ""))))
    reasons = [line.detail for line in report.reviews[entry.ref] if line.event in _REASONED and line.detail]
    if reason := why_retired(entry, tr) if not entry.is_active else "; ".join(reasons):
        yield tr("report-reason", text=_short(reason))
    rules = LOCAL_RULES_FILE if entry.reviews_of(Event.ADDED_TO_RULES) else None
    if places := [place for place in (entry.global_id, playbook_of(entry), rules) if place]:
        yield tr("report-copies", names=places)
    ticked = {each.name: tr("report-ticked", name=each.name, outcome=each.effect) for each in track_record(entry)}
    projects = {each.project for each in track_record(entry) if each.effect is not Effect.FAILED}
    sources = entry.source_projects if entry.layer is Layer.GLOBAL else counted_orders(entry)
    if names := [name for name in sources if name not in ticked.keys() | projects] + list(ticked.values()):
        yield tr("report-evidence", names=list(map(inline, names)))
    if proof := report.proof.get(entry.ref):
        yield tr("report-quote", order=proof.id, text=_short(proof.quote))


def _cost(report: Report, tr: Translator) -> Iterator[str]:
    yield tr("report-tokens", tokens=f"{report.tokens:,}")
    if report.token_change:
        yield tr("report-tokens-change", change=f"{report.token_change:+,}")
    if report.archivable_tokens:
        yield tr("report-tokens-retired", tokens=f"{report.archivable_tokens:,}")

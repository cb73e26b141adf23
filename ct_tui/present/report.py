"""A sprint as Markdown, to paste into a retrospective, and as JSON."""

from collections.abc import Iterator
from datetime import date

from ct_tui.analysis.report import DECIDED, Publication, Report
from ct_tui.entries.one_line import folded, why_no_line
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import inline
from ct_tui.markdown.tables import format_row
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Event, Layer
from ct_tui.model.paths import LOCAL_RULES_FILE
from ct_tui.model.plans import Effect
from ct_tui.present.as_json import entry_json
from ct_tui.present.entries import symbol, title, why_retired
from ct_tui.present.orders import effect_text
from ct_tui.rules.confidence import counted_orders
from ct_tui.rules.pipeline import playbook_of
from ct_tui.rules.track_record import ticks_of

_LONGEST_TEXT = 280
_MOST_LISTED, _MOST_UNDECIDED = 30, 5
_REASONED = (Event.REJECTED, Event.PUT_TO_SLEEP, Event.WITHDRAWN, Event.GATE_OVERRIDDEN)


def report_json(report: Report, project: str) -> dict[str, object]:
    parts = {name: [entry_json(entry, project) for entry in entries] for name, entries in report.parts.items()}
    tower = [{"ref": entry.ref, "before": before, "after": after} for entry, before, after in report.tower]
    for name, found in (("published", report.published), ("unpublished", report.unpublished)):
        parts[name] = [entry_json(entry, project) | {"file": file} for entry, file in found]
    figures = {"tokens": report.tokens, "token_change": report.token_change, "private": report.private}
    return {**parts, "tower": tower, **figures}


def markdown(report: Report, project: str, today: date, tr: Translator, in_full: bool = False) -> Iterator[str]:
    """A page that names each lesson once. In full it leaves none out, and gives their rules and evidence."""
    counts = {name: len(entries) for name, entries in report.parts.items() if entries or in_full}
    yield from (f"# {tr('report-title', project=inline(project))}", "", _period(report, today, tr))
    if counts:
        yield from ("", format_row([tr(f"report-{name}") for name in counts]), "|---" * len(counts) + "|")
        yield format_row(list(map(str, counts.values())))
    if report.private:
        yield from ("", tr("report-private", n=report.private))
    told: set[str] = set()

    def listed(entries: list[Entry], with_details: bool = True, most: int = _MOST_LISTED) -> Iterator[str]:
        fresh = [entry for entry in entries if entry.ref not in told]
        told.update(entry.ref for entry in fresh)
        for entry in fresh if in_full else fresh[:most]:
            reason = "" if entry.is_active or in_full else why_retired(entry, tr)
            yield f"- {_named(entry, tr)}" + (f" — {_short(reason)}" if reason else "")
            yield from (f"  - {detail}" for detail in (_details(entry, report, tr) if in_full and with_details else ()))
        if not in_full and fresh[most:]:
            yield f"- {tr('cut-short', n=len(fresh) - most)}"

    yield from ("", f"## {tr('report-tower')}")
    for use in ("apply", "suggest", "consider", "none"):
        if rows := list(listed([change.entry for change in report.tower if change.after == use])):
            yield from ("", tr(f"report-now-{use}"), "", *rows)
    if not report.tower:
        yield from ("", tr("report-tower-same"))
    for name, found in _copies(report).items():
        if rows := [f"- {_named(entry, tr)} (`{place}`)" for entry, place in found]:
            yield from _section(tr(f"report-{name}"), rows)
    for name in (*DECIDED, "returned", "skipped", "waiting", "new"):
        is_decided, had_some_above = name in DECIDED, any(e.ref in told for e in report.parts[name])
        if rows := list(
            listed(
                report.parts[name], is_decided, _MOST_LISTED if is_decided or name == "returned" else _MOST_UNDECIDED
            )
        ):
            heading = tr("report-others", what=tr(f"report-{name}")) if had_some_above else tr(f"report-{name}")
            yield from _section(heading, rows)
    yield from _section(tr("cost-heading"), [("" if tr.is_chinese else " ").join(_cost(report, tr))])


def _copies(report: Report) -> dict[str, list[Publication]]:
    """Where this sprint's decisions put a lesson, and where they took one out."""
    decided = {entry.ref: entry for entries in report.parts.values() for entry in entries if entry.is_active}
    lines = [(decided[ref], line) for ref, lines in report.reviews.items() if ref in decided for line in lines]
    local = [Publication(entry, LOCAL_RULES_FILE) for entry, line in lines if line.event is Event.ADDED_TO_RULES]
    shared = [Publication(entry, line.subject) for entry, line in lines if line.event is Event.COPIED_TO_GLOBAL]
    return {"published": [*report.published, *local], "shared": shared, "unpublished": report.unpublished}


def _period(report: Report, today: date, tr: Translator) -> str:
    sprint = report.sprint
    if sprint.day == date.min:
        return tr("report-all-time", today=today)
    since = sprint.day if sprint.is_date or sprint.is_last else f"{sprint.day} (git: {inline(sprint.label)})"
    return tr("report-period", since=since, today=today)


def _section(name: str, rows: list[str]) -> list[str]:
    return ["", f"## {name}", "", *rows]


def _named(entry: Entry, tr: Translator) -> str:
    return f"{symbol(entry).strip()} **{entry.ref}** {inline(title(entry, tr))}"


def _short(text: str) -> str:
    text = inline(text)
    if len(text) <= _LONGEST_TEXT:
        return text
    kept = text[: _LONGEST_TEXT - 1]
    is_inside_code = kept.count("`") % 2 == 1
    return f"{kept[: kept.rindex('`')] if is_inside_code else kept}…"


def _details(entry: Entry, report: Report, tr: Translator) -> Iterator[str]:
    if entry.is_lesson and (rule := rule_of(entry)).text:
        # Part of a rule may say the opposite of the whole, so one that is no line is only pointed to.
        is_a_line = why_no_line(rule) is None
        line = rule.text if rule.is_wording else folded(rule.under_headings(rule.text))
        said = inline(line) if is_a_line else tr("report-rule-is-long")
        yield from [tr("report-rule", text=said)] if line != entry.title else []
    reasons = [line.detail for line in report.reviews[entry.ref] if line.event in _REASONED and line.detail]
    if reason := why_retired(entry, tr) if not entry.is_active else "; ".join(reasons):
        yield tr("report-reason", text=_short(reason))
    rules = LOCAL_RULES_FILE if entry.reviews_of(Event.ADDED_TO_RULES) else None
    if places := [place for place in (entry.global_id, playbook_of(entry), rules) if place]:
        yield tr("report-copies", names=places)
    record = ticks_of(entry)
    ticked = {
        each.name: tr("report-ticked", name=each.name, outcome=effect_text(entry, each, record, tr)) for each in record
    }
    projects = {each.project for each in ticks_of(entry) if each.effect is not Effect.FAILED}
    sources = entry.source_projects if entry.layer is Layer.GLOBAL else counted_orders(entry)
    if names := [name for name in sources if name not in ticked.keys() | projects] + list(ticked.values()):
        yield tr("report-evidence", names=list(map(inline, names)))
    if proof := report.proof.get(entry.ref):
        yield tr("report-quote", order=proof.item.id, text=_short(proof.passage.text))


def _cost(report: Report, tr: Translator) -> Iterator[str]:
    yield tr("report-tokens", tokens=f"{report.tokens:,}")
    if report.token_change:
        yield tr("report-tokens-change", change=f"{report.token_change:+,}")
    if report.archivable_tokens:
        yield tr("report-tokens-retired", tokens=f"{report.archivable_tokens:,}")

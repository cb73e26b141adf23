"""A sprint as Markdown, to paste into a retrospective, and as JSON."""

from collections.abc import Iterator
from datetime import date

from ct_tui.analysis.report import DECIDED, Doer, Publication, Report, doer_in
from ct_tui.entries.one_line import folded, why_no_line
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import inline
from ct_tui.markdown.secrets import without_secrets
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
_MOST_LISTED = 30
_MOST_UNDECIDED = 5
_REASONED = (Event.REJECTED, Event.PUT_TO_SLEEP, Event.WITHDRAWN, Event.GATE_OVERRIDDEN)


def report_json(report: Report, project: str) -> dict[str, object]:
    parts = {}
    for name, entries in report.parts.items():
        parts[name] = [entry_json(entry, project) for entry in entries]
    tower = [{"ref": each.entry.ref, "before": each.before, "after": each.after} for each in report.tower]
    for name, found in (("published", report.published), ("unpublished", report.unpublished)):
        parts[name] = [entry_json(entry, project) | {"file": file} for entry, file in found]
    tower_tokens = report.tower_tokens._asdict() if report.tower_tokens else None
    figures = {"tokens": report.tokens, "token_change": report.token_change, "private": report.private}
    return {**parts, "tower": tower, "tower_tokens": tower_tokens, **figures}


def markdown(report: Report, project: str, today: date, tr: Translator, in_full: bool = False) -> Iterator[str]:
    """A page that names each lesson once. In full it leaves none out, and gives their rules and evidence."""
    yield f"# {tr('report-title', project=inline(project))}"
    yield from _paragraph(_period(report, today, tr))
    counts = {name: len(entries) for name, entries in report.parts.items() if entries or in_full}
    if counts:
        yield from _paragraph(format_row([tr(f"report-{name}") for name in counts]))
        yield "|---" * len(counts) + "|"
        yield format_row(list(map(str, counts.values())))
    if report.private:
        yield from _paragraph(tr("report-private", n=report.private))
    yield from _lessons(report, tr, in_full)
    between_sentences = "" if tr.is_chinese else " "
    yield from _section(tr("cost-heading"), [between_sentences.join(_cost(report, tr))])


def _lessons(report: Report, tr: Translator, in_full: bool) -> Iterator[str]:
    """The sections that list lessons: what the tower now does, what was published, then each verdict."""
    told: set[str] = set()

    def listed(doers: dict[Entry, Doer | None], with_details: bool = True, most: int = _MOST_LISTED) -> list[str]:
        fresh = [entry for entry in doers if entry.ref not in told]
        told.update(entry.ref for entry in fresh)
        shown = fresh if in_full else fresh[:most]
        rows = []
        for doer in (None, *Doer):
            theirs = [entry for entry in shown if doers[entry] is doer]
            if theirs and doer:
                rows += ["", _doer_line(doer, tr), ""]
            for entry in theirs:
                rows.append(_row(entry, tr, with_reason=not in_full))
                if in_full and with_details:
                    rows += [f"  - {detail}" for detail in _details(entry, report, tr)]
        if len(fresh) > len(shown):
            rows += ["", tr("cut-short", n=len(fresh) - len(shown))]
        return rows[1:] if rows and not rows[0] else rows

    yield from _paragraph(f"## {tr('report-tower')}")
    for use in ("apply", "suggest", "consider", "none"):
        if rows := listed({change.entry: change.doer for change in report.tower if change.after == use}):
            yield from _paragraph(f"### {tr(f'report-now-{use}')}")
            yield from _paragraph(*rows)
    if not report.tower:
        yield from _paragraph(tr("report-tower-same"))
    for name, found in _copies(report).items():
        if found:
            words = report.words if name == "published" else {}
            rows = [row for copy in found for row in _copy_rows(copy, words.get(copy), tr)]
            yield from _section(tr(f"report-{name}"), [_doer_line(Doer.REVIEWER, tr), "", *rows])
    for name in (*DECIDED, "returned", "skipped", "waiting", "new"):
        is_decided = name in DECIDED
        had_some_above = any(entry.ref in told for entry in report.parts[name])
        most = _MOST_LISTED if is_decided or name == "returned" else _MOST_UNDECIDED
        doers = {entry: doer_in(name, entry, report.reviews.get(entry.ref, [])) for entry in report.parts[name]}
        if rows := listed(doers, with_details=is_decided, most=most):
            heading = tr(f"report-{name}")
            if had_some_above:
                heading = tr("report-others", what=heading)
            yield from _section(heading, rows)


def _doer_line(doer: Doer, tr: Translator) -> str:
    return tr(f"report-by-{doer}")


def _row(entry: Entry, tr: Translator, with_reason: bool) -> str:
    row = f"- {_named(entry, tr)}"
    reason = why_retired(entry, tr) if with_reason and not entry.is_active else ""
    return f"{row} — {_short(reason)}" if reason else row


def _copy_rows(copy: Publication, words: str | None, tr: Translator) -> list[str]:
    """A lesson and the place of its copy. The copy's words are quoted whole, since a part may say the opposite."""
    row = f"- {_named(copy.entry, tr)}"
    if not words:
        return [f"{row} — `{copy.file}`"]
    quoted = inline(without_secrets(words))
    return [row, f"  - {tr('report-published-words', file=copy.file, words=quoted)}"]


def _paragraph(*rows: str) -> list[str]:
    return ["", *rows]


def _copies(report: Report) -> dict[str, list[Publication]]:
    """Where this sprint's decisions put a lesson, and where they took one out."""
    decided: dict[str, Entry] = {}
    for entries in report.parts.values():
        decided |= {entry.ref: entry for entry in entries if entry.is_active}
    published = list(report.published)
    shared = []
    for ref, lines in report.reviews.items():
        if ref not in decided:
            continue
        for line in lines:
            if line.event is Event.ADDED_TO_RULES:
                published.append(Publication(decided[ref], LOCAL_RULES_FILE))
            elif line.event is Event.COPIED_TO_GLOBAL:
                shared.append(Publication(decided[ref], line.subject))
    return {"published": published, "shared": shared, "unpublished": report.unpublished}


def _period(report: Report, today: date, tr: Translator) -> str:
    sprint = report.sprint
    if sprint.day == date.min:
        return tr("report-all-time", today=today)
    since = sprint.day if sprint.is_date or sprint.is_last else f"{sprint.day} (git: {inline(sprint.label)})"
    return tr("report-period", since=since, today=today)


def _section(name: str, rows: list[str]) -> list[str]:
    return ["", f"## {name}", "", *rows]


def _named(entry: Entry, tr: Translator) -> str:
    return f"{symbol(entry).strip()} {inline(title(entry, tr))} ({entry.ref})"


def _short(text: str) -> str:
    text = inline(without_secrets(text))
    if len(text) <= _LONGEST_TEXT:
        return text
    kept = text[: _LONGEST_TEXT - 1]
    is_inside_code = kept.count("`") % 2 == 1
    if is_inside_code:
        kept = kept[: kept.rindex("`")]
    return f"{kept}…"


def _details(entry: Entry, report: Report, tr: Translator) -> Iterator[str]:
    """What the full report says under an entry: its rule, the verdict's reason, its copies and its evidence."""
    if entry.is_lesson:
        yield from _rule(entry, tr)
    if reason := _reason(entry, report, tr):
        yield tr("report-reason", text=_short(reason))
    rules = LOCAL_RULES_FILE if entry.reviews_of(Event.ADDED_TO_RULES) else None
    if places := [place for place in (entry.global_id, playbook_of(entry), rules) if place]:
        yield tr("report-copies", names=places)
    if names := _evidence_names(entry, tr):
        yield tr("report-evidence", names=list(map(inline, names)))
    if proof := report.proof.get(entry.ref):
        yield tr("report-quote", order=proof.item.id, text=_short(proof.passage.text))


def _rule(lesson: Entry, tr: Translator) -> Iterator[str]:
    """A lesson's rule, unless its title has said it."""
    rule = rule_of(lesson)
    if not rule.text:
        return
    line = rule.text if rule.is_wording else folded(rule.under_headings(rule.text))
    if line == lesson.title:
        return
    # Part of a rule may say the opposite of the whole, so one that is no line is only pointed to.
    said = inline(line) if why_no_line(rule) is None else tr("report-rule-is-long")
    yield tr("report-rule", text=said)


def _reason(entry: Entry, report: Report, tr: Translator) -> str:
    if not entry.is_active:
        return why_retired(entry, tr)
    return "; ".join(line.detail for line in report.reviews[entry.ref] if line.event in _REASONED and line.detail)


def _evidence_names(entry: Entry, tr: Translator) -> list[str]:
    """The orders or projects behind an entry: first those with no tick, then each tick with its outcome."""
    record = ticks_of(entry)
    ticked = {}
    for each in record:
        ticked[each.name] = tr("report-ticked", name=each.name, outcome=effect_text(entry, each, record, tr))
    projects = {each.project for each in record if each.effect is not Effect.FAILED}
    sources = entry.source_projects if entry.layer is Layer.GLOBAL else counted_orders(entry)
    unticked = [name for name in sources if name not in ticked and name not in projects]
    return [*unticked, *ticked.values()]


def _cost(report: Report, tr: Translator) -> Iterator[str]:
    yield tr("report-tokens", tokens=f"{report.tokens:,}")
    tower = report.tower_tokens
    if tower and tower.before is not None:
        yield tr("report-tokens-tower", before=f"{tower.before:,}", after=f"{tower.after:,}")
    elif report.token_change:
        yield tr("report-tokens-change", change=f"{report.token_change:+,}")
    if report.archivable_tokens:
        yield tr("report-tokens-retired", tokens=f"{report.archivable_tokens:,}")

"""A sprint as Markdown, to paste into a retrospective."""

from collections.abc import Iterator
from datetime import date

from ct_tui.analysis.report import Report
from ct_tui.markdown.escape import inline
from ct_tui.markdown.tables import format_row
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present.entries import symbol, why_retired
from ct_tui.rules.pipeline import playbook_of
from ct_tui.rules.queue import Sprint


def markdown(report: Report, sprint: Sprint, project: str, today: date, tr: Translator) -> Iterator[str]:
    since = sprint.label if sprint.is_date else f"{sprint.label} ({sprint.day})"
    names = [tr(f"report-{part}") for part in report._fields]
    yield f"# {tr('report-title', project=inline(project))}"
    yield ""
    yield (
        tr("report-period", since=inline(since), today=today) if sprint.label else tr("report-all-time", today=today)
    )
    yield ""
    yield from (format_row(names), "|---" * len(names) + "|", format_row([str(len(part)) for part in report]))
    for name, entries in zip(names, report, strict=True):
        yield from ("", f"## {name}", "")
        yield from (_item(entry, tr, entries is report.promoted) for entry in entries)
        if not entries:
            yield tr("report-none")


def _item(entry: Entry, tr: Translator, promoted: bool) -> str:
    note = "" if entry.is_active else why_retired(entry, tr)
    if promoted:
        rules = "_local-rules.md" if entry.events("ruled") else None
        note = ", ".join(f"→ {place}" for place in (entry.global_id, playbook_of(entry), rules) if place)
    return f"- {symbol(entry).strip()} **{entry.ref}** {inline(entry.title)}" + (f" ({inline(note)})" if note else "")

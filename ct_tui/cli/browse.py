"""`list`, `show`, `review` and `report`."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import date

from ct_tui.analysis.query import parse_query
from ct_tui.analysis.report import summarise
from ct_tui.cli import output
from ct_tui.cli.records import entry_json, evidence_json
from ct_tui.cli.session import Session, exit_code, notices_json
from ct_tui.cli.warnings import warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Entry
from ct_tui.present import entries as show
from ct_tui.present.diffs import text_diff, unified
from ct_tui.present.layout import pad
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted
from ct_tui.present.notices import notice_text
from ct_tui.present.report import markdown
from ct_tui.rules.queue import QueueItem, Sprint


def run_list(session: Session, arguments: Namespace) -> int:
    query = parse_query(" ".join(arguments.filter))
    snapshot, tr = session.snapshot(), session.tr
    entries = [entry for entry in snapshot.entries if query.accepts(entry)]
    warn_of_lost_work(session, snapshot)
    if session.json:
        output.print_json({"entries": list(map(entry_json, entries)), "notices": notices_json(snapshot.notices)})
    elif entries:
        column = min(max(len(entry.ref) for entry in entries), 14)
        output.print_lines(_row(entry, tr, column) for entry in entries)
    elif query.text:
        output.warn(tr("list-no-match", query=query.text))
    elif not snapshot.notices:
        output.warn(tr("list-empty", path=session.workspace.roots.learnings))
    return exit_code(snapshot)


def _row(entry: Entry, tr: Translator, column: int) -> Line:
    standing = tr.value(entry.kind) if entry.kind in TIERLESS_KINDS else tr(f"tier-{entry.tier or 'unrated'}")
    facts = pad(standing.lower() if entry.is_active else tr.value(entry.state), 11) + pad(tr.value(entry.layer), 9)
    ref = Span(pad(entry.ref, column) + "  ", "ref")
    return line(f"{show.symbol(entry)} ", ref, muted(facts), show.title(entry, tr), clip=True)


def run_show(session: Session, arguments: Namespace) -> int:
    snapshot, tr = session.snapshot(), session.tr
    entry, analysis = session.resolve(snapshot, arguments.refs[0]), session.workspace.analysis(snapshot)
    evidence, similar, notices = analysis.evidence(entry), analysis.similar(entry), analysis.index.notices
    if notices:
        output.warn(*(notice_text(notice, tr) for notice in notices[:10]))
    if session.json:
        output.print_json(
            {
                "entry": entry_json(entry) | {"text": entry.text},
                "evidence": list(map(evidence_json, evidence)),
                "similar": [{"ref": other.ref, "score": round(score, 3)} for other, score in similar],
                "notices": notices_json(snapshot.notices + notices),
            }
        )
        return 0
    place = line(Span(entry.ref, "ref"), muted(f"  {tr.value(entry.path)}:{entry.place.line}"))
    output.print_lines([place, *show.summary(entry, tr), BLANK, *show.body(entry, output.width()), BLANK])
    output.print_lines([heading(tr("evidence")), *show.evidence(evidence, tr), *show.similar(similar, tr)])
    return 0


def _sprint(session: Session, since: str | None) -> Sprint | None:
    return None if since is None else session.workspace.sprint(since)


def run_review(session: Session, arguments: Namespace) -> int:
    sprint = _sprint(session, arguments.since)
    if output.can_ask() and not session.json:
        from ct_tui.cli.dashboard import open_dashboard

        return open_dashboard(session, "review", sprint)
    snapshot = session.snapshot()
    queue = session.workspace.queue(snapshot, sprint)
    warn_of_lost_work(session, snapshot)
    if session.json:
        output.print_json({"queue": list(map(_card_json, queue))})
    elif queue:
        output.print_lines(row for card in queue for row in _card_lines(card, session.tr))
    else:
        output.warn(session.tr("queue-empty"))
    return exit_code(snapshot)


def _card_json(card: QueueItem) -> dict[str, object]:
    diff = None if card.earlier is None else "\n".join(unified(card.earlier, card.entry.text))
    return entry_json(card.entry) | {"change": card.change, "why": card.why, "diff": diff}


def _card_lines(card: QueueItem, tr: Translator) -> Iterator[Line]:
    why = show.why_queued(card, tr)
    yield line(*show.named(card.entry, tr), muted(f"  ({why})"), hang=3)
    if card.earlier is not None:
        yield from (line("   ", *row.spans, hang=4) for row in text_diff(card.earlier, card.entry.text))


def run_report(session: Session, arguments: Namespace) -> int:
    workspace, sprint, snapshot = session.workspace, _sprint(session, arguments.since), session.snapshot()
    queue = workspace.queue(snapshot, sprint)
    sprint = sprint or Sprint("", date.min)
    report = summarise(snapshot, sprint, queue)
    rows = list(markdown(report, sprint, workspace.roots.name, workspace.clock().date(), session.tr))
    if session.json:
        output.print_json({name: list(map(entry_json, entries)) for name, entries in report._asdict().items()})
    else:
        output.print_text(*rows)
    return exit_code(snapshot)

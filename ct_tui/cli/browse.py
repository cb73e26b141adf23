"""`list` and `show`."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, REF, Command, argument, flag
from ct_tui.cli.session import Session, exit_code, notices_json, warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Layer
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.present import entries as show
from ct_tui.present.as_json import code_json, entry_json, evidence_json
from ct_tui.present.entries import home_of
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.notices import notice_text
from ct_tui.workspace.known_projects import identity, visit_all


def list_entries(session: Session, arguments: Namespace) -> int:
    """`list`: the entries that pass a filter, in this project or in all."""
    workspace = session.workspace
    tr = session.tr
    typed = " ".join(arguments.filter)
    if workspace.filter_names_a_store(typed) or (arguments.all_projects and not workspace.roots.tower_folders):
        workspace.choose_stores(every_store=True)
    snapshot = session.snapshot()
    found = [(workspace.roots.name, entry) for entry in snapshot.entries]
    notices = list(snapshot.notices)
    if arguments.all_projects:
        elsewhere, unread = _in_other_projects(session, snapshot)
        found += elsewhere
        notices += unread
    query = workspace.query(typed, [entry for _, entry in found])
    found = [(name, entry) for name, entry in found if query.accepts(entry)]
    notices += warn_of_lost_work(session, snapshot)
    if session.json:
        entries = [entry_json(entry, name) for name, entry in found]
        output.print_json({"entries": entries, "notices": notices_json(notices)})
    elif found:
        output.print_lines(_rows(found, arguments.all_projects, tr))
    elif query.text:
        output.warn(tr("list-no-match", query=query.text))
    elif not snapshot.notices:
        output.warn(tr("list-empty", path=session.workspace.roots.learnings))
    return exit_code(snapshot)


def _in_other_projects(session: Session, snapshot: Snapshot) -> tuple[list[tuple[str, Entry]], list[Notice]]:
    """The entries that only other projects have, each with its project's name, and what could not be read."""
    found = []
    notices = []
    seen = set(map(identity, snapshot.entries))
    for other in visit_all(session.workspace):
        if other.snapshot is snapshot:  # this project's notices and entries are listed already
            continue
        notices += session.warn_if_passed_over(other)
        if other.snapshot:
            new = [entry for entry in other.snapshot.entries if identity(entry) not in seen]
            found += [(other.project.name, entry) for entry in new]
            seen.update(map(identity, new))
    return found, notices


def _rows(found: list[tuple[str, Entry]], all_projects: bool, tr: Translator) -> list[Line]:
    """A row for each entry, with a column for its project or its home where that says something."""
    entries = [entry for _, entry in found]
    places = [name if all_projects and entry.layer is Layer.PROJECT else home_of(entry, tr) for name, entry in found]
    if len(set(places)) == 1 and not (all_projects or entries[0].profile.heeds_tiers):
        places = [""] * len(found)
    column = min(max(len(entry.ref) for entry in entries), 14)
    width = max(width_of(place) + 2 if place else 0 for place in places)
    return [_row(entry, pad(place, width), tr, column) for entry, place in zip(entries, places, strict=True)]


def _row(entry: Entry, place: str, tr: Translator, column: int) -> Line:
    if not entry.is_active:
        standing = tr.value(entry.state)
    elif entry.kind in TIERLESS_KINDS:
        standing = tr.value(entry.kind).lower()
    else:
        standing = show.level_name(entry, tr).lower()
    facts = pad(standing, 11) + place
    ref = Span(pad(entry.ref, column) + "  ", "ref")
    return line(f"{show.symbol(entry)} ", ref, muted(facts), show.title(entry, tr), clip=True)


def show_entry(session: Session, arguments: Namespace) -> int:
    from ct_tui.present.card import caption, entry_in_full  # which `list` does without
    from ct_tui.present.facts import Facts

    session.reach(arguments.refs, session.workspace.snapshot())
    snapshot = session.snapshot()
    tr = session.tr
    entry = session.resolve(snapshot, arguments.refs[0])
    analysis = session.workspace.analysis(snapshot)
    evidence = analysis.evidence(entry)
    code = analysis.news.code.evidence(entry)
    similar = analysis.similar(entry)
    notices = analysis.index.notices
    if notices:
        output.warn(*(notice_text(notice, tr) for notice in notices[:10]))
    if session.json:
        output.print_json(
            {
                "entry": entry_json(entry, analysis.roots.name) | {"text": entry.whole.text},
                "evidence": [evidence_json(item, entry, analysis.roots.name) for item in evidence],
                **code_json(code),
                "twins": [twin._asdict() for twin in analysis.twins.of(entry)],
                "similar": [{"ref": other.ref, "score": round(score, 3)} for other, score in similar],
                "notices": notices_json(snapshot.notices + notices),
            }
        )
        return 0
    facts = Facts(
        entry=entry,
        snapshot=snapshot,
        analysis=analysis,
        evidence=[*evidence, *code],
        tr=tr,
        width=output.width(),
        elsewhere=session.elsewhere(entry),
        findings=analysis.open_findings(session.workspace.reviewed_texts()),
    )
    output.print_lines([*entry_in_full(facts), line(muted(caption(entry, tr)))])
    return 0


COMMANDS = {
    "list": Command(
        list_entries, [argument("filter", nargs="*", metavar="FILTER"), flag("--all-projects"), ALL_STORES]
    ),
    "show": Command(show_entry, [REF, ALL_STORES]),
}

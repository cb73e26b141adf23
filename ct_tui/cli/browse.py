"""`list` and `show`."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, REF, Command, argument, flag
from ct_tui.cli.session import Session, exit_code, notices_json, warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Layer
from ct_tui.present import entries as show
from ct_tui.present.as_json import code_json, entry_json, evidence_json
from ct_tui.present.entries import home_of
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.notices import notice_text
from ct_tui.workspace.known_projects import identity, visit_all


def list_entries(session: Session, arguments: Namespace) -> int:
    workspace, tr = session.workspace, session.tr
    query = workspace.query(" ".join(arguments.filter))
    if query.names_a_store or (arguments.all_projects and not workspace.roots.tower_folders):
        workspace.choose_stores(every_store=True)
    snapshot = session.snapshot()
    found, notices = [(workspace.roots.name, entry) for entry in snapshot.entries], list(snapshot.notices)
    seen = set(map(identity, snapshot.entries)) if arguments.all_projects else set()
    for other in visit_all(workspace) if arguments.all_projects else ():
        if other.snapshot is snapshot:  # this project's notices and entries are listed already
            continue
        notices += session.warn_if_passed_over(other)
        new = [entry for entry in (other.snapshot.entries if other.snapshot else ()) if identity(entry) not in seen]
        found += [(other.project.name, entry) for entry in new]
        seen.update(map(identity, new))
    found = [(name, entry) for name, entry in found if query.accepts(entry)]
    notices += warn_of_lost_work(session, snapshot)
    if session.json:
        output.print_json({"entries": [entry_json(e, name) for name, e in found], "notices": notices_json(notices)})
    elif found:
        column = min(max(len(entry.ref) for _, entry in found), 14)
        places = [name if arguments.all_projects and e.layer is Layer.PROJECT else home_of(e, tr) for name, e in found]
        if len(set(places)) == 1 and not (arguments.all_projects or found[0][1].profile.heeds_tiers):
            places = [""] * len(found)
        width = max(width_of(place) + 2 if place else 0 for place in places)
        output.print_lines(_row(e, pad(place, width), tr, column) for (_, e), place in zip(found, places, strict=True))
    elif query.text:
        output.warn(tr("list-no-match", query=query.text))
    elif not snapshot.notices:
        output.warn(tr("list-empty", path=session.workspace.roots.learnings))
    return exit_code(snapshot)


def _row(entry: Entry, place: str, tr: Translator, column: int) -> Line:
    standing = tr.value(entry.kind) if entry.kind in TIERLESS_KINDS else show.level_name(entry, tr)
    facts = pad(standing.lower() if entry.is_active else tr.value(entry.state), 11) + place
    ref = Span(pad(entry.ref, column) + "  ", "ref")
    return line(f"{show.symbol(entry)} ", ref, muted(facts), show.title(entry, tr), clip=True)


def show_entry(session: Session, arguments: Namespace) -> int:
    from ct_tui.present.card import caption, entry_in_full  # which `list` does without
    from ct_tui.present.facts import Facts

    session.reach(arguments.refs, session.workspace.snapshot())
    snapshot, tr = session.snapshot(), session.tr
    entry, analysis = session.resolve(snapshot, arguments.refs[0]), session.workspace.analysis(snapshot)
    evidence, code = analysis.evidence(entry), analysis.news.code.evidence(entry)
    similar, notices = analysis.similar(entry), analysis.index.notices
    if notices:
        output.warn(*(notice_text(notice, tr) for notice in notices[:10]))
    if session.json:
        output.print_json(
            {
                "entry": entry_json(entry, analysis.roots.name) | {"text": entry.text},
                "evidence": [evidence_json(item, entry, analysis.roots.name) for item in evidence],
                **code_json(code),
                "twins": [twin._asdict() for twin in analysis.twins.of(entry)],
                "similar": [{"ref": other.ref, "score": round(score, 3)} for other, score in similar],
                "notices": notices_json(snapshot.notices + notices),
            }
        )
        return 0
    facts = Facts(entry, snapshot, analysis, [*evidence, *code], tr, output.width())
    card = entry_in_full(facts._replace(elsewhere=session.elsewhere(entry)))
    output.print_lines([line(Span(caption(entry, tr), "ref")), *card])
    return 0


COMMANDS = {
    "list": Command(
        list_entries, [argument("filter", nargs="*", metavar="FILTER"), flag("--all-projects"), ALL_STORES]
    ),
    "show": Command(show_entry, [REF, ALL_STORES]),
}

"""`evolve`: what is due, each with its evidence."""

from argparse import Namespace
from collections.abc import Iterator

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, flag, writing
from ct_tui.cli.projects import projects_json
from ct_tui.cli.session import ENGLISH, Session, exit_code
from ct_tui.messages import Translator
from ct_tui.present import analysis as show
from ct_tui.present.entries import named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.project_rows import activity_lines
from ct_tui.workspace.analysis import Analysis


def evolve(session: Session, arguments: Namespace) -> int:
    if arguments.apply:
        from ct_tui.cli.consent import decide
        from ct_tui.workspace import decisions

        return decide(session, arguments, decisions.ApplyEvolve(), consented=True)
    analysis = session.analysis()
    if session.json:
        output.print_json(_evolve_json(analysis))
    else:
        output.print_lines(_proposals(analysis, session.tr))
    return exit_code(analysis.snapshot)


def _evolve_json(analysis: Analysis) -> dict[str, object]:
    proposals = [
        {
            "code": suggestion.code,
            "ref": suggestion.ref,
            "automatic": suggestion.automatic,
            "evidence": list(map(ENGLISH.reason, suggestion.evidence)),
        }
        for suggestion in analysis.suggestions
    ]
    return {
        "proposals": proposals,
        "reminders": [{"code": each.code, "message": ENGLISH.reason(each)} for each in analysis.reminders],
        "uncited": [{"id": order.id, "title": order.metadata.title, "path": order.file} for order in analysis.uncited],
        "calibration": [row._asdict() for row in analysis.calibration],
        **projects_json(analysis, analysis.projects),
    }


def _proposals(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    """What `evolve` prints: the suggestions by kind, each with its evidence, then reminders and overviews."""
    codes = dict.fromkeys(suggestion.code for suggestion in analysis.suggestions)
    for code in codes:
        group = [suggestion for suggestion in analysis.suggestions if suggestion.code == code]
        yield line(strong(f"{tr(f'proposal-{code}')} ({len(group)})"), muted(f"  {tr(f'do-{code}')}"), hang=2)
        for suggestion in group:
            about = named(suggestion.entry, tr) if suggestion.entry else (Span(suggestion.ref, "ref"),)
            yield line("  ", *about, hang=5)
            for reason in suggestion.evidence:
                if reason.code != "is-candidate":
                    yield line(muted(f"     {tr.reason(reason)}"), hang=5)
        yield BLANK
    if not codes:
        yield line(tr("evolve-empty"))
    yield from (line(Span(tr.reason(reminder), "warn"), hang=2) for reminder in analysis.reminders)
    if analysis.witnesses:
        yield BLANK
        yield heading(tr("dormancy"))
        yield from activity_lines(analysis.projects, tr)
    if analysis.uncited:
        yield BLANK
        yield line(tr("uncited-count", n=len(analysis.uncited)))
    if analysis.calibration:
        yield BLANK
        yield from show.calibration(analysis.calibration, tr)


COMMANDS = {"evolve": writing(evolve, flag("--apply"), ALL_STORES)}

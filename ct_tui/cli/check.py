"""`check`: the files' health."""

from argparse import Namespace
from collections.abc import Iterator

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command, flag
from ct_tui.cli.session import ENGLISH, Session, notices_json, warn_of_lost_work
from ct_tui.messages import Translator
from ct_tui.model.errors import Refused
from ct_tui.present import analysis as show
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.workspace.analysis import Analysis, Finding


def check(session: Session, arguments: Namespace) -> int:
    analysis = session.workspace.analysis(session.workspace.with_commits(session.workspace.snapshot()))
    shown = analysis.findings if arguments.all else analysis.open_findings(session.workspace.reviewed_texts())
    warn_of_lost_work(session, analysis.snapshot)
    if session.json:
        findings = [
            {
                "code": finding.code,
                "severity": "error" if finding.is_error else "warning",
                "message": ENGLISH.reason(finding.reason),
                "refs": finding.refs,
                "details": {item.ref: ENGLISH.reason(item.detail) for item in finding.items if item.detail},
                "notices": notices_json(list(finding.notices)),
                "remedy": ENGLISH(f"remedy-{finding.code}"),
            }
            for finding in shown
        ]
        total = sum(cost.tokens for cost in analysis.costs)
        output.print_json({"findings": findings, "tokens": total, "costs": [cost._asdict() for cost in analysis.costs]})
    else:
        output.print_lines(_findings(analysis, shown, session.tr))
    return Refused.exit_code if any(finding.is_error for finding in shown) else 0


def _findings(analysis: Analysis, shown: list[Finding], tr: Translator) -> Iterator[Line]:
    for finding in shown:
        level = Span(tr("error-label"), "bad") if finding.is_error else Span(tr("warning-label"), "warn")
        yield line(level, muted(f" {finding.code}  "), strong(tr.reason(finding.reason)), hang=2)
        if finding.code != "waiting-candidate":  # `evolve` lists those
            yield from show.finding_details(finding, tr)
        yield from (line(muted("  " + tr(f"remedy-{finding.code}")), hang=2), BLANK)
    yield from show.costs(analysis.costs, tr)
    if analysis.archivable_tokens:
        yield line(tr("archive-saves", tokens=f"{analysis.archivable_tokens:,}"))
    yield BLANK
    if sum(each.size for each in shown) < sum(each.size for each in analysis.findings):
        yield line(muted(tr("some-dismissed")))
    yield line(show.summary(shown, tr))


COMMANDS = {"check": Command(check, [flag("--all", "opt-all-findings"), ALL_STORES])}

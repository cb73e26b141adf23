"""`check`: the files' health."""

from argparse import Namespace
from collections.abc import Iterator

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command, argument, flag
from ct_tui.cli.session import ENGLISH, Session, notices_json, warn_of_lost_work
from ct_tui.messages import Translator, catalogue
from ct_tui.model.errors import Refused, UsageError
from ct_tui.present import analysis as show
from ct_tui.present import loading
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.present.notices import notice_text
from ct_tui.present.weight import heaviest_sentence
from ct_tui.workspace.analysis import UNREVIEWED, Analysis, Finding
from ct_tui.workspace.gate import Gate, why_code_is_unchecked


def check(session: Session, arguments: Namespace) -> int:
    """`check`: print the findings, and fail on an error or on a finding that `--fail-on` names."""
    gated = _gated_codes(arguments.fail_on or [])
    is_a_gate = gated or arguments.format or arguments.since is not None
    gate = Gate(session.workspace) if is_a_gate else None
    if gate:
        session = session._replace(workspace=gate.workspace)
    workspace = session.workspace
    analysis = workspace.analysis(workspace.with_commits(workspace.snapshot()))
    shown = analysis.findings if arguments.all else analysis.open_findings(workspace.reviewed_texts())
    sprint = gate.sprint_since(arguments.since) if gate and arguments.since is not None else None
    if gate and UNREVIEWED in gated:
        shown = [*shown, *gate.unreviewed(analysis.snapshot, sprint)]
    elif sprint:
        output.warn(session.tr("since-needs-unreviewed"))
    failing = [finding for finding in shown if finding.is_error or finding.code in gated]
    warn_of_lost_work(session, analysis.snapshot)
    if unchecked := why_code_is_unchecked(workspace, analysis.snapshot):
        output.warn(session.tr("lessons-code-not-checked", cause=unchecked))

    if session.json:
        findings = [_finding_json(finding, finding in failing) for finding in shown]
        total = sum(cost.tokens for cost in analysis.costs)
        output.print_json({"findings": findings, "tokens": total, "costs": [cost._asdict() for cost in analysis.costs]})
    elif arguments.format:
        from ct_tui.present.annotations import annotations

        for finding in shown:
            output.print_text(*annotations(finding, finding in failing, workspace.roots.project, session.tr))
        # GitHub shows only ten annotations of each kind.
        output.print_text(show.summary(shown, failing, session.tr))
    else:
        output.print_lines(_findings(analysis, shown, failing, session.tr))
    return Refused.exit_code if failing else 0


def _finding_json(finding: Finding, fails: bool) -> dict[str, object]:
    return {
        "code": finding.code,
        "severity": "error" if fails else "warning",
        "message": ENGLISH.reason(finding.reason),
        "refs": finding.refs,
        "details": {item.ref: ENGLISH.reason(item.detail) for item in finding.items if item.detail},
        "notices": notices_json(list(finding.notices)),
        "remedy": ENGLISH(f"remedy-{finding.code}"),
    }


def _gated_codes(typed: list[str]) -> list[str]:
    """The codes given to `--fail-on`, once each is known to be a finding's."""
    if not typed:
        return []
    known = [code.removeprefix("remedy-") for code in catalogue() if code.startswith("remedy-")]
    for code in typed:
        if code not in known:
            raise UsageError("unknown-finding", name=code, choices=", ".join(sorted(known)))
    return typed


def _findings(analysis: Analysis, shown: list[Finding], failing: list[Finding], tr: Translator) -> Iterator[Line]:
    """What `check` prints: each finding with its remedy, what the files cost, and a summary."""
    for finding in shown:
        level = Span(tr("error-label"), "bad") if finding in failing else Span(tr("warning-label"), "warn")
        yield line(level, muted(f" {finding.code}  "), strong(tr.reason(finding.reason)), hang=2)
        if finding.code != "waiting-candidate":  # `evolve` lists those
            yield from show.finding_details(finding, tr)
        yield line(muted("  " + tr(f"remedy-{finding.code}")), hang=2)
        yield BLANK
    if totals := [line(loading.total(cost, tr)) for cost in analysis.agent_costs if cost.in_use]:
        yield from totals
        yield BLANK
    yield from show.costs(analysis.costs, tr)
    if analysis.tower_weight:
        yield line(heaviest_sentence(analysis.tower_weight, tr))
    if analysis.archivable_tokens:
        yield line(tr("archive-saves", tokens=f"{analysis.archivable_tokens:,}"))
    yield BLANK
    if sum(each.size for each in shown) < sum(each.size for each in analysis.findings):
        yield line(muted(tr("some-dismissed")))
    yield line(show.summary(shown, failing, tr))


def loads(session: Session, arguments: Namespace) -> int:
    """`loads`: the files that each agent loads, and what they cost."""
    analysis = session.workspace.analysis(session.workspace.snapshot())
    tr = session.tr
    notices = list(analysis.loads.notices)
    if session.json:
        agents = []
        for cost in analysis.agent_costs:
            files = [
                {
                    "path": file.path,
                    "tokens": tokens,
                    "lesson_tokens": lessons,
                    "loaded": file.extent,
                    "why": ENGLISH.reason(file.why) if file.why else None,
                }
                for file, tokens, lessons in cost.files
            ]
            agents.append({"agent": cost.agent, "in_use": cost.in_use, "tokens": cost.tokens, "files": files})
        output.print_json({"agents": agents, "notices": notices_json(notices)})
    else:
        if notices:
            output.warn(*(notice_text(notice, tr) for notice in notices))
        output.print_lines(loading.files_loaded(analysis.agent_costs, tr))
    return 0


_FAIL_ON = argument("--fail-on", metavar="CODE", nargs="+", action="extend")
_SINCE = argument("--since", "opt-gate-since", metavar="REV")
_FORMAT = argument("--format", choices=["github"])
COMMANDS = {
    "check": Command(check, [flag("--all", "opt-all-findings"), _FAIL_ON, _SINCE, _FORMAT, ALL_STORES]),
    "loads": Command(loads),
}

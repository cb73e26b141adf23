"""`match`, `check`, `evolve`, `projects` and `question`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ct_tui.analysis.signs import linked_entries
from ct_tui.cli import output
from ct_tui.cli.decide import carry_out
from ct_tui.cli.records import entry_json
from ct_tui.cli.session import ENGLISH, Session, exit_code, notices_json
from ct_tui.messages import Translator
from ct_tui.model.entry import Kind
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Decision
from ct_tui.present import analysis as show
from ct_tui.present.entries import named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.rules.episodes import is_decided
from ct_tui.store.orders import read_draft
from ct_tui.store.reading import decode
from ct_tui.workspace.analysis import Analysis

_UNCITED_SHOWN = 15


def _analysis(session: Session) -> Analysis:
    return session.workspace.analysis(session.snapshot())


def run_match(session: Session, arguments: Namespace) -> int:
    if arguments.limit < 1:
        raise UsageError("bad-limit")
    if arguments.draft in ([], ["-"]) and (arguments.draft or not sys.stdin.isatty()):
        draft = decode(Path("stdin"), sys.stdin.buffer.read())
    else:
        draft = read_draft(" ".join(arguments.draft), session.workspace.roots)
    if not draft.strip():
        raise UsageError("empty-draft")
    analysis = _analysis(session)
    found = analysis.matcher.match(draft, arguments.limit, arguments.all)
    if session.json:
        matches = [
            entry_json(entry) | {"use": use, "score": score, "terms": terms, "action": entry.value("action")}
            for entry, use, score, terms in found.entries
        ]
        output.print_json({"matches": matches, "estimates": [estimate._asdict() for estimate in found.estimates]})
    else:
        output.print_lines(show.matches(found, session.tr, output.width()))
    return exit_code(analysis.snapshot)


def run_check(session: Session, arguments: Namespace) -> int:
    analysis = session.workspace.analysis(session.workspace.snapshot())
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
            for finding in analysis.findings
        ]
        total = sum(cost.tokens for cost in analysis.costs)
        output.print_json({"findings": findings, "tokens": total, "costs": [cost._asdict() for cost in analysis.costs]})
    else:
        output.print_lines(_findings(analysis, session.tr))
    return Refused.exit_code if any(finding.is_error for finding in analysis.findings) else 0


def _findings(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    for finding in analysis.findings:
        level = Span(tr("error-label"), "bad") if finding.is_error else Span(tr("warning-label"), "warn")
        yield line(level, muted(f" {finding.code}  "), strong(tr.reason(finding.reason)), hang=2)
        yield from show.finding_details(finding, tr)
        yield from (line(muted("  " + tr(f"remedy-{finding.code}")), hang=2), BLANK)
    yield from (*show.costs(analysis.costs, tr), BLANK)
    errors = sum(finding.is_error for finding in analysis.findings)
    summary = tr("check-summary", errors=errors, warnings=len(analysis.findings) - errors)
    yield line(summary if analysis.findings else tr("check-clean"))


def run_evolve(session: Session, arguments: Namespace) -> int:
    if arguments.apply:
        return carry_out(session, arguments, Decision("evolve"))
    analysis = _analysis(session)
    if session.json:
        proposals = [
            {"code": p.code, "ref": p.ref, "automatic": p.automatic, "evidence": list(map(ENGLISH.reason, p.evidence))}
            for p in analysis.proposals
        ]
        output.print_json(
            {
                "proposals": proposals,
                "uncited": [{"id": o.id, "title": o.metadata.title, "path": o.path} for o in analysis.uncited],
                "calibration": [row._asdict() for row in analysis.calibration],
                **_projects_json(analysis),
            }
        )
    else:
        output.print_lines(_proposals(analysis, session.tr))
    return exit_code(analysis.snapshot)


def _proposals(analysis: Analysis, tr: Translator) -> Iterator[Line]:
    for proposal in analysis.proposals:
        about = named(proposal.entry, tr) if proposal.entry else (Span(proposal.ref, "ref"),)
        automatic = muted(f" ({tr('automatic')})" * proposal.automatic)
        yield line(strong(tr(f"proposal-{proposal.code}")), automatic, "  ", *about, hang=4)
        yield from (line(muted(f"    {tr.reason(reason)}"), hang=4) for reason in proposal.evidence)
    if any(proposal.automatic for proposal in analysis.proposals):
        yield line(tr("evolve-hint"))
    elif not analysis.proposals:
        yield line(tr("evolve-empty"))
    if analysis.witnesses:
        yield from (BLANK, heading(tr("dormancy")), *show.projects(analysis.projects, tr))
    if analysis.uncited:
        yield from (BLANK, *show.uncited(analysis.uncited, tr, _UNCITED_SHOWN))
    if analysis.calibration:
        yield from (BLANK, *show.calibration(analysis.calibration, tr))


def _projects_json(analysis: Analysis) -> dict[str, object]:
    projects = [
        {
            "name": project.name,
            "path": project.folder,
            "last_active": project.active,
            "reachable": not project.problem,
            "problem": project.problem and ENGLISH.reason(project.problem),
            "recent": project in (analysis.recent_projects or []),
        }
        for project in analysis.projects
    ]
    return {"projects": projects, "dormancy": "known" if analysis.recent_projects else "unknown"}


def run_projects(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", path]:
            return carry_out(session, arguments, Decision("register", text=path))
        case []:
            analysis = _analysis(session)
            if session.json:
                output.print_json(_projects_json(analysis))
            else:
                output.print_lines(show.projects(analysis.projects, session.tr))
            return 0
    raise UsageError("usage", detail=because("usage-words", expected="add PATH"), command="ct-tui projects")


def run_question(session: Session, arguments: Namespace) -> int:
    snapshot = session.workspace.snapshot()
    match arguments.words:
        case ["add", *text] if text:
            links = tuple(session.resolve(snapshot, ref) for ref in arguments.link or ())
            return carry_out(session, arguments, Decision("ask", links, " ".join(text), arguments.assumption))
        case ["decide", ref, *text] if text:
            return carry_out(session, arguments, Decision("decide", (session.resolve(snapshot, ref),), " ".join(text)))
        case []:
            return _questions(session)
    expected = because("usage-words", expected="add TEXT | decide REF TEXT")
    raise UsageError("usage", detail=expected, command="ct-tui question")


def _questions(session: Session) -> int:
    analysis, tr = _analysis(session), session.tr
    questions = [entry for entry in analysis.snapshot.entries if entry.kind is Kind.QUESTION]
    if session.json:
        records = [
            entry_json(question)
            | {
                "status": "decided" if is_decided(question) else "open",
                "assumption": question.value("assumption") or None,
                "decision": question.value("decision") or None,
                "links": [entry.ref for entry in linked_entries(question, analysis.snapshot)],
            }
            for question in questions
        ]
        signs = [{"code": s.code, "refs": s.refs, "message": ENGLISH.reason(s.worded("sign"))} for s in analysis.signs]
        output.print_json({"questions": records, "signs": signs})
        return 0
    lines = [] if questions else [line(tr("questions-empty"))]
    for question in questions:
        status = tr("question-decided" if is_decided(question) else "question-open")
        lines.append(line(*named(question, tr), muted(f"  ({status})"), hang=3))
        fields = (field for field in question.fields if field.meaning in ("assumption", "source", "decision"))
        lines += [line(Span(f"   {field.label}  ", "label"), field.value, hang=5) for field in fields]
    if analysis.signs:
        lines += [BLANK, heading(tr("signs-heading"))]
    output.print_lines(lines + [line(tr.reason(sign.worded("sign")), hang=2) for sign in analysis.signs])
    return 0

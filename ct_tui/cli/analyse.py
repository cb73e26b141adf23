"""`match`, `check`, `evolve`, `projects` and `question`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ct_tui.analysis.signs import linked_entries
from ct_tui.changes import Decision
from ct_tui.cli import output
from ct_tui.cli.decide import carry_out
from ct_tui.cli.records import entry_json
from ct_tui.cli.session import ENGLISH, Session, exit_code, notices_json
from ct_tui.errors import Refused, UsageError, because
from ct_tui.messages import Words
from ct_tui.model import Kind
from ct_tui.present import analysis as show
from ct_tui.present.entries import named
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.rules.episodes import is_decided
from ct_tui.store.orders import read_draft
from ct_tui.store.reading import decode
from ct_tui.workspace.insight import Insight

_UNCITED_SHOWN = 15


def _insight(session: Session) -> Insight:
    return session.workspace.insight(session.snapshot())


def run_match(session: Session, arguments: Namespace) -> int:
    if arguments.limit < 1:
        raise UsageError("bad-limit")
    if arguments.draft in ([], ["-"]) and (arguments.draft or not sys.stdin.isatty()):
        draft = decode(Path("stdin"), sys.stdin.buffer.read())
    else:
        draft = read_draft(" ".join(arguments.draft), session.workspace.roots.folder)
    if not draft.strip():
        raise UsageError("empty-draft")
    insight = _insight(session)
    found = insight.matcher.match(draft, arguments.limit, arguments.all)
    if session.json:
        matches = [
            entry_json(entry) | {"use": use, "score": score, "terms": terms, "action": entry.value("action")}
            for entry, use, score, terms in found.entries
        ]
        output.print_json({"matches": matches, "estimates": [estimate._asdict() for estimate in found.estimates]})
    else:
        output.print_lines(show.matches(found, session.words, output.width()))
    return exit_code(insight.snapshot)


def run_check(session: Session, arguments: Namespace) -> int:
    insight = session.workspace.insight(session.workspace.snapshot())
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
            for finding in insight.findings
        ]
        total = sum(cost.tokens for cost in insight.costs)
        output.print_json({"findings": findings, "tokens": total, "costs": [cost._asdict() for cost in insight.costs]})
    else:
        output.print_lines(_findings(insight, session.words))
    return Refused.exit_code if any(finding.is_error for finding in insight.findings) else 0


def _findings(insight: Insight, words: Words) -> Iterator[Line]:
    for finding in insight.findings:
        level = Span(words("error-label"), "bad") if finding.is_error else Span(words("warning-label"), "warn")
        yield line(level, muted(f" {finding.code}  "), strong(words.reason(finding.reason)), hang=2)
        yield from show.finding_details(finding, words)
        yield from (line(muted("  " + words(f"remedy-{finding.code}")), hang=2), BLANK)
    yield from (*show.costs(insight.costs, words), BLANK)
    errors = sum(finding.is_error for finding in insight.findings)
    summary = words("check-summary", errors=errors, warnings=len(insight.findings) - errors)
    yield line(summary if insight.findings else words("check-clean"))


def run_evolve(session: Session, arguments: Namespace) -> int:
    if arguments.apply:
        return carry_out(session, arguments, Decision("evolve"))
    insight = _insight(session)
    if session.json:
        proposals = [
            {"code": p.code, "ref": p.ref, "automatic": p.automatic, "evidence": list(map(ENGLISH.reason, p.evidence))}
            for p in insight.proposals
        ]
        output.print_json(
            {
                "proposals": proposals,
                "uncited": [{"id": o.id, "title": o.metadata.title, "path": o.path} for o in insight.uncited],
                "calibration": [row._asdict() for row in insight.calibration],
                **_projects_json(insight),
            }
        )
    else:
        output.print_lines(_proposals(insight, session.words))
    return exit_code(insight.snapshot)


def _proposals(insight: Insight, words: Words) -> Iterator[Line]:
    for proposal in insight.proposals:
        about = named(proposal.entry, words) if proposal.entry else (Span(proposal.ref, "ref"),)
        automatic = muted(f" ({words('automatic')})" * proposal.automatic)
        yield line(strong(words(f"proposal-{proposal.code}")), automatic, "  ", *about, hang=4)
        yield from (line(muted(f"    {words.reason(reason)}"), hang=4) for reason in proposal.evidence)
    if any(proposal.automatic for proposal in insight.proposals):
        yield line(words("evolve-hint"))
    elif not insight.proposals:
        yield line(words("evolve-empty"))
    if insight.witnesses:
        yield from (BLANK, heading(words("dormancy")), *show.projects(insight.projects, words))
    if insight.uncited:
        yield from (BLANK, *show.uncited(insight.uncited, words, _UNCITED_SHOWN))
    if insight.calibration:
        yield from (BLANK, *show.calibration(insight.calibration, words))


def _projects_json(insight: Insight) -> dict[str, object]:
    projects = [
        {
            "name": project.name,
            "path": project.folder,
            "last_active": project.active,
            "reachable": not project.problem,
            "problem": project.problem and ENGLISH.reason(project.problem),
            "recent": project in (insight.recent_projects or []),
        }
        for project in insight.projects
    ]
    return {"projects": projects, "dormancy": "known" if insight.recent_projects else "unknown"}


def run_projects(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", path]:
            return carry_out(session, arguments, Decision("register", text=path))
        case []:
            insight = _insight(session)
            if session.json:
                output.print_json(_projects_json(insight))
            else:
                output.print_lines(show.projects(insight.projects, session.words))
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
    insight, words = _insight(session), session.words
    questions = [entry for entry in insight.snapshot.entries if entry.kind is Kind.QUESTION]
    if session.json:
        records = [
            entry_json(question)
            | {
                "status": "decided" if is_decided(question) else "open",
                "assumption": question.value("assumption") or None,
                "decision": question.value("decision") or None,
                "links": [entry.ref for entry in linked_entries(question, insight.snapshot)],
            }
            for question in questions
        ]
        signs = [{"code": s.code, "refs": s.refs, "message": ENGLISH.reason(s.worded("sign"))} for s in insight.signs]
        output.print_json({"questions": records, "signs": signs})
        return 0
    lines = [] if questions else [line(words("questions-empty"))]
    for question in questions:
        status = words("question-decided" if is_decided(question) else "question-open")
        lines.append(line(*named(question, words), muted(f"  ({status})"), hang=3))
        fields = (field for field in question.fields if field.meaning in ("assumption", "source", "decision"))
        lines += [line(Span(f"   {field.label}  ", "label"), field.value, hang=5) for field in fields]
    if insight.signs:
        lines += [BLANK, heading(words("signs-heading"))]
    output.print_lines(lines + [line(words.reason(sign.worded("sign")), hang=2) for sign in insight.signs])
    return 0

"""The commands that make a decision."""

from argparse import Namespace
from collections.abc import Callable

from ct_tui.actions.cards import BACKTEST_FIGURES, TRIAL_FIGURES
from ct_tui.cli import output
from ct_tui.cli.records import entry_json
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.model.entry import Entry, Layer, Zone
from ct_tui.model.errors import Refused, UsageError
from ct_tui.model.plans import QUESTIONS, Decision, Draft, Result
from ct_tui.present.diffs import patch, patch_lines

Runner = Callable[[Session, Namespace], int]


def _entries(session: Session, *refs: str) -> tuple[Entry, ...]:
    snapshot = session.workspace.snapshot()
    return tuple(session.resolve(snapshot, ref) for ref in refs)


def _plain(verb: str) -> Runner:
    def run(session: Session, arguments: Namespace) -> int:
        decision = Decision(verb, _entries(session, *arguments.refs), text=getattr(arguments, "reason", ""))
        return carry_out(session, arguments, decision)

    return run


def _run_of(verb: str, names: tuple[str, ...]) -> Runner:
    def run(session: Session, arguments: Namespace) -> int:
        figures = {name: getattr(arguments, name) for name in names}
        decision = Decision(verb, _entries(session, *arguments.refs), orders=tuple(arguments.order), figures=figures)
        return carry_out(session, arguments, decision)

    return run


run_confirm, run_reject, run_sleep, run_restore, run_skip, run_reapply = map(
    _plain, ("confirm", "reject", "sleep", "restore", "skip", "reapply")
)
run_backtest, run_trial = _run_of("backtest", BACKTEST_FIGURES), _run_of("trial", TRIAL_FIGURES)


def run_verify(session: Session, arguments: Namespace) -> int:
    orders, projects = tuple(arguments.order or ()), tuple(arguments.in_project or ())
    decision = Decision("verify", _entries(session, *arguments.refs), orders=orders, projects=projects)
    return carry_out(session, arguments, decision)


def run_merge(session: Session, arguments: Namespace) -> int:
    entry, into = _entries(session, *arguments.refs, arguments.into)
    return carry_out(session, arguments, Decision("merge", (entry,), into=into))


def _draft(arguments: Namespace, failed: list[str] | None = None) -> Draft:
    unanswered = tuple(failed or (() if arguments.checked else QUESTIONS))
    return Draft(
        arguments.trigger, arguments.pattern, arguments.action, arguments.example, unanswered, Zone(arguments.zone)
    )


def run_distill(session: Session, arguments: Namespace) -> int:
    entries, draft = _entries(session, *arguments.refs), _draft(arguments, arguments.failed)
    decision = Decision("distill", entries, text=arguments.name, draft=draft, insist=bool(arguments.failed))
    return carry_out(session, arguments, decision)


def run_observe(session: Session, arguments: Namespace) -> int:
    orders, draft = tuple(arguments.order), _draft(arguments)
    decision = Decision("observe", (), arguments.text, arguments.correction, orders, draft=draft, insist=arguments.yes)
    try:
        return carry_out(session, arguments, decision)
    except Refused as error:
        known = error.reason.values
        if error.reason.code != "resembles" or not _may_ask(session, arguments):
            raise
        if not output.agrees(session.tr("prompt-verify", **known)):
            raise
        return carry_out(session, arguments, Decision("verify", _entries(session, known["ref"]), orders=orders))


def run_promote(session: Session, arguments: Namespace) -> int:
    if arguments.override is not None and not arguments.override.strip():
        raise UsageError("empty-reason")
    decision = Decision(
        "promote",
        _entries(session, *arguments.refs),
        text=arguments.name,
        detail=arguments.override or "",
        into=_entries(session, arguments.into)[0] if arguments.into else None,
        target=arguments.to,
        layer=Layer(arguments.layer),
        prefix=arguments.prefix,
    )
    try:
        similar = session.workspace.preview(decision).plan.similar
    except Refused as error:
        if error.reason.code != "needs-prefix" or not _may_ask(session, arguments):
            raise
        decision, similar = decision._replace(prefix=output.ask(session.tr("prompt-prefix"))), None
    if similar:
        output.warn(session.tr("similar-global", ref=similar.ref, title=similar.title))
        if _may_ask(session, arguments) and output.agrees(session.tr("prompt-join", ref=similar.ref)):
            decision = decision._replace(into=similar)
    return carry_out(session, arguments, decision)


def _may_ask(session: Session, arguments: Namespace) -> bool:
    return output.can_ask() and not (session.json or arguments.yes or arguments.dry_run)


def carry_out(session: Session, arguments: Namespace, decision: Decision) -> int:
    workspace, tr = session.workspace, session.tr
    if workspace.was_interrupted():
        output.warn(tr("was-interrupted"))
    if arguments.dry_run:
        return announce(session, workspace.preview(decision), dry_run=True)
    if decision.verb in ("promote", "register") and not arguments.yes:
        preview = workspace.preview(decision)
        if preview.plan.needs_consent and not _consents(session, arguments, preview):
            if not preview.plan.creates_global or decision.target != "global":
                raise Refused("declined")
            decision = Decision("nominate", decision.entries)
    return announce(session, workspace.apply(decision))


def _consents(session: Session, arguments: Namespace, preview: Result) -> bool:
    if not session.json:
        output.print_lines(patch_lines(preview.files, session.tr))
    if not _may_ask(session, arguments):
        raise Refused("needs-yes")
    output.print_text(*map(session.tr.reason, preview.plan.outcomes))
    return output.agrees(session.tr("prompt-write"))


def announce(session: Session, result: Result, dry_run: bool = False) -> int:
    plan, tr = result.plan, session.tr
    if session.json:
        written = {edit.after for edit in plan.edits if not dry_run}
        entries = [entry for entry in session.workspace.snapshot().entries if entry.text in written]
        output.print_json(
            {
                "dry_run": dry_run,
                "operation": result.operation,
                "outcomes": [{"code": each.code, "message": ENGLISH.reason(each)} for each in plan.outcomes],
                "entries": list(map(entry_json, entries)),
                "similar": plan.similar and plan.similar.ref,
                "files": [file.path for file in result.files],
                "diff": "\n".join(patch(result.files, ENGLISH)),
            }
        )
    elif dry_run:
        output.print_lines(patch_lines(result.files, tr))
        output.warn(tr("dry-run"), *(f"  {tr.reason(outcome)}" for outcome in plan.outcomes))
    else:
        output.print_text(*map(tr.reason, plan.outcomes))
    return 0

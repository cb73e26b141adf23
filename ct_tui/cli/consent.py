"""Take a request through the core's inquiries and consent, as far as a command line can, and say what came of it."""

from argparse import Namespace
from collections.abc import Sequence
from unicodedata import normalize

from ct_tui.cli import output
from ct_tui.cli.session import ENGLISH, Session, notices_json, warn_of_losses
from ct_tui.desktop.editor import edited_copy
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, Refused
from ct_tui.model.plans import Inquiry, Option, Plan, Proposal, Request, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.as_json import entry_json
from ct_tui.present.asking import change_lines
from ct_tui.present.diffs import patch, patch_lines
from ct_tui.present.writes import is_caution, outcome_lines

_CONFLICT_LEFT = "conflict-left"


def decide(session: Session, arguments: Namespace, request: Request, consented: bool = False) -> int:
    """Carry out a request, asking whatever it takes. `consented` is for a command that is itself the person's yes."""
    workspace = session.workspace
    if workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    if (arguments.yes or consented) and not arguments.dry_run:
        return announce(session, workspace.commit_unseen(request))
    may_ask = output.can_ask() and not (session.json or arguments.yes or arguments.dry_run)
    while True:
        proposal = workspace.propose(request)
        if isinstance(proposal, Inquiry):
            request = _answer(session, proposal, may_ask)
        elif arguments.dry_run:
            return announce(session, workspace.preview(proposal), dry_run=True)
        elif not proposal.needs_consent:
            return announce(session, workspace.commit(proposal))
        else:
            request = _consent(session, proposal, may_ask)
            if request is proposal.request:
                return announce(session, workspace.commit(proposal, approved=True))


def _answer(session: Session, inquiry: Inquiry, may_ask: bool) -> Request:
    """The request that the person's answer to an inquiry leads to."""
    if not may_ask:
        raise Refused(inquiry.reason.code, **inquiry.reason.values)
    if inquiry.shows_change:
        output.print_lines(change_lines(inquiry, session.tr, output.width()))
    output.print_text(session.tr.reason(inquiry.reason))
    if len(inquiry.options) == 1 and inquiry.options[0].from_text:
        request = _filled(session, inquiry.options[0])
    else:
        typed = _offer(session, inquiry.options, "prompt-choose")
        request = _chosen(session, inquiry.options, typed)
    if request is None:
        raise Refused("declined")
    return request


def _consent(session: Session, proposal: Proposal, may_ask: bool) -> Request:
    """The proposal's own request for a yes, or the one that the person wants instead."""
    plan = proposal.plan
    preview = session.workspace.preview(proposal)  # what a yes would not get past is refused first
    if not session.json:
        output.print_lines(patch_lines(preview.files, session.tr))
    if not may_ask:
        _mention_options(session, proposal.plan)
        warnings = list(filter(is_caution, plan.outcomes))
        if warnings and not session.json:
            output.warn(*map(session.tr.reason, warnings))
        raise Refused("needs-yes")
    output.print_text(session.tr("prompt-would"), *(f"  {session.tr.reason(each)}" for each in plan.outcomes))
    typed = _offer(session, plan.options, "prompt-write-or" if plan.options else "prompt-write")
    if output.is_yes(typed):
        return proposal.request
    if request := _chosen(session, plan.options, typed):
        return request
    if plan.if_declined and plan.if_declined.request:
        return plan.if_declined.request
    raise Refused("declined")


def _offer(session: Session, options: Sequence[Option], prompt: str) -> str:
    for number, option in enumerate(options, 1):
        note = f" — {session.tr.reason(option.note)}" if option.note else ""
        output.print_text(f"  {number}  {session.tr.reason(option.label)}{note}")
    return output.ask(session.tr(prompt))


def _chosen(session: Session, options: Sequence[Option], typed: str) -> Request | None:
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    option = numbered.get(normalize("NFKC", typed))
    return _filled(session, option) if option else None


def _filled(session: Session, option: Option) -> Request | None:
    if option.from_text is None:
        return option.request
    if option.is_multiline:
        typed = edited_copy(option.initial)
    else:
        typed = output.ask(session.tr("prompt-text", label=session.tr.reason(option.label)))
    return option.from_text(typed) if typed.strip() else None


def _mention_options(session: Session, plan: Plan) -> None:
    """Warn with the notes on a plan's options. Where nobody is asked, they are all that tells of those options."""
    if notes := [session.tr.reason(option.note) for option in plan.options if option.note]:
        output.warn(*notes)


def announce(session: Session, result: Result, dry_run: bool = False) -> int:
    """Print what a write did, or in a dry run what it would do."""
    plan = result.plan
    tr = session.tr
    _mention_options(session, plan)
    snapshot = session.workspace.snapshot()
    losses = warn_of_losses(session, snapshot)
    if session.json:
        entries = [] if dry_run else _entries_changed(plan, snapshot)
        output.print_json(
            {
                "dry_run": dry_run,
                "operation": result.operation,
                "outcomes": [_outcome_json(each) for each in plan.outcomes],
                "entries": [entry_json(entry, session.workspace.roots.name) for entry in entries],
                "similar": plan.similar.ref if plan.similar else None,
                "files": [file.path for file in result.files],
                "diff": "\n".join(patch(result.files, ENGLISH)),
                "notices": notices_json(losses),
            }
        )
    elif dry_run:
        output.print_lines(patch_lines(result.files, tr))
        output.warn(tr("dry-run"), *(f"  {tr.reason(outcome)}" for outcome in plan.outcomes))
    else:
        output.print_text(*outcome_lines(plan.outcomes, snapshot.by_ref, tr))
    is_unfinished = any(outcome.code == _CONFLICT_LEFT for outcome in plan.outcomes)
    return Refused.exit_code if is_unfinished else 0


def _outcome_json(outcome: Reason) -> dict[str, object]:
    said: dict[str, object] = {"code": outcome.code, "message": ENGLISH.reason(outcome)}
    if outcome.code == _CONFLICT_LEFT:
        said |= {"path": outcome.values["path"], "line": outcome.values["line"]}
    return said


def _entries_changed(plan: Plan, snapshot: Snapshot) -> list[Entry]:
    """The entries that a plan wrote, and those whose verdict it kept in a record."""
    written = {edit.after for edit in plan.edits}
    decided = set(plan.refs) if plan.edits else set()
    return [
        entry
        for entry in snapshot.entries
        if entry.text in written or (entry.ref in decided and entry.profile.keeps_records)
    ]

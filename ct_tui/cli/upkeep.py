"""The commands that set a project up and keep it tidy."""

from argparse import Namespace
from pathlib import Path

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, ANY_REFS, REF, REFS, argument, flag, writing
from ct_tui.cli.consent import decide
from ct_tui.cli.session import Session
from ct_tui.model.errors import UsageError
from ct_tui.workspace import decisions
from ct_tui.workspace.analysis import STORE_CODES
from ct_tui.workspace.opening import open_or_new


def init(session: Session, arguments: Namespace) -> int:
    # A script that runs `init --rules` again is told of newer lines, and is not refused for want of a yes.
    may_update = arguments.yes or arguments.dry_run or (output.can_ask() and not session.json)
    request = decisions.Init(
        rules=arguments.rules, prefers_chinese=session.tr.is_chinese, asked_in=Path.cwd(), update_calls=may_update
    )
    return decide(session, arguments, request)


def renumber(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Renumber(*session.entries(*arguments.refs)))


def archive(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Archive(session.entries(*arguments.refs)))


def shorten(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Shorten(session.entries(*arguments.refs), arguments.text))


def reindex(session: Session, arguments: Namespace) -> int:
    session.workspace.choose_stores(every_store=True)
    return decide(session, arguments, decisions.Reindex())


def resolve(session: Session, arguments: Namespace) -> int:
    session.workspace.choose_stores(every_store=True)
    return decide(session, arguments, decisions.Resolve())


def dismiss(session: Session, arguments: Namespace) -> int:
    """`dismiss`: accept a loss, or hide the findings of one code, for all their entries or the named ones."""
    if arguments.code in decisions.LOSS_CODES:
        return decide(session, arguments, decisions.AcceptLoss(arguments.code, tuple(arguments.refs)))
    if arguments.refs or arguments.code in STORE_CODES:
        session.workspace.choose_stores(every_store=True)
    findings = tuple(finding for finding in session.analysis().findings if finding.code == arguments.code)
    known: dict[str, str] = {}
    for finding in findings:
        known |= {ref.casefold(): ref for ref in finding.refs}
    if unknown := [ref for ref in arguments.refs if ref.casefold() not in known]:
        raise UsageError("not-in-finding", refs=unknown, code=arguments.code)
    refs = tuple(known[ref.casefold()] for ref in arguments.refs)
    return decide(session, arguments, decisions.Dismiss(findings, refs))


COMMANDS = {
    "renumber": writing(renumber, REF),
    "archive": writing(archive, ANY_REFS),
    "shorten": writing(shorten, REFS, argument("--text", "opt-wording", metavar="TEXT")),
    "dismiss": writing(dismiss, argument("code", metavar="CODE"), ANY_REFS, ALL_STORES),
    "reindex": writing(reindex),
    "resolve": writing(resolve),
    "init": writing(init, flag("--rules"))._replace(opens=open_or_new),
}

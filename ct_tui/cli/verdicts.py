"""The commands that weigh or retire an entry."""

from argparse import Namespace

from ct_tui.cli.command import ANY_REFS, REF, REFS, argument, flag, text, writing
from ct_tui.cli.consent import decide
from ct_tui.cli.session import Session
from ct_tui.model.errors import UsageError
from ct_tui.model.plans import Effect
from ct_tui.workspace import decisions


def confirm(session: Session, arguments: Namespace) -> int:
    # Naming one entry on a command line is the deliberate approval that ⭐ takes.
    entries = session.entries(*arguments.refs)
    request = decisions.Confirm(entries, rule_approved=True, wording=arguments.text, keeps_wording=True)
    return decide(session, arguments, request)


def verify(session: Session, arguments: Namespace) -> int:
    """`verify`: tick each named order, in each named project, with what came of the lesson there."""
    (entry,) = session.entries(*arguments.refs)
    effect = Effect(arguments.outcome) if arguments.outcome else None
    if not all(name.strip() for name in arguments.in_project or ()):
        raise UsageError("empty-project")
    ticks = []
    if arguments.order or arguments.in_project:
        for project in arguments.in_project or [""]:
            ticks += [decisions.Tick(order, effect, project) for order in arguments.order or [""]]
    return decide(session, arguments, decisions.Verify(entry, tuple(ticks)))


def skip(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Skip(session.entries(*arguments.refs)))


def reject(session: Session, arguments: Namespace) -> int:
    entries = session.entries(*arguments.refs)
    return decide(session, arguments, decisions.Reject(entries, arguments.reason, arguments.with_copies))


def sleep(session: Session, arguments: Namespace) -> int:
    entries = session.entries(*arguments.refs)
    return decide(session, arguments, decisions.Sleep(entries, arguments.reason, arguments.with_copies))


def withdraw(session: Session, arguments: Namespace) -> int:
    entries = session.entries(*arguments.refs)
    return decide(session, arguments, decisions.Withdraw(entries, arguments.reason, arguments.with_copies))


def supersede(session: Session, arguments: Namespace) -> int:
    entry, by = session.entries(*arguments.refs, arguments.by)
    return decide(session, arguments, decisions.Supersede(entry, by, arguments.with_copies))


def restore(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Restore(session.entries(*arguments.refs)))


def merge(session: Session, arguments: Namespace) -> int:
    *entries, into = session.entries(*arguments.refs, arguments.into)
    request = decisions.Merge(tuple(entries), into, may_take_away=arguments.yes, wording=arguments.text)
    return decide(session, arguments, request)


def distinct(session: Session, arguments: Namespace) -> int:
    if len(arguments.refs) < 2:
        raise UsageError("two-or-more")
    return decide(session, arguments, decisions.Distinct(session.entries(*arguments.refs)))


def reapply(session: Session, arguments: Namespace) -> int:
    if not arguments.refs:
        session.workspace.choose_stores(every_store=True)
    return decide(session, arguments, decisions.Reapply(session.entries(*arguments.refs)))


_REASON = text("--reason")
_WITH_COPIES = flag("--with-copies")
_WORDING = argument("--text", "opt-wording", metavar="TEXT")
COMMANDS = {
    "confirm": writing(confirm, REFS, _WORDING),
    "verify": writing(
        verify,
        REF,
        argument("--order", metavar="ID", action="append"),
        argument("--as", dest="outcome", choices=[outcome.value for outcome in Effect]),
        argument("--in-project", metavar="NAME", action="append"),
    ),
    "skip": writing(skip, REFS),
    "reject": writing(reject, REFS, _REASON, _WITH_COPIES),
    "sleep": writing(sleep, REFS, _REASON, _WITH_COPIES),
    "withdraw": writing(withdraw, REFS, _REASON, _WITH_COPIES),
    "supersede": writing(supersede, REF, argument("--by", metavar="REF", required=True), _WITH_COPIES),
    "restore": writing(restore, REFS),
    "merge": writing(merge, REFS, argument("--into", metavar="REF", required=True), _WORDING),
    "distinct": writing(distinct, REFS),
    "reapply": writing(reapply, ANY_REFS),
}

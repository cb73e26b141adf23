"""`promote`, and the runs that a workflow card is promoted by."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ORDER, REF, REFS, Argument, argument, text, writing
from ct_tui.cli.consent import decide
from ct_tui.cli.session import Session
from ct_tui.model.entry import Kind, Layer
from ct_tui.model.errors import Refused, UsageError
from ct_tui.model.plans import Request, Target
from ct_tui.workspace import decisions


def promote(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, _promotion(session, arguments))


def _promotion(session: Session, arguments: Namespace) -> Request:
    """The request that `promote`'s options ask for. Options that do not go together are refused."""
    entries = session.entries(*arguments.refs)
    layer = Layer(arguments.layer)
    if arguments.override is not None and not arguments.override.strip():
        raise UsageError("empty-reason")
    if arguments.file is not None and (arguments.to != Target.AGENTS or layer is Layer.GLOBAL):
        raise UsageError("file-for-agents")
    target = _target_asked_for(arguments) or decisions.target_of(entries)
    if arguments.override and target is not Target.PLAYBOOK:
        raise Refused("override-playbook-only")
    if arguments.into and target is not Target.GLOBAL:
        output.warn(session.tr("into-ignored"))
    if layer is Layer.GLOBAL and target in (Target.RULES, Target.SKILL):
        raise UsageError("layer-for-sheets")
    if arguments.text is not None and target not in (Target.AGENTS, Target.CLAUDE):
        raise UsageError("text-for-publishing")
    match target:
        case Target.AGENTS | Target.CLAUDE:
            return decisions.Publish(entries, target, layer, text=arguments.text, file=arguments.file)
        case Target.PLAYBOOK:
            return decisions.MakePlaybook(
                entries, name=arguments.name, layer=layer, prefix=arguments.prefix, override=arguments.override
            )
        case Target.SKILL:
            return decisions.WriteBrief(entries, arguments.name)
        case Target.GLOBAL if [entry.kind for entry in entries] == [Kind.PLAYBOOK]:
            return decisions.SharePlaybook(entries[0])
        case Target.GLOBAL:
            into = session.entries(arguments.into)[0] if arguments.into else None
            return decisions.CopyToGlobal(entries, into)
        case Target.WORKFLOW if all(entry.kind is Kind.WORKFLOW for entry in entries):
            return decisions.RaiseCard(entries, rule_approved=True)
        case Target.WORKFLOW:
            return decisions.MakeCard(entries, name=arguments.name, layer=layer, is_tool=arguments.purpose == "tool")
    return decisions.Promote(entries, target, rule_approved=True)


def _target_asked_for(arguments: Namespace) -> Target | None:
    """The target that `--to` names, or that `--into` or `--override` implies."""
    if arguments.to:
        return Target(arguments.to)
    if arguments.into:
        return Target.GLOBAL
    if arguments.override:
        return Target.PLAYBOOK
    return None


def keep(session: Session, arguments: Namespace) -> int:
    return decide(session, arguments, decisions.Keep(session.entries(*arguments.refs)))


def share(session: Session, arguments: Namespace) -> int:
    """`share`: put a lesson that other projects learned too into the global layer, or into every project's rules."""
    (entry,) = session.entries(*arguments.refs)
    suggested = next((each for each in session.analysis().shares if each.ours.ref == entry.ref), None)
    is_for_a_file = arguments.to or arguments.text is not None
    if suggested and not is_for_a_file:
        return decide(session, arguments, decisions.Share(entry, suggested.project, suggested.theirs))
    elsewhere = session.elsewhere(entry)
    # CT's global layer is the way to share its own lessons, and has nothing more to take from these.
    is_towers = entry.profile.heeds_tiers and all(each.lesson.profile.heeds_tiers for each in elsewhere)
    if not elsewhere or (is_towers and entry.global_id and not is_for_a_file):
        raise Refused("nothing-to-share", ref=entry.ref)
    target = Target(arguments.to or "claude")
    request = decisions.PublishForAll(entry, to=target, elsewhere=tuple(elsewhere), text=arguments.text)
    return decide(session, arguments, request)


def backtest(session: Session, arguments: Namespace) -> int:
    (card,) = session.entries(*arguments.refs)
    figures = [getattr(arguments, name) for name in decisions.BACKTEST_FIGURES]
    return decide(session, arguments, decisions.Backtest(card, _first_order(session, arguments), *figures))


def trial(session: Session, arguments: Namespace) -> int:
    (card,) = session.entries(*arguments.refs)
    figures = [getattr(arguments, name) for name in decisions.TRIAL_FIGURES]
    return decide(session, arguments, decisions.Trial(card, _first_order(session, arguments), *figures))


def _first_order(session: Session, arguments: Namespace) -> str:
    if len(arguments.order) > 1:
        output.warn(session.tr("orders-ignored", order=arguments.order[0]))
    return str(arguments.order[0])


def _figures(names: tuple[str, ...]) -> list[Argument]:
    return [argument(f"--{name}", f"figure-{name}", type=int, required=True, metavar="N") for name in names]


_TEXT = argument("--text", "opt-rule-text", metavar="TEXT")

COMMANDS = {
    "promote": writing(
        promote,
        REFS,
        argument("--to", choices=("playbook", "skill", "global", "rules", "workflow", "agents", "claude")),
        argument("--layer", choices=("project", "global"), default="project"),
        _TEXT,
        argument("--file", metavar="PATH"),
        text("--name"),
        argument("--prefix", metavar="ABC", default=""),
        argument("--override", metavar="REASON"),
        argument("--into", metavar="REF"),
        argument("--purpose", choices=("dispatch", "tool"), default="dispatch"),
    ),
    "keep": writing(keep, REFS),
    "share": writing(share, REF, argument("--to", "opt-share-to", choices=("agents", "claude")), _TEXT),
    "backtest": writing(backtest, REF, ORDER, *_figures(decisions.BACKTEST_FIGURES)),
    "trial": writing(trial, REF, ORDER, *_figures(decisions.TRIAL_FIGURES)),
}

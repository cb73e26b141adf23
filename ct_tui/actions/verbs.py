"""Every decision, by the name that both faces use for it."""

from collections.abc import Callable

from ct_tui.actions import capturing, cards, evolving, promoting, rating, retiring, sharing
from ct_tui.actions.context import Context
from ct_tui.model.entry import Entry
from ct_tui.model.plans import Decision, Plan

Verb = Callable[[Context, Decision], Plan]


def _each(verb: Callable[[Context, Entry, Decision], Plan]) -> Verb:
    """One refusal refuses them all, so that a bulk decision is whole or not made."""
    return lambda context, decision: Plan.of([verb(context, entry, decision) for entry in decision.entries])


VERBS: dict[str, Verb] = {
    "confirm": _each(rating.confirm),
    "verify": _each(rating.verify),
    "skip": _each(rating.skip),
    "reapply": rating.reapply,
    "reject": _each(retiring.reject),
    "sleep": _each(retiring.sleep),
    "restore": _each(retiring.restore),
    "merge": retiring.merge,
    "promote": promoting.promote,
    "nominate": _each(sharing.nominate),
    "backtest": _each(cards.backtest),
    "trial": _each(cards.trial),
    "demote": _each(cards.demote),
    "observe": capturing.observe,
    "distill": _each(capturing.distill),
    "ask": capturing.ask,
    "decide": _each(capturing.decide),
    "evolve": evolving.evolve,
    "register": evolving.register,
}

"""Thresholds for workflow cards. A figure that is unknown never passes and never demotes."""

import re
from itertools import pairwise

from ct_tui.markdown.dates import first_date
from ct_tui.model.entry import Tier, rank
from ct_tui.model.errors import Reason, because
from ct_tui.model.plans import Check, check, unmet
from ct_tui.stores.tower.grammar.playbooks import CardRun, WorkflowCard

MIN_RECALL = 0.8
MAX_FALSE_POSITIVES = 0.2
MIN_ADOPTION = 0.8
MAX_OVERTURNED = 0.3
MAX_COST_FACTOR = 1.5
RUNS_FOR_RELIABLE = 2
RUNS_FOR_RULE = 3


def fresh_runs(card: WorkflowCard) -> list[CardRun]:
    """The runs since the last demotion. Earlier ones neither demote twice nor win the tier back."""
    if not card.demotions:
        return list(card.runs)
    last = card.demotions[-1]
    # A stored format: `≤ #4` in the demotion's row says that the first four runs no longer count.
    through = re.search(r"≤ ?#(\d{1,9})", last["evidence"])
    if through:
        return [run for run in card.runs if run.number > int(through[1])]
    day = first_date(last["date"])
    return [run for run in card.runs if day and run.day and run.day > day]


def _backtest_checks(run: CardRun | None) -> list[Check]:
    recall = run.recall if run else None
    false = run.false_positives if run else None
    return [
        check(recall is not None and recall >= MIN_RECALL, "check-recall", have=recall, need=MIN_RECALL),
        check(false is not None and false <= MAX_FALSE_POSITIVES, "check-false", have=false, need=MAX_FALSE_POSITIVES),
    ]


def _passed(run: CardRun) -> bool:
    if run.is_backtest:
        return not unmet(_backtest_checks(run))
    return run.adoption is not None and run.adoption >= MIN_ADOPTION


def latest_backtests(runs: list[CardRun]) -> list[CardRun]:
    backtests = [run for run in runs if run.is_backtest]
    is_last_undated = bool(backtests) and backtests[-1].day is None
    if is_last_undated:
        return [run for run in backtests if run.day is None]
    latest = max((run.day for run in backtests if run.day), default=None)
    return [run for run in backtests if run.day == latest]


def has_failed_backtest(card: WorkflowCard) -> bool:
    return not all(map(_passed, latest_backtests(list(card.runs))))


def gate_to(tier: Tier, card: WorkflowCard, runs: list[CardRun]) -> list[Check]:
    """The checks that these runs must pass for the card to reach this tier."""
    live = [run for run in runs if not run.is_backtest]
    if tier is Tier.RULE:
        passed = sum(map(_passed, runs))
        return [check(passed >= RUNS_FOR_RULE, "check-passed-runs", have=passed, need=RUNS_FOR_RULE)]
    if tier is Tier.RELIABLE:
        good = sum(map(_passed, live))
        return [
            check(good >= RUNS_FOR_RELIABLE, "check-adoption", have=good, need=RUNS_FOR_RELIABLE, rate=MIN_ADOPTION)
        ]
    backtests = latest_backtests(runs)
    if card.is_research and not backtests:
        return [check(live, "check-live-run", have=len(live))]
    if not backtests:
        return _backtest_checks(None)
    return [each for run in backtests for each in _backtest_checks(run)]


def tier_above(card: WorkflowCard) -> Tier | None:
    return next((tier for tier in list(Tier)[1:] if rank(tier) > rank(card.tier)), None)


def next_gate(card: WorkflowCard) -> list[Check]:
    tier = tier_above(card)
    if tier is None:
        return [check(False, "at-top")]
    checks = gate_to(tier, card, fresh_runs(card))
    demotion = demotion_due(card)
    if demotion:
        checks.append(Check(False, demotion))
    return checks


def supported_tier(card: WorkflowCard) -> Tier:
    supported = Tier.OBSERVED
    for tier in list(Tier)[1:]:
        if unmet(gate_to(tier, card, list(card.runs))) or (tier is Tier.RULE and card.tier is not Tier.RULE):
            break
        supported = tier
    return supported


def cost_unchecked(card: WorkflowCard) -> Reason | None:
    """The live runs that state their tokens but not their subtasks, so that the cap says nothing about them."""
    runs = [run for run in fresh_runs(card) if not run.is_backtest and run.tokens and not run.tokens_per_subtask]
    orders = [run.order or f"#{run.number}" for run in runs]
    return because("cost-unchecked", orders=orders) if orders and card.token_cap else None


def demotion_due(card: WorkflowCard) -> Reason | None:
    """Why the card should lose a tier: two runs in a row were overturned too often, or one cost too much."""
    if rank(card.tier) <= rank(Tier.OBSERVED):
        return None
    live = [run for run in fresh_runs(card) if not run.is_backtest]
    for pair in pairwise(live):
        if all(run.overturned is not None and run.overturned > MAX_OVERTURNED for run in pair):
            return because("demote-overturned", orders=[run.order for run in pair], limit=MAX_OVERTURNED)
    for run in live:
        if card.token_cap and run.tokens_per_subtask and run.tokens_per_subtask > MAX_COST_FACTOR * card.token_cap:
            return because(
                "demote-cost", orders=[run.order], have=round(run.tokens_per_subtask), cap=round(card.token_cap)
            )
    return None

"""The one line under a card's title: where the entry stands, and what is unusual about confirming it."""

from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind, Sharing, Tier
from ct_tui.model.plans import Check, check
from ct_tui.present import entries as show
from ct_tui.present import loading
from ct_tui.present.facts import Facts
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.prose import plain_title
from ct_tui.rules import confidence
from ct_tui.rules.origins import global_copy
from ct_tui.rules.standing import distilled_into, is_decided, retirement, standing_of
from ct_tui.rules.tower import workflow
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard


def standing(facts: Facts) -> Iterator[Line]:
    parts = [*_state(facts), *loading.in_force(facts), *_global_copy(facts), *_heading(facts)]
    spans = []
    for part in parts:
        spans += [muted(" · "), part]
    yield line(*spans[1:], hang=2)


def _state(facts: Facts) -> Iterator[Span]:
    entry = facts.entry
    tr = facts.tr
    if not entry.is_active:
        yield from _retired(entry, tr)
    elif not entry.is_in_store:
        yield Span(f"! {tr('has-vanished', ref=entry.ref, path=entry.path)}", "warn")
    elif entry.kind is Kind.EPISODE:
        into = distilled_into(entry)
        yield Span(tr("episode-distilled", ref=into), "good") if into else muted(tr("episode-waiting"))
    elif entry.kind is Kind.QUESTION:
        yield Span(tr("question-decided"), "good") if is_decided(entry) else Span(tr("question-open"), "warn")
    elif entry.profile.heeds_tiers:
        yield from _tier(entry, tr)
        yield from _unusual_confirm(facts)
    else:
        yield from _without_tiers(entry, tr)


def _retired(entry: Entry, tr: Translator) -> Iterator[Span]:
    yield Span(f"{show.symbol(entry)} {tr.value(entry.state)}", "strong")
    if day := retirement(entry).day:
        yield muted(tr.value(day))
    if entry.profile.heeds_tiers and entry.tier:
        yield muted(tr("was-tier", tier=entry.tier))
    if why := show.why_retired(entry, tr):
        yield Span(why)


def _tier(entry: Entry, tr: Translator) -> Iterator[Span]:
    name = entry.tier or "unrated"
    yield Span(f"{show.tier_symbol(entry.tier).strip()} {tr(f'tier-{name}')}", name)
    if entry.tier:
        yield muted(tr(f"tower-{name}"))


def _unusual_confirm(facts: Facts) -> Iterator[Span]:
    """What confirming does, where it settles a dispute or reaches a tier that the tower applies unasked."""
    entry = facts.entry
    tr = facts.tr
    if isinstance(entry, WorkflowCard):
        return
    if confidence.is_due_rule(entry) and _has_more_to_answer(facts):
        yield muted(tr("due-rule-later", have=entry.count))
    elif is_disputed(entry):
        yield Span(tr.reason(confidence.next_tier(entry)), "bad")
    elif confidence.is_due_a_tier(entry):
        yield Span(tr.reason(confidence.next_tier(entry)), "good")


def _has_more_to_answer(facts: Facts) -> bool:
    if facts.analysis:
        return facts.entry.ref in facts.analysis.short_of_rule
    return bool(facts.waiting and facts.waiting.why == "changed")


def _without_tiers(entry: Entry, tr: Translator) -> Iterator[Span]:
    now = standing_of(entry)
    yield Span(f"{show.STANDING_SYMBOLS[now]}{tr.value(now).capitalize()}", show.STANDING_STYLES[now])
    if entry.count > 1:
        yield muted(tr("times-learned", n=entry.count))
    # Nearly every lesson is read on demand.
    if entry.when_read != "on-demand":
        yield muted(tr(f"loads-{entry.when_read}"))


def _global_copy(facts: Facts) -> Iterator[Span]:
    entry = facts.entry
    tr = facts.tr
    if not entry.profile.heeds_tiers:
        return
    project = facts.analysis.roots.name if facts.analysis else ""
    if copy := global_copy(entry, facts.snapshot, project):
        tier = tr(f"tier-{copy.tier or 'unrated'}")
        its_standing = f"{show.symbol(copy).strip()} {tier}"
        yield Span(tr("global-copy", ref=copy.ref, standing=its_standing), "muted", f"entry:{copy.ref}")
    elif entry.global_id:
        code = "global-of-another" if facts.snapshot.with_id(entry.global_id) else "global-elsewhere"
        yield muted(tr(code, ref=entry.global_id))
    elif entry.sharing is Sharing.PROMOTED:
        yield muted(tr("global-somewhere"))


def _heading(facts: Facts) -> Iterator[Span]:
    """The heading just above the lesson, unless the title has it."""
    headings = facts.entry.place.headings
    if headings and not show.is_under_a_warning(facts.entry):
        yield muted(facts.tr("under-heading", heading=plain_title(headings[-1])))


def workflow_gate(facts: Facts) -> Iterator[Line]:
    """What a workflow card's next tier takes."""
    card = facts.entry
    if isinstance(card, WorkflowCard) and card.is_active:
        gate = [] if card.tier is Tier.RULE else workflow.next_gate(card)
        yield from show.checklist([*gate, *_limits(card)], facts.tr)


def _limits(card: WorkflowCard) -> Iterator[Check]:
    """Whether a workflow card's latest live run kept within its limits on overturned results and on cost."""
    if unchecked := workflow.cost_unchecked(card):
        yield Check(False, unchecked)
    live = [run for run in card.runs if not run.is_backtest]
    if not live:
        return
    rate = live[-1].overturned
    if rate is not None:
        yield check(rate <= workflow.MAX_OVERTURNED, "figure-overturn-limit", have=rate, limit=workflow.MAX_OVERTURNED)
    cost = live[-1].tokens_per_subtask
    if card.token_cap and cost:
        limit = card.token_cap * workflow.MAX_COST_FACTOR
        yield check(cost <= limit, "figure-cost-limit", have=round(cost), limit=round(limit))

"""Decisions that need something more from the person: a reason, ticked evidence, figures, or a second entry."""

from ct_tui.actions.cards import BACKTEST_FIGURES, TRIAL_FIGURES
from ct_tui.actions.revising import require_lesson, require_rated
from ct_tui.markdown.ids import is_order
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind, Layer, rank
from ct_tui.model.errors import Refused, UsageError
from ct_tui.model.plans import Decision
from ct_tui.present import entries as show
from ct_tui.present.layout import beside
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.choice import Choice, Option
from ct_tui.ui.dialogs.form import Answers, Form, Text
from ct_tui.ui.dialogs.reader import Reader
from ct_tui.ui.flows.looking import evidence_option, show_order
from ct_tui.ui.tabs.health import Concern

_REASONS = ("not-applicable", "wrong", "resolved")
_OTHER = ""


async def run_reject_why(desk: Desk) -> None:
    entries, words = desk.targets(), desk.words
    title = words("reject-title", refs=[entry.ref for entry in entries])
    options = [Option(name, line(words(f"reason-{name}"))) for name in _REASONS]
    chosen = await desk.ask(Choice(desk, title, [*options, Option(_OTHER, line(words("reason-other")))]))
    if chosen == [_OTHER]:
        fields = [Text("text", words("form-reason"))]
        await desk.ask(Form(desk, title, fields, lambda answers: Decision("reject", entries, answers["text"])))
    elif chosen:
        desk.decide(Decision("reject", entries, desk.words_of(entries[0])(f"reason-{chosen[0]}")))


async def run_verify(desk: Desk) -> None:
    entry, words = require_rated(desk.entry()), desk.words
    title = words("verify-title", ref=entry.ref)
    if entry.kind is Kind.WORKFLOW:
        await _record_run(desk, entry)
        return
    if entry.kind is Kind.PLAYBOOK or entry.layer is Layer.GLOBAL:
        await _verify_project(desk, entry, title)
        return
    leads = {item.id: item for item in reversed(desk.insight().evidence(entry)) if is_order(item.id)}
    options = [evidence_option(item, words, item.id)._replace(locked=item.counted) for item in reversed(leads.values())]
    options.append(Option(_OTHER, line(words("verify-other"))))
    intro = [line(strong(show.title(entry, words))), line(muted(words("verify-intro")))]

    async def peek(order_id: str) -> None:
        if order_id in leads:
            await show_order(desk, leads[order_id])

    ticked = await desk.ask(Choice(desk, title, options, intro, ticks=True, peek=peek)) or []
    orders = tuple(order for order in ticked if order != _OTHER)
    if _OTHER in ticked:

        def decision(answers: Answers) -> Decision:
            return Decision("verify", (entry,), orders=(*orders, answers["order"]))

        await desk.ask(Form(desk, title, [Text("order", words("form-order"), required=True)], decision))
    elif orders:
        desk.decide(Decision("verify", (entry,), orders=orders))


async def _verify_project(desk: Desk, entry: Entry, title: str) -> None:
    fields = [Text("project", desk.words("form-project"), desk.board.roots.name)]
    fields += [Text("order", desk.words("form-order"))] * (entry.kind is Kind.PLAYBOOK)

    def decision(answers: Answers) -> Decision:
        orders = tuple(filter(None, [answers.get("order", "")]))
        return Decision("verify", (entry,), orders=orders, projects=(answers["project"],))

    intro = [line(muted(desk.words("counted-projects", names=list(entry.source_projects))))]
    await desk.ask(Form(desk, title, fields, decision, intro))


async def _record_run(desk: Desk, card: Entry) -> None:
    words, kinds = desk.words, {"backtest": BACKTEST_FIGURES, "trial": TRIAL_FIGURES}
    options = [Option(verb, line(words(f"record-{verb}"))) for verb in kinds]
    if not (chosen := await desk.ask(Choice(desk, card.ref, options))):
        return
    verb, names = chosen[0], kinds[chosen[0]]

    def decision(answers: Answers) -> Decision:
        for name in names:
            if not answers[name].replace(",", "").isdecimal() or len(answers[name]) > 15:
                raise UsageError("bad-number", name=words(f"figure-{name}"), value=answers[name])
        figures = {name: int(answers[name].replace(",", "")) for name in names}
        return Decision(verb, (card,), orders=(answers["order"],), figures=figures)

    fields = [Text("order", words("form-order"), required=True)]
    fields += [Text(name, words(f"figure-{name}").capitalize(), required=True) for name in names]
    await desk.ask(Form(desk, f"{card.ref} · {words(f'record-{verb}')}", fields, decision))


async def run_merge(desk: Desk) -> None:
    entry = require_lesson(desk.board.marked()[0] if desk.board.marks else desk.entry())
    if not (partner := await _partner(desk, entry)):
        return
    # The better-attested entry stays, unless the person swaps them.
    pair = sorted([entry, partner], key=lambda each: (rank(each.tier), each.count))
    while True:
        source, target = pair
        title = desk.words("merge-title", ref=source.ref, into=target.ref)
        reader = Reader(
            desk, title, lambda width: _side_by_side(pair, desk.words, width), {"enter": "merge", "s": "swap"}
        )
        answer = await desk.ask(reader)
        if answer == "merge":
            desk.decide(Decision("merge", (source,), into=target))
        if answer != "swap":
            return
        pair.reverse()


async def _partner(desk: Desk, entry: Entry) -> Entry | None:
    board, row = desk.board, desk.view.row
    others = [other for other in (*board.marked(), desk.view.entry) if other and other.ref != entry.ref]
    if not others and row and isinstance(row.item, Concern) and "duplicate" in row.item.finding.code:
        others = [
            other for item in row.item.finding.items if (other := board.current(item.entry)) and other is not entry
        ]
    elif not others:
        alike = (board.current(likeness.entry) for likeness in desk.insight().similar(entry))
        others = [
            other for other in alike if other and other.is_lesson and other.is_active and other.layer is entry.layer
        ]
    elif len(board.marks) > 2:
        raise Refused("merge-two")
    else:
        return others[0]
    if not others:
        raise Refused("merge-none", ref=entry.ref)
    if len(others) == 1:
        return others[0]
    options = [Option(other, line(*show.named(other, desk.words))) for other in others]
    chosen = await desk.ask(Choice(desk, desk.words("merge-with", ref=entry.ref), options))
    return chosen[0] if chosen else None


def _side_by_side(pair: list[Entry], words: Translator, width: int) -> list[Line]:
    half, columns = (width - 3) // 2, []
    for entry, role, style in zip(pair, ("merge-goes", "merge-stays"), ("warn", "good"), strict=True):
        top = [line(Span(words(role), style)), line(*show.named(entry, words), hang=3), BLANK]
        columns.append(([*top, *show.body(entry, half)], half))
    return beside(columns, gap=3, rule="│")

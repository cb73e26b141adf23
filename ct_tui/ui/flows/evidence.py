"""Read an entry's work orders, and say what the lesson did in them."""

from functools import partial

from ct_tui.model.entry import TIERLESS_KINDS, Entry, Kind, Layer
from ct_tui.model.errors import Refused
from ct_tui.model.plans import Effect, Request
from ct_tui.present import orders as proof
from ct_tui.present.asking import called
from ct_tui.present.lines import line, muted
from ct_tui.ui.dialogs.choice import Choice
from ct_tui.ui.dialogs.form import Answers, FormText
from ct_tui.ui.dialogs.order import OrderDialog
from ct_tui.ui.dialogs.verify import UsesDialog, VerifyDialog
from ct_tui.ui.flows.decision import decide
from ct_tui.ui.flows.forms import decide_by_form, record_run
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.workers import aside
from ct_tui.workspace.decisions import Confirm, Tick, Verify
from ct_tui.workspace.live import CodeEvidence, Evidence, News, lead_of

_ANOTHER = ""  # the choice of an order that is not in the list


async def open_evidence(project: OpenProject, entry: Entry, number: int | None = None) -> None:
    """Open the entry's evidence at its best passage, or at the order with this number."""
    items = await project.evidence(entry)
    if number is None:
        items = [item for item in items if not isinstance(item, CodeEvidence)]
    if not items:
        why = (await project.analysed()).why_no_evidence(entry)
        raise Refused(why.code, **why.values)
    lead = lead_of(entry, items)
    first: Evidence
    if number is not None:
        first = items[min(number, len(items) - 1)]
    elif lead:
        first = lead.item
    else:
        first = max(items, key=lambda item: (bool(item.passages), item.can_be_opened))
    passage = first.passages.index(lead.passage) if lead and lead.item is first else 0
    await _read_orders(project, items, first, passage)


async def open_code(project: OpenProject, entry: Entry) -> None:
    """Open the places where the names in the lesson stand today."""
    items = [item for item in await project.evidence(entry) if isinstance(item, CodeEvidence) and item.can_be_opened]
    if not items:
        raise Refused("no-code-to-open", ref=entry.ref)
    await _read_orders(project, [*items], items[0])


async def answer_uses(project: OpenProject, entry: Entry, effect: Effect) -> None:
    """Say how a lesson fared in the orders that used it. With several, this key answers for the first."""
    item = project.waiting.get(entry.ref)
    orders = item.news.orders if item else ()
    if not orders:
        raise Refused("not-used", ref=entry.ref)
    answers: dict[str, Effect | None] | None = {orders[0]: effect}
    if len(orders) > 1:
        tr = project.tr
        found = proof.work_orders(await project.evidence(entry))
        uses = [found[order] for order in orders if order in found]
        choices = [Choice(use.id, proof.order_label(use, tr), list(proof.said_lines(use, entry, tr))) for use in uses]
        heading = tr("used-title", ref=called([entry], tr))
        answers = await project.app.ask(UsesDialog(heading, choices, first=effect))
    if not answers:
        return
    ticks = tuple(Tick(order, each) for order, each in answers.items() if each)
    mentioned = tuple(order for order, each in answers.items() if not each)
    if ticks:
        await decide(project, Verify(entry, ticks, mentioned))
    else:
        await decide(project, Confirm((entry,), rule_approved=False, shown={entry.ref: News(mentioned)}))


async def _read_orders(project: OpenProject, items: list[Evidence], first: Evidence, passage: int = 0) -> None:
    async def read(item: Evidence) -> str:
        return await aside(partial(project.workspace.text_of, item))

    if first.text == "":
        raise Refused("commit-only-lessons")
    others = [item for item in items if item is not first and item.can_be_opened]
    await project.app.ask(OrderDialog([first, *others], await read(first), read, passage))


async def verify(project: OpenProject, entry: Entry) -> None:
    """Ask in which work orders a lesson showed itself, and with what effect. A workflow records a run instead."""
    if entry.kind is Kind.WORKFLOW:
        await record_run(project, entry)
        return
    tr = project.tr
    heading = project.tr("verify-title", ref=called([entry], tr))
    if not entry.is_active or entry.kind in TIERLESS_KINDS:
        await decide(project, Verify(entry, ()))  # the core says why not
    leads = proof.work_orders(await project.evidence(entry))
    choices = [Choice(item.id, proof.order_label(item, tr), proof.lead_notes(item, tr)) for item in leads.values()]
    choices.append(Choice(_ANOTHER, line(tr("verify-other"))))
    intro = [line(muted(tr("verify-intro")))]

    async def open_order(order_id: str) -> None:
        if order_id in leads:
            await _read_orders(project, [], leads[order_id])

    settled = proof.settled_effects(entry, leads.values(), project.workspace.roots.name)
    effects = await project.app.ask(VerifyDialog(heading, choices, settled, intro, open_order)) or {}
    ticks = tuple(Tick(order, effect) for order, effect in effects.items() if order != _ANOTHER)
    if _ANOTHER in effects:
        await _verify_another(project, entry, heading, ticks, effects[_ANOTHER])
    elif ticks:
        await decide(project, Verify(entry, ticks))


async def _verify_another(
    project: OpenProject, entry: Entry, heading: str, ticks: tuple[Tick, ...], effect: Effect
) -> None:
    """Ask for an order that was not in the list, and record it along with the orders already ticked."""
    tr = project.tr
    counts_projects = entry.kind is Kind.PLAYBOOK or entry.layer is Layer.GLOBAL
    fields = [FormText("order", tr("form-order"), required=not counts_projects)]
    intro = []
    if counts_projects:
        fields.append(FormText("project", tr("form-project"), project.workspace.roots.name))
        intro.append(line(muted(tr("counted-projects", names=list(entry.source_projects)))))

    def request(answers: Answers) -> Request:
        typed = Tick(order=answers["order"], effect=effect, project=answers.get("project", ""))
        return Verify(entry, (*ticks, typed))

    await decide_by_form(project, heading, fields, request, intro)

"""Take the next step, with a preview before any other file is written."""

from collections.abc import Iterator
from functools import partial

from ct_tui.actions.promoting import target_of
from ct_tui.actions.revising import require_rated
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Refused
from ct_tui.model.plans import Decision, Result
from ct_tui.present.diffs import patch_lines
from ct_tui.present.entries import checklist
from ct_tui.present.lines import BLANK, Line, Span, line, muted, strong
from ct_tui.rules.checks import unmet
from ct_tui.rules.pipeline import gate, next_target
from ct_tui.rules.stages import is_trusted
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.choice import Choice, Option
from ct_tui.ui.dialogs.form import Form, Text
from ct_tui.ui.dialogs.reader import Reader
from ct_tui.ui.flows.capturing import distill, observe
from ct_tui.ui.tabs.health import Concern
from ct_tui.ui.tabs.pipeline import Move

_PROPOSED_VERBS = {"sleep": "sleep", "wake": "restore", "demote": "demote"}
_NAMED = ("playbook", "workflow", "skill")


async def run_promote(desk: Desk) -> None:
    item = desk.view.row.item if desk.view.row else None
    code = item.code if isinstance(item, Move) else ""
    if code == "distill" and isinstance(item, Move) and item.proposal and not item.proposal.entry:
        await observe(desk, item.proposal.sighting, item.proposal.orders)
    elif code == "distill":
        await distill(desk, desk.entry())
    elif code in _PROPOSED_VERBS:
        desk.decide(Decision(_PROPOSED_VERBS[code], desk.targets()))
    else:
        is_candidate = code == "global" or (isinstance(item, Concern) and item.finding.code == "waiting-candidate")
        decision = Decision("promote", desk.targets(), target="global" * is_candidate, deliberate=not desk.is_repeat)
        await _promote(desk, decision)


async def run_promote_to(desk: Desk) -> None:
    entries, words = desk.targets(), desk.words
    first = require_rated(entries[0])
    targets = [next_target(first)]
    if first.is_lesson:
        targets = ["validate"] * (not is_trusted(first)) + ["rules", "playbook", "global", "workflow"]
    options = [_target_option(target, entries, words) for target in targets]
    title = words("promote-title", refs=[entry.ref for entry in entries])
    if not (chosen := await desk.ask(Choice(desk, title, options))):
        return
    decision = Decision("promote", entries, target=chosen[0])
    if chosen[0] == "playbook" and not all(map(is_trusted, entries)):
        intro = [*checklist(gate(first, "playbook"), words), line(muted(words("override-intro")))]
        if not (
            answers := await desk.ask(
                Form(desk, title, [Text("why", words("form-reason"), required=True)], None, intro)
            )
        ):
            return
        decision = decision._replace(detail=answers["why"])
    await _promote(desk, decision)


def _target_option(target: str, entries: tuple[Entry, ...], words: Translator) -> Option[str]:
    missing = [reason for entry in entries for reason in unmet(gate(entry, target))]
    sign = Span("✗ ", "warn") if missing else Span("✓ ", "good")
    note = Span(words.reason(missing[0]), "warn") if missing else muted(words(f"about-{target}"))
    return Option(target, line(sign, strong(words(f"target-{target}"))), line(note))


async def _promote(desk: Desk, decision: Decision) -> None:
    """Preview, let the person adjust, and preview again until they accept or leave."""
    words = desk.words
    while True:
        try:
            preview = await desk.backstage.in_turn(partial(desk.workspace.preview, decision))
        except Refused as error:
            option = {"needs-prefix": "prefix", "name-taken": "text"}.get(error.reason.code)
            if option is None:
                raise
            intro = [line(muted(words(f"ask-for-{option}", **error.reason.values)))]
            if not (changed := await _with_option(desk, decision, option, intro)):
                return
            decision = changed
            continue
        if not preview.plan.needs_consent:
            desk.decide(decision)
            return
        title = words("preview-title", refs=[entry.ref for entry in decision.entries])
        lines = list(_preview(preview, decision, words))
        answer = await desk.ask(Reader(desk, title, lines, _choices(decision, preview)))
        if answer == "layer":
            decision = decision._replace(layer=Layer.GLOBAL if decision.layer is Layer.PROJECT else Layer.PROJECT)
        elif answer == "rename":
            decision = await _with_option(desk, decision, "text", []) or decision
        elif answer == "join":
            decision = decision._replace(into=preview.plan.similar)
        else:
            if answer:
                desk.decide(decision if answer == "write" else Decision("nominate", decision.entries))
            return


def _choices(decision: Decision, preview: Result) -> dict[str, str]:
    target = target_of(decision)
    choices = {"enter": "write"}
    if target in ("playbook", "workflow") and decision.entries[0].kind is not Kind.PLAYBOOK:
        choices["l"] = "layer"
    if target in _NAMED:
        choices["r"] = "rename"
    if preview.plan.similar:
        choices["a"] = "join"
    if target == "global" and preview.plan.creates_global:
        choices["n"] = "nominate"
    return choices


async def _with_option(desk: Desk, decision: Decision, option: str, intro: list[Line]) -> Decision | None:
    label = desk.words(f"form-{option}")
    answers = await desk.ask(Form(desk, label, [Text(option, label, getattr(decision, option), True)], None, intro))
    if not answers:
        return None
    return decision._replace(prefix=answers[option]) if option == "prefix" else decision._replace(text=answers[option])


def _preview(preview: Result, decision: Decision, words: Translator) -> Iterator[Line]:
    yield line(muted(words("preview-intro")))
    for outcome in preview.plan.outcomes:
        yield line(Span(words.reason(outcome), "warn" if outcome.code in ("creates-global", "no-action") else "strong"))
    if similar := preview.plan.similar:
        yield line(Span(words("similar-offer", ref=similar.ref, title=similar.title), "warn"))
    if decision.target == "workflow":
        yield line(Span(words("workflow-check"), "warn"))
    yield BLANK
    yield from patch_lines(preview.files, words)


async def run_apply(desk: Desk) -> None:
    await _with_preview(desk, Decision("evolve"), "key-apply")


async def run_add_project(desk: Desk) -> None:
    label = desk.words("key-add-project")
    answers = await desk.ask(Form(desk, label, [Text("path", desk.words("form-path"), required=True)], None))
    if answers:
        await _with_preview(desk, Decision("register", text=answers["path"].strip("\"'")), "key-add-project")


async def _with_preview(desk: Desk, decision: Decision, title: str) -> None:
    preview = await desk.backstage.in_turn(partial(desk.workspace.preview, decision))
    lines = list(_preview(preview, decision, desk.words))
    answer = await desk.ask(Reader(desk, desk.words(title), lines, {"enter": "write"})) if preview.files else "write"
    if answer:
        desk.decide(decision)

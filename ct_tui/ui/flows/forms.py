"""Decisions that start from something typed: a reason, a sighting, a question, a run's figures."""

from collections.abc import Callable, Sequence

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Kind, Zone
from ct_tui.model.errors import Refused, UsageError
from ct_tui.model.plans import THREE_CHECKS, Draft, Request
from ct_tui.present.asking import called
from ct_tui.present.entries import in_language_of, named, title
from ct_tui.present.lines import Line, line, muted, strong
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog, ruled_out
from ct_tui.ui.dialogs.form import Answers, FormDialog, FormText, Tickable
from ct_tui.ui.flows.decision import decide
from ct_tui.ui.open_project import OpenProject
from ct_tui.workspace import decisions

_REASONS = ("not-applicable", "wrong", "resolved", "other")


async def decide_by_form(
    project: OpenProject,
    heading: str,
    fields: Sequence[FormText | Tickable],
    request: Callable[[Answers], Request],
    intro: Sequence[Line] = (),
) -> None:
    await project.app.ask(FormDialog(heading, fields, intro, lambda answers: decide(project, request(answers))))


async def retire(project: OpenProject, entries: tuple[Entry, ...]) -> None:
    """Offer every way to retire these entries."""
    tr = project.tr
    heading = tr("retire-title", refs=called(entries, tr))
    why_not = {}
    if any(entry.kind is Kind.EPISODE for entry in entries):
        why_not = dict.fromkeys(("withdraw", "sleep"), "not-for-episodes")
    if len(entries) > 1 or not entries[0].is_lesson:
        why_not["supersede"] = "one-lesson-only"
    choices = [Choice(reason, line(tr("retire-reject", reason=tr(f"reason-{reason}")))) for reason in _REASONS]
    for way in ("withdraw", "sleep", "supersede"):
        label = tr(f"retire-{way}")
        if way in why_not:
            choices.append(ruled_out(way, label, tr(why_not[way])))
        else:
            choices.append(Choice(way, line(label)))
    match await project.app.ask(ChoiceDialog(heading, choices)):
        case "withdraw":
            await decide(project, decisions.Withdraw(entries))
        case "sleep":
            await decide(project, decisions.Sleep(entries))
        case "supersede":
            await _supersede(project, entries[0])
        case "other":
            fields = [FormText("text", tr("form-reason"))]
            await decide_by_form(project, heading, fields, lambda answers: decisions.Reject(entries, answers["text"]))
        case str(reason):
            entry_tr = in_language_of(entries[0], tr)
            await decide(project, decisions.Reject(entries, entry_tr(f"reason-{reason}")))


async def _supersede(project: OpenProject, entry: Entry) -> None:
    """Ask which lesson replaces this one: a similar one from a list, or one whose id is typed."""
    tr = project.tr
    heading = project.tr("supersede-title", ref=called([entry], tr))
    analysis = await project.analysed()
    similar = (project.current(each.entry) for each in analysis.similar(entry))
    alike = [other for other in similar if other and other.is_lesson and other.is_active]
    choices = [Choice(other.ref, line(*named(other, tr), clip=True)) for other in alike]
    ref: str | None = ""  # empty if the id is to be typed, and None if the person backs out
    if alike:
        choices.append(Choice("", line(tr("supersede-other"))))
        ref = await project.app.ask(ChoiceDialog(heading, choices))

    def request(answers: Answers) -> Request:
        return decisions.Supersede(entry, project.snapshot.resolve(answers["ref"]))

    if ref:
        await decide(project, request({"ref": ref}))
    elif ref is not None:
        await decide_by_form(project, heading, [FormText("ref", tr("form-id"), required=True)], request)


def _draft_fields(tr: Translator, draft: Draft) -> list[FormText | Tickable]:
    texts = (FormText(name, tr(f"field-{name}"), value) for name, value in draft.fields.items())
    ticks = (Tickable(f"yes-{question}", tr(f"ask-{question}")) for question in THREE_CHECKS)
    return [*texts, *ticks, Tickable("strategic", tr("form-strategic"))]


def _draft(answers: Answers) -> Draft:
    unanswered = tuple(question for question in THREE_CHECKS if not answers[f"yes-{question}"])
    zone = Zone.STRATEGIC if answers["strategic"] else None
    return Draft(
        trigger=answers["trigger"],
        pattern=answers["pattern"],
        action=answers["action"],
        example=answers["example"],
        unanswered=unanswered,
        zone=zone,
    )


async def observe(project: OpenProject, text: str = "", orders: Sequence[str] = (), entry_id: str = "") -> None:
    """Ask for something that was seen in a work order, and record it."""
    tr = project.tr
    fields = [
        FormText("text", tr("form-sighting"), text, required=True),
        FormText("order", tr("form-order"), " ".join(orders), required=True, placeholder="T0012"),
        FormText("correction", tr("form-correction"), placeholder=tr("form-rest-optional")),
        *_draft_fields(tr, Draft()),
    ]

    def request(answers: Answers) -> Request:
        typed = tuple(answers["order"].replace(",", " ").replace("、", " ").split())
        if answers["correction"] and not answers["trigger"]:
            raise Refused("correction-needs-trigger")
        return decisions.Observe(
            text=answers["text"],
            orders=typed,
            draft=_draft(answers),
            correction=answers["correction"],
            entry_id=entry_id,
        )

    heading = entry_id or tr("new-sighting")
    intro = [line(muted(tr("observe-intro")))]
    await decide_by_form(project, heading, fields, request, intro)


async def distill(project: OpenProject, episode: Entry) -> None:
    tr = project.tr
    fields = [FormText("title", tr("form-title")), *_draft_fields(tr, decisions.offered_draft(episode))]

    def request(answers: Answers) -> Request:
        return decisions.Distill(episode, _draft(answers), answers["title"])

    heading = tr("distill-title", ref=called([episode], tr))
    await decide_by_form(project, heading, fields, request)


async def ask_question(project: OpenProject) -> None:
    tr = project.tr
    links = tuple(project.selection.present.values())
    fields = [FormText("text", tr("form-question")), FormText("assumption", tr("form-assumption"))]
    intro = [line(muted(tr("links-marked", refs=[entry.ref for entry in links])))] if links else []

    def request(answers: Answers) -> Request:
        return decisions.AskQuestion(answers["text"], answers["assumption"], links)

    await decide_by_form(project, tr("new-question"), fields, request, intro)


async def decide_question(project: OpenProject, question: Entry) -> None:
    fields = [FormText("text", project.tr("form-decision"))]
    intro = [line(strong(title(question, project.tr)))]

    def request(answers: Answers) -> Request:
        return decisions.DecideQuestion(question, answers["text"])

    await decide_by_form(project, project.tr("form-decision"), fields, request, intro)


async def add_project(project: OpenProject) -> None:
    heading = project.tr("key-add-project")
    fields = [FormText("path", project.tr("form-path"), required=True)]

    def request(answers: Answers) -> Request:
        return decisions.RegisterProject(answers["path"].strip("\"'"))  # a pasted path may come in quotes

    await decide_by_form(project, heading, fields, request)


async def record_run(project: OpenProject, card: Entry) -> None:
    """Ask for the figures of a workflow's backtest or trial, and record them."""
    tr = project.tr
    choices = [Choice(verb, line(tr(f"record-{verb}"))) for verb in ("backtest", "trial")]
    verb = await project.app.ask(ChoiceDialog(called([card], tr), choices))
    if not verb:
        return
    run = decisions.Backtest if verb == "backtest" else decisions.Trial
    names = decisions.BACKTEST_FIGURES if verb == "backtest" else decisions.TRIAL_FIGURES

    def figure(name: str, typed: str) -> int:
        if not typed.replace(",", "").isdecimal() or len(typed) > 15:
            raise UsageError("bad-number", name=tr(f"figure-{name}"), value=typed)
        return int(typed.replace(",", ""))

    def request(answers: Answers) -> Request:
        return run(card, answers["order"], *(figure(name, answers[name]) for name in names))

    fields = [FormText("order", tr("form-order"), required=True)]
    fields += [FormText(name, tr(f"figure-{name}").capitalize(), required=True) for name in names]
    await decide_by_form(project, f"{called([card], tr)} · {tr(f'record-{verb}')}", fields, request)

"""Forms that write something new: a sighting, a distilled episode, a question or its decision."""

from ct_tui.actions.revising import require_active
from ct_tui.messages import Translator
from ct_tui.model.entry import FOUR_FIELDS, Entry, Kind, Zone
from ct_tui.model.errors import CtError, Refused
from ct_tui.model.plans import QUESTIONS, Decision, Draft
from ct_tui.present import entries as show
from ct_tui.present.lines import line, muted, strong
from ct_tui.rules.episodes import distilled_into
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.choice import Choice, Option
from ct_tui.ui.dialogs.form import Answers, Form, Text, Tick


def _draft_fields(words: Translator, entry: Entry | None = None) -> list[Text | Tick]:
    texts = (Text(name, words(f"field-{name}"), entry.value(name) if entry else "") for name in FOUR_FIELDS)
    ticks = (Tick(f"yes-{question}", words(f"ask-{question}")) for question in QUESTIONS)
    return [*texts, *ticks, Tick("strategic", words("form-strategic"))]


def _draft(answers: Answers) -> Draft:
    unanswered = tuple(question for question in QUESTIONS if not answers[f"yes-{question}"])
    zone = Zone.STRATEGIC if answers["strategic"] else Zone.TACTICAL
    return Draft(answers["trigger"], answers["pattern"], answers["action"], answers["example"], unanswered, zone)


async def run_new(desk: Desk) -> None:
    if desk.view.tab.name != "questions":
        await observe(desk)
        return
    words, links = desk.words, tuple(desk.board.marked())
    fields = [Text("text", words("form-question")), Text("assumption", words("form-assumption"))]
    intro = [line(muted(words("links-marked", refs=[entry.ref for entry in links])))] * bool(links)

    def decision(answers: Answers) -> Decision:
        return Decision("ask", links, answers["text"], answers["assumption"])

    await desk.ask(Form(desk, words("new-question"), fields, decision, intro))


async def observe(desk: Desk, text: str = "", orders: tuple[str, ...] = ()) -> None:
    words = desk.words
    fields = [
        Text("text", words("form-sighting"), text, required=True),
        Text("order", words("form-order"), " ".join(orders), required=True),
        Text("correction", words("form-correction")),
        *_draft_fields(words),
    ]

    def decision(answers: Answers) -> Decision:
        typed = tuple(answers["order"].replace(",", " ").replace("、", " ").split())
        return Decision("observe", (), answers["text"], answers["correction"], typed, draft=_draft(answers))

    async def instead(refused: Decision, error: CtError) -> Decision | None:
        known = desk.board.snapshot.by_ref.get(error.reason.values.get("ref", ""))
        if error.reason.code != "resembles" or known is None:
            return None
        verify = Decision("verify", (known,), orders=refused.orders)
        options = [
            Option(verify, line(words("verify-instead", ref=known.ref, orders=list(refused.orders)))),
            Option(refused._replace(insist=True), line(words("record-anyway"))),
        ]
        intro = [line(*show.named(known, words), hang=3)]
        chosen = await desk.ask(Choice(desk, words("already-known"), options, intro))
        return chosen[0] if chosen else None

    await desk.ask(Form(desk, words("new-sighting"), fields, decision, [line(muted(words("observe-intro")))], instead))


async def run_distill(desk: Desk) -> None:
    entry, words = desk.entry(), desk.words
    if entry.kind is not Kind.QUESTION:
        await distill(desk, entry)
        return
    fields, intro = [Text("text", words("form-decision"))], [line(strong(show.title(entry, words)))]
    await desk.ask(Form(desk, entry.ref, fields, lambda answers: Decision("decide", (entry,), answers["text"]), intro))


async def distill(desk: Desk, episode: Entry) -> None:
    words = desk.words
    if require_active(episode).kind is not Kind.EPISODE:
        raise Refused("episodes-only", ref=episode.ref)
    if into := distilled_into(episode):
        raise Refused("already-distilled", ref=episode.ref, into=into)

    def decision(answers: Answers) -> Decision:
        return Decision("distill", (episode,), answers["title"], draft=_draft(answers))

    async def instead(refused: Decision, error: CtError) -> Decision | None:
        if error.reason.code != "cannot-distill":
            return None
        options: list[Option[Decision | None]] = [
            Option(None, line(words("back-to-form"))),
            Option(refused._replace(insist=True), line(words("leave-noted"))),
        ]
        chosen = await desk.ask(Choice(desk, episode.ref, options, [line(words.reason(error.reason))]))
        return chosen[0] if chosen else None

    fields = [Text("title", words("form-title")), *_draft_fields(words, episode)]
    intro = [line(strong(show.title(episode, words)))]
    await desk.ask(Form(desk, words("distill-title", ref=episode.ref), fields, decision, intro, instead))

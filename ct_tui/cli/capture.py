"""The commands that write something new: `observe`, `distill` and `question`."""

from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ORDER, REF, WORDS, argument, flag, text, writing
from ct_tui.cli.consent import decide
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.model.entry import FOUR_FIELDS, Kind, Zone
from ct_tui.model.errors import UsageError, because
from ct_tui.model.plans import THREE_CHECKS, Draft
from ct_tui.present.question_rows import question_lines
from ct_tui.present.records import question_json
from ct_tui.workspace import decisions


def _draft(arguments: Namespace, failed: list[str] | None = None) -> Draft:
    unanswered = tuple(failed or (() if arguments.checked else THREE_CHECKS))
    zone = Zone(arguments.zone) if arguments.zone else None
    return Draft(arguments.trigger, arguments.pattern, arguments.action, arguments.example, unanswered, zone)


def observe(session: Session, arguments: Namespace) -> int:
    orders, draft = tuple(arguments.order), _draft(arguments)
    request = decisions.Observe(arguments.text, orders, draft, arguments.correction, arguments.id, arguments.yes)
    return decide(session, arguments, request)


def distill(session: Session, arguments: Namespace) -> int:
    (episode,), draft = session.entries(*arguments.refs), _draft(arguments, arguments.failed)
    return decide(session, arguments, decisions.Distill(episode, draft, arguments.name, bool(arguments.failed)))


def question(session: Session, arguments: Namespace) -> int:
    match arguments.words:
        case ["add", *words] if words:
            links = session.entries(*arguments.link or ())
            return decide(session, arguments, decisions.AskQuestion(" ".join(words), arguments.assumption, links))
        case ["decide", ref, *words] if words:
            return decide(session, arguments, decisions.DecideQuestion(session.entries(ref)[0], " ".join(words)))
        case []:
            return _questions(session)
    expected = because("usage-words", expected="add TEXT | decide REF TEXT")
    raise UsageError("usage", detail=expected, command="ct-tui question")


def _questions(session: Session) -> int:
    analysis = session.analysis()
    questions = [entry for entry in analysis.snapshot.entries if entry.kind is Kind.QUESTION]
    if session.json:
        records = [question_json(each, analysis.snapshot, analysis.roots.name) for each in questions]
        signs = [{"code": s.code, "refs": s.refs, "message": ENGLISH.reason(s.worded("sign"))} for s in analysis.signs]
        output.print_json({"questions": records, "signs": signs})
    else:
        output.print_lines(question_lines(questions, analysis.signs, session.tr))
    return 0


_DRAFT = [
    *(text(f"--{name}", f"field-{name}") for name in FOUR_FIELDS),
    flag("--checked"),
    argument("--zone", choices=("strategic", "tactical")),
]
COMMANDS = {
    "observe": writing(
        observe,
        argument("text", metavar="TEXT"),
        ORDER,
        text("--correction"),
        argument("--id", metavar="ID", default=""),
        *_DRAFT,
    ),
    "distill": writing(
        distill, REF, *_DRAFT, text("--name"), argument("--failed", choices=THREE_CHECKS, action="append")
    ),
    "question": writing(question, WORDS, text("--assumption"), argument("--link", metavar="REF", action="append")),
}

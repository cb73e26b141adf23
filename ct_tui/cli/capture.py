"""The commands that write something new: `observe`, `distill` and `question`."""

import json
from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import REF, WORDS, argument, flag, text, writing
from ct_tui.cli.consent import decide
from ct_tui.cli.session import ENGLISH, Session
from ct_tui.desktop.editor import piped_text
from ct_tui.model.entry import FOUR_FIELDS, Kind, Zone
from ct_tui.model.errors import UsageError, because
from ct_tui.model.plans import THREE_CHECKS, Draft
from ct_tui.present.as_json import question_json
from ct_tui.present.question_rows import question_lines
from ct_tui.workspace import decisions

_ZONES = ("strategic", "tactical")
_INPUT_TYPES: dict[str, type] = {
    **dict.fromkeys(("text", "correction", "id", *FOUR_FIELDS, "zone"), str),
    **dict.fromkeys(("checked", "yes", "dry_run"), bool),
    "order": list,
}


def _draft(arguments: Namespace, failed: list[str] | None = None) -> Draft:
    unchecked = () if arguments.checked else THREE_CHECKS
    zone = Zone(arguments.zone) if arguments.zone else None
    return Draft(
        trigger=arguments.trigger,
        pattern=arguments.pattern,
        action=arguments.action,
        example=arguments.example,
        unanswered=tuple(failed or unchecked),
        zone=zone,
    )


def observe(session: Session, arguments: Namespace) -> int:
    if arguments.input is not None:
        _fill_from_json(arguments)
    elif arguments.text == "-":
        arguments.text = piped_text()
    for name, given in (("TEXT", arguments.text is not None), ("--order", arguments.order)):
        if not given:
            raise UsageError("usage", detail=because("usage-missing", names=name), command="ct-tui observe")
    request = decisions.Observe(
        text=arguments.text,
        orders=tuple(arguments.order),
        draft=_draft(arguments),
        correction=arguments.correction,
        entry_id=arguments.id,
        anyway=arguments.yes,
    )
    return decide(session, arguments, request)


def _fill_from_json(arguments: Namespace) -> None:
    """Take `observe`'s text and options from a JSON object on standard input, where no shell can touch them."""
    try:
        given = json.loads(piped_text())
    except (ValueError, RecursionError) as error:
        raise UsageError("input-not-json", detail=str(error)) from error
    if not isinstance(given, dict):
        raise UsageError("input-not-object")
    for key, value in given.items():
        name = key.replace("-", "_")
        if name not in _INPUT_TYPES:
            raise UsageError("input-key", key=key, keys=", ".join(_INPUT_TYPES))
        if value is None:
            continue
        if name == "order" and isinstance(value, str):
            value = [value]
        if not _is_valid_input(name, value):
            raise UsageError("input-value", key=key, value=json.dumps(value, ensure_ascii=False))
        setattr(arguments, name, value)


def _is_valid_input(name: str, value: object) -> bool:
    if name == "zone":
        return value in _ZONES
    if name == "order":
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    return isinstance(value, _INPUT_TYPES[name])


def distill(session: Session, arguments: Namespace) -> int:
    (episode,) = session.entries(*arguments.refs)
    draft = _draft(arguments, arguments.failed)
    request = decisions.Distill(episode, draft, title=arguments.name, note_failure=bool(arguments.failed))
    return decide(session, arguments, request)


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
        signs = [
            {"code": sign.code, "refs": sign.refs, "message": ENGLISH.reason(sign.reason)} for sign in analysis.signs
        ]
        output.print_json({"questions": records, "signs": signs})
    else:
        output.print_lines(question_lines(questions, analysis.signs, session.tr))
    return 0


_DRAFT = [
    *(text(f"--{name}", f"field-{name}") for name in FOUR_FIELDS),
    flag("--checked"),
    argument("--zone", choices=_ZONES),
]
COMMANDS = {
    "observe": writing(
        observe,
        argument("text", metavar="TEXT", nargs="?"),
        argument("--order", metavar="ID", action="append"),
        argument("--input", choices=["-"], metavar="-"),
        text("--correction"),
        argument("--id", metavar="ID", default=""),
        *_DRAFT,
    ),
    "distill": writing(
        distill, REF, *_DRAFT, text("--name"), argument("--failed", choices=THREE_CHECKS, action="append")
    ),
    "question": writing(question, WORDS, text("--assumption"), argument("--link", metavar="REF", action="append")),
}

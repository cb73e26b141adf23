"""Every command: the module that runs it, and its arguments."""

from typing import Any, NamedTuple

from ct_tui.model.entry import FOUR_FIELDS
from ct_tui.model.plans import QUESTIONS, TARGETS


class Argument(NamedTuple):
    name: str
    help: str
    options: dict[str, Any]


class Command(NamedTuple):
    module: str
    arguments: list[Argument]
    writes: bool = False


def _argument(name: str, help_code: str = "", **options: Any) -> Argument:
    return Argument(name, help_code or f"opt-{name.lstrip('-')}", options)


def _flag(name: str) -> Argument:
    return _argument(name, action="store_true")


def _figures(*names: str) -> list[Argument]:
    return [_argument(f"--{name}", f"figure-{name}", type=int, required=True, metavar="N") for name in names]


_REF, _REFS = (_argument("refs", metavar="REF", nargs=many) for many in (1, "+"))
_ORDER = _argument("--order", metavar="ID", action="append", required=True)
_REASON = _argument("--reason", metavar="TEXT", default="")
_SINCE = _argument("--since", metavar="DATE|REV")
_WORDS = _argument("words", nargs="*", metavar="…")
_DRAFT = [
    *(_argument(f"--{name}", f"field-{name}", metavar="TEXT", default="") for name in FOUR_FIELDS),
    _flag("--checked"),
    _argument("--zone", choices=("strategic", "tactical"), default="tactical"),
]


def _decision(*arguments: Argument) -> Command:
    return Command("decide", list(arguments), writes=True)


COMMANDS = {
    "demo": Command("dashboard", []),
    "status": Command("status", []),
    "list": Command("browse", [_argument("filter", nargs="*", metavar="FILTER")]),
    "show": Command("browse", [_REF]),
    "review": Command("browse", [_SINCE]),
    "report": Command("browse", [_SINCE]),
    "confirm": _decision(_REFS),
    "reject": _decision(_REFS, _REASON),
    "verify": _decision(
        _REF,
        _argument("--order", metavar="ID", action="append"),
        _argument("--in-project", metavar="NAME", action="append"),
    ),
    "sleep": _decision(_REFS, _REASON),
    "restore": _decision(_REFS),
    "skip": _decision(_REFS),
    "merge": _decision(_REF, _argument("--into", metavar="REF", required=True)),
    "promote": _decision(
        _REFS,
        _argument("--to", choices=TARGETS, default=""),
        _argument("--layer", choices=("project", "global"), default="project"),
        _argument("--name", metavar="TEXT", default=""),
        _argument("--prefix", metavar="ABC", default=""),
        _argument("--override", metavar="REASON"),
        _argument("--into", metavar="REF"),
    ),
    "backtest": _decision(_REF, _ORDER, *_figures("known", "found", "false")),
    "trial": _decision(_REF, _ORDER, *_figures("reported", "accepted", "overturned", "tokens", "subtasks")),
    "observe": _decision(
        _argument("text", metavar="TEXT"), _ORDER, _argument("--correction", metavar="TEXT", default=""), *_DRAFT
    ),
    "distill": _decision(
        _REF,
        *_DRAFT,
        _argument("--name", metavar="TEXT", default=""),
        _argument("--failed", choices=QUESTIONS, action="append"),
    ),
    "match": Command(
        "analyse",
        [
            _argument("draft", nargs="*", metavar="FILE|ID|TEXT"),
            _argument("--limit", type=int, default=8, metavar="N"),
            _flag("--all"),
        ],
    ),
    "check": Command("analyse", []),
    "evolve": Command("analyse", [_flag("--apply")], writes=True),
    "projects": Command("analyse", [_WORDS], writes=True),
    "question": Command(
        "analyse",
        [
            _WORDS,
            _argument("--assumption", metavar="TEXT", default=""),
            _argument("--link", metavar="REF", action="append"),
        ],
        writes=True,
    ),
    "undo": Command("history", [_argument("operation", nargs="?", type=int, metavar="OPERATION")], writes=True),
    "redo": Command("history", [], writes=True),
    "log": Command("history", []),
    "reapply": _decision(_argument("refs", metavar="REF", nargs="*")),
    "recover": Command("history", [_flag("--finish"), _flag("--undo")], writes=True),
}
WRITING = [_flag("--dry-run"), _flag("--yes")]

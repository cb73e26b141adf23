"""`match`: the lessons that fit a draft order or a sentence."""

import sys
from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command, argument, flag
from ct_tui.cli.session import Session, exit_code
from ct_tui.desktop.editor import piped_text
from ct_tui.model.errors import UsageError
from ct_tui.present import analysis as show
from ct_tui.present.as_json import match_json


def match(session: Session, arguments: Namespace) -> int:
    if arguments.limit < 1:
        raise UsageError("bad-limit")
    is_piped = arguments.draft == ["-"] or (not arguments.draft and not sys.stdin.isatty())
    draft = piped_text() if is_piped else session.workspace.orders.read_draft(" ".join(arguments.draft))
    if not draft.strip():
        raise UsageError("empty-draft")
    analysis = session.analysis()
    found = analysis.matcher.match(draft, arguments.limit, arguments.all)
    if session.json:
        output.print_json(
            {
                "matches": [match_json(each, analysis.roots.name) for each in found.entries],
                "nearest": [match_json(each, analysis.roots.name) for each in found.nearest],
                "estimates": [estimate._asdict() for estimate in found.estimates],
            }
        )
    else:
        output.print_lines(show.matches(found, session.tr, output.width()))
    return exit_code(analysis.snapshot)


COMMANDS = {
    "match": Command(
        match,
        [
            argument("draft", nargs="*", metavar="FILE|ID|TEXT"),
            argument("--limit", type=int, default=8, metavar="N"),
            flag("--all"),
            ALL_STORES,
        ],
    )
}

"""`match`: the lessons that fit a draft order or a sentence."""

import sys
from argparse import Namespace

from ct_tui.cli import output
from ct_tui.cli.command import ALL_STORES, Command, argument, flag
from ct_tui.cli.session import Session, exit_code
from ct_tui.model.errors import UsageError
from ct_tui.present.as_json import match_json


def match(session: Session, arguments: Namespace) -> int:
    if arguments.limit < 1:
        raise UsageError("bad-limit")
    draft = _draft(session, arguments.draft)
    if not draft.strip():
        raise UsageError("empty-draft")
    snapshot = session.snapshot()
    project = session.workspace.roots.name
    found = session.workspace.orders.matcher(snapshot).match(draft, arguments.limit, arguments.all)
    if session.json:
        output.print_json(
            {
                "matches": [match_json(each, project) for each in found.entries],
                "nearest": [match_json(each, project) for each in found.nearest],
                "estimates": [estimate._asdict() for estimate in found.estimates],
            }
        )
    else:
        from ct_tui.present.analysis import matches  # which a script's call does without

        output.print_lines(matches(found, session.tr, output.width()))
    return exit_code(snapshot)


def _draft(session: Session, words: list[str]) -> str:
    is_piped = words == ["-"] or (not words and not sys.stdin.isatty())
    if not is_piped:
        return session.workspace.orders.read_draft(" ".join(words))
    from ct_tui.desktop.editor import piped_text  # slow to import

    return piped_text()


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

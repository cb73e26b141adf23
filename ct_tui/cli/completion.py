"""`completion`: a script for the shell, made once, so that completing never starts ct-tui."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from functools import partial

from ct_tui.cli.arguments import declare
from ct_tui.cli.command import Command, argument
from ct_tui.cli.session import Session
from ct_tui.messages import LANGUAGES
from ct_tui.workspace.opening import open_or_new

_SUBCOMMANDS = {"projects": ["add", "remove", "move"], "question": ["add", "decide"], "backups": ["restore"]}


def _completion(every: Mapping[str, Command], session: Session, arguments: Namespace) -> int:
    import shtab

    tr = session.tr
    parser = ArgumentParser("ct-tui", add_help=False)
    declared = {"": declare(parser, [], tr)}
    commands = parser.add_subparsers(dest="command")
    for name, command in every.items():
        subparser = commands.add_parser(name, help=tr(f"cmd-{name}"), add_help=False)
        declared[name] = declare(subparser, command.arguments, tr)
    paths = {"project": shtab.DIRECTORY, "global_dir": shtab.DIRECTORY, "draft": shtab.FILE}
    for name, actions in declared.items():
        for action in actions:
            if action.dest in paths:
                action.complete = paths[action.dest]  # type: ignore[attr-defined]
            elif action.dest == "lang":
                action.choices = LANGUAGES
            elif action.dest == "words":
                action.choices = _SUBCOMMANDS.get(name)
    print(shtab.complete(parser, arguments.shell))
    return 0


def command_for(every: Mapping[str, Command]) -> Command:
    """The `completion` command, whose script completes every one of these commands."""
    return Command(partial(_completion, every), [argument("shell", choices=("bash", "zsh", "tcsh"))], open_or_new)

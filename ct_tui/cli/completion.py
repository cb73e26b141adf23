"""`completion`: a script for the shell, made once, so that completing never starts ct-tui."""

from argparse import Namespace

from ct_tui.cli.arguments import whole_parser
from ct_tui.cli.command import Command, argument
from ct_tui.cli.session import Session
from ct_tui.workspace.opening import open_or_new


def completion(session: Session, arguments: Namespace) -> int:
    import shtab

    print(shtab.complete(whole_parser(session.tr), arguments.shell))
    return 0


COMMANDS = {"completion": Command(completion, [argument("shell", choices=("bash", "zsh", "tcsh"))], open_or_new)}

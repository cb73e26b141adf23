"""How a command is declared: the function that runs it, and its arguments."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ct_tui.cli.session import Session
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.opening import open_project


class Argument(NamedTuple):
    name: str
    help: str
    options: dict[str, Any]

    @property
    def takes_value(self) -> bool:
        return self.name.startswith("--") and self.options.get("action") != "store_true"


class Command(NamedTuple):
    run: Callable[[Session, Namespace], int]
    arguments: Sequence[Argument] = ()
    opens: Callable[[str | None, str | None], Workspace] = open_project
    # For a command that runs inside other programs: what it does, given its words, in place of reporting any failure.
    instead_of_failing: Callable[[Sequence[str]], None] | None = None


def argument(name: str, help_code: str = "", **options: Any) -> Argument:
    return Argument(name, help_code or f"opt-{name.lstrip('-')}", options)


def flag(name: str, help_code: str = "") -> Argument:
    return argument(name, help_code, action="store_true")


def text(name: str, help_code: str = "") -> Argument:
    return argument(name, help_code, metavar="TEXT", default="")


def writing(run: Callable[[Session, Namespace], int], *arguments: Argument) -> Command:
    return Command(run, [*arguments, flag("--dry-run"), flag("--yes")])


REF = argument("refs", metavar="REF", nargs=1)
REFS = argument("refs", metavar="REF", nargs="+")
ANY_REFS = argument("refs", metavar="REF", nargs="*")
ORDER = argument("--order", metavar="ID", action="append", required=True)
WORDS = argument("words", nargs="*", metavar="…")
ALL_STORES = flag("--all-stores")

"""Read the command line. Only the named command's parser is built, since building them all is slow."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from ct_tui.cli import status
from ct_tui.cli.command import Command
from ct_tui.messages import Translator
from ct_tui.model.errors import UsageError

_SHARED = {"--project": "PATH", "--global-dir": "PATH", "--lang": "en|zh-TW"}
_HELP = ("-h", "--help")


class Invocation(NamedTuple):
    shared: dict[str, str]
    json: bool
    rest: list[str]


def all_commands() -> dict[str, Command]:
    # `status` and the dashboard start without importing the others.
    from ct_tui.cli.table import COMMANDS

    return COMMANDS


def command_named(name: str) -> Command | None:
    return status.COMMANDS.get(name) or (all_commands().get(name) if re.fullmatch("[a-z]+", name) else None)


def split_shared(argv: Sequence[str]) -> Invocation:
    """Take out the options that work anywhere, and tie each value to its option, so that it may start with a dash."""
    shared, as_json, rest, words = {}, False, [], iter(argv)
    command, take_values = None, set(_SHARED)
    for word in words:
        name, equals, value = word.partition("=")
        name = "--project" if name == "-C" else name
        if word == "--":
            rest += [word, *words]
        elif word == "--json":
            as_json = True
        elif name not in take_values:
            rest.append(word)
            if not command and word != "demo" and (command := command_named(word)):
                take_values |= {argument.name for argument in command.arguments if argument.takes_value}
        elif (given := value if equals else next(words, "--")) == "--":
            rest.append(name)  # for the parser to say that its value is missing
        elif name in _SHARED:
            shared[name] = given
        else:
            rest.append(f"{name}={given}")
    return Invocation(shared, as_json, rest)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError("usage", detail=message, command=self.prog)


def _parser(name: str, description: str, tr: Translator, wants_help: bool, epilog: str = "") -> _Parser:
    formatter = partial(RawDescriptionHelpFormatter, width=100, max_help_position=30)
    parser = _Parser(name, description=description, epilog=epilog, formatter_class=formatter, allow_abbrev=False)
    for option, metavar in _SHARED.items():
        names = ("-C", option) if option == "--project" else (option,)
        parser.add_argument(*names, metavar=metavar, help=tr(f"opt-{option[2:]}") if wants_help else None)
    parser.add_argument("--json", action="store_true", help=tr("opt-json") if wants_help else None)
    return parser


def parse_command(name: str, command: Command, rest: list[str], tr: Translator) -> Namespace:
    wants_help = any(word in _HELP for word in rest)
    parser = _parser(f"ct-tui {name}", tr(f"cmd-{name}") if wants_help else "", tr, wants_help)
    for argument in command.arguments:
        parser.add_argument(argument.name, help=tr(argument.help) if wants_help else None, **argument.options)
    return parser.parse_args(_options_first(rest))


def _options_first(rest: list[str]) -> list[str]:
    """Options may stand anywhere, and text such as `-layer:global` or `- a note` is not one."""
    end = rest.index("--") if "--" in rest else len(rest)
    options = [word for word in rest[:end] if word in _HELP or re.match(r"--[a-z][a-z-]*(?:=|$)", word)]
    text = [word for word in rest[:end] if word not in options] + rest[end + 1 :]
    return [*options, "--", *text] if text else options


def parse_dashboard(rest: list[str], tr: Translator, version: str) -> Namespace:
    names = all_commands() if any(word in _HELP for word in rest) else ()
    listing = "\n".join(f"  {name:<12}{tr(f'cmd-{name}')}" for name in names)
    epilog = f"{tr('help-commands')}:\n{listing}\n\n{tr('help-more')}"
    parser = _parser("ct-tui", tr("about"), tr, True, epilog)
    parser.usage = "ct-tui [options] [PATH | COMMAND ...]"
    parser.add_argument("path", nargs="?", metavar="PATH", help=tr("opt-project"))
    parser.add_argument("--version", action="version", version=f"ct-tui {version}", help=tr("opt-version"))
    return parser.parse_args(rest)

"""Read the command line. Only the named command's parser is built, since building them all is slow."""

import re
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from ct_tui.cli.command import Argument, Command, argument
from ct_tui.messages import Translator
from ct_tui.model.errors import Reason, UsageError, because

_SHARED = {"--project": "PATH", "--global-dir": "PATH", "--lang": "en|zh-TW"}
_HELP = ("-h", "--help")

_ERRORS = {
    "usage-missing": r"the following arguments are required: (?P<names>.*)",
    "usage-extra": r"unrecognized arguments: (?P<words>.*)",
    "usage-choice": r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)",
    "usage-number": r"argument (?P<name>\S+): invalid int value: (?P<value>.*)",
    "usage-value": r"argument (?P<name>\S+): expected .*",
    "usage-no-value": r"argument (?P<name>\S+): ignored explicit argument .*",
}


class Invocation(NamedTuple):
    shared: dict[str, str]
    json: bool
    rest: list[str]


def split_shared(argv: Sequence[str], command_named: Callable[[str], Command | None]) -> Invocation:
    """Take out the options that work anywhere, and tie each value to its option, so that it may start with a dash."""
    shared = {}
    as_json = False
    rest = []
    command = None
    take_values = set(_SHARED)
    take_several: set[str] = set()
    collecting = ""  # the option that takes the words that follow it, as in `--fail-on one two`
    words = iter(argv)
    for word in words:
        name, equals, value = word.partition("=")
        if name == "-C":
            name = "--project"
        if word.startswith("-"):
            collecting = name if name in take_several else ""
        if collecting and not word.startswith("-"):
            rest.append(f"{collecting}={word}")
        elif word == "--":
            rest += [word, *words]
        elif word == "--json":
            as_json = True
        elif name in take_values:
            given = value if equals else next(words, "--")
            if given == "--":
                rest.append(name)  # for the parser to say that its value is missing
            elif name in _SHARED:
                shared[name] = given
            else:
                rest.append(f"{name}={given}")
        else:
            rest.append(word)
            if command or word == "demo":
                continue
            command = command_named(word)
            if command:
                take_values |= {each.name for each in command.arguments if each.takes_value}
                take_several = {each.name for each in command.arguments if each.options.get("action") == "extend"}
    return Invocation(shared, as_json, rest)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError("usage", detail=usage_problem(message), command=self.prog)


class _Help(RawDescriptionHelpFormatter):
    """argparse's help, with "usage:" translated, for which it has no setting."""

    def __init__(self, prog: str, usage_label: str) -> None:
        super().__init__(prog, width=100, max_help_position=30)
        self._usage_label = usage_label

    def format_help(self) -> str:
        return super().format_help().replace("usage:", self._usage_label, 1)


def declare(parser: ArgumentParser, arguments: Sequence[Argument], words: Callable[[str], str]) -> list[Action]:
    """Give a parser these arguments, and those that every command takes."""
    positional = parser.add_argument_group(words("help-arguments"))
    options = parser.add_argument_group(words("help-options"))
    actions = []
    for name, code, settings in arguments:
        group = options if name.startswith("-") else positional
        actions.append(group.add_argument(name, help=words(code), **settings))
    for option, metavar in _SHARED.items():
        names = ("-C", option) if option == "--project" else (option,)
        actions.append(options.add_argument(*names, metavar=metavar, help=words(f"opt-{option[2:]}")))
    options.add_argument("--json", action="store_true", help=words("opt-json"))
    options.add_argument(*_HELP, action="help", help=words("opt-help"))
    return actions


def _parse(
    name: str, about: str, arguments: Sequence[Argument], rest: list[str], tr: Translator, **text: Any
) -> Namespace:
    # The messages are not loaded unless they will be shown.
    words: Callable[[str], str] = tr if any(word in _HELP for word in rest) else str
    formatter = partial(_Help, usage_label=words("help-usage"))
    text.setdefault("description", words(about))
    parser = _Parser(name, formatter_class=formatter, allow_abbrev=False, add_help=False, **text)
    declare(parser, arguments, words)
    return parser.parse_args(rest)


def parse_command(name: str, command: Command, rest: list[str], tr: Translator) -> Namespace:
    return _parse(f"ct-tui {name}", f"cmd-{name}", command.arguments, _options_first(rest), tr)


def _options_first(rest: list[str]) -> list[str]:
    """The words with the options moved to the front. Text such as `-layer:global` or `- a note` is no option."""
    end = rest.index("--") if "--" in rest else len(rest)
    options = [word for word in rest[:end] if word in _HELP or re.match(r"--[a-z][a-z-]*(?:=|$)", word)]
    text = [word for word in rest[:end] if word not in options] + rest[end + 1 :]
    return [*options, "--", *text] if text else options


def parse_dashboard(rest: list[str], tr: Translator, version: str, groups: Mapping[str, str]) -> Namespace:
    wants_help = any(word in _HELP for word in rest)
    about = _overview(groups, tr) if wants_help else ""
    arguments = [
        argument("path", "opt-project", nargs="?", metavar="PATH"),
        argument("--version", action="version", version=f"ct-tui {version}"),
    ]
    return _parse("ct-tui", "about", arguments, rest, tr, description=about, usage="ct-tui [PATH | COMMAND ...]")


def _overview(groups: Mapping[str, str], tr: Translator) -> str:
    """The text of `ct-tui --help`: every command, in its group."""
    blocks = []
    for group, names in groups.items():
        rows = [f"  {name:<12}{tr(f'cmd-{name}')}" for name in names.split()]
        blocks.append("\n".join([tr(f"help-{group}"), *rows]))
    return "\n\n".join([tr("about"), *blocks, tr("help-more")])


def usage_problem(message: str) -> Reason:
    for code, pattern in _ERRORS.items():
        if found := re.fullmatch(pattern, message, re.DOTALL):
            return because(code, **found.groupdict())
    return because("usage-other", message=message)

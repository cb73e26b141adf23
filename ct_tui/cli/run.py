"""Run one command line and give its exit code. Every expected failure becomes a message, never a traceback."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ct_tui import __version__
from ct_tui.cli import output
from ct_tui.cli.arguments import Invocation, parse_command, parse_dashboard, split_shared
from ct_tui.cli.command import Command
from ct_tui.cli.dashboard import dashboard, demo, start_screen
from ct_tui.cli.progress import PROGRESS
from ct_tui.cli.session import ENGLISH, Session, how_to
from ct_tui.cli.table import HELP_GROUPS, command_named
from ct_tui.desktop.settings import Settings, load_settings, settings_file, system_language
from ct_tui.messages import LANGUAGES, Translator, language_named
from ct_tui.model.errors import CtError, UsageError
from ct_tui.workspace.opening import as_file_error, open_anywhere, open_demo, open_or_new

_INTERRUPTED = 130
_MOST_LIKELY = 10


def run(argv: Sequence[str] | None) -> int:
    # Starting up makes many objects and no garbage, so collecting only slows it. The dashboard resumes it.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _run(argv)
    finally:
        if argv is None:
            # The process is about to end, and collecting on its way out would take a tenth of its time.
            gc.freeze()
        if was_collecting:
            gc.enable()


def _run(argv: Sequence[str] | None) -> int:
    """Run the command line, and turn each way in which it can end into an exit code."""
    output.prepare_streams()
    words = sys.argv[1:] if argv is None else argv
    invocation = split_shared(words, command_named)
    language = language_named(invocation.shared.get("--lang") or system_language())
    tr = Translator(language or "en", how_to)
    command = command_named(_command_name(invocation.rest))
    if command and command.instead_of_failing:
        return _run_unfailing(invocation, tr, command.instead_of_failing)
    try:
        try:
            code = _dispatch(invocation, tr)
        except CtError as error:
            code = _report(error, invocation, tr)
        except SystemExit:  # after --help or --version
            code = 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # from the help or a completion script, which `output` does not write
        output.discard(sys.stdout)
        return 0
    except OSError as error:
        return _report(as_file_error(error), invocation, tr)
    return code


def _run_unfailing(invocation: Invocation, tr: Translator, instead_of_failing: Callable[[Sequence[str]], None]) -> int:
    """Run a command that must never disturb the program that calls it, whatever goes wrong."""
    try:
        with suppress(SystemExit):  # after --help
            _dispatch(invocation, tr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:
        with suppress(Exception):
            instead_of_failing(invocation.rest)
    if sys.stdout:  # None if the caller closed it
        try:
            sys.stdout.flush()
        except OSError:
            output.discard(sys.stdout)
    return 0


def _command_name(words: Sequence[str]) -> str:
    """The word that names the command. The flags of a writing command may come before it, like the shared ones."""
    return next((word for word in words if word not in ("--yes", "--dry-run")), "")


def _report(error: CtError, invocation: Invocation, tr: Translator) -> int:
    output.warn(tr.reason(error.reason), *error.reason.values.get("text", "").splitlines())
    if likely := error.reason.values.get("likely"):
        output.warn(tr("likely-journals"), *(f"  {path}" for path in likely[:_MOST_LIKELY]))
    if invocation.json:
        details = {name: value for name, value in error.reason.values.items() if name in ("ref", "refs", "likely")}
        output.print_json({"error": {"code": error.reason.code, "message": ENGLISH.reason(error.reason)} | details})
    return error.exit_code


def _dispatch(invocation: Invocation, tr: Translator) -> int:
    """Find the command, open the project that it works on, and run it."""
    shared = invocation.shared
    rest = invocation.rest
    settings = load_settings()
    tr.language = _language(shared.get("--lang"), settings) or tr.language
    is_demo = rest[:1] == ["demo"] and rest[1:2] not in (["-h"], ["--help"])
    rest = rest[1:] if is_demo else list(rest)
    name = _command_name(rest)
    if command := command_named(name):
        rest.remove(name)
        arguments = parse_command(name, command, rest, tr)
    elif _is_meant_as_a_command(name):
        raise UsageError("unknown-command", name=name)
    else:
        command = Command(demo if is_demo else dashboard)
        arguments = parse_dashboard(rest, tr, __version__, HELP_GROUPS)

    with ExitStack() as cleanup:
        if is_demo:
            workspace = cleanup.enter_context(open_demo())
        else:
            start = getattr(arguments, "path", None) or shared.get("--project")
            global_dir = shared.get("--global-dir") or settings.global_dir
            opens = open_anywhere if getattr(arguments, "all_projects", False) else command.opens
            try:
                workspace = opens(start, global_dir)
            except CtError as error:
                is_bare = command.run is dashboard and not start and not invocation.json
                if not (is_bare and error.reason.code == "no-project" and output.can_ask()):
                    raise
                command = Command(start_screen)
                workspace = open_or_new(None, global_dir)
        tr.speak_of(workspace.roots.folder.parent, workspace.abilities)
        workspace.choose_stores(every_store=getattr(arguments, "all_stores", False))
        may_be_typing = "-" in rest or "--input=-" in rest
        if not may_be_typing and not command.instead_of_failing:
            PROGRESS.begin(lambda: tr("working"))
            cleanup.callback(PROGRESS.end)
        return command.run(Session(workspace, tr, settings, invocation.json), arguments)


def _is_meant_as_a_command(word: str) -> bool:
    """True for `staus`, but not for an option or a path: `--help`, `~/app`, `work/app` or a folder that exists."""
    if not word or word.startswith(("-", "~", ".")):
        return False
    return Path(word).name == word and not os.path.exists(word)


def _language(given: str | None, settings: Settings) -> str | None:
    if given is not None and not language_named(given):
        raise UsageError("unknown-language", value=given)
    if settings.language and not language_named(settings.language):
        path = settings_file()
        choices = list(LANGUAGES)
        raise UsageError("settings-value", path=path, name="language", value=settings.language, choices=choices)
    return language_named(given or settings.language)

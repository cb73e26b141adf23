"""The app: its themes, help and palette, and its end."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from itertools import count
from typing import ClassVar

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.reactive import Initialize, Reactive
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES, Theme, ThemeProvider

from ct_tui.desktop.bundled import bundled
from ct_tui.desktop.settings import Settings, chosen_theme, remember_theme, settings_file
from ct_tui.messages import LANGUAGES, Translator
from ct_tui.model.errors import UsageError
from ct_tui.ui import later
from ct_tui.ui.keys import GROUPS, TABS, Keymap, command
from ct_tui.ui.open_project import OpenProject
from ct_tui.ui.round import Round
from ct_tui.ui.screens.decide import DecideScreen
from ct_tui.ui.shell import Shell
from ct_tui.ui.themes import DARK, LIGHT, OUR_THEMES
from ct_tui.ui.workers import in_turn
from ct_tui.workspace.everywhere import Stop
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.live import Sprint

START = "start"
_TERMINAL_CHECK_SECONDS = 1.0


class Dashboard(Shell, inherit_bindings=False):
    TITLE = "ct-tui"
    DEFAULT_MODE = "project"  # each project that is opened is a mode
    CSS_PATH: ClassVar = sorted(bundled("styles").glob("*.tcss"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("palette-search", "command_palette"),  # or Textual binds ctrl+p, whatever the settings say
        command("suspend", "suspend_process"),
    ]

    def __init__(
        self,
        workspace: Workspace,
        language: str,
        settings: Settings,
        tab: str = "patterns",
        sprint: Sprint | None = None,
        part_of: Round | None = None,
    ) -> None:
        """With the tab `start`, the workspace is the one that `init` would make, and the person chooses."""
        # Before Textual starts, since it asks for the first theme.
        self._settings = settings
        self._state = workspace.state
        super().__init__()
        self.keymap = Keymap(settings.keys)
        self.tr = Translator(language, self.keymap.how_to)
        self._here = workspace if tab == START else None
        self._cleanup = ExitStack()
        if self._here:
            self.tr.home = workspace.roots.project
        self.project: OpenProject | None = None
        self._modes_made = count()
        self._will_freeze_again = False
        for theme in OUR_THEMES.values():
            self.register_theme(theme)
        self._first_screen: Callable[[], Screen[None]] = Screen
        if tab != START:
            self._first_screen = self._screen_for(workspace, tab, sprint, part_of)

    def get_default_screen(self) -> Screen[None]:
        return self._first_screen()

    def _first_theme(self) -> str:
        names = [*OUR_THEMES, *BUILTIN_THEMES]
        wanted = self._settings.theme
        if wanted and wanted not in names:
            choices = ", ".join(names)
            raise UsageError("settings-value", path=settings_file(), name="theme", value=wanted, choices=choices)
        chosen = chosen_theme(self._state, self._settings)
        return chosen if chosen in names else DARK.name

    # Textual parses every style sheet twice more each time that the theme is set, so ours is its default.
    theme: Reactive[str] = Reactive(Initialize(_first_theme), init=False)

    def get_theme(self, theme_name: str) -> Theme | None:
        """Textual asks for the first theme before any can be registered."""
        return OUR_THEMES.get(theme_name) or super().get_theme(theme_name)

    def on_mount(self) -> None:
        # Only a mode that was added can be removed. Adding it any sooner has the style sheets parsed again.
        self.add_mode(self.DEFAULT_MODE, self._first_screen)
        self.set_keymap(self.keymap.overrides())
        if self._here:
            self.start(self._start_elsewhere(self._here))
        self.watch(self, "theme", self._remember_theme, init=False)
        if not self.is_headless and sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                # Not the loop's handler, which would run after Textual has answered a hang-up's SIGCONT by writing.
                usual = signal.signal(number, partial(self._on_signal, asyncio.get_running_loop()))
                self._cleanup.callback(signal.signal, number, usual)
            self.set_interval(_TERMINAL_CHECK_SECONDS, self._check_terminal)

    def on_unmount(self) -> None:
        self._cleanup.close()

    def _screen_for(
        self, workspace: Workspace, tab: str, sprint: Sprint | None, part_of: Round | None
    ) -> Callable[[], DecideScreen]:
        """Make this workspace the open project, and return what builds its screen."""
        self.abilities = workspace.abilities
        self.keymap.number_tabs([name for name in TABS if self.has_command(name)])
        self.tr.speak_of(workspace.roots.folder.parent, workspace.abilities)
        workspace.choose_stores(every_store=True)
        self.project = OpenProject(self, workspace, sprint, with_queue=tab == "review", part_of=part_of)
        return partial(DecideScreen, self.project, tab)

    async def _switch_to(
        self, workspace: Workspace, sprint: Sprint | None = None, part_of: Round | None = None
    ) -> OpenProject:
        old_mode = self.current_mode
        mode = f"project-{next(self._modes_made)}"
        tab = "review" if part_of else "patterns"
        self.add_mode(mode, self._screen_for(workspace, tab, sprint, part_of))
        self.set_keymap(self.keymap.overrides())
        await self.switch_mode(mode)
        await self.remove_mode(old_mode)
        assert self.project is not None
        return self.project

    async def _open_stop(self, part_of: Round, stop: Stop) -> OpenProject:
        """Open one project of a review of all projects, keeping the last status message in sight."""
        assert stop.visited.workspace is not None
        text, style, hint = self.last_said
        part_of.current = stop.visited.project
        project = await self._switch_to(stop.visited.workspace, stop.sprint, part_of)
        if text:
            self.say(text, style, hint)
        return project

    async def after_the_last_flow(self) -> None:
        """In a review of all projects, go on to the next project once this one's queue is empty."""
        project = self.project
        screen = self.screen_stack[-1] if self.screen_stack else None
        is_reviewing = isinstance(screen, DecideScreen) and screen.tab.NAME == "review"
        if project and project.round and is_reviewing and not project.waiting:
            await later.all_projects.go_on(project, project.round, self._open_stop)

    def action_step_back(self, is_redo: bool) -> None:
        assert self.project is not None
        if self.project.round:
            self.start(later.all_projects.step_back(self.project, self.project.round, self._open_stop, is_redo))
        else:
            history = self.project.workspace.history
            self.start(self.project.write(history.redo if is_redo else history.undo))

    async def _start_elsewhere(self, here: Workspace) -> None:
        match await later.switching.choose_first(self, here, self._cleanup):
            case Workspace() as workspace:
                await self._switch_to(workspace)
            case Round() as part_of, Stop() as first:
                await self._open_stop(part_of, first)
            case _:
                self.exit()

    def action_projects(self) -> None:
        async def go(project: OpenProject) -> None:
            chosen = await later.switching.choose_another(project)
            if not chosen:
                return
            workspace = chosen.visited.workspace
            if workspace and workspace is not project.workspace:
                await self._switch_to(workspace)
            if chosen.entry:
                link = f"entry:{chosen.entry.ref}"
                await self.screen.run_action(f"follow({link!r})")

        assert self.project is not None
        self.start(go(self.project))

    def on_ready(self) -> None:
        if not gc.isenabled():  # paused for the start; what was loaded by now need never be scanned
            gc.freeze()
            gc.enable()
            self._will_freeze_again = True

    def after_an_analysis(self) -> None:
        """Keep the first analysis from being scanned for garbage too, which would hold up a key for 100 ms."""
        if self._will_freeze_again:
            self._will_freeze_again = False  # what is frozen is never collected, so each later one would pile up
            gc.freeze()

    def _check_terminal(self) -> None:
        if not os.isatty(0):  # no SIGHUP comes when it is ignored, as under nohup
            _leave_a_dead_terminal()
            self.exit(return_code=1)

    def _on_signal(self, loop: asyncio.AbstractEventLoop, number: int, frame: object) -> None:
        _leave_a_dead_terminal()
        loop.call_soon_threadsafe(partial(self.exit, return_code=128 + number))

    def _remember_theme(self, theme: str) -> None:
        self.start(in_turn(partial(remember_theme, self._state, self._settings, theme)))

    def action_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_language(self) -> None:
        self.tr.language = next(language for language in LANGUAGES if language != self.tr.language)
        self.say("")
        assert self.project is not None
        self.project.changed.publish(None)

    def action_help(self) -> None:
        screen = self.screen
        if isinstance(screen, DecideScreen):
            self.start(self.ask(later.help_dialog.HelpDialog(screen.footer_commands(), screen.further_commands())))

    def action_palette(self) -> None:
        self.push_screen(Palette(placeholder=self.tr("palette-placeholder")))

    def search_themes(self) -> None:
        self.push_screen(Palette([ThemeProvider], placeholder=self.tr("all-themes")))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """The palette's commands, each with its key."""
        assert isinstance(screen, DecideScreen)
        has_chosen = False

        def choose(run: Callable[[], object]) -> None:
            """Run only the first command that is chosen, since two quick Enters choose twice."""
            nonlocal has_chosen
            if not has_chosen:
                has_chosen = True
                run()

        def run_command(name: str) -> None:
            screen.run_worker(screen.run_command(name))

        for name in self._palette_commands():
            key = f"  ({self.keymap.shown(name)})" if self.keymap.keys[name] else ""
            yield SystemCommand(self.tr(f"key-{name}") + key, "", partial(choose, partial(run_command, name)))
        yield SystemCommand(self.tr("all-themes"), "", partial(choose, self.search_themes))

    def _palette_commands(self) -> Iterable[str]:
        for group, names in GROUPS.items():
            if group != "move":
                yield from (name for name in names if name != "palette" and self.has_command(name))


def _leave_a_dead_terminal() -> None:
    """Point the standard streams at nothing if the terminal has gone, or Textual's threads would fail or hang."""
    if not os.isatty(0):
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


class Palette(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close the palette only once: a key typed while it closes would otherwise close the screen beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

"""The app: start-up, and the path from a key to its flow."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.screen import Screen

from ct_tui.messages import Translator
from ct_tui.model.errors import CtError, UsageError
from ct_tui.present.notices import notice_text
from ct_tui.rules.queue import Sprint
from ct_tui.store.locations import bundled, settings_file
from ct_tui.store.settings import Settings, chosen_theme, remember_theme
from ct_tui.store.watching import watch
from ct_tui.ui.backstage import Backstage
from ct_tui.ui.board import Board, Reading
from ct_tui.ui.desk import Desk
from ct_tui.ui.flows import moving
from ct_tui.ui.keyboard import Keyboard
from ct_tui.ui.keys import COMMANDS, TABS, Keymap, is_from_input_method, key_name
from ct_tui.ui.themes import DARK, LIGHT
from ct_tui.ui.view import View
from ct_tui.ui.widgets.canvas import Followed
from ct_tui.ui.widgets.rows import Picked
from ct_tui.workspace.facade import Workspace

# Longer than the delay before a held key starts to repeat.
_REPEAT_SECONDS = 0.9


class Dashboard(App[None]):
    TITLE = "ct-tui"
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+q", "quit")]

    def __init__(
        self,
        workspace: Workspace,
        language: str,
        settings: Settings,
        tab: str = "patterns",
        sprint: Sprint | None = None,
    ) -> None:
        super().__init__(css_path=sorted(bundled("styles").glob("*.tcss")))
        self.settings, self.keymap = settings, Keymap(settings.keys)
        self._is_up = False
        self._choose_theme(workspace)
        backstage = Backstage(workspace)
        reading = backstage.read(sprint) if tab == "review" else Reading(workspace.snapshot())
        words = Translator(language, self.keymap.how_to, workspace.roots.folder.parent)
        self._parts = Board(workspace.roots, words, reading, sprint), backstage, tab
        self.keyboard = Keyboard(self, self._handle)
        self._last_key = ("", 0.0)

    def _choose_theme(self, workspace: Workspace) -> None:
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        if self.settings.theme and self.settings.theme not in self.available_themes:
            choices = ", ".join(dict.fromkeys(["dark", "light", *self.available_themes]))
            raise UsageError(
                "settings-value", path=settings_file(), name="theme", value=self.settings.theme, choices=choices
            )
        chosen = chosen_theme(workspace.state, self.settings)
        self.theme = self._remembered = chosen if chosen in self.available_themes else DARK.name
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        # Choosing the theme asks for this, but the first parse has that theme's colours already.
        if self._is_up:
            super().refresh_css(animate)

    def get_default_screen(self) -> Screen[None]:
        board, backstage, tab = self._parts
        self.view = View(board, self.keymap, tab)
        self.desk = Desk(self, self.view, backstage, self.keyboard)
        return self.view

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda theme: self._theme_changed())
        if notices := self.desk.board.snapshot.notices:
            self.view.say(notice_text(notices[0], self.desk.words), "warn")
        self.call_after_refresh(self._start)

    def _start(self) -> None:
        self._is_up = True
        if not gc.isenabled():  # paused for the start; what was loaded by now need never be scanned
            gc.freeze()
            gc.enable()
        self.desk.spawn(self._after_first_frame())

    async def _after_first_frame(self) -> None:
        desk, workspace = self.desk, self.desk.workspace
        await desk.reload()
        desk.spawn(watch(workspace.roots, desk.files_changed))
        # Touching the writer imports the verbs now, so that the first decision need not.
        await desk.backstage.in_turn(lambda: workspace.decider)
        desk.spawn(desk.keep_analysing())
        if await desk.backstage.in_turn(workspace.was_interrupted):
            self.run_command("recover")

    def _theme_changed(self) -> None:
        if self.theme != self._remembered:
            self._remembered = theme = self.theme
            state = self.desk.workspace.state
            self.desk.spawn(self.desk.backstage.in_turn(lambda: remember_theme(state, self.settings, theme)))

    async def on_unmount(self) -> None:
        self.desk.backstage.close()
        for task in list(self.desk.tasks):
            task.cancel()
        await asyncio.gather(*self.desk.tasks, return_exceptions=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and event.key != "ctrl+q":
            await self.keyboard.receive(event)
        else:
            await super().on_event(event)

    async def _handle(self, event: events.Key) -> None:
        if self.screen is not self.view or self.view.takes_keys:
            take = self.view.takes_keys if self.screen is self.view else getattr(self.screen, "take", None)
            if not (take and take(event)):
                await super().on_event(event)
        elif name := self.keymap.commands.get(key_name(event)):
            self._note_press(name, event.time)
            self.run_command(name)
        else:
            self.desk.say("input-method" if is_from_input_method(event) else "unbound", "warn", key=key_name(event))

    def _note_press(self, name: str, time: float) -> None:
        self.desk.is_repeat = self._last_key[0] == name and time - self._last_key[1] < _REPEAT_SECONDS
        self._last_key = name, time

    def run_command(self, name: str, *arguments: str) -> None:
        try:
            if name in TABS:
                self.view.open_tab(name)
                return
            module = import_module(f"ct_tui.ui.flows.{COMMANDS[name].flow}")
            if flow := getattr(module, f"run_{name.replace('-', '_')}")(self.desk, *arguments):
                self.keyboard.hold()
                self.desk.spawn(flow).add_done_callback(lambda task: self.keyboard.release())
        except CtError as error:
            self.desk.complain(error)

    def on_followed(self, message: Followed) -> None:
        name, _, argument = message.link.partition(":")
        if self.screen is not self.view or self.keyboard.is_held or self.view.takes_keys:
            return
        self._note_press(name, message.time)
        if name != "entry":
            self.run_command(name, *filter(None, [argument]))
        elif entry := self.desk.board.snapshot.by_ref.get(argument):
            self.view.go_to(entry)

    def on_picked(self, message: Picked) -> None:
        moving.pick(self.desk, message.index)
        if message.twice and self.view.entry:
            self.run_command("open")

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        words = self.desk.words
        for name, command in COMMANDS.items():
            if command.group != "move" and name != "palette":
                key = f"  ({self.keymap.shown(name)})" if self.keymap.keys[name] else ""
                yield SystemCommand(words(f"key-{name}") + key, "", partial(self._from_palette, name))
        yield SystemCommand(words("all-themes"), "", self.search_themes)

    def _from_palette(self, name: str) -> None:
        self.desk.is_repeat = False
        self.run_command(name)

"""Drive the dashboard as a person would, and read what it draws."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.binding import Binding
from textual.events import Key
from textual.keys import Keys

from ct_tui.desktop.settings import Settings
from ct_tui.ui.app import Dashboard
from ct_tui.ui.dialogs.search import PromptBar

_PATIENCE = 20
_NAMED = {key.value for key in Keys if len(key.value) > 1} | {"space"}


def _key(typed):
    if typed in _NAMED or typed == " ":
        return Key("space", " ") if typed in ("space", " ") else Key(typed, None)
    return Key("comma" if typed == "," else next(iter(Binding.make_bindings([(typed, "")]))).key, typed)


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def main(self):
        return self.app.screen_stack[0]

    @property
    def project(self):
        return self.main.project

    @property
    def screen(self):
        """The screen on top, or with a prompt at its foot, the one behind it too."""
        screens = self.app.screen_stack[-2 if isinstance(self.app.screen, PromptBar) else -1 :]
        return "\n".join(strip.text for screen in screens for strip in screen._compositor.render_strips())

    @property
    def _is_between_frames(self):
        """A widget has its new text at once and its new size a frame later, so `screen` would mix the two."""
        widgets = (widget for top in self.app.screen_stack[-1:] for widget in top.walk_children(with_self=True))
        return any(widget._layout_required or widget.message_queue_size for widget in widgets)

    @property
    def ref(self):
        return self.main.tab.entry and self.main.tab.entry.ref

    async def until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while self._is_between_frames or not holds():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.02)

    async def sees(self, text):
        """Wait for the text. In it, `P1` may stand for a result's `“Its title” (P1)`."""
        await self.until(lambda: text in self.screen or text in re.sub(r"“[^“”\n]*” \((\S+)\)", r"\1", self.screen))

    def press(self, *keys):
        """All at once, as a fast typist does. A key that has no name types its characters."""
        for key in keys:
            for typed in [key] if key in _NAMED else key:
                self.app.post_message(_key(typed))

    async def does(self, *keys, sees):
        self.press(*keys)
        await self.sees(sees)

    async def waits_for_rest(self):
        """Until every key is handled and the screen has stopped changing."""
        shown = None
        while shown != self.screen or self._is_busy():
            shown = self.screen
            await self.pilot.pause(0.4)

    def _is_busy(self):
        is_drawing = any(worker.name in ("_lay_out_the_rest", "_find_evidence") for worker in self.app.workers)
        return is_drawing or not self.app.takes_keys.is_set() or not self.app._typed.empty()

    async def goes_to(self, ref):
        await self.main.go_to(self.project.snapshot.resolve(ref))
        await self.pilot.pause()

    def place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.screen.split("\n")) if text in row)
        return cell_len(row[: row.index(text)]), y

    async def clicks(self, text):
        await self.sees(text)
        await self.pilot.click(offset=self.place_of(text))


@asynccontextmanager
async def running(app, size=(120, 36)):
    async with app.run_test(size=size) as pilot:
        yield Person(pilot)
        # A real exit does this. `run_test` does not, and would close the screens under a switch of project.
        app.workers.cancel_group(app, "flows")


@asynccontextmanager
async def dashboard(project, tab="patterns", language="en", size=(120, 36), first_keys="", **settings):
    app = Dashboard(project.workspace(), language, Settings(**settings), tab)
    for typed in first_keys:  # before the first frame
        app._typed.put_nowait(_key(typed))
    async with running(app, size) as person:
        await person.until(lambda: tab == "start" or first_keys or person.project.analysis)
        yield person

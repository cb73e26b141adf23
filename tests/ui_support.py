"""Drive the dashboard as a person would, and read what it draws."""

import asyncio
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.events import Key

from ct_tui.store.settings import Settings
from ct_tui.ui.app import Dashboard

_PATIENCE = 20


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.view, self.board = self.app.view, self.app.desk.board

    @property
    def screen(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    @property
    def ref(self):
        return self.view.entry and self.view.entry.ref

    async def until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.01)

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    def press(self, *keys):
        """All at once, as a fast typist does. A key that has no name types its characters."""
        for key in keys:
            named = key in ("enter", "escape", "tab", "space", "left", "right", "down", "up", "ctrl+p")
            for name in [key] if named else key:
                self.app.post_message(Key(name, " " if name == "space" else None if named else name))

    async def does(self, *keys, sees):
        self.press(*keys)
        await self.sees(sees)

    async def goes_to(self, ref):
        self.view.go_to(self.board.snapshot.resolve(ref))
        await self.pilot.pause()

    async def clicks(self, text):
        await self.sees(text)
        y, row = next((y, row) for y, row in enumerate(self.screen.split("\n")) if text in row)
        await self.pilot.click(offset=(cell_len(row[: row.index(text)]), y))


@asynccontextmanager
async def dashboard(project, tab="patterns", language="en", size=(120, 36), **settings):
    app = Dashboard(project.workspace(), language, Settings(**settings), tab)
    async with app.run_test(size=size) as pilot:
        person = Person(pilot)
        await person.until(lambda: person.board.insight)
        yield person

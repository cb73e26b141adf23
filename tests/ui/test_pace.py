"""What keeps the dashboard quick, shown without a clock."""

import asyncio
import subprocess
import sys
from threading import Event

from ui_support import dashboard

from ct_tui.model.pace import paced
from ct_tui.ui import workers
from ct_tui.ui.workers import Background, aside

UP_TO_THE_FIRST_FRAME = """
import os, sys
from ct_tui.desktop.settings import Settings
from ct_tui.ui import later
from ct_tui.ui.app import Dashboard
from ct_tui.workspace.opening import open_project

def stop():
    print(*sys.modules, file=sys.__stdout__, flush=True)
    os._exit(0)

later.load = stop
Dashboard(open_project(sys.argv[1], None), "en", Settings(), sys.argv[2]).run(headless=True)
"""


def test_the_first_frame_needs_no_decision_flow_or_dialog(grove):
    for tab in ("patterns", "review"):
        command = [sys.executable, "-c", UP_TO_THE_FIRST_FRAME, grove.root, tab]
        loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        assert "ct_tui.present.card" in loaded
        late = ("ct_tui.actions", "ct_tui.ui.flows", "ct_tui.ui.dialogs")
        assert [name for name in loaded if name.startswith(late)] == []


async def test_only_background_work_gives_way_to_a_key(monkeypatch):
    now, naps = [0.0], []

    class Clock:
        def monotonic():
            return now[0]

        def sleep(seconds):
            naps.append(seconds)
            now[0] += seconds

    monkeypatch.setattr(workers, "time", Clock)
    background = Background()
    background.note_key()
    assert await aside(lambda: list(paced("abc"))) == ["a", "b", "c"]
    assert naps == []
    assert await background.run(lambda: list(paced("abc"))) == ["a", "b", "c"]
    assert naps == [0.15]


async def test_the_analysis_gives_way_and_a_key_tells_it_to(grove, monkeypatch):
    asked, pressed = Event(), Event()
    monkeypatch.setattr(Background, "_wait", lambda self: asked.set())
    monkeypatch.setattr(Background, "note_key", lambda self: pressed.set())
    async with dashboard(grove) as person:
        assert asked.is_set()
        # A key that waits for a flow must not hold up the analysis, which that flow may be waiting for.
        finish = asyncio.Event()
        person.app.start(finish.wait())
        person.press("j")
        await person.pilot.pause()
        assert not pressed.is_set()
        finish.set()
        await person.until(pressed.is_set)

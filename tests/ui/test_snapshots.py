"""Each tab and main dialog as it is drawn. After a change that is meant, run `pytest tests/ui --snapshot-update`."""

import time
from datetime import UTC, datetime

import pytest
from support import SkippingClock
from ui_support import Person

from ct_tui.desktop.settings import Settings
from ct_tui.ui.app import Dashboard

WIDE, SMALL = (120, 40), (80, 24)
# The tab, the entry to go to, the keys to press, the language and the size.
SCENES = {
    "patterns": ("patterns", "P7", [], "zh-TW", WIDE),
    "patterns-small": ("patterns", "P7", [], "en", SMALL),
    "patterns-tiny": ("patterns", "", [], "en", (45, 12)),
    "review": ("review", "", ["j"], "en", WIDE),
    "review-small": ("review", "", ["j"], "zh-TW", SMALL),
    "pipeline": ("pipeline", "", [], "zh-TW", WIDE),
    "archive": ("archive", "", [], "en", SMALL),
    "questions": ("questions", "", ["j"], "zh-TW", SMALL),
    "health": ("health", "", [], "en", WIDE),
    "verify": ("patterns", "P7", ["v", "h"], "zh-TW", SMALL),
    "order": ("patterns", "P7", ["o"], "zh-TW", SMALL),
    "compare": ("patterns", "P5", ["m"], "en", WIDE),
    "targets": ("patterns", "P7", ["P"], "zh-TW", SMALL),
    "preview": ("patterns", "P1", ["p", "8"], "en", WIDE),
    "publish": ("patterns", "P7", ["P", "1"], "zh-TW", SMALL),
    "wording": ("patterns", "P7", ["C"], "zh-TW", SMALL),
    "form": ("patterns", "", ["n", "鹿啃掉了嫩芽"], "zh-TW", SMALL),
    "without-ct": ("review", "", [], "en", WIDE),
    "help": ("patterns", "", ["?"], "zh-TW", WIDE),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(request, snap_compare, monkeypatch, name):
    tab, ref, keys, language, size = SCENES[name]
    monkeypatch.delenv("NO_COLOR", raising=False)
    project = request.getfixturevalue("allotment" if name == "without-ct" else "grove")
    workspace = project.workspace(
        clock=SkippingClock(datetime(2026, 4, 1, 9, 30, tzinfo=UTC).timestamp() - time.time())
    )

    async def arrange(pilot):
        person = Person(pilot)
        await person.project.analysed()
        for entry in person.project.snapshot.entries:
            await person.project.evidence(entry)
        if ref:
            await person.goes_to(ref)
        await person.waits_for_rest()
        person.press(*keys)
        await person.waits_for_rest()

    assert snap_compare(Dashboard(workspace, language, Settings(), tab), terminal_size=size, run_before=arrange)

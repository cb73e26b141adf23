"""Any run of our writes and outside saves, with a save landing at any step of ours, loses nobody's entry."""

import io
import json
import os
import shutil
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from support import Project, lesson

from ct_tui import main
from ct_tui.model.entry import Layer
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.writing import swapping

COMMANDS = [["reject", "P1"], ["restore", "P1"], ["confirm", "P2"], ["undo"], ["redo"], ["observe"], ["archive"]]
saves = st.tuples(st.sampled_from(["append", "rename", "in place", "in place, slowly"]), st.booleans(), st.floats(0, 1))
pytestmark = pytest.mark.real_time
REPLACE, SLEEP = os.replace, time.sleep


class Interleaving(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp())
        self.project = Project(self.scratch / "orchard", self.scratch / "global")
        self.project.write(lesson("P1", "Mulch") + lesson("P2", "Stake"))
        self.theirs, self.observed, self.unfinished = ["P1", "P2"], 0, None

    def teardown(self):
        shutil.rmtree(self.scratch)

    def save(self, kind, at_the_top, share):
        path, entry_id = self.project.learnings, f"P{len(self.theirs) + 1}"
        with open(path, "rb") as file:
            text, entry = file.read(), f"\n### {entry_id}: By the tower\n\n".encode()
        self.theirs.append(entry_id)
        text = entry if kind == "append" else entry + text if at_the_top else text + entry
        target = f"{path}.new" if kind == "rename" else path
        file = open(target, "ab" if kind == "append" else "wb", buffering=0)  # noqa: SIM115
        # It writes the rest when we next wait. Windows lets no rename past it, which also makes us wait.
        written = int(share * len(text)) if kind == "in place, slowly" else len(text)
        file.write(text[:written])
        self.unfinished = file, text[written:]
        if kind != "in place, slowly":
            self.finish_saving()
        if kind == "rename":
            REPLACE(target, path)

    def finish_saving(self):
        if self.unfinished:
            (file, rest), self.unfinished = self.unfinished, None
            with file:
                file.write(rest)

    @rule(save=saves)
    def the_tower_saves(self, save):
        self.save(*save)
        self.finish_saving()

    @rule(command=st.sampled_from(COMMANDS), save=saves, step=st.integers(0, 6))
    def we_write_while_the_tower_saves(self, command, save, step):
        if command == ["observe"]:
            self.observed += 1
            command = [*command, f"Sighting {self.observed}", "--order", "T0001"]
        steps, out = iter(range(1000)), io.StringIO()

        def interrupted(real):
            def call(*paths):
                if next(steps) == step:
                    self.save(*save)
                return real(*paths)

            return call

        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(io.StringIO()):
            patch.setenv("CT_TUI_STATE_DIR", str(self.scratch / "state"))
            patch.setattr(time, "sleep", lambda seconds: (self.finish_saving(), SLEEP(seconds)))
            for name in ("fsync", "link", "replace"):
                patch.setattr(os, name, interrupted(getattr(os, name)))
            patch.setattr(swapping, "exchange", interrupted(swapping.exchange))
            code = main(["-C", str(self.project.root), "--json", *command, "--yes"])
        self.finish_saving()
        answer = json.loads(out.getvalue())
        if code and answer["error"]["code"] not in ("retired", "already-active"):
            # An entry that is put above our line about the archive takes that line in, and we leave it there.
            assert command == ["undo"] and any("Archived in" in entry.text for entry in self.read()), answer
        if command[0] in ("reject", "restore") and code == 0:
            assert self.entries()["P1"].is_active == (command[0] == "restore")
        if command[0] == "observe":
            assert command[1] in [entry.title for entry in self.entries().values()]

    def entries(self):
        return {entry.id: entry for entry in self.read()}

    def read(self):
        texts = {path: path.read_bytes().decode() for path in self.project.folder.rglob("*.md")}
        return [entry for path, text in texts.items() for entry in read_learnings(path, Layer.PROJECT, text).entries]

    @invariant()
    def every_entry_of_theirs_is_there_once_and_nothing_is_left_behind(self):
        assert sorted(entry.id for entry in self.read() if entry.id.startswith("P")) == sorted(self.theirs)
        assert list(self.project.folder.rglob(".*")) == []


TestInterleaving = Interleaving.TestCase
TestInterleaving.settings = settings(max_examples=15, stateful_step_count=10)

"""What the agents load at every start in a project."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.errors import Reason
from ct_tui.model.snapshot import Notice

CLAUDE = "claude"
CODEX = "codex"
GEMINI = "gemini"
TOWER = "tower"


class Extent(StrEnum):
    WHOLE = "whole"
    CUT = "cut"
    NO = "no"


class InstructionFile(NamedTuple):
    path: Path
    real: Path  # where its links lead
    text: str = ""  # empty if it was not read
    loaded: str = ""  # what of it reaches the agent
    extent: Extent = Extent.NO
    why: Reason | None = None  # what cuts it or switches it off. It names under `path` the file to change, if any
    is_a_store: bool = False  # it holds nothing but lessons
    is_on_demand: bool = False  # its author meant it not to load at the start

    @property
    def is_hindered(self) -> bool:
        return self.extent is not Extent.WHOLE and not self.is_on_demand


class AgentLoad(NamedTuple):
    agent: str
    in_use: bool
    files: tuple[InstructionFile, ...]  # in order, with those that it looks for and does not load

    def gets(self, text: str) -> bool:
        return any(text in file.loaded for file in self.files)


class Loads(NamedTuple):
    agents: tuple[AgentLoad, ...] = ()
    written_by_hand: tuple[InstructionFile, ...] = ()  # where a person may have said what a lesson says
    notices: tuple[Notice, ...] = ()

    @property
    def in_use(self) -> list[AgentLoad]:
        return [agent for agent in self.agents if agent.in_use]

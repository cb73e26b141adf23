"""Whom a published line reaches, and what the start of each agent costs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.language import tokens
from ct_tui.markdown.marked_block import lines_in
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Reason, because
from ct_tui.model.loading import TOWER, AgentLoad, Extent, InstructionFile, Loads
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile

_HEAD_LINES = 5


class Missed(NamedTuple):
    """An agent that looks for a file, and does not get a line that stands in it."""

    agent: str
    file: InstructionFile

    @property
    def reason(self) -> Reason:
        is_cut = self.file.extent is not Extent.WHOLE
        cause = self.file.why if is_cut and self.file.why else because("line-in-a-comment")
        return because("missed-by", agent=agent_name(self.agent), file=self.file.path, cause=cause)

    @property
    def place(self) -> tuple[Path, int]:
        """Where to mend it by hand."""
        values = self.file.why.values if self.file.why else {}
        return values.get("path", self.file.path), values.get("line", 1)


def agent_name(agent: str) -> Reason:
    return because(f"agent-{agent}")


def readers_of(line: str, loads: Loads) -> list[AgentLoad]:
    """Those in use. While none is known to be, any that would load it."""
    return [agent for agent in [a for a in loads.in_use if a.agent != TOWER] or loads.agents if agent.gets(line)]


def missed_by(lines: Sequence[str], loads: Loads) -> Iterator[Missed]:
    """Given all the published lines of one lesson."""
    for agent in loads.in_use:
        if not any(map(agent.gets, lines)):
            yield from (Missed(agent.agent, f) for f in agent.files if any(line in f.text for line in lines))


def published_lines(entry: Entry, files: Sequence[RulesFile]) -> list[str]:
    return [line for file in files if isinstance(file, PublishedRules) and (line := file.line_of(entry))]


def is_generated(text: str) -> bool:
    head = " ".join(text.split("\n", _HEAD_LINES)[:_HEAD_LINES]).casefold()
    return "generated" in head and "do not edit" in " ".join(head.split())


def with_the_tower(loads: Loads, roots: Roots, snapshot: Snapshot, files: Sequence[RulesFile]) -> Loads:
    def whole(path: Path, text: str, is_a_store: bool) -> InstructionFile:
        return InstructionFile(path, path, text, text, Extent.WHOLE, is_a_store=is_a_store)

    documents = snapshot.documents.items() if roots.tower_folders else ()
    learnings = [
        whole(p, d.text, True) for p, d in documents if p == roots.learnings or p.parent == roots.global_learnings
    ]
    rules = [whole(file.path, file.text, False) for file in files if isinstance(file, LocalRules) and file.text]
    tower = AgentLoad(TOWER, bool(roots.tower_folders), (*learnings, *rules))
    return loads._replace(agents=(*loads.agents, tower), written_by_hand=(*loads.written_by_hand, *rules))


class FileCost(NamedTuple):
    file: InstructionFile
    tokens: int
    lessons: int  # of those tokens


class AgentCost(NamedTuple):
    agent: str
    in_use: bool
    files: list[FileCost]

    @property
    def tokens(self) -> int:
        return sum(each.tokens for each in self.files)


def agent_costs(loads: Loads) -> list[AgentCost]:
    return [AgentCost(agent.agent, agent.in_use, list(map(_cost, agent.files))) for agent in loads.agents]


def _cost(file: InstructionFile) -> FileCost:
    whole = tokens(file.loaded)
    if file.is_a_store:
        return FileCost(file, whole, whole)
    return FileCost(file, whole, sum(tokens(line) for line in lines_in(file.path, file.text) if line in file.loaded))

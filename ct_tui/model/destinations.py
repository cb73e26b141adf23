"""The instruction files that coding agents load at every start, to which a reviewed lesson can be published."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Entry, Event, Layer

AGENTS_FILE = "AGENTS.md"
CLAUDE_FILE = "CLAUDE.md"
GEMINI_FILE = "GEMINI.md"
CLAUDE_RULES_FILE = "rules/reviewed-lessons.md"

# The digit that picks each usual file, in every menu.
FILE_NUMBERS = {
    ("agents", Layer.PROJECT): 1,
    ("claude", Layer.PROJECT): 2,
    ("agents", Layer.GLOBAL): 3,
    ("claude", Layer.GLOBAL): 4,
}


class AgentFolders(NamedTuple):
    """The person's configuration folders, which apply to every project."""

    claude: Path
    codex: Path
    gemini: Path


class Destination(NamedTuple):
    target: str  # as `promote --to` names it
    layer: Layer
    path: Path
    name: str  # as review lines store it, the same on every machine
    is_named: bool = False  # by the person, as against its target's own file


def destinations(project: Path, agents: AgentFolders) -> list[Destination]:
    """The usual file of each target, in the project and for every project."""
    return [
        Destination(target="agents", layer=Layer.PROJECT, path=project / AGENTS_FILE, name=AGENTS_FILE),
        Destination(
            target="claude",
            layer=Layer.PROJECT,
            path=project / ".claude" / CLAUDE_RULES_FILE,
            name=f".claude/{CLAUDE_RULES_FILE}",
        ),
        Destination(
            target="agents", layer=Layer.GLOBAL, path=agents.codex / AGENTS_FILE, name=f"$CODEX_HOME/{AGENTS_FILE}"
        ),
        Destination(
            target="claude",
            layer=Layer.GLOBAL,
            path=agents.claude / CLAUDE_RULES_FILE,
            name=f"$CLAUDE_CONFIG_DIR/{CLAUDE_RULES_FILE}",
        ),
    ]


def by_name(project: Path, name: str) -> Destination:
    """Another file of the project, as `--file` names it."""
    return Destination("agents", Layer.PROJECT, project / name, name, is_named=True)


def names_published_to(entries: Iterable[Entry]) -> list[str]:
    """The files that these entries' review lines name. A repository can write any name there, so trust none."""
    lines = (line for entry in entries for line in entry.reviews if line.event is Event.PUBLISHED)
    return sorted({line.subject.rpartition(" / ")[2] for line in lines})

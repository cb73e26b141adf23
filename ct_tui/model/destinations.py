"""The instruction files that coding agents load at every start, to which a reviewed lesson can be published."""

from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Layer

AGENTS_FILE, CLAUDE_RULES_FILE = "AGENTS.md", "rules/reviewed-lessons.md"


class AgentFolders(NamedTuple):
    """The person's configuration folders, which apply to every project."""

    claude: Path
    codex: Path


class Destination(NamedTuple):
    target: str  # as `promote --to` names it
    layer: Layer
    path: Path
    name: str  # as review lines store it, the same on every machine


def destinations(project: Path, agents: AgentFolders) -> list[Destination]:
    return [
        Destination("agents", Layer.PROJECT, project / AGENTS_FILE, AGENTS_FILE),
        Destination("claude", Layer.PROJECT, project / ".claude" / CLAUDE_RULES_FILE, f".claude/{CLAUDE_RULES_FILE}"),
        Destination("agents", Layer.GLOBAL, agents.codex / AGENTS_FILE, f"$CODEX_HOME/{AGENTS_FILE}"),
        Destination(
            "claude", Layer.GLOBAL, agents.claude / CLAUDE_RULES_FILE, f"$CLAUDE_CONFIG_DIR/{CLAUDE_RULES_FILE}"
        ),
    ]

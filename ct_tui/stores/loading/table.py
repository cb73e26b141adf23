"""Every agent whose loading is known. One more is a module with a `load`, a row here, and its `agent-` message."""

from pathlib import Path

from ct_tui.model.errors import Refused
from ct_tui.model.loading import Extent, Loads
from ct_tui.stores.loading import claude, codex, gemini
from ct_tui.stores.loading.reader import Reader

_AGENTS = (claude.load, codex.load, gemini.load)
# Some agent reads each of these, though it may be none that is measured here.
_WRITTEN_BY_HAND = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")
# Each stops an agent from reading an AGENTS.md, whether there is one today or not.
_NEVER_MADE = ("claude.md", "claude.local.md", "agents.override.md")


def read_loads(reader: Reader) -> Loads:
    """What each agent loads, and the files in which a person may have written instructions."""
    agents = tuple(load(reader) for load in _AGENTS)
    files = []
    for agent in agents:
        files += [file for file in agent.files if file.extent is not Extent.NO or file.is_on_demand]
    named = [reader.project / name for name in _WRITTEN_BY_HAND]
    named += reader.markdown_below(reader.project / ".claude/rules")
    files += [reader.file(path) for path in named if reader.exists(path)]
    # Backwards, so that a file that is reached twice goes by its first path.
    by_real = {file.real: file for file in reversed(files) if file.text and file.path.suffix.lower() == ".md"}
    by_hand = tuple(file for file in reversed(by_real.values()) if not file.is_a_store)
    return Loads(agents=agents, written_by_hand=by_hand, notices=tuple(reader.notices.values()))


def require_harmless(reader: Reader, new: Path) -> None:
    """Refuse to make a file that would stop another from loading."""
    if new.name.casefold() in _NEVER_MADE:
        raise Refused("never-made", name=new.name)
    if not new.is_relative_to(reader.project):
        return
    if displaced := codex.displaced_by(reader, new):
        raise Refused("would-switch-off", path=new, other=displaced)

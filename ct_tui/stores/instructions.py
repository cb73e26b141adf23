"""Which agents will load an instruction file, going by their makers' documents."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ct_tui.disk.reading import read_text, same_place
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.model.destinations import AGENTS_FILE, AgentFolders, Destination
from ct_tui.model.entry import Layer
from ct_tui.model.errors import FileError, Reason, because

_CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_OVERRIDE = "AGENTS.override.md"
_IMPORT = re.compile(r"(`+)[^`\n]+\1|(?<!\S)@(\S+)")
_DEEPEST_IMPORT = 5


def not_loaded_by(destination: Destination, agents: AgentFolders) -> Iterator[Reason]:
    """The agents that one would expect to load this file and that will not, each with what to do about it."""
    if destination.target != "agents":
        return
    path = destination.path
    if os.path.exists(override := path.with_name(_OVERRIDE)):
        yield because("not-loaded", why=because("codex-overridden", path=override))
    if destination.layer is Layer.PROJECT:
        files = _claude_files(path.parent, agents)
        if files and not any(_leads_to(path, file, _DEEPEST_IMPORT) for file in files):
            is_in_project = files[0].is_relative_to(path.parent)
            name = Path(os.path.relpath(path, files[0].parent)).as_posix() if is_in_project else AGENTS_FILE
            code = "claude-lacks-import" if is_in_project else "claude-file-above"
            yield because("not-loaded", why=because(code, path=files[0], line=f"@{name}"))


def is_in_use(destination: Destination) -> bool:
    """Whether the project already keeps instructions in this file or, for Claude's rules, for that agent."""
    if destination.target == "agents" or destination.layer is Layer.GLOBAL:
        return os.path.exists(destination.path)
    project = destination.path.parents[2]
    return os.path.isdir(destination.path.parent) or any(os.path.exists(project / name) for name in _CLAUDE_FILES)


def _claude_files(project: Path, agents: AgentFolders) -> list[Path]:
    """Any of these, here or above, keeps Claude Code from reading AGENTS.md by itself. The person's own does not."""
    files = (folder / name for folder in (project, *project.parents) for name in _CLAUDE_FILES)
    own = (agents.claude / "CLAUDE.md", Path(os.path.expanduser("~/.claude/CLAUDE.md")))
    return [file for file in files if os.path.lexists(file) and file not in own]


def _leads_to(wanted: Path, file: Path, hops: int) -> bool:
    if same_place(file, wanted):
        return True
    with suppress(FileError, ValueError):
        text = (read_text(file) or "") if hops else ""
        prose = replace_spans(text, ((start, end, "") for start, end in scan(text).hidden)).lstrip("\ufeff")
        names = {match[2].rstrip(".,;:)。，") for match in _IMPORT.finditer(prose) if match[2]}
        imported = (file.parent / os.path.expanduser(name) for name in names if name.lower().endswith(".md"))
        return any(_leads_to(wanted, each, hops - 1) for each in imported)
    return False

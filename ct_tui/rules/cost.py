"""What the files cost an agent to read."""

from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.language import tokens
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.paths import ARCHIVE, LEARNINGS_FILE
from ct_tui.model.profile import Decision, WhenRead
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.grammar.documents import MemoryIndex

_PARAGRAPH_BYTES = 320


class Cost(NamedTuple):
    path: Path
    tokens: int
    retired_tokens: int
    at_start: bool = True  # as against on demand


def is_a_paragraph(line: str) -> bool:
    return len(line.encode()) > _PARAGRAPH_BYTES


def token_costs(snapshot: Snapshot) -> list[Cost]:
    """Each file that an agent reads, the dearest first. The archive and our records are not among them."""
    costs = []
    for path, document in snapshot.documents.items():
        profile = document.profile
        if profile.when_read is WhenRead.NEVER or ARCHIVE in path.parts[-3:-1]:
            continue
        retired = sum(tokens(entry.text) for entry in document.entries if not entry.is_active)
        is_an_index = isinstance(document, MemoryIndex) and document.is_main
        is_a_procedure = any(entry.kind in (Kind.PLAYBOOK, Kind.WORKFLOW) for entry in document.entries[:1])
        at_start = is_an_index or (profile.when_read is WhenRead.AT_START and not is_a_procedure)
        costs.append(Cost(path, tokens=tokens(document.text), retired_tokens=retired, at_start=at_start))
    return sorted(costs, key=lambda cost: -cost.tokens)


def is_session_evidence(entry: Entry) -> bool:
    """Whether the entry is tagged as session evidence, which CT adds again if it is not in the learnings."""
    return any(tag.startswith("SESSION-EVIDENCE") for tag in entry.tags)


def can_be_archived(entry: Entry) -> bool:
    """Whether the entry is a retired lesson, episode or playbook of the project. CT's history section never moves."""
    if entry.is_active or entry.is_archived:
        return False
    if not entry.profile.allows(Decision.ARCHIVE) or entry.layer is not Layer.PROJECT:
        return False
    is_in_learnings = entry.path.name == LEARNINGS_FILE and entry.place.section != "history"
    is_movable = is_in_learnings and entry.kind is not Kind.QUESTION and not is_session_evidence(entry)
    return is_movable or entry.kind is Kind.PLAYBOOK


def archivable_tokens(snapshot: Snapshot) -> int:
    return sum(tokens(entry.text) for entry in snapshot.entries if can_be_archived(entry))

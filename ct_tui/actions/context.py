"""The facts that a request plans from. The workspace supplies them, so that planning touches no file."""

from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol

from ct_tui.analysis.evidence import EvidenceIndex
from ct_tui.analysis.passages import CitingSentence
from ct_tui.analysis.similarity import Similarity
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import Reason
from ct_tui.model.identity import KnownProject
from ct_tui.model.losses import Losses, LostText
from ct_tui.model.plans import Plan
from ct_tui.model.snapshot import Document, Snapshot
from ct_tui.rules.changed import ReviewedTexts
from ct_tui.rules.rules_files import RulesFile
from ct_tui.stores.ct.grammar.paths import Roots


class Orders(Protocol):
    def has_order(self, order_id: str) -> bool: ...
    def order_status(self, order_id: str) -> str: ...
    def incidents(self, entry: Entry, order_ids: Iterable[str]) -> dict[str, str | None]: ...
    def citing_sentences(self, entry_id: str) -> list[CitingSentence]: ...
    def evidence(self) -> EvidenceIndex: ...
    def similarity(self, snapshot: Snapshot) -> Similarity: ...


class Files(Protocol):
    """Facts that are too costly to gather for every decision."""

    def exists(self, path: Path) -> bool: ...
    def document(self, path: Path) -> Document | None: ...
    def rules_files(self) -> list[RulesFile]: ...
    def require_writable(self, path: Path) -> None: ...
    def not_loaded_by(self, destination: Destination) -> Iterable[Reason]: ...
    def is_in_use(self, file: RulesFile) -> bool: ...
    def texts(self, layer: Layer) -> Iterable[str]: ...
    def playbook_prefix(self) -> str: ...
    def projects(self) -> list[KnownProject]: ...
    def locate_project(self, path: str) -> tuple[KnownProject, bool, int]: ...
    def project_prefix(self, folder: Path) -> str: ...


class Context(NamedTuple):
    roots: Roots
    snapshot: Snapshot
    reviewed: ReviewedTexts
    today: date
    files: Files
    orders: Orders
    current: Callable[[Entry], Entry]  # the entry that the person saw, in this snapshot; refuses if it has changed
    blocks_written: Callable[[Path], list[str]]  # what the journal says that we added to a file
    losses: Losses
    text_of_copy: Callable[[LostText], str | None]  # the whole file that held it

    def all_current(self, seen: Iterable[Entry]) -> list[Entry]:
        return list({entry.ref: entry for entry in map(self.current, seen)}.values())

    def plan_each(self, seen: Iterable[Entry], plan: Callable[[Entry], Plan]) -> Plan:
        """One refusal refuses them all, so that a bulk decision is whole or not made."""
        entries = self.all_current(seen)
        return Plan.of(map(plan, entries)).about(*entries)

"""What a verb may know when it plans."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol

from ct_tui.analysis.evidence import EvidenceIndex
from ct_tui.analysis.similarity import Similarity
from ct_tui.model.entry import Layer
from ct_tui.model.snapshot import Document, Roots, Snapshot
from ct_tui.rules.dormancy import Project
from ct_tui.rules.memory import Memory


class Orders(Protocol):
    def has_order(self, order_id: str) -> bool: ...
    def order_status(self, order_id: str) -> str: ...
    def evidence(self) -> EvidenceIndex: ...
    def similarity(self, snapshot: Snapshot) -> Similarity: ...


class Files(Protocol):
    """Facts that are too costly to gather for every decision."""

    def exists(self, path: Path) -> bool: ...
    def document(self, path: Path) -> Document | None: ...
    def texts(self, layer: Layer) -> Iterable[str]: ...
    def playbook_prefix(self) -> str: ...
    def projects(self) -> list[Project]: ...
    def locate_project(self, path: str) -> tuple[Project, bool, int]: ...


class Context(NamedTuple):
    roots: Roots
    snapshot: Snapshot
    memory: Memory
    today: date
    files: Files
    orders: Orders

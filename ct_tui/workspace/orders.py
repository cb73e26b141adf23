"""The project's work orders, and the indexes that relate them to entries. Each is built when first needed."""

from pathlib import Path
from threading import RLock

from ct_tui.analysis.evidence import Evidence, EvidenceIndex, names_of
from ct_tui.analysis.matching import Matcher
from ct_tui.analysis.similarity import Similarity
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.snapshot import Roots, Snapshot
from ct_tui.store import orders

_ORDERS_SAMPLED = 300


class OrderLibrary:
    """The dashboard's indexing thread and its writing thread both come here."""

    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._orders = orders.OrderLoader(self._roots.folder)
        self._index: EvidenceIndex | None = None
        self._indexing = RLock()
        self._similarity: tuple[Snapshot, Similarity] | None = None

    def read_order(self, path: Path) -> str:
        return orders.read_order_text(path)

    def has_order(self, order_id: str) -> bool:
        return any(order_id in names_of(found) for found in orders.order_ids(self._roots.folder))

    def order_status(self, order_id: str) -> str:
        return next((order.metadata.status for order in self.evidence().files(order_id)), "")

    @property
    def has_evidence(self) -> bool:
        return self._index is not None

    def evidence(self) -> EvidenceIndex:
        return self._index or self.refresh_evidence()

    def refresh_evidence(self) -> EvidenceIndex:
        """The same index as before when no order has changed."""
        with self._indexing:
            if self._orders.refresh() or self._index is None:
                self._index = EvidenceIndex(self._roots.name, self._orders.orders, self._orders.notices, self._index)
            return self._index

    def similarity(self, snapshot: Snapshot) -> Similarity:
        known = self._similarity
        if known is None or known[0] is not snapshot:
            entries = [entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION]
            known = self._similarity = snapshot, Similarity(entries, known[1] if known else None)
        return known[1]

    def evidence_for(self, entry: Entry, snapshot: Snapshot) -> list[Evidence]:
        index = self.evidence()
        direct = index.direct(entry)
        if entry.kind is Kind.QUESTION:
            return direct
        return direct + index.related(self.similarity(snapshot).counts_of(entry), direct)

    def matcher(self, snapshot: Snapshot) -> Matcher:
        recent = orders.recent_order_texts(self._roots.folder, _ORDERS_SAMPLED)
        return Matcher(snapshot, self.similarity(snapshot), recent, self._roots.name)

    def read_draft(self, given: str) -> str:
        return orders.read_draft(given, self._roots.folder)

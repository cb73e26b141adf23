"""The project's work orders, and the indexes that relate them to entries. Each is built when first needed."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache, partial
from itertools import islice
from pathlib import Path
from threading import RLock

from ct_tui.analysis.matching import Matcher, OrderSamples
from ct_tui.analysis.passages import CitingSentence, PassageFinder, citations_of
from ct_tui.analysis.relearning import relearned
from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.tower.orders import OrderEvidence, OrderIndex, names_of, said_of
from ct_tui.disk.cache import Cache
from ct_tui.model.entry import Entry, Kind
from ct_tui.model.errors import FileError
from ct_tui.model.ids import canonical_order
from ct_tui.model.paths import Roots
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.tower import order_files
from ct_tui.stores.tower.grammar.orders import Order

_ORDERS_SAMPLED = 300
_MOST_RELATED = 3


class OrderLibrary:
    """Reads work orders and indexes them. Any thread may call it: an index is never changed, only replaced."""

    def __init__(self, roots: Roots, cache: Cache) -> None:
        self._roots = roots
        self.cache = cache
        self._orders = order_files.OrderReader(roots.folder, self.cache)
        self._index: OrderIndex | None = None
        self._indexing = RLock()
        self._similarity: tuple[Snapshot, Similarity] | None = None

    def read_order(self, path: Path) -> str:
        return order_files.read_order_text(path)

    def has_order(self, order_id: str) -> bool:
        prefix = self._roots.prefix
        wanted = canonical_order(order_id, prefix)
        found = [canonical_order(name, prefix) for name in order_files.order_ids(self._roots.folder)]
        return any(wanted in names_of(name) for name in found)

    def order_status(self, order_id: str) -> str:
        return next((order.metadata.status for order in self.evidence().files(order_id)), "")

    @property
    def has_evidence(self) -> bool:
        return self._index is not None

    def evidence(self) -> OrderIndex:
        return self._index or self.refresh_evidence()

    def refresh_evidence(self) -> OrderIndex:
        """The index of the orders as they are now: the same object as before when no order has changed."""
        with self._indexing:
            if self._orders.refresh() or self._index is None:
                orders = self._orders.orders
                notices = self._orders.notices
                self._index = OrderIndex(self._roots, orders, notices, self.cache, _text_if_readable)
            return self._index

    def stamps(self) -> dict[str, int | None] | None:
        with self._indexing:
            return self._orders.stamps()

    def similarity(self, snapshot: Snapshot) -> Similarity:
        known = self._similarity
        if known is None or known[0] is not snapshot:
            entries = [entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION]
            known = snapshot, Similarity(entries, self.cache)
            self._similarity = known
        return known[1]

    def evidence_for(self, entry: Entry, snapshot: Snapshot) -> list[OrderEvidence]:
        """The entry's evidence with its passages, for which the orders are read again."""
        index = self.evidence()
        similarity = self.similarity(snapshot)
        finder = PassageFinder(entry, similarity.counts_of(entry), similarity.index)
        found = [self._with_passages(entry, item, finder) for item in index.direct(entry)]
        if entry.kind is not Kind.QUESTION:
            similar = (
                self._with_passages(entry, item, finder)
                for item in index.related(entry, similarity.counts_of(entry), found)
            )
            found += islice((item for item in similar if item.passages), _MOST_RELATED)
        return index.with_incidents(found)

    def _with_passages(self, entry: Entry, item: OrderEvidence, finder: PassageFinder) -> OrderEvidence:
        if item.order is None:
            return item
        try:
            text = order_files.read_order_text(item.order.path)
        except FileError as error:
            return item._replace(problem=error.reason)
        passages = finder.passages(item.order, text, item.mention, item.relation == "related")
        is_a_use = item.order.is_finished and entry.id in item.order.mentions
        said = said_of(entry, item.order, text, passages) if is_a_use else ()
        return item._replace(passages=passages, said=said)

    def incidents(self, entry: Entry, order_ids: Iterable[str]) -> dict[str, str | None]:
        """For each of these orders, the incident that it shares with another of them or of the entry's evidence."""
        index = self.evidence()
        asked = list(order_ids)
        found = index.incidents([*asked, *(item.id for item in index.direct(entry))])
        return {order_id: found[order_id] for order_id in asked}

    def order_date(self, order_id: str) -> date | None:
        """The latest day that the order states: when it was finished, started or written."""
        return self.evidence().day_of(order_id)

    def citing_sentences(self, entry_id: str) -> list[CitingSentence]:
        """Each line of an order, a decision or the tower's notes that cites this id, whole."""
        found = []
        for order in self.evidence().citing.get(entry_id, []):
            with suppress(FileError):
                found += citations_of(entry_id, order, order_files.read_order_text(order.path))
        return found

    def matcher(self, snapshot: Snapshot) -> Matcher:
        folder = self._roots.folder
        prefix = self._roots.prefix
        samples = OrderSamples(
            partial(order_files.recent_orders, folder, _ORDERS_SAMPLED),
            partial(order_files.order_names, folder, prefix),
        )
        written_again = cache(lambda: relearned(snapshot, self.similarity(snapshot), self._roots.name))
        return Matcher(snapshot, self._roots.name, samples, self.cache, written_again)

    def read_draft(self, given: str) -> str:
        return order_files.read_draft(given, self._roots)


def _text_if_readable(order: Order) -> str:
    """The order's text, or nothing: an order that cannot be read has a notice of its own."""
    with suppress(FileError):
        return order_files.read_order_text(order.path)
    return ""

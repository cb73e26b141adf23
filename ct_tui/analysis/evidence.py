"""What an entry cites, what cites it, and similar orders that do neither."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ct_tui.analysis.terms import count_terms
from ct_tui.analysis.vectors import TermIndex, cosine, shared_terms
from ct_tui.markdown.ids import find_citations, is_order
from ct_tui.markdown.orders import TOWER_NOTES, Order, Quote, quote_at
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.snapshot import Notice
from ct_tui.rules.confidence import counted_orders

_RELATED = 3
_LEAST_RELATED = 0.12
_ORDER_TERMS = 64


class Evidence(NamedTuple):
    id: str
    relation: str  # cited, cites or related
    counted: bool
    quote: str
    order: Order | None = None  # None when no file has this id
    line: int = 1

    @property
    def path(self) -> Path | None:
        return self.order.path if self.order else None


def order_terms(order: Order) -> Sequence[int]:
    about = [order.metadata.title] * 2 + [quote.text for quote in order.opening]
    return array("I", [term for term, _ in count_terms("\n".join(about)).most_common(_ORDER_TERMS)])


class EvidenceIndex:
    def __init__(
        self, project: str, orders: Iterable[Order], notices: Iterable[Notice], previous: "EvidenceIndex | None" = None
    ) -> None:
        self.project, self.orders, self.notices = project, list(orders), list(notices)
        self._terms: dict[Order, Sequence[int]] = previous._terms if previous else {}
        self._files: dict[str, list[Order]] = {}
        self.citing: dict[str, list[Order]] = {}
        for order in self.orders:
            for name in names_of(order.id):
                self._files.setdefault(name, []).append(order)
            for mentioned in order.mentions:
                self.citing.setdefault(mentioned, []).append(order)

    def files(self, cited: str) -> list[Order]:
        return self._files.get(cited, [])

    def belongs_here(self, entry: Entry) -> bool:
        """A global entry's order ids mean another project's orders, unless this is its only source."""
        return entry.layer is Layer.PROJECT or [name.casefold() for name in entry.source_projects] == [
            self.project.casefold()
        ]

    def direct(self, entry: Entry) -> list[Evidence]:
        counted = set(counted_orders(entry)) if entry.layer is Layer.PROJECT else set()
        found, seen = [], set()
        offsets = dict(reversed(list(find_citations(entry.text)))) if self.belongs_here(entry) else {}
        for cited in filter(offsets.__contains__, entry.citations):
            in_entry = quote_at(entry.text, offsets[cited])
            for order in self.files(cited):
                seen.add(order)
                line, quote = order.mentions.get(entry.id) or (order.line, in_entry)
                found.append(Evidence(cited, "cited", cited in counted, quote, order, line))
            if not self.files(cited):
                found.append(Evidence(cited, "cited", cited in counted, in_entry))
        for order in self.citing.get(entry.id, []):
            if order not in seen and order.id not in TOWER_NOTES:
                line, quote = order.mentions[entry.id]
                found.append(Evidence(order.id, "cites", False, quote, order, line))
        return sorted(found, key=lambda item: (not item.counted, not is_order(item.id)))

    def digest(self, entry: Entry) -> str:
        facts = sorted(f"{item.id} {item.order.metadata.status if item.order else ''}" for item in self.direct(entry))
        return f"{crc32(' '.join(facts).encode()):08x}"

    @cached_property
    def _search(self) -> tuple[list[Order], TermIndex]:
        orders = [order for order in self.orders if order.is_order]
        self._terms = {order: self._terms.get(order) or order_terms(order) for order in orders}
        return orders, TermIndex(self._terms.values())

    def related(self, counts: Mapping[int, float], known: list[Evidence]) -> list[Evidence]:
        orders, index = self._search
        query = index.vector({term: n for term, n in counts.items() if index.frequency(term)})
        taken, scored = {item.order for item in known}, []
        for place in index.neighbours(query, 3 * _RELATED + len(known))[: 8 * _RELATED]:
            if (order := orders[place]) not in taken:
                vector = index.vector(dict.fromkeys(self._terms[order], 1))
                shared = shared_terms(query, vector, 8)
                if len(shared) >= 3 and (score := cosine(query, vector)) >= _LEAST_RELATED:
                    scored.append((score, order, shared))
        scored.sort(key=lambda item: -item[0])
        return [_as_related(order, shared) for _, order, shared in scored[:_RELATED]]


def _as_related(order: Order, shared: list[int]) -> Evidence:
    def hits(quote: Quote) -> int:
        return len(count_terms(quote.text).keys() & shared)

    line, quote = max(order.opening, key=hits, default=Quote(1, order.metadata.title))
    return Evidence(order.id, "related", False, quote, order, line)


def names_of(order_id: str) -> set[str]:
    """`T0022-prep` also answers to `T0022`."""
    base, _, suffix = order_id.rpartition("-")
    return {order_id, base} if base[-1:].isdigit() and suffix.isalpha() else {order_id}

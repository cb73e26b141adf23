"""What an entry cites, what cites it, similar orders that do neither, and which of them are about one incident."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ct_tui.analysis.evidence import Evidence, of_kind
from ct_tui.analysis.passages import Passage, citations_of
from ct_tui.analysis.terms import count_terms
from ct_tui.analysis.vectors import Keeper, TermIndex, combined, cosine, fingerprint
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, because
from ct_tui.model.identity import project_key
from ct_tui.model.ids import canonical_order, cited_ids, find_citations, is_order
from ct_tui.model.lazy import lazy
from ct_tui.model.pace import paced
from ct_tui.model.paths import TOWER_STATE, Roots
from ct_tui.model.snapshot import Notice
from ct_tui.rules.confidence import counted_orders
from ct_tui.rules.returning import Use
from ct_tui.rules.track_record import failures, is_disputed
from ct_tui.stores.tower.grammar.orders import TOWER_NOTES, Order, opening_of, plain_line, quote_at, without_report

_RELATED_TRIED = 5
_MOST_SAID = 2
_LEAST_RELATED = 0.12
_ORDER_TERMS = 64
_UNCITED_WEIGHT = 0.4


class Said(NamedTuple):
    """What an order says of a lesson that it used."""

    text: str
    is_report: bool


class OrderEvidence(NamedTuple):
    id: str
    relation: str  # cited, cites or related
    counted: bool
    order: Order | None = None  # None when no file has this id
    mention: str = ""  # the entry's own words about the order
    passages: tuple[Passage, ...] = ()  # the order's words, best first
    incident: str | None = None
    said: tuple[Said, ...] = ()  # for a finished order that names the entry
    problem: Reason | None = None  # why the order could not be read

    @property
    def caption(self) -> str:
        return f"{self.id} · {self.order.path.name}" if self.order else self.id

    @property
    def text(self) -> None:
        return None

    @property
    def can_be_opened(self) -> bool:
        return self.order is not None and not self.problem

    @property
    def path(self) -> Path | None:
        return self.order.path if self.order else None

    @property
    def line(self) -> int:
        """Where to open the order."""
        if self.passages:
            return self.passages[0].line
        return self.order.line if self.order else 1


class _Openings(NamedTuple):
    """The terms of each order's title and first lines."""

    keys: list[bytes]
    terms: list[Sequence[int]]
    holders: TermIndex


def _opening_terms(order: Order, text: str) -> Sequence[int]:
    opening = "\n".join([order.metadata.title, order.metadata.title, opening_of(text)])
    return array("I", [term for term, _ in count_terms(opening).most_common(_ORDER_TERMS)])


class Lead(NamedTuple):
    item: OrderEvidence
    passage: Passage


def lead_of(entry: Entry, evidence: Iterable[Evidence] | None) -> Lead | None:
    """What to read first: the order that disputes the entry, else the firm passage that says the most, else nothing.

    A plan tells of nothing that happened, and a decision that names a lesson only repeats it, so neither leads.
    """
    items = of_kind(OrderEvidence, evidence)
    failed = {ticked.order for ticked in failures(entry)} if is_disputed(entry) else set()
    for item in items:
        if item.id in failed and item.passages:
            return Lead(item, item.passages[0])
    leads = []
    for item in items:
        only_repeats = item.order is not None and not item.order.is_order and entry.id in item.order.mentions
        if only_repeats or item.id.startswith("PLAN-"):
            continue
        firm = next((passage for passage in item.passages if passage.firm), None)
        if firm:
            leads.append(Lead(item, firm))
    return max(leads, key=_merit, default=None)


def _merit(lead: Lead) -> tuple[bool, float]:
    weight = _UNCITED_WEIGHT if lead.item.relation == "related" else 1
    return is_order(lead.item.id), lead.passage.shared * weight


class OrderIndex:
    def __init__(
        self,
        roots: Roots,
        orders: Iterable[Order],
        notices: Iterable[Notice],
        keeper: Keeper,
        read: Callable[[Order], str],
    ) -> None:
        self.project = roots.name
        self._prefix = roots.prefix
        self.orders = list(orders)
        self.notices = list(notices)
        self._keeper = keeper
        self._read = read
        self._files: dict[str, list[Order]] = {}
        self.citing: dict[str, list[Order]] = {}
        self.pencilled: dict[str, list[Order]] = {}  # ids that orders only put forward
        in_state = []
        for order in self.orders:
            if not order.is_order and order.shares_its_file and order.path.name == TOWER_STATE:
                in_state.append(order)
                continue
            for name in names_of(self.spelling(order.id)):
                self._files.setdefault(name, []).append(order)
            for name in order.mentions:
                self.citing.setdefault(name, []).append(order)
            for name in order.pencilled:
                self.pencilled.setdefault(name, []).append(order)
        # The tower's state repeats decisions from the log, and is the only home of some.
        for order in sorted(in_state, key=lambda order: -len(order.metadata.title)):
            self._files.setdefault(order.id, [order])

    def spelling(self, order_id: str) -> str:
        """An order id's one spelling, which `T0001` and `LB-T0001` share if `LB` is this project's prefix."""
        return canonical_order(order_id, self._prefix)

    def files(self, cited: str) -> list[Order]:
        return self._files.get(self.spelling(cited), [])

    def day_of(self, order_id: str) -> date | None:
        return next((order.metadata.day for order in self.files(order_id) if order.metadata.day), None)

    def uses_of(self, entry: Entry) -> list[Use]:
        if not entry.profile.cites_orders:
            return []
        uses = {}
        for order in self.citing.get(entry.id, ()):
            if order.is_finished:
                name = self.spelling(order.id)
                uses[name] = Use(name, order.metadata.day, is_in_report=entry.id in order.reported)
        return list(uses.values())

    def belongs_here(self, entry: Entry) -> bool:
        """Whether the entry's order ids are this project's. A global entry's are only if this is its one source."""
        if entry.layer is Layer.PROJECT:
            return True
        sources = [project_key(name) for name in entry.source_projects]
        return sources == [project_key(self.project)]

    def direct(self, entry: Entry) -> list[OrderEvidence]:
        """What the entry cites and what cites it, without passages or incidents."""
        counted = set(map(self.spelling, counted_orders(entry))) if entry.layer is Layer.PROJECT else set()
        found = []
        mentions = self._mentions(entry)
        for cited in self._cited(entry):
            item = OrderEvidence(cited, "cited", counted=cited in counted, mention=mentions.get(cited, ""))
            files = [item._replace(order=order) for order in self.files(cited)]
            found += files or [item._replace(problem=because("evidence-no-file"))]
        for order in self._others(entry, self.citing):
            found.append(OrderEvidence(self.spelling(order.id), "cites", counted=False, order=order))
        return sorted(found, key=lambda item: (not item.counted, not is_order(item.id)))

    def _cited(self, entry: Entry) -> Iterable[str]:
        return dict.fromkeys(map(self.spelling, entry.citations)) if self.belongs_here(entry) else ()

    def _others(self, entry: Entry, *naming: dict[str, list[Order]]) -> list[Order]:
        """The orders that name the entry, and that it does not cite."""
        if entry.kind is Kind.QUESTION:  # an order's "Q1" is a question of its own
            return []
        found = dict.fromkeys(order for orders in naming for order in orders.get(entry.id, []))
        cited = {order for name in self._cited(entry) for order in self.files(name)} if found else set()
        return [order for order in found if order not in cited and order.id not in TOWER_NOTES]

    def _mentions(self, entry: Entry) -> dict[str, str]:
        """The entry's own words about each id that it cites.

        Prose is preferred to the source field; review lines never count.
        """
        entry = entry.whole
        starts = [field.start for field in entry.fields]
        best: dict[str, tuple[bool, int]] = {}
        for cited, offset in find_citations(entry.text):
            place = bisect_right(starts, offset)
            field = entry.fields[place - 1] if place else None
            meaning = None
            if field and entry.text.find("\n", field.start, offset) < 0:  # on the field's first line
                meaning = field.meaning
            if meaning != "review":
                rank = (meaning == "source", offset)
                name = self.spelling(cited)
                best[name] = min(rank, best.get(name, rank))
        quotes = {offset: quote_at(entry.text, offset) for _, offset in set(best.values())}
        return {name: quotes[offset] for name, (_, offset) in best.items()}

    def digest(self, entry: Entry) -> str:
        """A digest of the entry's evidence, by which a skip ends when that changes.

        It is stored, so it must not change.
        """
        facts = [f"{order.id} {order.metadata.status}" for order in self._others(entry, self.citing, self.pencilled)]
        if self.belongs_here(entry):
            for cited in cited_ids(entry.whole.text):
                statuses = [order.metadata.status for order in self.files(cited)] or [""]
                facts += [f"{cited} {status}" for status in statuses]
        return f"{crc32(' '.join(sorted(facts)).encode()):08x}"

    @lazy
    def _bugs_worked_on(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for bug in (order for order in self.orders if order.id.startswith("BUG-")):
            for name in bug.links.orders:
                found.setdefault(self.spelling(name), []).append(bug.id)
        return found

    def _ties(self, name: str) -> Iterator[str]:
        """An order's bugs, and the orders that it follows up or is followed up by."""
        yield from self._bugs_worked_on.get(name, ())
        for order in self.files(name):
            yield from order.links.bugs
            if order.is_order:
                yield from map(self.spelling, order.links.orders)

    def incidents(self, order_ids: Iterable[str]) -> dict[str, str | None]:
        """For each id, a name that it shares with the others about one incident: their bug, or else the first of them.

        Only ties among these ids count, since follow-ups of follow-ups would chain a whole project together.
        """
        names = {order_id: self.spelling(order_id) for order_id in order_ids}
        groups = {name: {name} for name in names.values()}
        for name in list(groups):
            for tie in self._ties(name):
                if tie in groups or not is_order(tie):
                    joined = groups[name] | groups.get(tie, {tie})
                    groups.update(dict.fromkeys(joined, joined))

        def incident(group: set[str]) -> str | None:
            if sum(map(is_order, group)) < 2:
                return None
            return min(group, key=lambda name: (is_order(name), name))

        return {order_id: incident(groups[name]) for order_id, name in names.items()}

    def with_incidents(self, items: list[OrderEvidence]) -> list[OrderEvidence]:
        incidents = self.incidents(item.id for item in items)
        return [item._replace(incident=incidents[item.id]) for item in items]

    @lazy
    def _search(self) -> tuple[list[Order], _Openings]:
        orders = [order for order in self.orders if order.is_order]
        keys = [fingerprint(order.metadata.title, str(order.opening_digest)) for order in paced(orders)]

        def build(old: _Openings | None) -> _Openings:
            known = dict(zip(old.keys, old.terms, strict=True)) if old else {}
            keyed = zip(keys, orders, strict=True)
            terms = [known.get(key) or _opening_terms(order, self._read(order)) for key, order in paced(keyed)]
            return _Openings(keys, terms, TermIndex(terms))

        return orders, self._keeper.remember("openings", combined(keys), build)

    def related(self, entry: Entry, counts: Mapping[int, float], known: list[OrderEvidence]) -> list[OrderEvidence]:
        """Orders that pencil in the entry's id, then those that open much like it. Each has yet to show a passage."""
        orders, (_, terms, index) = self._search
        query = index.vector({term: n for term, n in counts.items() if index.frequency(term)})
        taken = {item.order for item in known}
        scored = []
        near = index.neighbours(query, 2 * _RELATED_TRIED + len(known))
        for place in near[: 5 * _RELATED_TRIED]:
            order = orders[place]
            if order in taken:
                continue
            vector = index.vector(dict.fromkeys(terms[place], 1))
            if len(query.keys() & vector.keys()) < 3:
                continue
            score = cosine(query, vector)
            if score >= _LEAST_RELATED:
                scored.append((score, order))
        scored.sort(key=lambda item: -item[0])
        pencilled = [order for order in self.pencilled.get(entry.id, []) if order.is_order and order not in taken]
        likeliest = list(dict.fromkeys(pencilled + [order for _, order in scored]))[:_RELATED_TRIED]
        return [OrderEvidence(self.spelling(order.id), "related", False, order) for order in likeliest]

    def prepare(self) -> None:
        """Build now what `related` would build when first asked."""
        _ = self._search


def said_of(entry: Entry, order: Order, text: str, passages: Sequence[Passage]) -> tuple[Said, ...]:
    """What an order says of a lesson: its report's words, then its brief's.

    Often the brief names the lesson, and the report only says how it went.
    """
    brief = without_report(text)
    last_of_brief = brief.count("\n") + 1
    naming = citations_of(entry.id, order, text)
    report = [each.text for each in naming if each.line > last_of_brief][:_MOST_SAID]
    if not report:
        report = [each.text for each in passages if each.line > last_of_brief and not each.loose][:1]
    if not report:
        opening = opening_of(text[len(brief) :]).partition("\n")[0]
        report = [plain_line(opening)] if opening else []
    told = [each.text for each in naming if each.line <= last_of_brief][:1]
    said = [Said(each, is_report=True) for each in report]
    said += [Said(each, is_report=False) for each in told]
    return tuple(said)


def names_of(order_id: str) -> set[str]:
    """The ids by which an order can be cited: `T0022-prep` also answers to `T0022`."""
    base, _, suffix = order_id.rpartition("-")
    return {order_id, base} if base[-1:].isdigit() and suffix.isalpha() else {order_id}

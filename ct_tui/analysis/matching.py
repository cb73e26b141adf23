"""Which lessons fit a draft work order, or a task in a person's own words."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from heapq import nlargest
from typing import NamedTuple

from ct_tui.analysis.ranking import DraftRanker, Fit, TaskRanker, brief_terms, draft_terms, task_terms
from ct_tui.analysis.terms import as_written, count_terms, in_one_script, is_character, readings
from ct_tui.analysis.vectors import Keeper, combined, entry_fingerprint, fingerprint
from ct_tui.markdown.tables import read_tables
from ct_tui.model.entry import Entry, Kind, Layer, Tier
from ct_tui.model.lazy import lazy
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.use import successors, usable, use_of
from ct_tui.stores.tower.grammar.orders import without_report

_MOST_NEAREST = 3
_MOST_ESTIMATES = 3
# A text with more distinct terms is ranked as a work order.
_LONGEST_TASK = 120


class Match(NamedTuple):
    entry: Entry
    use: str
    score: float  # comparable within one answer only
    terms: list[str]


class Estimate(NamedTuple):
    cells: dict[str, str]
    terms: list[str]


class Matches(NamedTuple):
    entries: list[Match]
    estimates: list[Estimate]
    nearest: list[Match]  # weaker: the closest of the entries that do not clearly fit


class OrderSamples(NamedTuple):
    """What matching learns from the project's orders. Each is read only if the text to match calls for it."""

    recent: Callable[[], Iterable[tuple[str, Callable[[], str]]]]  # for each, its version and a way to read it
    file_names: Callable[[], Mapping[str, str]]  # by order id


class Matcher:
    def __init__(
        self,
        snapshot: Snapshot,
        project: str,
        orders: OrderSamples,
        keeper: Keeper,
        relearned: Callable[[], Collection[str]],
    ) -> None:
        """`relearned` gives the refs of rejected lessons that were written again. It is slow, so it is asked late."""
        self._relearned = relearned
        self._snapshot, self._project, self._orders, self._keeper = snapshot, project, orders, keeper
        self._entries = [entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION]

    def match(self, draft: str, limit: int, everything: bool = False) -> Matches:
        original = without_report(draft)
        offered = {
            entry.ref
            for entry in usable(self._snapshot, self._project)
            if everything or entry.tier is not Tier.OBSERVED
        }
        places = [place for place, entry in enumerate(self._entries) if entry.ref in offered]
        text = in_one_script(original)
        if len(asked := count_terms(text)) > _LONGEST_TASK:
            fits = self._for_drafts.fits(text, places)
        else:
            tried = ((self._for_tasks.fits(reading, places), reading) for reading in readings(original))
            fits, text = max(tried, key=lambda pair: max((fit.score for fit in pair[0]), default=0))
        fits = self._with_successors(fits)

        def best(is_sure: bool, count: int) -> list[Match]:
            chosen = nlargest(count, (fit for fit in fits if fit.is_sure is is_sure), key=lambda fit: fit.score)
            return [self._as_match(fit, text, original) for fit in chosen]

        estimates = nlargest(_MOST_ESTIMATES, self._estimates(asked, text, original), key=lambda scored: scored[0])
        return Matches(best(True, limit), [estimate for _, estimate in estimates], best(False, _MOST_NEAREST))

    def _with_successors(self, fits: list[Fit]) -> list[Fit]:
        """A lesson that was replaced gives its place to the newer one, even if that is worded otherwise."""
        newer, best = successors(self._snapshot), dict[int, Fit]()
        for fit in sorted(fits, key=lambda fit: (fit.is_sure, fit.score)):
            heir = newer.get(self._entries[fit.place].ref)
            place = self._entries.index(heir) if heir else fit.place
            best[place] = fit._replace(place=place)
        return [best[place] for place in sorted(best)]

    def _as_match(self, fit: Fit, text: str, original: str) -> Match:
        entry, telling = self._entries[fit.place], sorted(fit.shared, key=lambda term: -fit.shared[term])
        words = as_written([term for term in telling if not is_character(term)][:10], text, original)
        terms = words or [chr(term) for term in telling if is_character(term)]
        use = "suggest" if use_of(entry) == "apply" and entry.ref in self._relearned() else use_of(entry)
        return Match(entry, use, round(fit.score, 3), terms[:6])

    @lazy
    def _for_tasks(self) -> TaskRanker:
        files = self._orders.file_names()
        cited = (entry.citations if entry.layer is Layer.PROJECT else () for entry in self._entries)
        names = [" ".join(files.get(order, "") for order in orders) for orders in cited]
        keys = [entry_fingerprint(entry) + fingerprint(its) for entry, its in zip(self._entries, names, strict=True)]

        def build(old: TaskRanker | None) -> TaskRanker:
            known = dict(zip(old.keys, old.entries, strict=True)) if old else {}
            parts = zip(keys, self._entries, names, strict=True)
            return TaskRanker(keys, [known.get(key) or task_terms(entry, its) for key, entry, its in parts])

        return self._keeper.remember("tasks", combined(keys), build)

    @lazy
    def _for_drafts(self) -> DraftRanker:
        entries = [(entry_fingerprint(entry), entry) for entry in self._entries]
        briefs = [(fingerprint(version), read) for version, read in self._orders.recent()]
        keys = [key for key, _ in entries] + [key for key, _ in briefs]

        def build(old: DraftRanker | None) -> DraftRanker:
            known = dict(zip(old.keys, old.entries + old.briefs, strict=True)) if old else {}
            return DraftRanker(
                keys,
                [known.get(key) or draft_terms(entry) for key, entry in entries],
                [known.get(key) or brief_terms(read()) for key, read in briefs],
            )

        return self._keeper.remember("drafts", combined(keys), build)

    def _estimates(self, asked: Mapping[int, int], text: str, original: str) -> Iterator[tuple[float, Estimate]]:
        for document in self._snapshot.documents.values():
            spans = [(section.start, section.end) for section in document.sections if section.name == "estimates"]
            for table in (table for span in spans for table in read_tables(document.text, *span)):
                for row in table.rows:
                    # The first column names the kind of work; the others hold figures.
                    kind = count_terms(in_one_script(row[0]))
                    shared = [term for term in kind if term in asked]
                    if shared and (share := len(shared) / len(kind)) >= 0.3:
                        cells = dict(zip(table.headers, row, strict=False))
                        yield share * len(shared), Estimate(cells, as_written(shared, text, original)[:6])

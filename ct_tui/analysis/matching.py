"""Which lessons fit a draft work order, or a task in a person's own words."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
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
        self._snapshot = snapshot
        self._project = project
        self._orders = orders
        self._keeper = keeper
        self._entries = [entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION]

    def match(self, draft: str, limit: int, everything: bool = False) -> Matches:
        """The entries and estimates that fit a draft or a task. Only `everything` includes 🔵 entries."""
        original = without_report(draft)
        offered = {
            entry.ref
            for entry in usable(self._snapshot, self._project)
            if everything or entry.tier is not Tier.OBSERVED
        }
        places = [place for place, entry in enumerate(self._entries) if entry.ref in offered]
        text = in_one_script(original)
        asked = count_terms(text)
        if len(asked) > _LONGEST_TASK:
            fits = self._for_drafts.fits(text, places)
        else:
            fits, text = self._best_reading(original, places)
        fits = self._with_successors(fits)

        def best(is_sure: bool, count: int) -> list[Match]:
            chosen = nlargest(count, (fit for fit in fits if fit.is_sure is is_sure), key=lambda fit: fit.score)
            return [self._as_match(fit, text, original) for fit in chosen]

        estimates = nlargest(_MOST_ESTIMATES, self._estimates(asked, text, original), key=lambda scored: scored[0])
        return Matches(
            entries=best(is_sure=True, count=limit),
            estimates=[estimate for _, estimate in estimates],
            nearest=best(is_sure=False, count=_MOST_NEAREST),
        )

    def _best_reading(self, task: str, places: list[int]) -> tuple[list[Fit], str]:
        """The fits for whichever reading of the task scores highest, and that reading."""

        def top_score(tried: tuple[list[Fit], str]) -> float:
            fits, _ = tried
            return max((fit.score for fit in fits), default=0)

        tried = ((self._for_tasks.fits(reading, places), reading) for reading in readings(task))
        return max(tried, key=top_score)

    def _with_successors(self, fits: list[Fit]) -> list[Fit]:
        """A lesson that was replaced gives its place to the newer one, even if that is worded otherwise."""
        newer = successors(self._snapshot)
        best: dict[int, Fit] = {}
        for fit in sorted(fits, key=lambda fit: (fit.is_sure, fit.score)):
            heir = newer.get(self._entries[fit.place].ref)
            place = self._entries.index(heir) if heir else fit.place
            best[place] = fit._replace(place=place)
        return [best[place] for place in sorted(best)]

    def _as_match(self, fit: Fit, text: str, original: str) -> Match:
        entry = self._entries[fit.place]
        telling = sorted(fit.shared, key=lambda term: -fit.shared[term])
        word_terms = [term for term in telling if not is_character(term)]
        words = as_written(word_terms[:10], text, original)
        terms = words or [chr(term) for term in telling if is_character(term)]
        use = use_of(entry)
        if use == "apply" and entry.ref in self._relearned():
            use = "suggest"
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
        """The rows of the estimates tables that fit the text, each with its score."""
        for headers, row in self._estimate_rows():
            # The first column names the kind of work; the others hold figures.
            kind = count_terms(in_one_script(row[0]))
            shared = [term for term in kind if term in asked]
            if not shared:
                continue
            share = len(shared) / len(kind)
            if share >= 0.3:
                cells = dict(zip(headers, row, strict=False))
                yield share * len(shared), Estimate(cells, as_written(shared, text, original)[:6])

    def _estimate_rows(self) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        for document in self._snapshot.documents.values():
            sections = [section for section in document.sections if section.name == "estimates"]
            for section in sections:
                for table in read_tables(document.text, section.start, section.end):
                    for row in table.rows:
                        yield table.headers, row

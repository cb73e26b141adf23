"""Which lessons fit a draft work order."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.terms import as_written, count_terms
from ct_tui.analysis.vectors import Packed, TermIndex, Vector, cosine, shared_terms
from ct_tui.markdown.orders import without_report
from ct_tui.markdown.tables import read_tables
from ct_tui.model.entry import TIERLESS_KINDS, Entry, Layer, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.pipeline import hidden_playbooks

USES = {
    Tier.RULE: "apply",
    Tier.RELIABLE: "apply",
    Tier.TENTATIVE: "suggest",
    None: "consider",
    Tier.OBSERVED: "silent",
}
_TYPICAL_DISCOUNT = 0.25
_LEAST_SCORE = 0.06
_LEAST_COVERAGE = 0.1


class Match(NamedTuple):
    entry: Entry
    use: str
    score: float
    terms: list[str]


class Estimate(NamedTuple):
    cells: dict[str, str]
    terms: list[str]


class Matches(NamedTuple):
    entries: list[Match]
    estimates: list[Estimate]


class Matcher:
    """TF-IDF cosine, corrected by the project's own orders so that their boilerplate matches nothing."""

    def __init__(self, snapshot: Snapshot, similarity: Similarity, orders: Iterable[str], project: str) -> None:
        self._snapshot, self._similarity, self._project = snapshot, similarity, project
        briefs = [Packed(count_terms(without_report(text))) for text in orders]
        self._index = TermIndex(counts.terms for counts in similarity.counts + briefs)
        self._typical: Vector = {}
        for brief in briefs:
            for term, weight in self._index.topic(brief.unpacked()).items():
                self._typical[term] = self._typical.get(term, 0.0) + weight / len(briefs)

    def match(self, draft: str, limit: int, everything: bool = False) -> Matches:
        draft = without_report(draft)
        asked = count_terms(draft)
        rare, topic = self._index.vector(asked), self._index.topic(asked)
        scored = []
        for entry in self._candidates():
            counts = self._similarity.counts_of(entry)
            if (everything or entry.tier is not Tier.OBSERVED) and _overlaps(rare, counts):
                vector = self._index.topic(counts)
                # An entry that resembles every order says little about this one.
                score = cosine(topic, vector) - _TYPICAL_DISCOUNT * cosine(self._typical, vector)
                if score >= _LEAST_SCORE:
                    scored.append((score, entry, vector))
        scored.sort(key=lambda item: -item[0])
        matches = [
            Match(entry, USES[entry.tier], round(score, 3), as_written(shared_terms(rare, vector, 10), draft)[:6])
            for score, entry, vector in scored[:limit]
        ]
        return Matches(matches, self._estimates(rare, draft))

    def _candidates(self) -> list[Entry]:
        entries, project = self._snapshot.entries, self._project
        local = [entry for entry in entries if entry.layer is Layer.PROJECT and entry.is_active]
        copies = {entry.global_id for entry in local} | hidden_playbooks(self._snapshot)
        origins = {f"{project} / {entry.ref}" for entry in local}

        def is_hidden(entry: Entry) -> bool:
            copied = any(review.subject in origins for review in entry.events("copied"))
            return entry.layer is Layer.GLOBAL and (entry.ref in copies or copied)

        usable = (entry for entry in entries if entry.is_active and entry.kind not in TIERLESS_KINDS)
        return [entry for entry in usable if not is_hidden(entry)]

    def _estimates(self, query: Vector, draft: str) -> list[Estimate]:
        scored = []
        for document in self._snapshot.documents.values():
            spans = [(section.start, section.end) for section in document.sections if section.name == "estimates"]
            for table in (table for span in spans for table in read_tables(document.text, *span)):
                for row in table.rows:
                    # The first column names the kind of work; the others hold figures.
                    vector = self._index.vector(count_terms(row[0]))
                    if sum(weight**2 for term, weight in vector.items() if term in query) >= 0.3:
                        terms = as_written(shared_terms(query, vector, 6), draft)
                        scored.append(
                            (cosine(query, vector), Estimate(dict(zip(table.headers, row, strict=False)), terms))
                        )
        return [estimate for _, estimate in sorted(scored, key=lambda item: -item[0])[:3]]


def _overlaps(query: Vector, counts: Mapping[int, float]) -> bool:
    """One chance word in common is no match, unless it is most of what was asked."""
    shared = query.keys() & counts.keys()
    coverage = sum(query[term] ** 2 for term in shared)
    return coverage >= 0.5 or (len(shared) >= 2 and coverage >= _LEAST_COVERAGE) or len(shared) >= 8

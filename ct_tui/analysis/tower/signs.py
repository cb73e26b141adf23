"""Double-loop learning: signs that an assumption is wrong, not just an action."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import reduce
from operator import and_
from typing import NamedTuple

from ct_tui.analysis.comparisons import near_duplicates, on_one_subject
from ct_tui.analysis.similarity import Similarity
from ct_tui.model.entry import Entry, Event, Kind, State
from ct_tui.model.errors import Reason, because
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules import track_record
from ct_tui.rules.confidence import is_trusted
from ct_tui.rules.standing import retirement
from ct_tui.rules.tower.workflow import has_failed_backtest
from ct_tui.stores.tower.grammar.playbooks import WorkflowCard

DayOf = Callable[[str], date | None]  # of a work order


class Sign(NamedTuple):
    code: str
    entries: tuple[Entry, ...]

    @property
    def refs(self) -> list[str]:
        return [entry.ref for entry in self.entries]

    @property
    def reason(self) -> Reason:
        return self._worded(f"sign-{self.code}")

    @property
    def question(self) -> Reason:
        return self._worded(f"question-{self.code}")

    @property
    def assumption(self) -> Reason:
        """The assumption that the sign doubts."""
        return self._worded(f"assumption-{self.code}")

    def _worded(self, code: str) -> Reason:
        return because(code, refs=self.refs, title=self.entries[0].title)


def linked_entries(question: Entry, snapshot: Snapshot) -> list[Entry]:
    names = dict.fromkeys(re.findall(r"[A-Za-z][A-Za-z0-9-]*\d|[\w-]+", question.text))
    return [entry for name in names for entry in snapshot.with_id(name) if entry.id == name and entry is not question]


def find_signs(snapshot: Snapshot, similarity: Similarity, project: str, day_of: DayOf) -> list[Sign]:
    """The signs that an assumption is wrong, apart from those that an open question already covers."""
    questions = (entry for entry in snapshot.entries if entry.kind is Kind.QUESTION)
    asked_about: defaultdict[str, set[str]] = defaultdict(set)
    for question in questions:
        for entry in linked_entries(question, snapshot):
            asked_about[entry.ref].add(question.ref)
    signs = _signs(snapshot, similarity, project, day_of)
    return [sign for sign in signs if not reduce(and_, (asked_about[ref] for ref in sign.refs))]


def _signs(snapshot: Snapshot, similarity: Similarity, project: str, day_of: DayOf) -> Iterator[Sign]:
    for entry in snapshot.entries:
        why = retirement(entry) if entry.state is State.DEPRECATED else None
        if why and why.event is Event.MERGED_INTO:
            heir = snapshot.with_id(why.subject.partition("#")[0])[:1]
            pair = (*heir, entry)
            if _are_days_apart(pair):
                yield Sign("relearned", pair)
        elif why and why.event is not Event.RETIRED_WITH_ORIGIN and is_trusted(entry):
            yield Sign("trusted-rejected", (entry,))
        unprevented = track_record.unprevented(entry, project, day_of) if entry.is_active else ()
        if len(unprevented) >= track_record.UNPREVENTED_FOR_A_SIGN:
            yield Sign("unprevented", (entry,))
        if len(track_record.failures(entry)) >= track_record.FAILURES_TO_WITHDRAW:
            yield Sign("failing", (entry,))
        if entry.is_lesson and entry.reviews_of(Event.GATE_OVERRIDDEN):
            yield Sign("overridden", (entry,))
        if isinstance(entry, WorkflowCard) and entry.demotions:
            yield Sign("demoted", (entry,))
        elif isinstance(entry, WorkflowCard) and has_failed_backtest(entry):
            yield Sign("failed-backtest", (entry,))
    for group in near_duplicates(list(snapshot.active(Kind.PATTERN, Kind.SEQUENCE)), similarity):
        if _are_days_apart(group):
            yield Sign("relearned", tuple(group))
    for group in on_one_subject(list(snapshot.active(Kind.ANTI_PATTERN)), similarity):
        yield Sign("anti-patterns", tuple(group))


def _are_days_apart(entries: Iterable[Entry]) -> bool:
    """Whether the entries were written on different days. Two of one day are a lesson split, not one forgotten."""
    return len({entry.date for entry in entries if entry.date}) > 1

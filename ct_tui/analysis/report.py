"""What happened in a sprint, and what it changes for the tower."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.evidence import Evidence
from ct_tui.analysis.tower.orders import Lead, lead_of
from ct_tui.entries.one_line import words_of
from ct_tui.markdown.language import tokens
from ct_tui.model.entry import Entry, Event, Kind, ReviewLine, Tier, rank
from ct_tui.model.paths import LOCAL_RULES_FILE
from ct_tui.model.snapshot import Snapshot
from ct_tui.rules.changed import BY_EVOLVE, ReviewedTexts, last_reviewed
from ct_tui.rules.cost import archivable_tokens, token_costs
from ct_tui.rules.queue import QueueItem
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.rules.sprints import Sprint, reviews_since, sprint_change
from ct_tui.rules.standing import retirement
from ct_tui.rules.track_record import is_disputed
from ct_tui.rules.use import USES, use_of

DECIDED = ("disputed", "promoted", "confirmed", "retired")
PARTS = ("new", "confirmed", "promoted", "disputed", "retired", "skipped", "returned", "waiting")
ALL_TIME = Sprint("", date.min)
_PROMOTIONS = (
    Event.PROMOTED,
    Event.MADE_PLAYBOOK,
    Event.MADE_WORKFLOW,
    Event.COPIED_TO_GLOBAL,
    Event.ADDED_TO_RULES,
    Event.GATE_OVERRIDDEN,
)
_CONFIRMATIONS = (Event.CONFIRMED, Event.VERIFIED, Event.HELPED, Event.VERIFIED_IN_PROJECT)
# The tower may record an outcome, and `evolve --apply` may demote or put to sleep. Their lines do not say who did.
_ANYONES = (Event.VERIFIED, Event.VERIFIED_IN_PROJECT, Event.HELPED, Event.FAILED, Event.DEMOTED, Event.PUT_TO_SLEEP)
_UNUSED = "none"
_MOST_QUOTED = 200  # each means reading its orders


class Doer(StrEnum):
    """Whose doing a change was, as far as the review lines tell."""

    REVIEWER = "reviewer"
    EVOLVE = "evolve"
    COMMAND = "command"  # a line of ours that a person or a program may have asked for
    OTHERS = "others"  # no line of ours accounts for it


class TowerChange(NamedTuple):
    entry: Entry
    before: str  # a use, as `match` gives it, or "none"
    after: str
    doer: Doer | None  # None where it cannot be told


class Publication(NamedTuple):
    entry: Entry
    file: str


class TowerTokens(NamedTuple):
    """What the project's learnings cost the tower, when the sprint began and now."""

    before: int | None  # None where the earlier text is not known
    after: int


class Report(NamedTuple):
    sprint: Sprint
    parts: dict[str, list[Entry]]
    reviews: dict[str, list[ReviewLine]]  # this sprint's, by ref
    proof: dict[str, Lead]  # the best for each decided entry, by ref
    tower: list[TowerChange]
    tokens: int
    tower_tokens: TowerTokens | None
    archivable_tokens: int
    token_change: int | None  # in the entries, where their earlier texts are known
    published: list[Publication]
    unpublished: list[Publication]
    words: dict[Publication, str]  # what each file now says, where that is one line
    private: int  # how many private lessons were decided. A report is for colleagues, so it says no more of them


def summarise(
    snapshot: Snapshot,
    since: Sprint | None,
    queue: list[QueueItem],
    reviewed: ReviewedTexts,
    evidence: Callable[[Entry], list[Evidence]],
    is_private: Callable[[Entry], bool],
    rules_files: Sequence[RulesFile],
    learnings: Path,
) -> Report:
    """The report of a sprint, or of all time. Private lessons are only counted."""
    sprint = since or ALL_TIME
    parts: dict[str, list[Entry]] = {name: [] for name in PARTS}
    reviews = {}
    tower = []
    parts["waiting"] = [item.entry for item in queue if not is_private(item.entry)]
    parts["returned"] = [item.entry for item in queue if any(item.news) and not is_private(item.entry)]
    waiting = {item.entry.ref for item in queue}
    for entry in snapshot.entries:
        if entry.kind is Kind.QUESTION or is_private(entry):
            continue
        change, earlier = sprint_change(entry, sprint)
        is_new = change == "new" or since is None
        lines = reviews_since(entry, sprint)
        reviews[entry.ref] = lines
        for name in _parts_of(entry, earlier, is_new, lines):
            parts[name].append(entry)
        last = last_reviewed(entry, reviewed)
        if last and last.skipped and entry.is_active and (change or is_new) and entry.ref not in waiting:
            parts["skipped"].append(entry)
        before = _use_before(entry, earlier, is_new, lines)
        after = _use(entry)
        if _matters(before, after, is_new):
            tower.append(TowerChange(entry, before, after, _doer_of_use(entry, earlier, lines)))
    published = _last_was(Event.PUBLISHED, snapshot, reviews)
    return Report(
        sprint=sprint,
        parts=parts,
        reviews=reviews,
        proof=_proof(parts, evidence),
        tower=tower,
        tokens=sum(cost.tokens for cost in token_costs(snapshot)),
        tower_tokens=_tower_tokens(snapshot, sprint, learnings),
        archivable_tokens=archivable_tokens(snapshot),
        token_change=_growth(snapshot, sprint),
        published=[each for each in published if not _has_gone(each, rules_files)],
        unpublished=_last_was(Event.UNPUBLISHED, snapshot, reviews),
        words=_published_words(snapshot, reviews, rules_files),
        private=sum(1 for entry in snapshot.entries if is_private(entry) and reviews_since(entry, sprint)),
    )


def doer_in(part: str, entry: Entry, reviews: list[ReviewLine]) -> Doer | None:
    """Whose doing it is that the entry is in this part of the report. None for a part that is no decision."""
    if part == "retired":
        return _doer_of(retirement(entry))
    if part == "confirmed":
        confirms = [line for line in reviews if line.event is Event.CONFIRMED]
        causes = confirms or [line for line in reviews if line.event in _CONFIRMATIONS]
    elif part == "promoted":
        causes = list(filter(_is_promotion, reviews))
    elif part == "disputed":
        causes = entry.reviews_of(Event.FAILED)
    else:
        return None
    return _doer_of(causes[-1]) if causes else None


def _doer_of(line: ReviewLine) -> Doer:
    if line.event is Event.UNRECORDED:
        return Doer.OTHERS
    if line.detail == BY_EVOLVE:
        return Doer.EVOLVE
    return Doer.COMMAND if line.event in _ANYONES else Doer.REVIEWER


def _doer_of_use(entry: Entry, earlier: Entry | None, reviews: list[ReviewLine]) -> Doer | None:
    """Whose doing it is that the entry is now used differently. A tier is ours only if a line of ours reached it."""
    if not entry.is_active:
        return _doer_of(retirement(entry))
    if not entry.is_lesson:
        return None  # a playbook that the reviewer made has no line of its own
    steps = [line for line in reviews if line.reached]
    if steps:
        return _doer_of(steps[-1]) if steps[-1].reached is entry.tier else Doer.OTHERS
    if not reviews or (earlier and earlier.tier is not entry.tier and earlier.is_active):
        return Doer.OTHERS
    if any(line.event is Event.RESTORED for line in reviews):
        return Doer.REVIEWER
    return None


def _published_words(
    snapshot: Snapshot, reviews: dict[str, list[ReviewLine]], rules_files: Sequence[RulesFile]
) -> dict[Publication, str]:
    """The words that stand today for the lessons that this sprint published."""
    words: dict[Publication, str] = {}
    for ref, lines in reviews.items():
        entry = snapshot.by_ref[ref]
        if not any(line.event in (Event.PUBLISHED, Event.ADDED_TO_RULES) for line in lines):
            continue
        for file in rules_files:
            rule = file.find(entry)
            if not rule:
                continue
            if not isinstance(file, LocalRules):
                words |= {Publication(entry, line.subject): words_of(rule) for line in file.reviews(entry)}
            elif "\n" not in rule:
                words[Publication(entry, LOCAL_RULES_FILE)] = words_of(rule.removeprefix("## "))
    return words


def _is_promotion(line: ReviewLine) -> bool:
    return line.event in _PROMOTIONS or rank(line.reached) >= rank(Tier.RELIABLE)


def _proof(parts: dict[str, list[Entry]], evidence: Callable[[Entry], list[Evidence]]) -> dict[str, Lead]:
    """The leading passage for each decided lesson that has one, by ref."""
    decided = dict.fromkeys(entry for name in DECIDED for entry in parts[name])
    quotable = [entry for entry in decided if entry.is_lesson and entry.profile.cites_orders]
    proof = {}
    for entry in quotable[:_MOST_QUOTED]:
        lead = lead_of(entry, evidence(entry))
        if lead:
            proof[entry.ref] = lead
    return proof


def _last_was(event: Event, snapshot: Snapshot, reviews: dict[str, list[ReviewLine]]) -> list[Publication]:
    """The lessons that this sprint left in an instruction file, or left out of one."""
    last = {}
    for ref, lines in reviews.items():
        for line in lines:
            if line.event in (Event.PUBLISHED, Event.UNPUBLISHED):
                last[Publication(snapshot.by_ref[ref], line.subject)] = line.event
    return [publication for publication, its_event in last.items() if its_event is event]


def _has_gone(publication: Publication, rules_files: Sequence[RulesFile]) -> bool:
    """Whether the file lacks the line, as on a clone that never got it."""
    files = (file for file in rules_files if isinstance(file, PublishedRules))
    return any(file.has_lost(publication.entry, publication.file) for file in files)


def _parts_of(entry: Entry, earlier: Entry | None, is_new: bool, reviews: list[ReviewLine]) -> list[str]:
    """The names of the report's parts that list this entry."""
    found = ["new"] if is_new else []
    if not entry.is_active:
        if reviews or is_new or (earlier and earlier.is_active):
            found.append("retired")
        return found
    if any(review.event in _CONFIRMATIONS for review in reviews):
        found.append("confirmed")
    if any(map(_is_promotion, reviews)):
        found.append("promoted")
    if is_disputed(entry):
        found.append("disputed")
    return found


def _use(entry: Entry) -> str:
    return use_of(entry) if entry.is_active and (entry.is_lesson or entry.kind is Kind.PLAYBOOK) else _UNUSED


def _use_before(entry: Entry, earlier: Entry | None, is_new: bool, reviews: list[ReviewLine]) -> str:
    """How the tower used the entry before this sprint: by its earlier text, or else by its review lines."""
    if earlier:
        return _use(earlier)
    if is_new and not reviews:
        return _UNUSED
    if not reviews or not entry.is_lesson:
        return _use(entry)
    if reviews[0].event is Event.RESTORED:
        return _UNUSED
    first_tier = next((review.left for review in reviews if review.reached), entry.tier)
    return USES[first_tier]


def _matters(before: str, after: str, is_new: bool) -> bool:
    """Whether a change in how the tower uses an entry is worth reporting."""
    if before == after:
        return False
    if after == _UNUSED:
        return before != "silent"
    if after == "consider":
        return not is_new  # an unrated lesson that is merely new is listed as that
    return after in ("apply", "suggest")


def _tower_tokens(snapshot: Snapshot, sprint: Sprint, learnings: Path) -> TowerTokens | None:
    document = snapshot.documents.get(learnings)
    if document is None:
        return None
    after = tokens(document.text)
    if sprint.earlier_learnings is None:
        return TowerTokens(before=None, after=after)
    earlier = sprint.earlier_learnings
    if "\r\n" in document.text and "\r\n" not in earlier:
        earlier = earlier.replace("\n", "\r\n")  # git keeps LF for a file that it checks out with CRLF
    return TowerTokens(before=tokens(earlier), after=after)


def _growth(snapshot: Snapshot, sprint: Sprint) -> int | None:
    if not sprint.all_earlier:
        return None
    now = sum(tokens(entry.text) for entry in snapshot.entries if sprint.knows(entry) and _is_read(entry))
    return now - sum(tokens(entry.text) for entry in sprint.all_earlier.values() if _is_read(entry))


def _is_read(entry: Entry) -> bool:
    return entry.is_in_store and not entry.is_archived

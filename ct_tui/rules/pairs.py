"""What entries say of each other: that one replaces another, or that both hold."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ct_tui.entries.claims import THIS, WORDS, Claim, read_claims
from ct_tui.model.entry import Entry, Event, Layer
from ct_tui.model.snapshot import Snapshot


class Replacement(NamedTuple):
    old: Entry
    new: Entry
    said_by: Entry
    sentence: str


def _claims(entry: Entry) -> tuple[Claim, ...]:
    if not entry.is_lesson or not entry.profile.has_short_ids or not any(word in entry.text for word in WORDS):
        return ()
    # Our own review lines record a decision; they claim nothing.
    ours = {field.first_line for field in entry.fields if field.meaning == "review"}
    lines = (line for line in entry.text.split("\n") if not any(review in line for review in ours if review))
    return read_claims("\n".join(lines))


def _named(name: str, by: Entry, snapshot: Snapshot) -> list[Entry]:
    """An id that two entries share names neither. A global entry cannot mean one of this project's."""
    found = [by] if name in (THIS, by.id) else snapshot.with_id(name)
    found = [entry for entry in found if by.layer is Layer.PROJECT or entry.layer is Layer.GLOBAL]
    return [entry for entry in found if len(found) == 1 and entry.is_lesson and entry.is_active]


def replacements(snapshot: Snapshot) -> Iterator[Replacement]:
    """The pairs of active lessons where one says that it replaces the other. Shared words never make a pair."""
    seen = set()
    for entry in snapshot.entries:
        for claim in _claims(entry) if entry.is_active else ():
            for old in _named(claim.old, entry, snapshot):
                for new in _named(claim.new, entry, snapshot):
                    if old is not new and (old.ref, new.ref) not in seen and not are_distinct(old, new):
                        seen.add((old.ref, new.ref))
                        yield Replacement(old, new, entry, claim.sentence)


def claims_to_replace(new: Entry, old: Entry) -> bool:
    """Whether the text of either entry says that `new` replaces `old`."""
    claims = ((claim.old or by.id, claim.new or by.id) for by in (new, old) for claim in _claims(by))
    return (old.id, new.id) in claims


def older_first(one: Entry, other: Entry) -> tuple[Entry, Entry]:
    if claims_to_replace(one, other) or claims_to_replace(other, one):
        return (other, one) if claims_to_replace(one, other) else (one, other)
    is_in_order = (one.date or date.min, one.place.start) <= (other.date or date.min, other.place.start)
    return (one, other) if is_in_order else (other, one)


def are_distinct(one: Entry, other: Entry) -> bool:
    """Whether a person has said that these two are different lessons."""
    return _tells_apart(one, other) or _tells_apart(other, one)


def _tells_apart(entry: Entry, other: Entry) -> bool:
    lines = entry.reviews_of(Event.DISTINCT_FROM)
    return any(other.answers_to(name) for review in lines for name in review.names)


def superseded_by(entry: Entry) -> str | None:
    last = entry.reviews_of(Event.SUPERSEDED_BY, Event.RESTORED)[-1:]
    return (
        last[0].subject.partition("#")[0]
        if last and last[0].event is Event.SUPERSEDED_BY and not entry.is_active
        else None
    )

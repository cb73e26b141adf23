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
    entry = entry.whole
    if not entry.is_lesson or not entry.profile.has_short_ids or not any(word in entry.text for word in WORDS):
        return ()
    # Our own review lines record a decision; they claim nothing.
    ours = {field.first_line for field in entry.fields if field.meaning == "review"}
    ours.discard("")
    lines = (line for line in entry.text.split("\n") if not any(review in line for review in ours))
    return read_claims("\n".join(lines))


def _named(name: str, by: Entry, snapshot: Snapshot) -> list[Entry]:
    """The active lesson that an entry means by this name, if there is one. An id that namesakes share names none."""
    found = [by] if name in (THIS, by.id) else snapshot.with_id(name)
    # A global entry cannot mean one of this project's.
    found = [entry for entry in found if by.layer is Layer.PROJECT or entry.layer is Layer.GLOBAL]
    if len(found) != 1:
        return []
    return [entry for entry in found if entry.is_lesson and entry.is_active]


def replacements(snapshot: Snapshot) -> Iterator[Replacement]:
    """The pairs of active lessons where one says that it replaces the other. Shared words never make a pair."""
    seen = set()
    for entry in snapshot.entries:
        if not entry.is_active:
            continue
        for claim in _claims(entry):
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
    if claims_to_replace(one, other):
        return other, one
    if claims_to_replace(other, one):
        return one, other
    is_in_order = (one.date or date.min, one.place.start) <= (other.date or date.min, other.place.start)
    return (one, other) if is_in_order else (other, one)


def are_distinct(one: Entry, other: Entry) -> bool:
    """Whether a person has said that these two are different lessons."""
    return _tells_apart(one, other) or _tells_apart(other, one)


def _tells_apart(entry: Entry, other: Entry) -> bool:
    lines = entry.reviews_of(Event.DISTINCT_FROM)
    return any(other.answers_to(name) for review in lines for name in review.names)


def superseded_by(entry: Entry) -> str | None:
    lines = entry.reviews_of(Event.SUPERSEDED_BY, Event.RESTORED)
    if not lines or lines[-1].event is Event.RESTORED or entry.is_active:
        return None
    return lines[-1].subject.partition("#")[0]

"""Whether a lesson still says what a person confirmed. The digests in review lines are a stored format."""

import re
from zlib import crc32

from ct_tui.markdown.locating import comparable
from ct_tui.model.entry import Entry, Event, ReviewLine

_OF_A_COPY = "words "  # before the digest in the `copied from` line of a copy that carries a wording
_OF_A_RULE_COPY = "v3"


def short_crc(text: str) -> str:
    return f"#{crc32(text.encode(errors='replace')) & 0xFFFFFF:06x}"


def words_digest(entry: Entry) -> str:
    """A digest of the lesson's own words, and of the headings that go with it."""
    return short_crc("\n".join([*map(comparable, entry.place.headings), entry.own_words]))


def copy_digest(copy: Entry) -> str:
    return _OF_A_COPY + words_digest(copy)


def is_as_confirmed(entry: Entry) -> bool | None:
    """Whether a lesson says what was last confirmed. None if it has no confirm, or the last one kept no digest."""
    confirms = entry.reviews_of(Event.CONFIRMED) if entry.is_lesson else []
    if not confirms:
        return None
    kept = confirmed_digest(confirms[-1])
    return kept == words_digest(entry) if kept else None


def confirmed_digest(confirm: ReviewLine) -> str:
    """The digest of the words that this line confirmed. Empty where an earlier release wrote it."""
    kept = re.match(r"#[0-9a-f]{6}\b", confirm.detail)
    return kept[0] if kept else ""


def wording_of(entry: Entry) -> str:
    """The person's wording. An agent can write that label too, so it counts only while a digest vouches for it."""
    if not entry.is_lesson or not entry.stated_wording:
        return ""
    if entry.confirmed:
        return entry.stated_wording if is_as_confirmed(entry) else ""
    made = entry.reviews_of(Event.COPIED_FROM)[:1]
    return entry.stated_wording if made and made[0].detail == copy_digest(entry) else ""


def has_doubtful_wording(entry: Entry) -> bool:
    """Whether something stands under `Approved rule` that no digest vouches for."""
    return entry.is_lesson and bool(entry.stated_wording) and not wording_of(entry)


def rule_copy_digest(entry: Entry) -> str:
    """A digest of a lesson's own words and its wording, as noted when its rule is copied to a rules file.

    The derived rule is left out, so that deriving can change. Earlier formats' digests held it, under another prefix.
    """
    return _OF_A_RULE_COPY + short_crc(f"{words_digest(entry.whole)} {comparable(wording_of(entry))}")


def is_newly_confirmed(before: Entry, after: Entry) -> bool:
    return len(after.reviews_of(Event.CONFIRMED)) > len(before.reviews_of(Event.CONFIRMED))

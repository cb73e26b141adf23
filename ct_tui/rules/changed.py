"""Compare an entry with its text as it was last reviewed."""

from collections.abc import Mapping
from zlib import crc32

from ct_tui.entries.approval import is_as_confirmed
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.model.changes import ReviewedText
from ct_tui.model.entry import Entry, Event, Layer
from ct_tui.model.snapshot import Snapshot

ReviewedTexts = Mapping[Layer, Mapping[str, ReviewedText]]
VERDICTS = (
    *(Event.CONFIRMED, Event.VERIFIED, Event.VERIFIED_IN_PROJECT, Event.HELPED, Event.FAILED),
    *(
        Event.PROMOTED,
        Event.GATE_OVERRIDDEN,
        Event.COPIED_FROM,
        Event.COPIED_TO_GLOBAL,
        Event.ADDED_TO_RULES,
        Event.PUBLISHED,
        Event.MADE_PLAYBOOK,
        Event.MADE_WORKFLOW,
    ),
)


def digest(text: str) -> int:
    return crc32(comparable(text).encode())


def _format_1_digest(text: str) -> int:
    """The first release overlooked only line endings and trailing spaces, and its digests are still stored."""
    return crc32("\n".join(line.rstrip() for line in text.split("\n")).encode())


def last_reviewed(entry: Entry, reviewed: ReviewedTexts) -> ReviewedText | None:
    texts = reviewed[entry.layer]
    last = texts.get(entry.key) if texts else None
    if not entry.profile.keeps_records or (last and not has_changed(entry, last)):
        return last
    # Of another agent's lesson, the state folder holds only a skip. Its record has the rest, on every clone.
    return None if entry.reviewed_substance is None else ReviewedText(entry.reviewed_substance)


def has_changed(entry: Entry, last: ReviewedText | None) -> bool:
    return last is not None and not says_the_same(last.text, entry.substance)


def was_overwritten(entry: Entry, last: ReviewedText | None) -> bool:
    """The entry is back at a text that it had before we decided on it."""
    if last is None or not has_changed(entry, last):
        return False
    return digest(entry.text) in last.earlier or _format_1_digest(entry.text) in last.earlier


def overwritten(snapshot: Snapshot, reviewed: ReviewedTexts) -> list[Entry]:
    marked = snapshot.of_stores(lambda profile: not profile.keeps_records).entries
    return [entry for entry in marked if was_overwritten(entry, last_reviewed(entry, reviewed))]


def approved_text(entry: Entry, reviewed: ReviewedTexts) -> str | None:
    """The lesson's text when a person last stood behind it, as far as its record or this machine knows."""
    if entry.profile.keeps_records:
        return entry.reviewed_substance
    last = reviewed[entry.layer].get(entry.key)
    if last is None or not entry.reviews_of(*VERDICTS):
        return None
    return last.approved or (None if last.skipped else last.text)


def awaits_approval(entry: Entry, reviewed: ReviewedTexts) -> bool:
    """Whether its own words have changed since its review. Only a confirm ends that: no skip, count or copy does."""
    if not entry.is_lesson or not entry.reviews_of(*VERDICTS):
        return False
    if (is_the_same := is_as_confirmed(entry)) is not None:
        return not is_the_same
    earlier = approved_text(entry, reviewed)
    if earlier is None or says_the_same(earlier, entry.substance):
        return False
    if not entry.profile.keeps_records and isinstance(entry, MarkdownEntry):
        return entry.rewritten(earlier).own_words != entry.own_words
    return True


def has_changed_in_its_store(entry: Entry) -> bool:
    """The same for another agent's lesson alone, whose record says it all."""
    return entry.profile.keeps_records and awaits_approval(entry, {})

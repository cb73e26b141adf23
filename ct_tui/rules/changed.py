"""Compare an entry with its text as it was last reviewed."""

from collections.abc import Mapping
from zlib import crc32

from ct_tui.entries.approval import is_as_confirmed, is_newly_confirmed
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.wording import without_wording
from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.model.changes import ReviewedText
from ct_tui.model.entry import Entry, Event, Layer
from ct_tui.model.snapshot import Snapshot

ReviewedTexts = Mapping[Layer, Mapping[str, ReviewedText]]
BY_EVOLVE = "by evolve"  # the detail of a line that no person decided. This is a stored format
VERDICTS = (
    Event.CONFIRMED,
    Event.VERIFIED,
    Event.VERIFIED_IN_PROJECT,
    Event.HELPED,
    Event.FAILED,
    Event.PROMOTED,
    Event.GATE_OVERRIDDEN,
    Event.COPIED_FROM,
    Event.COPIED_TO_GLOBAL,
    Event.ADDED_TO_RULES,
    Event.PUBLISHED,
    Event.MADE_PLAYBOOK,
    Event.MADE_WORKFLOW,
)


def digest(text: str) -> int:
    return crc32(comparable(text).encode())


def _format_1_digest(text: str) -> int:
    """The digest that format 1 stored, which overlooks only line endings and trailing spaces."""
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


def differs_in_more_than_bookkeeping(entry: Entry, earlier: Entry) -> bool:
    """Whether the entry has something new to judge since its earlier text.

    A marker, a count or a date gives nothing new. A tier that moved with no review line of ours does.
    """
    if says_the_same(earlier.substance, entry.substance):
        return False
    if entry.profile.keeps_records or not entry.is_lesson:
        return True
    was_rated_anew = (earlier.tier, earlier.state) != (entry.tier, entry.state) and earlier.reviews == entry.reviews
    return was_rated_anew or not _has_the_same_words(entry, earlier)


def _has_the_same_words(entry: Entry, earlier: Entry) -> bool:
    """Whether two versions of a lesson say the same, wherever each keeps its story."""
    if entry.story_digest == earlier.story_digest:
        return entry.own_words == earlier.own_words
    if entry.lacks_its_story or earlier.lacks_its_story:
        return bool(is_as_confirmed(entry))  # only the confirm that came with the move can tell
    return entry.whole.own_words == earlier.whole.own_words


def has_news(entry: Entry, last: ReviewedText | None) -> bool:
    """Whether the entry has changed since its review in more than CT's bookkeeping."""
    if last is None or not has_changed(entry, last):
        return False
    if entry.profile.keeps_records or not isinstance(entry, MarkdownEntry):
        return True
    earlier = entry.rewritten(last.text)
    return differs_in_more_than_bookkeeping(entry, earlier) and not _was_only_worded(entry, earlier)


def _was_only_worded(entry: MarkdownEntry, earlier: MarkdownEntry) -> bool:
    """Whether the only new words are a wording that a person has since confirmed, as on another branch."""
    if not is_newly_confirmed(earlier, entry) or not is_as_confirmed(entry):
        return False
    now, before = (each.rewritten(without_wording(each.text)) for each in (entry, earlier))
    return _has_the_same_words(now, before)


def is_judged(entry: Entry) -> bool:
    """Whether a person has given a verdict on the entry. What `evolve --apply` did is no verdict."""
    return any(line.detail != BY_EVOLVE for line in entry.reviews_of(*VERDICTS))


def was_overwritten(entry: Entry, last: ReviewedText | None) -> bool:
    """Whether the entry is back at a text that it had before we decided on it."""
    if last is None or not has_changed(entry, last):
        return False
    return digest(entry.text) in last.earlier or _format_1_digest(entry.text) in last.earlier


def overwritten(snapshot: Snapshot, reviewed: ReviewedTexts) -> list[Entry]:
    marked = snapshot.of_stores(lambda profile: not profile.keeps_records).entries
    found = (entry for entry in marked if was_overwritten(entry, last_reviewed(entry, reviewed)))
    return [entry for entry in found if not snapshot.is_in_conflict(entry)]


def approved_text(entry: Entry, reviewed: ReviewedTexts) -> str | None:
    """The lesson's text when a person last stood behind it, as far as its record or this machine knows."""
    if entry.profile.keeps_records:
        return entry.reviewed_substance
    last = reviewed[entry.layer].get(entry.key)
    if last is None or not entry.reviews_of(*VERDICTS):
        return None
    if last.approved:
        return last.approved
    return None if last.skipped else last.text


def awaits_approval(entry: Entry, reviewed: ReviewedTexts) -> bool:
    """Whether the lesson's own words have changed since its review. Only a confirm ends that, no skip or copy."""
    if not entry.is_lesson or not entry.reviews_of(*VERDICTS):
        return False
    is_the_same = is_as_confirmed(entry)
    if is_the_same is not None:
        return not is_the_same or entry.has_a_new_hook
    earlier = approved_text(entry, reviewed)
    if earlier is None or says_the_same(earlier, entry.substance):
        return False
    if not entry.profile.keeps_records and isinstance(entry, MarkdownEntry):
        return entry.rewritten(earlier).own_words != entry.own_words
    return True


def has_changed_in_its_store(entry: Entry) -> bool:
    """Whether another agent's lesson has changed since a person stood behind it, by its record alone."""
    return entry.profile.keeps_records and awaits_approval(entry, {})

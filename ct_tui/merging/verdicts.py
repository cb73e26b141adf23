"""Merge an entry that both sides changed: its status, count, marker and review lines by rule, its words by line."""

import heapq
import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from ct_tui.entries import editing, status
from ct_tui.entries.approval import confirmed_digest, words_digest
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.reviews import read_review
from ct_tui.markdown.scan import line_end
from ct_tui.merging.lines import MergeLines, Sides, has_new_markers, merged_words, undisputed
from ct_tui.model.entry import Event, Field, Kind, ReviewLine, State, rank
from ct_tui.rules import confidence
from ct_tui.rules.track_record import is_disputed

_TICKS = {Event.VERIFIED, Event.VERIFIED_IN_PROJECT, Event.HELPED}
_APPROVALS = {*_TICKS, Event.CONFIRMED, Event.PROMOTED, Event.RESTORED}
_RETIREMENTS = {Event.REJECTED, Event.PUT_TO_SLEEP, Event.WITHDRAWN, Event.SUPERSEDED_BY, Event.MERGED_INTO}
_MARKINGS = {Event.COPIED_TO_GLOBAL, Event.KEPT_IN_PROJECT}


class Entries(NamedTuple):
    base: MarkdownEntry  # empty if both sides added the entry
    ours: MarkdownEntry
    theirs: MarkdownEntry


def merged_entry(entries: Entries, merge_lines: MergeLines, digest: str | None = None) -> str:
    """The entry's merged text. For a record, `digest` is that of the lesson's words which it keeps."""
    was_marked = any(re.search(status.SAYS_NO_CANDIDATE, each.text) for each in entries)
    entries = Entries(*(each.rewritten(without_retired_mark(each.text)) for each in entries))
    statuses = _statuses(entries)
    values = {"count": _count(entries), "status": statuses[0] if statuses else "", "sharing": _marker(entries)}

    # With the bookkeeping made the same on all sides, only the words are left to differ.
    bare = _with_shared_reviews(entries)
    for meaning, value in values.items():
        if value:
            bare = _agreeing_on(bare, meaning, value)
    sides = Sides(*(each.text for each in bare))
    words = merged_words(sides, merge_lines)

    merged = entries.ours.rewritten(words)
    for meaning, value in values.items():
        if value and not _field(merged, meaning):
            merged = editing.add_field(merged, meaning, value)
    if digest is None:
        digest = words_digest(merged)
    for line in _added_reviews(entries, digest):
        merged = editing.add_field(merged, "review", line)
    if statuses[1:]:
        merged = _with_second_status(merged, statuses[1])
    elif not merged.is_active and was_marked:
        merged = editing.no_candidate(merged)
    elif _has_earned_anew(entries, merged) and not has_new_markers(words, sides):
        merged = editing.with_new_tier(merged, confidence.earned_tier(merged))
    return merged.text


def without_retired_mark(text: str) -> str:
    return re.sub(status.SAYS_NO_CANDIDATE, "", text)


def _field(entry: MarkdownEntry, meaning: str) -> Field | None:
    return entry.status_field if meaning == "status" else entry.field(meaning)


def _values(entries: Entries, meaning: str) -> Sides:
    fields = (_field(each, meaning) for each in entries)
    return Sides(*(field.first_line if field else "" for field in fields))


def _agreeing_on(entries: Entries, meaning: str, value: str) -> Entries:
    """The entries with this value in the field. If one lacks the field, it is left out of all, to be added later."""
    fields = [_field(each, meaning) for each in entries]
    is_in_all = all(field or not each.text for each, field in zip(entries, fields, strict=True))
    agreed = []
    for entry, field in zip(entries, fields, strict=True):
        if not field:
            agreed.append(entry)
        elif is_in_all or field.style in ("yaml", "heading"):
            agreed.append(editing.replace_value(entry, field, value))
        else:
            agreed.append(editing.without_first_lines(entry, [field]))
    return Entries(*agreed)


def _review_fields(entry: MarkdownEntry) -> dict[tuple[str, int], Field]:
    """Each review line's field, by its text and its number among equal lines, as one day can have two."""
    seen: Counter[str] = Counter()
    fields = {}
    for field in entry.fields:
        if field.meaning == "review" and read_review(field.first_line):
            seen[field.first_line] += 1
            fields[field.first_line, seen[field.first_line]] = field
    return fields


def _review(line: str) -> ReviewLine:
    review = read_review(line)
    assert review
    return review


def _new_reviews(side: MarkdownEntry, base: MarkdownEntry) -> list[tuple[str, int]]:
    old = _review_fields(base)
    return [key for key in _review_fields(side) if key not in old]


def _new_events(side: MarkdownEntry, base: MarkdownEntry) -> set[Event]:
    return {_review(line).event for line, _ in _new_reviews(side, base)}


def _with_shared_reviews(entries: Entries) -> Entries:
    """The entries with only the review lines that all three have."""
    shared = set.intersection(*(set(_review_fields(each)) for each in entries))
    bare = []
    for entry in entries:
        others = [field for key, field in _review_fields(entry).items() if key not in shared]
        bare.append(editing.without_first_lines(entry, others))
    return Entries(*bare)


def _added_reviews(entries: Entries, digest: str) -> list[str]:
    """The review lines that either side added, once and by date. On one day, a failure has the last word."""
    sides = sorted([entries.ours, entries.theirs], key=is_disputed)
    added = (_new_reviews(side, entries.base) for side in sides)
    by_date = heapq.merge(*added, key=lambda key: _review(key[0]).day or date.min)
    lines = [line for line, _ in dict.fromkeys(by_date)]

    # Only the last confirm vouches for the words, so one of other words must not follow the one of these.
    confirms = [at for at, line in enumerate(lines) if _review(line).event is Event.CONFIRMED]
    vouching = [at for at in confirms if confirmed_digest(_review(lines[at])) == digest]
    for at in confirms:
        if vouching and at > vouching[-1]:
            lines.insert(vouching[-1], lines.pop(at))
    return lines


def _statuses(entries: Entries) -> list[str]:
    """The merged status, or both where the verdicts differ. Empty leaves the status lines to the line merge."""
    base, ours, theirs = entries
    if any(each.has_two_verdicts for each in entries):
        return []
    values = _values(entries, "status")
    if ours.state is not theirs.state and _disagree(entries):
        fields = filter(None, (ours.status_field, theirs.status_field))
        can_stand_twice = all(field.style not in ("yaml", "heading") for field in fields)
        unrated = editing.style_of(ours).language.pick("unrated", "未評")
        return [values.ours or unrated, values.theirs or unrated] if can_stand_twice else []
    if ours.state is not theirs.state:
        return [values.theirs if ours.state is base.state else values.ours]

    failed = [side for side in (ours, theirs) if is_disputed(side) and Event.FAILED in _new_events(side, base)]
    plain = undisputed(values)
    if plain is not None and not failed:
        return [plain]
    if failed:
        winner = min(failed, key=lambda side: rank(side.tier))
    else:
        winner = max(ours, theirs, key=lambda side: rank(side.tier))
    return [_with_any_new_remark(winner, entries)]


def _disagree(entries: Entries) -> bool:
    """Whether each side gave a verdict of its own, given that they leave the entry in different states."""
    base = entries.base

    def has_judged(side: MarkdownEntry) -> bool:
        verdicts = _APPROVALS if side.is_active else _RETIREMENTS
        is_raised = side.is_active and rank(side.tier) > rank(base.tier) and bool(base.text)
        return side.state is not base.state or is_raised or bool(_new_events(side, base) & verdicts)

    return has_judged(entries.ours) and has_judged(entries.theirs)


def _with_any_new_remark(winner: MarkdownEntry, entries: Entries) -> str:
    """The winner's status, or its tier in the other side's if only that has a new remark, as in `🟡 (Linux only)`."""
    won = editing.status_line(winner)
    if not winner.tier or not winner.is_active:
        return won
    language = editing.style_of(winner).language
    is_card = winner.kind is Kind.WORKFLOW
    values = _values(entries, "status")
    at_its_tier = Sides(*(status.with_tier(value, winner.tier, language, is_card) for value in values))
    return undisputed(at_its_tier) or won


def _with_second_status(entry: MarkdownEntry, value: str) -> MarkdownEntry:
    field = entry.status_field
    if not field:
        return entry
    text = entry.text
    end = line_end(text, field.value_start)
    label = text[field.start : field.value_start]
    return entry.rewritten(f"{text[:end]}\n{label}{value}{text[end:]}")


def _counted(entry: MarkdownEntry) -> set[str]:
    """The orders that an entry's count stands for or, in the global layer, the projects."""
    if entry.is_towers_global and entry.is_lesson:
        return set(entry.source_projects)
    return set(confidence.counted_orders(entry))


def _count(entries: Entries) -> str:
    """The value of the count, with what each side added, and an order only once."""
    base, ours, theirs = entries
    values = _values(entries, "count")
    both_ticked = _new_events(ours, base) & _TICKS and _new_events(theirs, base) & _TICKS
    both_counted = both_ticked or values.base not in (values.ours, values.theirs)
    if not both_counted or not ours.count or not theirs.count:
        return undisputed(values) or ""
    count = max(ours.count, theirs.count)
    if base.text:
        twice = (_counted(ours) & _counted(theirs)) - _counted(base)
        count = ours.count + theirs.count - confidence.sightings(base) - len(twice)
    count = max(count, len(_counted(ours) | _counted(theirs)))
    return _values(entries._replace(ours=editing.with_count(ours, count)), "count").ours


def _has_earned_anew(entries: Entries, merged: MarkdownEntry) -> bool:
    """Whether a person's ticks and the other side's count add up to more than either side had."""
    if merged.kind is Kind.WORKFLOW or merged.state is not State.ACTIVE or merged.has_two_verdicts:
        return False
    events = _new_events(entries.ours, entries.base) | _new_events(entries.theirs, entries.base)
    is_ticked = bool(events & _TICKS) or merged.kind is Kind.PLAYBOOK
    return is_ticked and merged.count > max(entries.ours.count, entries.theirs.count)


def _marker(entries: Entries) -> str:
    """The tower's sharing marker, where we changed it on the other side. Otherwise empty, for the line merge."""
    values = _values(entries, "sharing")
    if undisputed(values) is not None:
        return ""
    marked_on_ours = bool(_new_events(entries.ours, entries.base) & _MARKINGS)
    marked_on_theirs = bool(_new_events(entries.theirs, entries.base) & _MARKINGS)
    if marked_on_ours == marked_on_theirs:
        return ""
    return values.theirs if marked_on_ours else values.ours

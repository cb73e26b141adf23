"""Bring retired entries back to their earlier tier, and a shortened lesson's story back into it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation
from ct_tui.actions.recording import A_PRIVATE_LESSON
from ct_tui.actions.requiring import editable
from ct_tui.actions.returning_text import put_back
from ct_tui.actions.tower.archive import archived, moving_file, noting_archive, section_in, taking_out
from ct_tui.actions.tower.shorten import dropping_stories, still_seen, with_its_story
from ct_tui.entries.editing import (
    as_seen_from,
    noted,
    set_field,
    unretired,
    with_new_tier,
    without_reviews,
)
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.language import simplified
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Kind, ReviewLine
from ct_tui.model.errors import Reason, Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.origins import names_of_project
from ct_tui.rules.standing import FILED, WAITING, retirement, tag_of
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.tower.grammar.house_style import THREE_ZONES

# What the other entry noted, when this one was retired in its favour.
_NOTED_AS = {Event.MERGED_INTO: Event.MERGED_FROM, Event.SUPERSEDED_BY: Event.SUPERSEDES}


@dataclass(frozen=True)
class Restore:
    entries: tuple[Entry, ...]

    def plan(self, context: Context) -> Plan:
        chosen = context.all_current(self.entries)
        shortened = [entry for entry in chosen if entry.is_shortened and entry.is_active and not entry.is_archived]
        entries = [entry for entry in chosen if entry not in shortened]
        revised = {entry.ref: _restored(context, entry) for entry in entries}
        revised |= {entry.ref: with_its_story(context, editable(entry)) for entry in shortened}
        for entry in entries:
            for heir, note in _notes_about(context, entry):
                revised[heir.ref] = _without_note(revised.get(heir.ref, editable(heir)), note)
        leaving = [entry for entry in entries if entry.is_archived]
        lessons = [revised[entry.ref] for entry in entries]
        plans = [put_back(context, [lesson for lesson in lessons if isinstance(lesson, AgentLesson)])]
        for ref, new in revised.items():
            old = context.snapshot.by_ref[ref]
            plan = as_annotation(context, old, new)
            if old in leaving:  # its new text is written by the move, below
                plan = plan._replace(edits=())
            plans.append(plan)
        plans += _unarchiving(context, leaving, revised)
        plans += [still_seen(context, entry) for entry in shortened]
        plans.append(Plan(edits=tuple(dropping_stories(context, shortened))))
        outcomes = [because("restored", ref=entry.ref, tier=_as_what(entry)) for entry in entries]
        outcomes += [because("story-back", ref=entry.ref) for entry in shortened]
        outcomes += _left_retired(context, entries)
        return Plan.of([Plan(tuple(outcomes)), *plans]).about(*chosen)


def _unarchiving(context: Context, entries: list[Entry], revised: dict[str, MarkdownEntry]) -> Iterator[Plan]:
    if lessons := [entry for entry in entries if not entry.is_whole_file]:
        yield _out_of_the_archive(context, lessons, revised)
    for entry in entries:
        if entry.is_whole_file:
            home = context.roots.playbooks(entry.layer)
            yield Plan(edits=moving_file(context, entry, revised[entry.ref], home))


def _as_what(entry: Entry) -> object:
    if not entry.profile.heeds_tiers:
        return because("as-kept" if entry.confirmed else "as-unreviewed")
    if entry.tier:
        return entry.tier
    return "📜" if entry.kind is Kind.EPISODE else "○"


def _without_note(heir: MarkdownEntry, note: ReviewLine) -> MarkdownEntry:
    """The heir without this note, and without the tier that the note gave unless a later decision rests on it."""
    if note.reached and note.left and note == heir.reviews[-1] and heir.tier is note.reached:
        heir = with_new_tier(heir, note.left)
    is_dropped = False

    def is_first_match(line: ReviewLine) -> bool:
        """Whether to drop this line. Two private lessons leave lines that read alike, and only one goes."""
        nonlocal is_dropped
        if is_dropped or line != note:
            return False
        is_dropped = True
        return True

    return without_reviews(heir, is_first_match)


def _left_retired(context: Context, entries: list[Entry]) -> list[Reason]:
    """The outcome that names the copies which were retired with these entries, and do not come back with them."""
    origins = set()
    for name in names_of_project(context.snapshot, context.roots.name):
        origins |= {f"{name} / {entry.ref}" for entry in entries}
    refs = []
    for other in context.snapshot.entries:
        if other.is_active or other in entries:
            continue
        why = retirement(other)
        if why.event is Event.RETIRED_WITH_ORIGIN and why.subject in origins:
            refs.append(other.ref)
    return [because("copies-stay-retired", refs=refs)] if refs else []


def _out_of_the_archive(context: Context, entries: list[Entry], revised: dict[str, MarkdownEntry]) -> Plan:
    """Move entries back to `_learnings.md`. They are written there first, so that a crash midway loses nothing."""
    path = context.roots.learnings
    home = context.files.document(path)
    back = []
    for entry in entries:
        text = as_seen_from(revised[entry.ref], path).text
        section = section_in(home, entry.place.section, entry.text)
        back.append(Edit(path, "block", None, text, section=section, skeleton=THREE_ZONES))
    starts = {entry.place.start for entry in entries}
    note = noting_archive(context, [each.id for each in archived(context) if each.place.start not in starts])
    cuts = [taking_out(context, entry) for entry in entries]
    return Plan(edits=(*back, *note, *cuts))


def _restored(context: Context, entry: Entry) -> MarkdownEntry:
    restored = editable(entry)
    if entry.is_active and entry.is_in_store and not entry.is_archived:
        raise Refused("already-active", ref=entry.ref)
    if isinstance(restored, AgentLesson):
        home = context.files.moved_to(restored)
        if home:
            restored = restored.in_file(home)
    restored = unretired(restored)
    if entry.kind is Kind.EPISODE:
        restored = set_field(restored, "tag", _unfiled(restored))
    if not restored.is_active:
        raise Refused("unsafe-edit", path=entry.path)
    return noted(restored, ReviewLine(context.today, Event.RESTORED))


def _unfiled(episode: MarkdownEntry) -> str:
    """The tag that an episode had before it was filed. Filing put a word and `，原 ` in front of it."""
    filed_word = rf"(?:{FILED}|{simplified(FILED)}|archived)"
    earlier = re.sub(rf"(?i)^{filed_word}(?:，原 )?", "", tag_of(episode))
    return earlier or WAITING


def _notes_about(context: Context, entry: Entry) -> Iterator[tuple[Entry, ReviewLine]]:
    """The line in which another entry took over this one's leads or its place. It stops being true."""
    why = retirement(entry)
    if why.event not in _NOTED_AS:
        return
    heirs: Sequence[Entry] = context.snapshot.entries
    if why.subject != A_PRIVATE_LESSON:
        heirs = context.snapshot.with_id(why.subject.partition("#")[0])
    for heir in heirs:
        notes = heir.reviews_of(_NOTED_AS[why.event])
        named = [note for note in notes if entry.answers_to(note.subject.removeprefix(f"{context.roots.name} / "))]
        if notes and not named and context.files.is_private(entry):
            same_day = [note for note in notes if note.subject.endswith(A_PRIVATE_LESSON) and note.day == why.day]
            named = same_day[-1:]
        for note in named:
            yield heir, note
